"""Control flow, memory and the ABI of compiled kernels, by what they compute."""

import struct

import numpy as np
import pytest

import spvdialect
from spvdialect.cli import run as command
from support import kernels, oracles

INTS = "memref<4xi32>"


@pytest.mark.parametrize(
    ("case", "given", "wanted"),
    [
        ("zero-trip", 0, 77),
        ("zero-trip", 3, 80),
        ("for-in-while-cond", 3, 0),
        ("index-switch", 3, 1),
        ("index-switch", 2, 77),
    ],
)
def test_shared_cases(case, given, wanted):
    buffer = np.array([given, *[-1] * 7], "i4")
    kernels.run(oracles.shared(f"cases/scf-{case}.mlir").read_text(), buffer)
    assert buffer[1] == wanted


@pytest.mark.parametrize("is_constant", [True, False])
@pytest.mark.parametrize(
    ("mode", "width", "lower", "upper", "step"),
    [
        ("", 8, 100, 127, 20),
        ("", 8, -128, 127, 127),
        ("unsigned", 8, 10, 250, 200),
        ("unsigned", 16, 40000, 5, 1),
        ("", 32, 2**31 - 10, 2**31 - 1, 4),
        ("unsigned", 32, 2**31 - 2, 2**32 - 1, 2**30),
        ("", 64, 2**63 - 9, 2**63 - 1, 7),
    ],
)
def test_a_count_never_wraps_around(mode, width, lower, upper, step, is_constant):
    type, bounds = f"i{width}", (lower, upper, step)
    sources = [
        f"arith.constant {bound} : {type}" if is_constant else f"memref.load %in[%c{n}] : !B"
        for n, bound in enumerate(bounds)
    ]
    body = "".join(f"%b{n} = {source}\n" for n, source in enumerate(sources))
    body += f"""
    %trips = scf.for {mode} %i = %b0 to %b1 step %b2 iter_args(%n = %c0) -> index : {type} {{
      %more = arith.addi %n, %c1 : index
      scf.yield %more : index
    }}
    memref.store %trips, %out[] : memref<index>"""
    text = kernels.kernel("%in: !B, %out: memref<index>", body).replace("!B", f"memref<3x{type}>")
    out = np.array([-1], "i4")
    kernels.run(text, np.array([n % 2**width for n in bounds], f"u{width // 8}"), out)
    assert out[0] == len(range(*bounds))


def test_a_wide_case_matches_no_index():
    body = """
    %i = gpu.global_id x
    %r = scf.index_switch %i -> index
    case 4294967297 { scf.yield %c1 : index }
    case 2 { scf.yield %c2 : index }
    default { scf.yield %c3 : index }
    memref.store %r, %out[%i] : memref<3xindex>"""
    out = np.zeros(3, "i4")
    kernels.run(kernels.kernel("%out: memref<3xindex>", body), out, groups=(3, 1, 1))
    assert out.tolist() == [3, 3, 2]


@pytest.mark.parametrize(
    ("element", "dtype", "lanes"),
    [("i1", "?", ()), ("i8", "i1", ()), ("f16", "f2", ()), ("vector<3xf32>", "f4", (3,))],
)
def test_buffers_lie_as_numpy_arrays_do(element, dtype, lanes):
    source, target = f"memref<?x3x{element}>", f"memref<3x4x{element}, #gpu.address_space<global>>"
    body = f"""
    %rows = memref.dim %in, %c0 : {source}
    scf.for %j = %c0 to %c2 step %c1 {{
      %size = memref.dim %in, %j : {source}
      memref.store %size, %sizes[%j] : memref<2xindex>
    }}
    scf.for %i = %c0 to %rows step %c1 {{
      scf.for %j = %c0 to %c3 step %c1 {{
        %v = memref.load %in[%i, %j] : {source}
        memref.store %v, %out[%j, %i] : {target}
      }}
    }}"""
    given = np.random.default_rng(0).integers(0, 3, (4, 3, *lanes)).astype(dtype)
    out, sizes = np.zeros((3, 4, *lanes), dtype), np.zeros(2, "i4")
    text = kernels.kernel(f"%in: {source}, %out: {target}, %sizes: memref<2xindex>", body)
    kernels.run(text, given, out, sizes)
    np.testing.assert_array_equal(out, given.swapaxes(0, 1))
    assert sizes.tolist() == [4, 3]


