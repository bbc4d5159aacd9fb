import os

import numpy as np
import pytest

import spvdialect
from spvdialect.dialects import gpu, scf
from support import oracles, random_graphs
from support.each_way import after, names_in, outcomes
from support.kernels import kernel, module

SEEDS = range(int(os.environ.get("SPVDIALECT_SEEDS", 15)))


@pytest.mark.parametrize("first", SEEDS[:: random_graphs.BATCH])
def test_random_graphs(first, device):
    assert random_graphs.check(SEEDS[first:][: random_graphs.BATCH], [device]) == {}


def test_lifted_graphs_are_valid_and_copy_no_block():
    kinds = set()
    for seed in range(60):
        graph, _ = random_graphs.case(seed)
        names = names_in(after("lift-cf-to-scf", graph.text("f")))
        assert not [name for name in names if name.startswith("cf.")]
        assert names.count("memref.store") == len(graph.reached())
        kinds.update(graph.kinds())
    assert len(kinds) == 5


NEST = """gpu.func @k(%data: memref<4xindex>) workgroup(%tile: memref<4xindex, 3>) kernel
    attributes {known_block_size = array<i32: 4, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %i = gpu.thread_id x
  %start = memref.load %data[%i] : memref<4xindex>
  %end = scf.for %n = %c0 to %c3 step %c1 iter_args(%x = %start) -> index {
    %even = scf.while (%y = %x) : (index) -> index {
      %low = arith.andi %y, %c1 : index
      %is_odd = arith.cmpi ne, %low, %c0 : index
      %z = scf.if %is_odd -> index {
        %half = arith.shrui %y, %c1 : index
        scf.yield %half : index
      } else {
        scf.yield %y : index
      }
      scf.condition(%is_odd) %z : index
    } do {
    ^bb0(%z: index):
      scf.yield %z : index
    }
    scf.index_switch %i
    case 1 {
      memref.store %n, %tile[%i] : memref<4xindex, 3>
      scf.yield
    }
    default {
      memref.store %even, %tile[%i] : memref<4xindex, 3>
    }
    gpu.barrier
    %j = arith.subi %c3, %i : index
    %other = memref.load %tile[%j] : memref<4xindex, 3>
    gpu.barrier
    %next = arith.addi %other, %even : index
    scf.yield %next : index
  }
  memref.store %end, %data[%i] : memref<4xindex>
  gpu.return
}"""


def flattened(text):
    return oracles.tool("mlir-opt", "--convert-scf-to-cf", data=text.encode()).decode()


def test_what_came_from_scf_comes_back_without_labels():
    lifted = after("lift-cf-to-scf", flattened(module(NEST)))
    names = names_in(lifted)
    constructs = ["scf.while", "scf.while", "scf.if", "scf.index_switch"]
    assert [op.name for op in lifted.walk() if op.regions and "scf" in op.name] == constructs
    assert (names.count("arith.cmpi"), names.count("arith.constant")) == (2, 3)
    assert not {"ub.poison", "arith.select"} & {*names}
    for barrier in lifted.walk(gpu.BarrierOp):
        assert barrier.parent is next(lifted.walk(scf.WhileOp)).after.entry


def test_barriers_work_after_divergent_loops(device):
    data = np.array([7, 20, 11, 5], np.int32)
    expected = data.tolist()
    for n in range(3):
        even = [x >> (x ^ x + 1).bit_length() - 1 for x in expected]
        expected = [x + other for x, other in zip(even, [even[3], even[2], n, even[0]])]
    for (got,) in outcomes(flattened(module(NEST)), device, data):
        assert got.tolist() == expected


def early_returns(count):
    steps = "".join(
        f"""^b{n}:
        %x{n + 1} = arith.subi %x{n}, %c1 : index
        %done{n} = arith.cmpi eq, %x{n + 1}, %c0 : index
        cf.cond_br %done{n}, ^out{n}, ^b{n + 1}
        ^out{n}:
        %r{n} = arith.constant {3 * n} : index
        memref.store %r{n}, %data[%i] : memref<?xindex>
        gpu.return\n"""
        for n in range(count)
    )
    start = "%i = gpu.global_id x\n%x0 = memref.load %data[%i] : memref<?xindex>\ncf.br ^b0\n"
    return kernel("%data: memref<?xindex>", f"{start}{steps}^b{count}:")


def test_a_long_run_of_early_returns_stays_shallow_and_small():
    lifted = after("lift-cf-to-scf", early_returns(1200))
    assert max(len(list(op.ancestors())) for op in lifted.walk()) < 40
    assert len(names_in(lifted)) < 30 * 1200


