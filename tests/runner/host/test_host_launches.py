"""Host functions that launch kernels."""

from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import numpy as np
import pytest

import spvdialect
from spvdialect.runner.cpu_device import CpuDevice
from spvdialect.runner.host import kernels
from spvdialect.runner.vulkan import VulkanDevice
from support import oracles

ROW, STRIDED = "memref<?xi32>", "memref<?xi32, strided<[?], offset: ?>>"


def load(signature, body, device, others=""):
    indices = "".join(f"%c{n} = arith.constant {n} : index\n" for n in range(4))
    text = f"""module attributes {{gpu.container_module}} {{
    {others}
    func.func @main{signature} {{\n{indices}{body}\n}} }}"""
    return spvdialect.load(spvdialect.parse(text), device)


def launch(body, blocks, threads="%c1"):
    return f"""gpu.launch blocks(%bx, %by, %bz) in (%gx = {blocks}, %gy = %c1, %gz = %c1)
        threads(%tx, %ty, %tz) in (%sx = {threads}, %sy = %c1, %sz = %c1) {{
      {body}
      gpu.terminator
    }}\n"""


def added(source, target, type=ROW):
    """Adds one row to another."""
    return launch(
        f"""%x = memref.load {source}[%bx] : {type}
        %y = memref.load {target}[%bx] : {type}
        %z = arith.addi %x, %y : i32
        memref.store %z, {target}[%bx] : {type}""",
        "%n",
    )


def adder(type, device):
    body = f"%n = memref.dim %a, %c0 : {type}\n{added('%a', '%b', type)}return"
    return load(f"(%a: {type}, %b: {type})", body, device)


def spy(monkeypatch, owner, name):
    found = mock.create_autospec(getattr(owner, name), side_effect=getattr(owner, name))
    monkeypatch.setattr(owner, name, found)
    return found


def test_memory_moves_only_when_the_other_side_needs_it(monkeypatch):
    oracles.require_vulkan()
    body = f"""%n = memref.dim %a, %c0 : {ROW}
    %t = memref.alloc(%n) : {ROW}
    {launch(f"%zero = arith.constant 0 : i32 memref.store %zero, %t[%bx] : {ROW}", "%n")}
    scf.for %i = %c0 to %c3 step %c1 {{ {added("%a", "%t")} }}
    memref.copy %t, %b : {ROW} to {ROW}
    memref.dealloc %t : {ROW}
    return"""
    up, down = (spy(monkeypatch, VulkanDevice, name) for name in ("upload", "download"))
    a, b = np.int32([1, 2]), np.int32([9, 9])
    load(f"(%a: {ROW}, %b: {ROW})", body, "vulkan").call("main", a, b)
    assert (b.tolist(), up.call_count, down.call_count) == ([3, 6], 1, 1)


def test_the_host_and_kernels_see_each_other(device):
    body = f"""%n = memref.dim %a, %c0 : {ROW}
    %five = arith.constant 5 : i32
    %t0 = gpu.wait async
    %t, %t1 = gpu.alloc async [%t0] (%n) : {ROW}
    %t2 = gpu.memset async [%t1] %t, %five : {ROW}, i32
    gpu.wait [%t2]
    %any = memref.cast %a : {ROW} to memref<*xi32>
    gpu.host_register %any : memref<*xi32>
    {added("%a", "%t")}
    %first = memref.load %t[%c0] : {ROW}
    memref.store %first, %a[%c1] : {ROW}
    {added("%a", "%t")}
    %r = memref.alloc(%n) : {ROW}
    gpu.memcpy %r, %t : {ROW}, {ROW}
    gpu.dealloc %t : {ROW}
    return %r, %first : {ROW}, i32"""
    a = np.int32([1, 2, 3])
    row, first = load(f"(%a: {ROW}) -> ({ROW}, i32)", body, device).call("main", a)
    assert (a.tolist(), row.tolist(), first) == ([1, 6, 3], [7, 13, 11], 6)


