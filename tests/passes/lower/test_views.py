"""`--flatten-memref`, by what kernels with views compute."""

import numpy as np
import pytest

import spvdialect
from spvdialect.dialects import gpu, memref
from spvdialect.passes import PassManager
from support import kernels, oracles, random_views
from support.random_programs import optimized
from support.specs import seeds

ANY = "memref<?x?xi32, strided<[?, ?], offset: ?>>"
OUT = "memref<?xi32>"
SHARED = "#gpu.address_space<workgroup>"


@pytest.fixture
def run(device):
    """Before and after `-O`, which must agree."""

    def run(text, buffers, push_constants=()):
        binary = kernels.compiled(text)
        copies = [each.copy() for each in buffers]
        for code, arrays in ((binary, buffers), (optimized(binary), copies)):
            spvdialect.run(
                code, buffers=arrays, groups=1, push_constants=list(push_constants), device=device
            )
        assert all(map(np.array_equal, buffers, copies))

    return run


def ints(*shape):
    return np.arange(np.prod(shape), dtype="i4").reshape(shape)


def flattened(text):
    module = spvdialect.parse(text)
    PassManager("flatten-memref").run(module)
    return module


@pytest.mark.parametrize("seed", seeds(12))
def test_random_views_are_numpys(seed, run):
    random_views.Case(seed).check(run)


def test_extents_follow_the_kernels_own_arguments(run):
    body = f"""
    %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %a
        : {ANY} -> memref<i32>, index, index, index, index, index
    %rank = memref.rank %a : {ANY}
    %width = memref.dim %b, %axis : memref<2x?xi32>
    %raw = memref.reinterpret_cast %base to offset: [1], sizes: [], strides: []
        : memref<i32> to memref<i32, strided<[], offset: 1>>
    %second = memref.load %raw[] : memref<i32, strided<[], offset: 1>>
    memref.store %second, %b[%c1, %c0] : memref<2x?xi32>"""
    for n, name in enumerate(["offset", "sizes#0", "sizes#1", "strides#0", "strides#1"]):
        body += f"\n%p{n} = arith.constant {n} : index"
        body += f"\nmemref.store %{name}, %out[%c0, %p{n}] : memref<2x5xindex>"
    body += "\nmemref.store %rank, %out[%c1, %c0] : memref<2x5xindex>"
    body += "\nmemref.store %width, %out[%c1, %c1] : memref<2x5xindex>"
    arguments = f"%a: {ANY}, %axis: index, %b: memref<2x?xi32>, %out: memref<2x5xindex>"
    a, b, out = ints(40) + 7, np.zeros((2, 3), "i4"), np.zeros((2, 5), "i4")
    a.flags.writeable = False
    run(kernels.kernel(arguments, body), [a, b, out], [1, 5, 2, 4, 9, 2, 3])
    assert out.tolist() == [[5, 2, 4, 9, 2], [2, 3, 0, 0, 0]]
    assert b.tolist() == [[0, 0, 0], [8, 0, 0]]


def test_a_copy_goes_between_layouts_and_spaces(run):
    turned = "memref<3x2xi32, strided<[1, 3]>>"
    body = f"""
    %tile = memref.alloc() : memref<3x2xi32, {SHARED}>
    %seen = memref.memory_space_cast %tile : memref<3x2xi32, {SHARED}> to memref<3x2xi32>
    %sure = memref.assume_alignment %a, 4 : memref<2x3xi32>
    %turned = memref.transpose %sure (i, j) -> (j, i) : memref<2x3xi32> to {turned}
    memref.copy %turned, %seen : {turned} to memref<3x2xi32>
    %any = memref.cast %seen : memref<3x2xi32> to memref<*xi32>
    %shape = memref.alloca() : memref<1xindex>
    %six = arith.constant 6 : index
    memref.store %six, %shape[%c0] : memref<1xindex>
    %row = memref.reshape %any(%shape) : (memref<*xi32>, memref<1xindex>) -> {OUT}
    memref.copy %row, %out : {OUT} to {OUT}
    memref.dealloc %tile : memref<3x2xi32, {SHARED}>
    memref.copy %one, %other : memref<i32> to memref<i32>"""
    arguments = f"%a: memref<2x3xi32>, %out: {OUT}, %one: memref<i32>, %other: memref<i32>"
    out, other = np.zeros(6, "i4"), np.zeros(1, "i4")
    run(kernels.kernel(arguments, body), [ints(2, 3), out, np.array([9], "i4"), other])
    assert (out.tolist(), other[0]) == ([0, 3, 1, 4, 2, 5], 9)


