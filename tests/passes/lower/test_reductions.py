"""`gpu.all_reduce`, on both devices."""

from math import prod

import numpy as np
import pytest

import spvdialect
from spvdialect.passes import PassManager
from support import oracles
from support.groups import FLOAT_KINDS, INTEGER_KINDS, JOINS, TYPES, Kernel, assert_same, samples


def reducing(size, type, reductions):
    """Each row of the buffer is replaced by its own reduction."""
    steps = [
        f"""%row{n} = arith.constant {n} : index
        %v{n} = memref.load %data[%row{n}, %t] : BUFFER
        %r{n} = gpu.all_reduce {how.replace("%v", f"%v{n}")} : ({type}) -> {type}
        memref.store %r{n}, %data[%row{n}, %t] : BUFFER"""
        for n, how in enumerate(reductions)
    ]
    return Kernel(size, type, len(steps), "\n".join(steps))


@pytest.mark.parametrize("type", TYPES)
def test_each_kind(type):
    kinds = FLOAT_KINDS if type[0] == "f" else INTEGER_KINDS
    rows = np.stack([samples(type, kind, 13) for kind in kinds])
    wanted = [np.full(13, JOINS[kind](row)) for kind, row in zip(kinds, rows)]
    for got in reducing((13, 1, 1), type, [f"{kind} %v {{}}" for kind in kinds]).results(rows):
        assert_same(got, wanted)


@pytest.mark.parametrize("size", [(1, 1, 1), (2, 1, 1), (3, 5, 7), (257, 1, 1), (32, 4, 8)])
def test_any_workgroup_and_a_region(size):
    region = """%v uniform { ^bb0(%a: i32, %b: i32):
        %one = arith.constant 1 : i32
        %sum = arith.addi %a, %b : i32
        %more = arith.addi %sum, %one : i32
        gpu.yield %more : i32 }"""
    rows = np.stack([samples("i32", "add", prod(size))] * 2)
    total = int(rows[0].sum(dtype="i4"))
    for got in reducing(size, "i32", [region, "add %v {}"]).results(rows):
        assert (np.array([total + prod(size) - 1, total]).astype("i4") == got.T).all()


def test_nan_wins_or_loses():
    kinds = ["minimumf", "maximumf", "minnumf", "maxnumf"]
    rows = np.array([[3, np.nan, -2, 7, 1]] * 4, "f4")
    for got in reducing((5, 1, 1), "f32", [f"{kind} %v {{}}" for kind in kinds]).results(rows):
        assert_same(got.T, [[np.nan, np.nan, -2, 7]] * 5)


def test_in_a_loop_that_the_last_reduction_ends():
    body = """%v = memref.load %data[%c0, %t] : BUFFER
    %limit = arith.constant 1000 : i32
    %r = scf.while (%x = %v) : (i32) -> i32 {
      %sum = gpu.all_reduce add %x {} : (i32) -> i32
      %goes_on = arith.cmpi slt, %sum, %limit : i32
      scf.condition(%goes_on) %x : i32
    } do { ^bb0(%x: i32):
      %top = gpu.all_reduce maxsi %x {} : (i32) -> i32
      %next = arith.addi %x, %top : i32
      scf.yield %next : i32
    }
    memref.store %r, %data[%c0, %t] : BUFFER"""
    wanted = rows = np.arange(16, dtype="i4")[None]
    while wanted.sum() < 1000:
        wanted = wanted + wanted.max()
    # Whole subgroups: the idle lanes of lavapipe read zeros, and would never leave this loop.
    for got in Kernel((16, 1, 1), "i32", 1, body).results(rows):
        assert_same(got, wanted)


SUM = "%r = gpu.all_reduce add %v {} : (i32) -> i32"
CARRIED = """
%n:2 = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %c0, %b = %c1) -> (index, index) {
  %next = arith.addi %a, %t : index
  scf.yield %next, %i : index, index
}"""


def counted(bound, before=""):
    start = f"%v = memref.load %data[%c0, %t] : BUFFER\n{before}"
    body = f"{start}\nscf.for %k = %c0 to {bound} step %c1 {{ {SUM} }}"
    return spvdialect.parse(Kernel((4, 1, 1), "i32", 1, body).text)


def loaded(place):
    return f"%w = memref.load %data[%c0, {place}] : BUFFER\n%n = arith.index_cast %w : i32 to index"


@pytest.mark.parametrize(
    ("bound", "before"), [("%n", "%n = gpu.block_id x"), ("%n", loaded("%c1")), ("%n#1", CARRIED)]
)
def test_needs_no_mark_where_all_invocations_agree(bound, before):
    module = counted(bound, before)
    PassManager("builtin.module(gpu-lower-reductions)").run(module)
    assert "all_reduce" not in str(module)
    oracles.validate(spvdialect.compile(module), "vulkan1.1")


@pytest.mark.parametrize(("bound", "before"), [("%t", ""), ("%n", loaded("%t")), ("%n#0", CARRIED)])
def test_refuses_what_a_part_of_the_workgroup_may_miss(bound, before):
    with pytest.raises(spvdialect.Error, match="all_reduce' op may be reached by only a part"):
        spvdialect.compile(counted(bound, before))


LAUNCHED = """module attributes {gpu.container_module} {
  func.func @main(%data: memref<?xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %n = memref.dim %data, %c0 : memref<?xi32>
    gpu.launch_func @m::@k blocks in (%c1, %c1, %c1) threads in (%c1, %n, %c1)
        args(%data : memref<?xi32>)
    return
  }
  gpu.module @m {
    func.func @largest(%v: i32) -> i32 {
      %r = gpu.all_reduce %v { ^bb0(%a: i32, %b: i32):
        %is_less = arith.cmpi slt, %a, %b : i32
        cf.cond_br %is_less, ^second, ^first
      ^first:
        gpu.yield %a : i32
      ^second:
        gpu.yield %b : i32
      } : (i32) -> i32
      return %r : i32
    }
    gpu.func @k(%data: memref<?xi32>) kernel {
      %t = gpu.thread_id y
      %v = memref.load %data[%t] : memref<?xi32>
      %r = func.call @largest(%v) : (i32) -> i32
      memref.store %r, %data[%t] : memref<?xi32>
      gpu.return
    }
  }
}"""


def test_in_a_helper_with_branches_and_a_size_from_the_launch(device):
    program = spvdialect.load(spvdialect.parse(LAUNCHED), device=device)
    for size in (5, 300):
        data = samples("i32", "maxsi", size)
        largest = data.max()
        program.call("main", data)
        assert (data == largest).all()


def test_for_opencl():
    kernel = Kernel(
        (5, 1, 1),
        "i32",
        1,
        f"%v = memref.load %data[%c0, %t] : BUFFER\n{SUM}",
        capabilities="Kernel, Addresses, Int64",
        version="v1.2",
    )
    oracles.validate(spvdialect.compile(spvdialect.parse(kernel.text)), "opencl2.2")