def test_a_kernel_is_compiled_once_for_each_size_of_block(device, monkeypatch):
    store = f"%s = arith.index_cast %sx : index to i32\nmemref.store %s, %a[%tx] : {ROW}"
    program = load(f"(%a: {ROW}, %n: index)", launch(store, "%c1", "%n") + "return", device)
    compiled = spy(monkeypatch, CpuDevice if device == "cpu" else VulkanDevice, "compile")
    for size in (3, 5, 3, 0, 5):
        a = np.zeros(6, np.int32)
        program.call("main", a, size)
        assert a.tolist() == [size] * size + [0] * (6 - size)
    assert compiled.call_count == 2


def test_an_empty_grid_does_nothing(device):
    assert adder(ROW, device).call("main", np.int32([]), np.int32([])) is None


def test_a_grid_past_the_limit_is_split(device):
    body = f"""%i = gpu.global_id x
    %sum = arith.addi %bx, %gx : index
    %x = arith.index_cast %sum : index to i32
    memref.store %x, %a[%i] : {ROW}"""
    program = load(f"(%a: {ROW}, %n: index)", launch(body, "%n", "%c2") + "return", device)
    for count in (140_000, 3):
        a = np.zeros(2 * count, np.int32)
        program.call("main", a, count)
        assert np.array_equal(a, np.arange(2 * count) // 2 + count)


TILED = """gpu.module @m {
  func.func @row() -> index {
    %j = HELPER
    return %j : index
  }
  gpu.func @k(%a: memref<?x?xindex>) workgroup(%w: memref<1xindex, 3>) kernel {
    %c0 = func.call @row() : () -> index
    %i = gpu.block_id y
    %j = gpu.block_id z
    memref.store %j, %w[%c0] : memref<1xindex, 3>
    %x = memref.load %w[%c0] : memref<1xindex, 3>
    memref.store %x, %a[%i, %j] : memref<?x?xindex>
    gpu.return
  }
}"""


def test_tiles_on_several_axes(monkeypatch):
    monkeypatch.setattr(CpuDevice, "max_groups", (2, 2, 2))
    signature, a = "(%a: memref<?x?xindex>)", np.full((3, 3), -1, np.int32)
    body = """gpu.launch_func @m::@k blocks in (%c1, %c3, %c3) threads in (%c1, %c1, %c1)
        args(%a : memref<?x?xindex>)\nreturn"""
    load(signature, body, "cpu", TILED.replace("HELPER", "index.constant 0")).call("main", a)
    assert a.tolist() == [[0, 1, 2]] * 3
    with pytest.raises(spvdialect.Error, match=r"has \(1, 3, 3\) blocks, .* at most \(2, 2, 2\)"):
        load(signature, body, "cpu", TILED.replace("HELPER", "gpu.block_id x")).call("main", a)


@pytest.mark.parametrize(
    ("type", "value", "dtype"),
    [
        ("i1", True, bool),
        ("i8", -3, "i1"),
        ("i64", -(1 << 40), "i8"),
        ("f16", 0.5, "f2"),
        ("f32", -np.inf, "f4"),
        ("index", -7, "i4"),
        ("complex<f32>", 1 - 2j, "c8"),
        ("vector<3xi16>", [1, -2, 3], "i2"),
    ],
)
def test_numbers_reach_a_kernel(type, value, dtype, device):
    body = launch(f"memref.store %x, %a[%bx] : memref<?x{type}>", "%c3") + "return"
    a = np.zeros((3, *np.shape(value)), dtype)
    load(f"(%x: {type}, %a: memref<?x{type}>)", body, device).call("main", value, a)
    assert a.tolist() == [value] * 3


def test_the_same_array_twice_and_views_that_interleave(device):
    a = np.arange(8, dtype=np.int32)
    adder(ROW, device).call("main", a, a)
    adder(STRIDED, device).call("main", a[::-2], a[::2])
    assert a.tolist() == [14, 2, 14, 6, 14, 10, 14, 14]


def test_only_the_elements_of_a_view_are_written_back(monkeypatch):
    oracles.require_vulkan()
    a, download = np.zeros(5, np.int32), VulkanDevice.download

    def meanwhile(*arguments):
        a[1] = 7
        download(*arguments)

    monkeypatch.setattr(VulkanDevice, "download", meanwhile)
    adder(STRIDED, "vulkan").call("main", np.int32([1, 2, 3]), a[::2])
    assert a.tolist() == [1, 7, 2, 0, 3]


def test_overlapping_arrays_in_different_launches(device):
    body = f"%n = memref.dim %a, %c0 : {ROW}\n{added('%a', '%b')}{added('%a', '%c')}return"
    program, whole = load(f"(%a: {ROW}, %b: {ROW}, %c: {ROW})", body, device), np.zeros(4, "i4")
    program.call("main", np.int32([1, 10, 100]), whole[:3], whole[1:])
    assert whole.tolist() == [1, 11, 110, 100]


def test_an_overlap_that_cannot_be_bound_is_refused(monkeypatch):
    monkeypatch.setattr(CpuDevice, "alignment", 16)
    whole = np.ones(4, np.int32)
    with pytest.raises(spvdialect.Error, match=r"argument #1 .* partly overlaps argument #0"):
        adder(ROW, "cpu").call("main", whole[:3], whole[1:])


def test_read_only_arrays(device):
    program, ones, b = adder(STRIDED, device), np.broadcast_to(np.int32(1), 3), np.int32([1, 2, 3])
    program.call("main", ones, b)
    assert b.tolist() == [2, 3, 4]
    with pytest.raises(spvdialect.Error, match="argument #1 of 'main' is read-only"):
        program.call("main", b, ones)


def test_threads_share_kernels(device, monkeypatch):
    program, reflected = adder(ROW, device), spy(monkeypatch, kernels, "reflect")

    def work(n):
        b = np.ones(n, np.int32)
        program.call("main", np.full(n, n, np.int32), b)
        return b.sum()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(16))) == [n * (n + 1) for n in range(16)]
    assert reflected.call_count == 1