def test_empty_memrefs(run):
    body = """
    %none = memref.alloca() : memref<3x0xi32>
    memref.copy %a, %none : memref<?x0xi32> to memref<3x0xi32>
    %rows = memref.dim %a, %c0 : memref<?x0xi32>
    memref.store %rows, %out[] : memref<index>"""
    out = np.zeros(1, "i4")
    run(kernels.kernel("%a: memref<?x0xi32>, %out: memref<index>", body), [ints(1), out], [3])
    assert out[0] == 3


def test_a_choice_touches_only_the_buffers_that_it_can_mean(run):
    row = "memref<2xi32, strided<[1], offset: ?>>"
    body = f"""
    %x = memref.subview %a[%n] [2] [1] : memref<4xi32> to {row}
    %y = memref.subview %b[%c1, 1] [1, 2] [1, 1] : memref<?x3xi32> to {row}
    %z = memref.subview %out[%n] [2] [1] : {OUT} to {row}
    %yes = arith.cmpi eq, %n, %c1 : index
    %from = arith.select %yes, %x, %y : {row}
    %to = scf.index_switch %n -> {row}
    case 3 {{
      %unset = ub.poison : {row}
      scf.yield %unset : {row}
    }}
    default {{ scf.yield %z : {row} }}
    memref.copy %from, %to : {row} to {row}"""
    text = kernels.kernel(f"%a: memref<4xi32>, %b: memref<?x3xi32>, %out: {OUT}, %n: index", body)
    a, b, out = ints(4) + 10, ints(2, 3), np.zeros(4, "i4")
    a.flags.writeable = b.flags.writeable = False
    run(text, [a, b, out], [2])
    run(text, [a, b, out], [1])
    assert out.tolist() == [0, 11, 12, 5]


def test_bytes_are_seen_as_other_types(run):
    body = f"""
    %four = arith.constant 4 : index
    %halves = memref.view %bytes[%c2][%c3] : memref<?xi8> to memref<?xi16>
    %real = memref.view %bytes[%four][] : memref<?xi8> to memref<f32>
    %half = memref.load %halves[%c0] : memref<?xi16>
    %x = arith.sitofp %half : i16 to f32
    %room = memref.alloc() : memref<22xi8, {SHARED}>
    %all = memref.view %room[%c0][] : memref<22xi8, {SHARED}> to memref<5xf32, {SHARED}>
    %tile = memref.view %room[%four][%c2] : memref<22xi8, {SHARED}> to memref<2x?xf32, {SHARED}>
    memref.store %x, %tile[%c1, %c0] : memref<2x?xf32, {SHARED}>
    %y = memref.load %all[%c3] : memref<5xf32, {SHARED}>
    memref.store %y, %real[] : memref<f32>"""
    data = np.array([1, -300, 0, 0], "i2").view("i1")
    run(kernels.kernel("%bytes: memref<?xi8>", body), [data])
    assert (data.view("i2")[1], data.view("f4")[1]) == (-300, -300)


