"""`spvdialect.load`: compiled once, used many times."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import spvdialect
from spvdialect.dialects import arith
from spvdialect.ir import FloatAttr, f32
from spvdialect.runner import cpu_device, shader
from spvdialect.runner.vulkan import kernel
from support import kernels, oracles

SCALE = kernels.kernel(
    "%a: memref<?xf32>, %s: f32",
    """%i = gpu.block_id x
    %one = arith.constant 1.0 : f32
    %x = memref.load %a[%i] : memref<?xf32>
    %y = arith.mulf %x, %s : f32
    %z = arith.addf %y, %one : f32
    memref.store %z, %a[%i] : memref<?xf32>""",
)


def load(text, device="cpu", **options):
    return spvdialect.load(spvdialect.parse(text), device, **options)


def test_a_call_neither_compiles_nor_reflects(device, monkeypatch):
    program = load(SCALE, device)
    for owner, name in (
        (shader, "Interface"),
        (cpu_device, "compile_kernel"),
        (kernel, "Pipeline"),
    ):
        monkeypatch.setattr(owner, name, None)
    for length in (3, 5):
        a = np.ones(length, np.float32)
        program([a], length, push_constants=[length])
        assert a.tolist() == [length + 1] * length


def test_later_changes_do_not_reach_it(device):
    op = spvdialect.parse(SCALE.replace("module {", "module { func.func @f() { return }", 1))
    program, a = spvdialect.load(op, device), np.ones(1, np.float32)
    [*op.walk(arith.ConstantOp)][-1].value = FloatAttr.of(5.0, f32)
    program([a], push_constants=[2])
    assert a[0] == 3


def test_a_binary_with_spec_constants(device):
    source = """#version 450
    layout(constant_id = 3) const int N = 1; layout(binding = 0) buffer A { int a[]; };
    void main() { a[0] += N; }"""
    binary, a = bytearray(oracles.glslang(source)), np.zeros(1, np.int32)
    program = spvdialect.load(binary, device, spec_constants={3: 20})
    binary.clear()
    program([a])
    program([a])
    assert a[0] == 40


def test_threads_share_a_program(device):
    program = load(SCALE, device)

    def work(factor):
        a = np.ones(64, np.float32)
        for _ in range(3):
            program([a], 64, push_constants=[factor])
        return set(a.tolist())

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(12))) == [{n**3 + n**2 + n + 1} for n in range(12)]


def test_a_closed_program_says_so(device):
    with load(SCALE, device) as program:
        pass
    program.close()
    with pytest.raises(spvdialect.Error, match="the program is closed"):
        program([np.ones(1, np.float32)], push_constants=[1])


def copying(source, target):
    return kernels.kernel(
        f"%a: {source}, %s: i32, %b: {target}",
        f"""%i = gpu.block_id x
        %j = gpu.block_id y
        %x = memref.load %a[%i, %j] : {source}
        %y = arith.addi %x, %s : i32
        memref.store %y, %b[%i, %j] : {target}""",
    )


PLAIN, STRIDED = "memref<?x?xi32>", "memref<?x?xi32, strided<[?, ?], offset: ?>>"


@pytest.mark.parametrize("view", [np.s_[:3, :4], np.s_[5:2:-1, ::2], np.s_[1::2, 7:3:-1]], ids=str)
def test_hidden_arguments_come_from_the_arrays(view, device):
    a, whole = np.arange(12, dtype=np.int32).reshape(4, 3).T, np.zeros((6, 8), np.int32)
    load(copying(STRIDED, STRIDED), device)([a, whole[view]], (3, 4), push_constants=[100])
    expected = np.zeros_like(whole)
    expected[view] = a + 100
    assert whole.tolist() == expected.tolist()


def test_hidden_arguments_may_be_given(device):
    a, b = np.arange(7, dtype=np.int32), np.zeros(4, np.int32)
    numbers = [100, *(1, 2, 2, 3, 1), *(2, 2)]
    load(copying(STRIDED, PLAIN), device)([a, b], (2, 2), push_constants=numbers)
    assert b.tolist() == [101, 102, 104, 105]


def test_too_many_for_push_constants(device):
    arguments = ", ".join(f"%a{n}: {STRIDED}" for n in range(7))
    body = f"%x = memref.load %a6[%c1, %c2] : {STRIDED}\nmemref.store %x, %a0[%c0, %c1] : {STRIDED}"
    arrays = [np.arange(12, dtype=np.int32).reshape(3, 4).T * n for n in range(7)]
    load(kernels.kernel(arguments, body), device)(arrays)
    assert arrays[0][0, 1] == 54


@pytest.mark.parametrize(
    ("b", "numbers", "message"),
    [
        (np.zeros(4, "i4"), [1], r"#2 of 'k' \(set 0, binding 1\) .* the shape \(4,\)"),
        (None, [1], "binding 1. is missing"),
        (np.zeros((2, 2), "i4"), [], "expected 1 values for the push constants, but got 0"),
    ],
    ids=["rank", "missing", "numbers"],
)
def test_arrays_that_cannot_be_described(b, numbers, message):
    with pytest.raises(spvdialect.Error, match=message):
        load(copying(PLAIN, PLAIN))([np.zeros((2, 2), "i4"), b], push_constants=numbers)


def test_narrow_numbers_need_not_fill_their_last_word(device):
    source = """#version 450
    layout(binding = 0) buffer A { uint a[]; };
    void main() { a[a.length() - 1] += 0x01010101; }"""
    whole = np.arange(8, dtype=np.int8)
    spvdialect.load(oracles.glslang(source), device)([whole[:5]])
    assert whole.tolist() == [0, 1, 2, 3, 5, 5, 6, 7]