def test_scalars_are_aligned_push_constants():
    body = """
    %x = arith.sitofp %byte : i8 to f64
    %y = arith.uitofp %flag : i1 to f64
    memref.store %x, %out[%c0] : memref<3xf64>
    memref.store %y, %out[%c1] : memref<3xf64>
    memref.store %real, %out[%at] : memref<3xf64>"""
    text = kernels.kernel("%byte: i8, %real: f64, %out: memref<3xf64>, %flag: i1, %at: index", body)
    out = np.zeros(3)
    kernels.run(text, out, push=struct.pack("bdii", -5, 2.5, 1, 2))
    assert out.tolist() == [-5, 1, 2.5]


def test_buffers_pass_through_helpers_and_loops():
    helpers = f"""
    func.func @both(%x: i32) -> (i32, i32) {{
      %twice = arith.addi %x, %x : i32
      return %x, %twice : i32, i32
    }}
    func.func @step(%from: {INTS}, %to: {INTS}, %i: index) -> {INTS} {{
      %v = memref.load %from[%i] : {INTS}
      %r:2 = func.call @both(%v) : (i32) -> (i32, i32)
      memref.store %r#1, %to[%i] : {INTS}
      return %to : {INTS}
    }}"""
    body = f"""
    %own = memref.alloca() : {INTS}
    %last:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%p = %a, %q = %own) -> ({INTS}, {INTS}) {{
      %written = func.call @step(%p, %q, %c0) : ({INTS}, {INTS}, index) -> {INTS}
      scf.yield %written, %p : {INTS}, {INTS}
    }}
    %no = arith.constant false
    %target = arith.select %no, %a, %b : {INTS}
    %done = func.call @step(%last#0, %target, %c0) : ({INTS}, {INTS}, index) -> {INTS}"""
    a, b = np.full(4, 3, "i4"), np.zeros(4, "i4")
    kernels.run(kernels.kernel(f"%a: {INTS}, %b: {INTS}", body, helpers), a, b)
    assert (a.tolist(), b.tolist()) == ([12, 3, 3, 3], [48, 0, 0, 0])


def test_kernels_have_their_own_sizes_and_share_memory():
    def reverse(name, attributes):
        return f"""
        gpu.func @{name}(%out: memref<?xindex>) workgroup(%shared: memref<8xindex>)
            private(%own: memref<index, #gpu.address_space<private>>)
            kernel attributes {{{attributes}}} {{
          %i = gpu.thread_id x
          %g = gpu.global_id x
          %mirror = func.call @mirror(%i) : (index) -> index
          memref.store %mirror, %own[] : memref<index, #gpu.address_space<private>>
          memref.store %g, %shared[%i] : memref<8xindex>
          gpu.barrier
          %j = memref.load %own[] : memref<index, #gpu.address_space<private>>
          %v = memref.load %shared[%j] : memref<8xindex>
          memref.store %v, %out[%g] : memref<?xindex>
          gpu.return
        }}"""

    helper = """
    func.func @mirror(%i: index) -> index {
      %size = gpu.block_dim x
      %one = arith.constant 1 : index
      %last = arith.subi %size, %one : index
      %r = arith.subi %last, %i : index
      return %r : index
    }"""
    two = reverse("two", "known_block_size = array<i32: 2, 1, 1>")
    three = reverse("three", "spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [3]>")
    binary = kernels.compiled(f"gpu.module @a {{{helper}{two}}} gpu.module @b {{{helper}{three}}}")
    for entry, wanted in (("two", [1, 0, 3, 2]), ("three", [2, 1, 0, 5, 4, 3])):
        out = np.zeros(len(wanted), "i4")
        kernels.execute(binary, out, groups=(2, 1, 1), entry=entry)
        assert out.tolist() == wanted