def test_an_allocation_is_as_large_as_its_bound(run):
    part = "memref<?xi32, strided<[1]>>"
    body = f"""
    %few = arith.minsi %n, %c3 : index
    %size = arith.maxsi %c0, %few : index
    %part = memref.subview %a[0] [%size] [1] : {OUT} to {part}
    %same = memref.dim %part, %c0 : {part}
    %last = memref.alloca_scope -> (i32) {{
      %tile = memref.alloca(%c2, %same) : memref<?x?xi32>
      %row = memref.subview %tile[1, 0] [1, %same] [1, 1]
          : memref<?x?xi32> to memref<?xi32, strided<[1], offset: ?>>
      memref.copy %part, %row : {part} to memref<?xi32, strided<[1], offset: ?>>
      %end = arith.subi %same, %c1 : index
      %v = memref.load %tile[%c1, %end] : memref<?x?xi32>
      memref.alloca_scope.return %v : i32
    }}
    memref.store %last, %a[%c0] : {OUT}"""
    text = kernels.kernel(f"%a: {OUT}, %n: index", body)
    assert [op.result.type.shape for op in flattened(text).walk(memref.AllocaOp)] == [(6,)]
    for n, wanted in ((2, 1), (50, 2)):
        run(text, [a := ints(4)], [n])
        assert a[0] == wanted


@pytest.mark.parametrize(
    ("element", "dtype"), [("i1", "?"), ("index", "i4"), ("complex<f32>", "c8")]
)
def test_bytes_are_allocated_as_what_they_hold(element, dtype, run):
    type = f"memref<3x{element}>"
    body = f"""
    %room = memref.alloca() : memref<24xi8>
    %tile = memref.view %room[%c0][] : memref<24xi8> to {type}
    memref.copy %a, %tile : {type} to {type}
    memref.copy %tile, %b : {type} to {type}"""
    a, b = np.array([1, 0, 2], dtype), np.zeros(3, dtype)
    run(kernels.kernel(f"%a: {type}, %b: {type}", body), [a.view("u1"), b.view("u1")])
    assert a.tolist() == b.tolist()


def test_the_last_trips_allocation_outlives_its_loop(run):
    body = """
    cf.br ^again(%c0 : index)
    ^again(%i: index):
      %cell = memref.alloca() : memref<index>
      memref.store %i, %cell[] : memref<index>
      %more = arith.cmpi ult, %i, %c3 : index
      %j = arith.addi %i, %c1 : index
      cf.cond_br %more, ^again(%j : index), ^end
    ^end:
      memref.copy %cell, %out : memref<index> to memref<index>"""
    run(kernels.kernel("%out: memref<index>", body), [out := np.zeros(1, "i4")])
    assert out[0] == 3


GLOBALS = f"""
memref.global "private" constant @table : memref<2x3xi32> = dense<[[2, 3, 5], [7, 11, 13]]>
memref.global "private" constant @few : memref<2x2xindex> = sparse<[[1, 0]], [2]>
memref.global "private" constant @same : memref<f32> = dense<2.0>
memref.global "private" constant @kept : memref<2xi32> = dense_resource<blob>
memref.global "private" @shared : memref<2x2xi32, {SHARED}>
memref.global "private" @unused : memref<2xi32>"""


def test_globals(run):
    body = f"""
    %table = memref.get_global @table : memref<2x3xi32>
    %few = memref.get_global @few : memref<2x2xindex>
    %same = memref.get_global @same : memref<f32>
    %kept = memref.get_global @kept : memref<2xi32>
    %shared = memref.get_global @shared : memref<2x2xi32, {SHARED}>
    %column = memref.load %few[%n, %c0] : memref<2x2xindex>
    %prime = memref.load %table[%n, %column] : memref<2x3xi32>
    memref.store %prime, %shared[%n, %n] : memref<2x2xi32, {SHARED}>
    %0 = memref.load %shared[%c1, %c1] : memref<2x2xi32, {SHARED}>
    %two = memref.load %same[] : memref<f32>
    %1 = arith.fptosi %two : f32 to i32
    %2 = memref.load %kept[%n] : memref<2xi32>"""
    body += "".join(f"\nmemref.store %{n}, %out[%c{n}] : {OUT}" for n in range(3))
    text = kernels.kernel(f"%out: {OUT}, %n: index", body, GLOBALS)
    text += '{-# dialect_resources: {builtin: {blob: "0x0400000001000000FEFFFFFF"}} #-}'
    run(text, [out := np.zeros(3, "i4")], [1])
    assert out.tolist() == [13, 2, -2]


