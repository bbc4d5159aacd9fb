"""Atomics of every kind and width, and narrow buffers on a target that cannot store them."""

from functools import reduce

import numpy as np
import pytest

import spvdialect
from support import kernels, oracles
from support.random_programs import optimized

THREADS, GROUPS, CELLS = 8, 3, 4
COUNT = THREADS * GROUPS
DTYPES = {"i1": "?", "i8": "i1", "i16": "i2", "i32": "i4", "i64": "i8"}
DTYPES |= {"f16": "f2", "f32": "f4", "f64": "f8"}
ONLY_ARITHMETIC = "Shader, Int8, Int16, Float16"


def unsigned(function):
    return lambda a, b: function(a.view(f"u{a.itemsize}"), b.view(f"u{a.itemsize}")).view(a.dtype)


ON_INTEGERS = {
    "addi": np.add, "muli": np.multiply, "andi": np.bitwise_and, "ori": np.bitwise_or,
    "xori": np.bitwise_xor, "maxs": np.maximum, "mins": np.minimum,
    "maxu": unsigned(np.maximum), "minu": unsigned(np.minimum),
}  # fmt: skip
ON_FLOATS = {
    "addf": np.add, "mulf": np.multiply, "maximumf": np.maximum, "minimumf": np.minimum,
    "maxnumf": np.fmax, "minnumf": np.fmin,
}  # fmt: skip


def kernel(arguments, body, memory="", **target):
    """`%i` counts the invocations."""
    indices = "".join(f"%c{n} = arith.constant {n} : index\n" for n in range(12))
    return kernels.module(
        f"""gpu.func @k({arguments}) {memory} kernel
            attributes {{known_block_size = array<i32: {THREADS}, 1, 1>}} {{
          {indices} %i = gpu.global_id x
          {body}
          gpu.return
        }}""",
        **target,
    )


def results(text, device, *arrays, push=()):
    """Copies of the arrays after a run, before and after `-O`."""
    binary = kernels.compiled(text)
    for code in (binary, optimized(binary)):
        copies = [each.copy() for each in arrays]
        spvdialect.run(code, buffers=copies, groups=GROUPS, push_constants=[*push], device=device)
        yield copies


@pytest.mark.parametrize("type", [name for name in DTYPES if name != "i1"])
def test_every_kind_of_atomic(type, device):
    kinds = ON_FLOATS if type[0] == "f" else ON_INTEGERS
    cells = f"memref<{len(kinds)}x{CELLS}x{type}>"
    body = f"""
    %v = memref.load %in[%i] : memref<?x{type}>
    %cell = arith.remui %i, %c{CELLS} : index"""
    for row, kind in enumerate(kinds):
        body += f"\n%{row} = memref.atomic_rmw {kind} %v, %cells[%c{row}, %cell]"
        body += f" : ({type}, {cells}) -> {type}"
    choices = [-2, -1, 0.5, 1, 2] if type[0] == "f" else [-101, -3, 5, 7, 59, 127]
    given = np.random.default_rng(0).choice(choices, COUNT).astype(DTYPES[type])
    start = np.ones(CELLS, given.dtype)
    wanted = [reduce(each, given.reshape(-1, CELLS), start) for each in kinds.values()]
    text = kernel(f"%in: memref<?x{type}>, %cells: {cells}", body)
    for _, found in results(text, device, given, np.tile(start, (len(kinds), 1))):
        np.testing.assert_array_equal(found, wanted)


@pytest.mark.parametrize("type", ["i8", "f16", "i32", "f32"])
def test_an_exchange_loses_no_value(type, device):
    body = f"""
    %v = memref.load %own[%i] : memref<?x{type}>
    %old = memref.atomic_rmw assign %v, %cells[%c1] : ({type}, memref<4x{type}>) -> {type}
    memref.store %old, %own[%i] : memref<?x{type}>"""
    text = kernel(f"%own: memref<?x{type}>, %cells: memref<4x{type}>", body)
    numbers = np.arange(COUNT + 4).astype(DTYPES[type])
    for own, cells in results(text, device, numbers[4:], numbers[:4]):
        assert sorted([*own, *cells]) == numbers.tolist()
        assert cells[[0, 2, 3]].tolist() == [0, 2, 3]


@pytest.mark.parametrize("type", ["i16", "i32", "f32"])
@pytest.mark.parametrize("space", ["workgroup", "private"])
def test_a_generic_atomic_gives_each_state_once(type, space, device):
    """The body counts up to 5, and then starts again."""
    add, below, dot = ("addf", "cmpf olt", ".0") if type == "f32" else ("addi", "cmpi slt", "")
    body = f"""
    %zero = arith.constant 0{dot} : {type}
    %one = arith.constant 1{dot} : {type}
    %five = arith.constant 5{dot} : {type}
    memref.store %one, %cells[%c2] : memref<3x{type}>
    gpu.barrier
    %old = memref.generic_atomic_rmw %cells[%c2] : memref<3x{type}> {{
    ^body(%x: {type}):
      %below = arith.{below}, %x, %five : {type}
      %new = scf.if %below -> {type} {{
        %more = arith.{add} %x, %one : {type}
        scf.yield %more : {type}
      }} else {{ scf.yield %zero : {type} }}
      memref.atomic_yield %new : {type}
    }}
    gpu.barrier
    %last = memref.load %cells[%c2] : memref<3x{type}>
    memref.store %old, %out[%c0, %i] : memref<2x{COUNT}x{type}>
    memref.store %last, %out[%c1, %i] : memref<2x{COUNT}x{type}>"""
    text = kernel(f"%out: memref<2x{COUNT}x{type}>", body, f"{space}(%cells: memref<3x{type}>)")
    states, end = ([0, 1, 1, 2, 2, 3, 4, 5], 3) if space == "workgroup" else ([1] * THREADS, 2)
    for ((old, last),) in results(text, device, np.zeros((2, COUNT), DTYPES[type])):
        assert np.sort(old.reshape(GROUPS, -1)).tolist() == [states] * GROUPS
        assert set(last) == {end}