def test_a_long_run_of_early_returns_runs(device):
    data = np.array([1, 31, 32, 33, 34, 35, 90, 91], np.int32)
    for (got,) in outcomes(early_returns(90), device, data, groups=8):
        assert got.tolist() == [0, 90, 93, 96, 99, 102, 267, 91]


def test_unreachable_ends_affine_symbols_and_endless_loops(device):
    body = """
      cf.br ^head(%c0 : index)
    ^head(%n: index):
      %x = affine.load %data[symbol(%n)] : memref<4xindex>
      %next = arith.addi %n, %c1 : index
      %flag = arith.index_cast %x : index to i32
      cf.switch %flag : i32, [default: ^head(%next : index), 7: ^found, 7: ^never, -1: ^spin]
    ^never:
      ub.unreachable
    ^spin:
      cf.br ^spin
    ^found:
      affine.store %n, %data[0] : memref<4xindex>"""
    text = kernel("%data: memref<4xindex>", body)
    after("lift-cf-to-scf", text)
    for (got,) in outcomes(text, device, np.array([5, 6, 7, 8], np.int32)):
        assert got.tolist() == [2, 6, 7, 8]


def test_a_function_that_never_returns_still_ends_in_a_return():
    lifted = after("lift-cf-to-scf", "func.func @f() -> f32 { cf.br ^a\n^a: cf.br ^a }")
    assert names_in(lifted)[-2:] == ["ub.poison", "func.return"]


def test_only_an_assertion_that_cannot_fail_is_taken():
    assertion = 'cf.assert %ok, "too small"'
    assert spvdialect.compile(
        spvdialect.parse(kernel("", f"%ok = arith.constant true\n{assertion}"))
    )
    with pytest.raises(spvdialect.Error, match="assert' op may fail, but a kernel has no way"):
        spvdialect.compile(spvdialect.parse(kernel("%ok: i1", assertion)))


def test_views_vectors_and_own_memory_pass_between_blocks(device):
    view = "memref<2xf32, strided<[1], offset: ?>>"
    body = f"""
      %ones = arith.constant dense<1.0> : vector<6xf32>
      %first = memref.subview %data[%c0] [2] [1] : memref<8xf32> to {view}
      cf.cond_br %flag, ^a(%c0, %first, %ones : index, {view}, vector<6xf32>), ^b(%c2 : index)
    ^a(%n: index, %old: {view}, %v: vector<6xf32>):
      %twice = arith.addf %v, %v : vector<6xf32>
      %x = vector.reduction <add>, %twice : vector<6xf32> into f32
      memref.store %x, %old[%c1] : {view}
      %m = arith.addi %n, %c2 : index
      %here = memref.subview %data[%m] [2] [1] : memref<8xf32> to {view}
      %own = memref.alloca() : memref<f32>
      memref.store %x, %own[] : memref<f32>
      %more = arith.cmpi ult, %n, %c3 : index
      cf.cond_br %more, ^b(%m : index), ^end
    ^b(%k: index):
      %there = memref.subview %data[%k] [2] [1] : memref<8xf32> to {view}
      %threes = arith.constant dense<3.0> : vector<6xf32>
      cf.br ^a(%k, %there, %threes : index, {view}, vector<6xf32>)
    ^end:
      %y = memref.load %own[] : memref<f32>
      memref.store %y, %here[%c0] : {view}"""
    text, data = kernel("%data: memref<8xf32>, %flag: i1", body), np.zeros(8, np.float32)
    for (got,) in outcomes(text, device, data, push_constants=[1]):
        assert got.tolist() == [0, 12, 0, 36, 0, 36, 36, 0]


def test_what_a_loop_last_read_outlives_it(device):
    """The invocations leave on different trips."""
    body = """
      %i = gpu.global_id x
      cf.br ^next(%i : index)
    ^next(%n: index):
      %x = memref.load %data[%n] : memref<4xindex>
      %m = arith.addi %n, %c1 : index
      %more = arith.cmpi eq, %x, %c1 : index
      cf.cond_br %more, ^next(%m : index), ^end
    ^end:
      memref.store %x, %out[%i] : memref<4xindex>"""
    text = kernel("%data: memref<4xindex>, %out: memref<4xindex>", body).replace(
        " kernel ", " kernel attributes {known_block_size = array<i32: 4, 1, 1>} "
    )
    data = np.array([1, 1, 7, 9], np.int32)
    for _, got in outcomes(text, device, data, data):
        assert got.tolist() == [7, 7, 7, 9]