@pytest.mark.parametrize(
    ("declared", "body", "message"),
    [
        ("@g : !G = dense<1>", "", "'memref.global' op is neither constant nor"),
        ("constant @g : !G", "", "'memref.global' op is only declared"),
        ("constant @g : !G = dense<1>", "memref.copy %b, %g : !G to !G", "writes to the constant"),
        ("constant @g : !G = dense_resource<lost>", "", "does not give a number for each"),
        (
            "constant @g : !G = dense<1>",
            "%p = memref.extract_aligned_pointer_as_index %g : !G -> index",
            "'memref.extract_aligned_pointer_as_index' op cannot be converted",
        ),
    ],
)
def test_what_is_refused(declared, body, message):
    body = f"%g = memref.get_global @g : !G\n%v = memref.load %g[%c0, %c0] : !G\n{body}"
    text = kernels.kernel("%b: !G", body, f'memref.global "private" {declared}')
    with pytest.raises(spvdialect.Error, match=rf"^<string>:\d+:\d+: error: .*{message}"):
        spvdialect.compile(spvdialect.parse(text.replace("!G", "memref<2x2xi32>")))


def test_a_function_keeps_its_type_and_the_views_that_it_hands_on():
    row = "memref<?xi32, strided<[?], offset: ?>>"
    module = flattened(f"""
    func.func @f(%a: {ANY}, %i: index) -> (i32, {row}) {{
      %row = memref.subview %a[%i, 0] [1, %i] [1, 1] : {ANY} to {row}
      %v = memref.load %row[%i] : {row}
      return %v, %row : i32, {row}
    }}""")
    (load,) = module.walk(memref.LoadOp)
    assert str(load.operands[0].type) == OUT
    assert len(list(module.walk(memref.SubViewOp))) == 1
    oracles.tool("mlir-opt", data=str(module).encode())


def test_a_launch_passes_what_its_kernel_now_takes():
    module = flattened(f"""
    module attributes {{gpu.container_module}} {{
      gpu.module @m {{ gpu.func @k(%a: {ANY}, %x: f32) kernel {{ gpu.return }} }}
      func.func @main(%a: {ANY}, %x: f32, %n: index) {{
        gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
            args(%a : {ANY}, %x : f32)
        return
      }}
    }}""")
    (launch,) = module.walk(gpu.LaunchFuncOp)
    (metadata,) = module.walk(memref.ExtractStridedMetadataOp)
    assert [str(each.type) for each in launch.arguments[:2]] == [OUT, "f32"]
    assert tuple(launch.arguments[2:]) == metadata.results[1:]


def test_a_base_buffer_has_no_length():
    cell = "memref<i32, strided<[], offset: ?>>"
    text = f"""
    module attributes {{gpu.container_module}} {{
      gpu.module @m {{
        gpu.func @k(%a: memref<i32>, %n: index, %x: i32) kernel {{
          %v = memref.reinterpret_cast %a to offset: [%n], sizes: [], strides: []
              : memref<i32> to {cell}
          memref.store %x, %v[] : {cell}
          gpu.return
        }}
      }}
      func.func @main(%a: memref<i32>, %n: index, %x: i32) {{
        gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
            args(%a : memref<i32>, %n : index, %x : i32)
        return
      }}
    }}"""
    data = np.zeros(3, np.int32)
    spvdialect.run(spvdialect.compile(spvdialect.parse(text)), [data], push_constants=[2, 7])
    assert data.tolist() == [0, 0, 7]
    with pytest.raises(spvdialect.Error, match="the length of the buffer behind it is not known"):
        flattened(text)


def test_what_needs_no_flattening_stays():
    text = kernels.kernel("%a: memref<?x3xi32>", "%0 = memref.load %a[%c1, %c2] : memref<?x3xi32>")
    assert str(flattened(text)) == str(spvdialect.parse(text))