def test_a_global_stays_up_to_date(device):
    body = f"""%g = memref.get_global @total : memref<2xi32>
    %t = memref.cast %g : memref<2xi32> to {ROW}
    %n = memref.dim %a, %c0 : {ROW}
    {added("%a", "%t")}
    return %t : {ROW}"""
    others = "memref.global @total : memref<2xi32> = dense<7>"
    program = load(f"(%a: {ROW}) -> {ROW}", body, device, others)
    assert [program.call("main", np.int32([1, 2])).tolist() for _ in "12"] == [[8, 9], [9, 11]]


def test_bytes_that_a_kernel_takes_as_words(device):
    body = """%one = arith.constant 1 : i8
    %size = memref.dim %a, %c0 : memref<?xi8>
    %last = arith.subi %size, %c1 : index
    %old = memref.atomic_rmw addi %one, %a[%last] : (i8, memref<?xi8>) -> i8"""
    a = np.zeros(7, np.int8)
    load("(%a: memref<?xi8>)", launch(body, "%c3") + "return", device).call("main", a[:5])
    assert a.tolist() == [0, 0, 0, 0, 3, 0, 0]


KERNEL = f"""gpu.module @m {{
  gpu.func @k(%a: {ROW}, %i: index) kernel attributes {{known_block_size = array<i32: 2, 1, 1>}} {{
    %x = arith.constant 1 : i32
    memref.store %x, %a[%i] : {ROW}
    gpu.return
  }}
}}"""