def test_atomics_and_the_grid():
    body = f"""
    %y = gpu.block_id y
    %rows = gpu.grid_dim y
    %sum = arith.addi %y, %rows : index
    %v = arith.index_cast %sum : index to i32
    %0 = memref.atomic_rmw addi %v, %out[%c0] : (i32, {INTS}) -> i32
    %1 = memref.atomic_rmw maxs %v, %out[%c1] : (i32, {INTS}) -> i32"""
    out = np.zeros(4, "i4")
    kernels.run(kernels.kernel(f"%out: {INTS}", body), out, groups=(2, 3, 1))
    assert out.tolist() == [24, 5, 0, 0]


def test_what_came_after_vulkan_1_1_is_an_extension():
    body = """
    %v = memref.load %b[%c0] : memref<4xi1>
    memref.store %v, %b[%c1] : memref<4xi1>"""
    target = {"capabilities": "Shader, StorageBuffer8BitAccess", "version": "v1.6"}
    listing = oracles.disassemble(
        kernels.compiled(kernels.kernel("%b: memref<4xi1>", body, **target))
    )
    assert "SPV_KHR_8bit_storage" in listing and "Capability Int8" not in listing


def test_nesting_of_1023_levels():
    opening = ["scf.if %flag {", "scf.for %i{} = %c0 to %c1 step %c1 {"]
    body = "".join(opening[n % 2].replace("{}", str(n)) + "\n" for n in range(1023))
    body += "memref.store %c1, %out[] : memref<index>" + "}" * 1023
    binary = spvdialect.compile(
        spvdialect.parse(kernels.kernel("%out: memref<index>, %flag: i1", body))
    )
    listing = oracles.disassemble(binary)
    assert (listing.count("OpSelectionMerge"), listing.count("OpLoopMerge")) == (512, 511)


def test_compile_leaves_its_argument():
    op = spvdialect.parse(kernels.kernel(f"%b: {INTS}", "gpu.barrier"))
    before = str(op)
    assert spvdialect.compile(op) == spvdialect.compile(op)
    assert str(op) == before


LOOP_OF_ALLOCAS = f"""
%r = scf.for %i = %c0 to %c3 step %c1 iter_args(%old = %b) -> {INTS} {{
  %new = memref.alloca() : {INTS}
  memref.copy %old, %new : {INTS} to {INTS}
  scf.yield %new : {INTS}
}}"""


@pytest.mark.parametrize(
    ("arguments", "body", "message"),
    [
        ("%x: f32", "%0 = arith.extf %x : f32 to f64", "'arith.extf' op requires .* Float64"),
        ("%b: memref<4xi64>", "%0 = memref.load %b[%c0] : memref<4xi64>", "memref.load.* Int64"),
        ("", "%0 = gpu.subgroup_id : index", "'gpu.subgroup_id' op requires .*GroupNonUniform"),
        ("", "%0 = arith.constant 1 : i24", "'arith.constant' op uses 'i24'"),
        ("", "%0 = arith.constant 4294967296 : index", "does not fit the 32 bits"),
        ("%b: memref<4xf32, 3>", "", "can bind only storage and uniform buffers"),
        ("%n: index", "%0 = memref.alloca(%n) : memref<?xf32>", "needs a static size"),
        (f"%b: {INTS}", LOOP_OF_ALLOCAS, "needs new memory on each trip"),
        ("", "func.call @k() : () -> ()", "is recursive"),
        ("", 'scf.for %i = %c0 to %c1 step %c1 { "my.op"() : () -> () }', "'my.op' op cannot be"),
    ],
)
def test_errors_name_the_op_and_the_cause(arguments, body, message):
    text = kernels.kernel(arguments, body, capabilities="Shader")
    with pytest.raises(spvdialect.Error, match=rf"^<string>:\d+:\d+: error: .*{message}"):
        spvdialect.compile(spvdialect.parse(text, allow_unregistered=True))


def test_the_command_keeps_the_old_output_on_an_error(tmp_path, capsys):
    source, output = tmp_path / "kernel.mlir", tmp_path / "kernel.spv"
    source.write_text(kernels.kernel("", ""))
    assert command(["compile", str(source), "-o", str(output)]) == 0
    binary = output.read_bytes()
    oracles.validate(binary, "vulkan1.1")
    source.write_text("module {}")
    assert command(["compile", str(source), "-o", str(output)]) == 1
    assert "nothing to compile" in capsys.readouterr().err
    assert output.read_bytes() == binary
