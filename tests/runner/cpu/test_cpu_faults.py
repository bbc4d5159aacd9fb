"""Shaders that go wrong must not take the Python process with them."""

import sys

import numpy as np
import pytest

import spvdialect
from spvdialect.runner.buffers import BoundBuffer
from spvdialect.runner.cpu import compile_kernel
from support.oracles import glslang

A = "layout(binding = 0) buffer A { int a[]; };"


def kernel(body, declarations="", size=8):
    head = (
        f"#version 450\nlayout(local_size_x = {size}) in;\n#define ID int(gl_LocalInvocationIndex)"
    )
    module = spvdialect.deserialize(
        glslang(f"{head}\n{A}\n{declarations}\nvoid main() {{ {body} }}")
    )
    before = str(module)
    compiled = compile_kernel(module, "main")
    assert str(module) == before
    return compiled


def run(compiled, *arrays):
    bound = [BoundBuffer(0, n, "storage", memoryview(array)) for n, array in enumerate(arrays)]
    compiled.dispatch(bound, (1, 1, 1), b"")


@pytest.mark.parametrize(
    "body",
    [
        "a[a[0] + ID] = 1;",
        "a[1] = a[a[0] * (ID + 1)];",
        "a[1] = a[a[0]];",
        "atomicAdd(a[a[0]], 1);",
        "int own[4]; own[a[0]] = 1; a[1] = own[ID & 3];",
        "tile[0][a[0]] = 1;",
        "ivec4 v = ivec4(ID); v[a[0]] = 1; a[1] = v.x;",
    ],
)
def test_an_index_out_of_bounds_is_reported_and_harms_nothing(body):
    compiled = kernel(body, "shared int tile[4][4];")
    for index in (4, -1, 1 << 30, -(1 << 31) + 9):
        memory = np.full(64, 7, np.int32)
        memory[32] = index
        with pytest.raises(spvdialect.Error, match="out of bounds"):
            run(compiled, memory[32:36])
        assert set(memory[:32]) | set(memory[36:]) == {7}


def test_an_empty_buffer():
    with pytest.raises(spvdialect.Error, match="read out of bounds"):
        run(kernel("if (a[ID * 2] == 1) a[0] = 0;"), np.zeros(0, np.int32))


@pytest.mark.parametrize("size", [1, 8])
def test_undefined_arithmetic_does_not_trap(size):
    values = np.array([-(1 << 31), -1, 0, 99, 0, 0], np.int32)
    body = """int x = a[0], y = a[1 + (ID & 1)];
        a[4] = x / y + x % y + x / a[2] + int(uint(x) % uint(a[2])) + (x << a[3]) + int(1e30 * x);
        a[5] = 5;"""
    run(kernel(body, size=size), values)
    assert values[5] == 5


def test_unaligned_buffers_that_alias():
    raw = np.zeros(37, np.uint8)
    values = raw[1:].view(np.int32)
    body = "a[ID] = ID; b[ID] += 10; a[ID] *= 2; atomicAdd(b[8], a[ID]);"
    run(kernel(body, "layout(binding = 1) buffer B { int b[]; };"), raw[1:], raw[1:])
    assert values.tolist() == [*range(20, 36, 2), 216]


def test_a_local_array_larger_than_the_stack():
    values = np.arange(8, dtype=np.int32)
    run(kernel("int own[4000000]; own[a[ID] * 500000] = ID + 1; a[ID] = own[ID * 500000];"), values)
    assert values.tolist() == [*range(1, 9)]
    with pytest.raises(spvdialect.Error, match="exceeds the limit"):
        kernel("int own[500000000]; own[a[0]] = 1; a[1] = own[a[2]];")


def test_an_image_op_is_refused_by_name():
    with pytest.raises(spvdialect.Error, match=r"spirv\.ImageWrite"):
        kernel("imageStore(p, ivec2(0), vec4(1));", "layout(binding = 1, r32f) uniform image2D p;")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("spirv.Unreachable", "reached 'spirv.Unreachable'"),
        ("spirv.FunctionCall @main() : () -> ()\nspirv.Return", "recursively"),
    ],
)
def test_unreachable_and_recursion(body, message):
    module = spvdialect.parse(
        f"""spirv.module Logical GLSL450 {{
          spirv.func @main() "None" {{ {body} }}
          spirv.EntryPoint "GLCompute" @main
          spirv.ExecutionMode @main "LocalSize", 1, 1, 1
        }}""",
        implicit_module=False,
    )
    with pytest.raises(spvdialect.Error, match=message):
        run(compile_kernel(module, "main"))


def test_without_llvmlite(monkeypatch):
    monkeypatch.setitem(sys.modules, "llvmlite", None)
    with pytest.raises(spvdialect.Error, match="'run' extra"):
        kernel("")


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("a[0] = b[a[0]];", "read out of bounds of the buffer at set 0, binding 1"),
        ("a[a[0]] = b[0];", "write out of bounds of the buffer at set 0, binding 0"),
        ("atomicAdd(tile[a[0]], b[0]);", "write out of bounds of the variable 'tile'"),
        ("int own[2]; own[a[0]] = b[0]; a[0] = own[1];", "write out of bounds of a variable"),
        ("int own[2]; for (int k = 0; k < 3; k++) own[k] = k; a[0] = own[1];", "of a variable"),
        ("int own[2] = {1, 2}; for (int k = 0; k < 3; k++) a[0] += own[k];", "of a constant"),
    ],
)
def test_a_fault_names_the_memory(body, fault):
    compiled = kernel(body, "layout(binding = 1) buffer B { int b[]; }; shared int tile[4];")
    with pytest.raises(spvdialect.Error, match=fault):
        run(compiled, np.int32([9]), np.int32([0]))


def test_read_only_memory_is_read_in_place_and_never_written():
    compiled = kernel("a[0] = 5; a[1] = b[0];", "layout(binding = 1) buffer B { int b[]; };", 1)
    a, constant = np.int32([0, 0]), bytes(8)
    run(compiled, a, memoryview(a).toreadonly())
    run(compiled, constant, constant)
    assert a.tolist() == [5, 5] and not any(constant)