def test_floats_are_added_without_the_extension(device):
    body = """
    %half = arith.constant 0.5 : f32
    %rows = memref.dim %sums, %c0 : memref<?x2xf32>
    %row = arith.remui %i, %rows : index
    %0 = memref.atomic_rmw addf %half, %sums[%row, %c1] : (f32, memref<?x2xf32>) -> f32"""
    extension = "SPV_EXT_shader_atomic_float_add"
    target = {"capabilities": "Shader, AtomicFloat32AddEXT", "extensions": extension}
    offered = kernels.compiled(kernel("%sums: memref<?x2xf32>", body, **target))
    assert "OpAtomicFAddEXT" in oracles.disassemble(offered)
    text = kernel("%sums: memref<?x2xf32>", body)
    assert "OpExtension" not in oracles.disassemble(kernels.compiled(text))
    for (sums,) in results(text, device, np.ones((3, 2), "f4")):
        assert sums.tolist() == [[1, 5]] * 3


def test_a_global_has_one_type_for_all_its_users(device):
    type = "memref<2x2xf32, #gpu.address_space<workgroup>>"
    helper = f"""
    memref.global "private" @cells : {type}
    func.func @double(%at: index) {{
      %cells = memref.get_global @cells : {type}
      %two = arith.constant 2.0 : f32
      %0 = memref.atomic_rmw mulf %two, %cells[%at, %at] : (f32, {type}) -> f32
      return
    }}"""
    body = f"""
    %cells = memref.get_global @cells : {type}
    %three = arith.constant 3.0 : f32
    memref.store %three, %cells[%c1, %c1] : {type}
    gpu.barrier
    func.call @double(%c1) : (index) -> ()
    gpu.barrier
    %v = memref.load %cells[%c1, %c1] : {type}
    memref.store %v, %out[%i] : memref<?xf32>"""
    text = kernel("%out: memref<?xf32>", body)
    before, after = text.replace("@m {", "@m {" + helper), text[:-3] + helper + "}}"
    for each in (before, after):
        for (out,) in results(each, device, np.zeros(COUNT, "f4")):
            assert set(out) == {3 * 2**THREADS}


@pytest.mark.parametrize("capabilities", [ONLY_ARITHMETIC, "Shader"])
@pytest.mark.parametrize(
    ("element", "dtype", "lanes"),
    [
        *[(name, DTYPES[name], ()) for name in ("i1", "i8", "i16", "f16")],
        ("bf16", "u2", ()),
        ("vector<3xi8>", "i1", (3,)),
    ],
)
def test_neighbours_store_narrow_numbers(element, dtype, lanes, capabilities, device):
    """All but the first and last few are turned around."""
    source, target = f"memref<?x{element}>", f"memref<{COUNT}x{element}>"
    body = f"""
    %count = memref.dim %in, %c0 : {source}
    %inside = arith.cmpi ult, %i, %count : index
    scf.if %inside {{
      %v = memref.load %in[%i] : {source}
      %at = arith.subi %count, %i : index
      memref.store %v, %out[%at] : {target}
    }}"""
    text = kernel(f"%in: {source}, %out: {target}", body, capabilities=capabilities)
    assert "BitAccess" not in oracles.disassemble(kernels.compiled(text))
    given = (np.random.default_rng(0).integers(-2, 3, (COUNT, *lanes)) * 57).astype(dtype)
    given[given == 0xFF8E] = 1  # a NaN as a bf16
    given[given == 0xFFC7] = 2
    out, count = np.ones_like(given), COUNT - 3
    wanted = out.copy()
    wanted[1 : count + 1] = given[:count][::-1]
    for _, found in results(text, device, given, out, push=[given[:count].nbytes]):
        np.testing.assert_array_equal(found, wanted)


def test_atomics_on_booleans(device):
    body = """
    %yes = arith.constant true
    %cell = arith.remui %i, %c5 : index
    %0 = memref.atomic_rmw xori %yes, %flags[%cell] : (i1, memref<8xi1>) -> i1"""
    for (flags,) in results(kernel("%flags: memref<8xi1>", body), device, np.ones(8, "?")):
        assert flags.tolist() == [False] * 4 + [True] * 4


def test_a_narrow_buffer_with_a_sign_needs_its_capability():
    body = "%v = memref.load %data[%c0] : memref<4xui8>\nmemref.store %v, %data[%i] : memref<4xui8>"
    text = kernel("%data: memref<4xui8>", body, capabilities="Shader")
    with pytest.raises(spvdialect.Error, match=r":\d+:\d+: error: .*(8BitAccess|Int8)"):
        kernels.compiled(text)