@pytest.mark.parametrize(
    ("numbers", "message"),
    [
        ((-1, 2, 0), r"cannot launch \(-1, 1, 1\) blocks"),
        ((1, 3, 0), r"blocks of \(3, 1, 1\) threads, but its kernel states \(2, 1, 1\)"),
        ((1, 2, 1 << 31), "2147483648 as argument #1 of 'k', but a kernel's index has 32 bits"),
        ((1, 2, 1), "tried to write out of bounds"),
    ],
)
def test_a_launch_that_cannot_be(numbers, message):
    body = f"""gpu.launch_func @m::@k blocks in (%g, %c1, %c1) threads in (%t, %c1, %c1)
        args(%a : {ROW}, %i : index)\nreturn"""
    program = load(f"(%a: {ROW}, %g: index, %t: index, %i: index)", body, "cpu", KERNEL)
    with pytest.raises(spvdialect.Error, match=rf"<string>:\d+:\d+: error: .*{message}"):
        program.call("main", np.int32([0]), *numbers)


@pytest.mark.parametrize(
    ("part", "type"),
    [
        (f"%p, %rest:3 = memref.extract_strided_metadata %a : {ROW} -> {{}}, index, index, index",
         "memref<i32>"),
        (f"%p = memref.subview %a[0] [2] [1] : {ROW} to {{}}", "memref<2xi32>"),
        (f"%p = memref.subview %a[0] [%c0] [1] : {ROW} to {{}}", ROW),
        (f"%p = memref.subview %a[1] [1] [1] : {ROW} to {{}}",
         "memref<1xi32, strided<[1], offset: 1>>"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("in_a_helper", [False, True])
def test_a_kernel_reinterprets_all_that_lies_behind_a_memref(device, part, type, in_a_helper):
    """As after MLIR's `--gpu-decompose-memrefs`."""
    pair = "memref<2xi32, strided<[4], offset: ?>>"
    move = f"""%v = memref.reinterpret_cast %p to offset: [%bx], sizes: [2], strides: [4]
        : {type} to {pair}
    %x = affine.load %v[1] : {pair}
    affine.store %x, %v[0] : {pair}"""
    helper = f"func.func @move(%p: {type}, %bx: index) {{ {move}\nreturn }}"
    kernel = f"func.call @move(%p, %bx) : ({type}, index) -> ()" if in_a_helper else move
    body = f"{part.format(type)}\n{launch(kernel, '%c3')}return"
    data = np.arange(8, dtype=np.int32)
    load(f"(%a: {ROW})", body, device, helper).call("main", data)
    assert data.tolist() == [4, 5, 6, 3, 4, 5, 6, 7]


def test_a_kernel_reinterprets_from_where_a_view_starts(device):
    kernel = f"""%v = memref.reinterpret_cast %p to offset: [0], sizes: [2], strides: [1]
        : {STRIDED} to memref<2xi32>
    %x = arith.constant -1 : i32
    memref.store %x, %v[%c1] : memref<2xi32>"""
    body = f"""%shift = arith.constant 8 : index
    %w = memref.view %a[%shift][%c2] : memref<16xi8> to {ROW}
    %p = memref.cast %w : {ROW} to {STRIDED}
    {launch(kernel, "%c1")}return"""
    data = np.zeros(16, np.int8)
    load("(%a: memref<16xi8>)", body, device).call("main", data)
    assert data.view(np.int32).tolist() == [0, 0, 0, -1]


def test_a_launch_shares_a_global_in_global_memory(device):
    type = "memref<i32, #gpu.address_space<global>>"
    read = f"%g = memref.get_global @g : {type}\n%x = memref.load %g[] : {type}\n"
    double = f"{read}%y = arith.addi %x, %x : i32\nmemref.store %y, %g[] : {type}"
    body = f"{launch(double, '%c1')}{read}return %x : i32"
    program = load("() -> i32", body, device, f"memref.global @g : {type} = dense<3>")
    assert [program.call("main"), program.call("main")] == [6, 12]


def test_a_vector_is_given_in_its_shape_or_flat():
    program = load("(%v: vector<2x3xi32>) -> vector<2x3xi32>", "return %v : vector<2x3xi32>", "cpu")
    lanes = np.arange(6).reshape(2, 3)
    assert np.array_equal(program.call("main", lanes.ravel()), lanes)
    with pytest.raises(spvdialect.Error, match=r"#0 .* cannot be an array of the shape \(3, 2\)"):
        program.call("main", lanes.T)
