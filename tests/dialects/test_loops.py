"""What scf and affine accept and refuse, and what they cannot spell, against mlir-opt."""

import functools
import subprocess

import pytest

import spvdialect
from spvdialect.dialects import affine
from spvdialect.ir import AffineMap, index
from support import oracles

SPLIT = "// -----\n"
ARGUMENTS = "%m: memref<?xf32>, %n: index, %x: f32, %b: i1, %k: i32, %t: tensor<4xf32>"
PARALLEL = "scf.parallel (%i) = (%n) to (%n) step (%n)"
ZERO = "%zero = arith.constant 0 : index"
SIZE = "%v = memref.dim %a, %zero : memref<?xf32>"


def function(body):
    return f"func.func @f({ARGUMENTS}) {{\n{body}\nreturn\n}}\n"


def checked(text):
    module = spvdialect.parse(text, allow_unregistered=True)
    module.verify()
    return module


@functools.cache
def mlir_forms(*texts):
    """The generic form of each text; nothing for one that MLIR refuses."""
    flags = ("--split-input-file", "--allow-unregistered-dialect", "--mlir-print-op-generic")
    command = [oracles.require("mlir-opt"), *flags]
    done = subprocess.run(command, input=SPLIT.join(texts), capture_output=True, text=True)
    return dict(zip(texts, map(str.strip, done.stdout.split(SPLIT)), strict=True))


# How `%v` is defined inside a loop that counts `%i` and carries `%c`, and the most that it can be.
VALUES = {
    "%v = arith.constant 3 : index": "symbol",
    "%v = arith.muli %n, %n : index": "symbol",
    "%v = arith.remsi %n, %n : index": "symbol",
    "%two = arith.constant 2 : index  %v = arith.divsi %n, %two : index": "symbol",
    "%v = gpu.thread_id x": "symbol",
    "%v = affine.min affine_map<(d0) -> (d0, 4)>(%n)": "symbol",
    "%v = memref.dim %m, %i : memref<?xf32>": "symbol",
    f"{ZERO}  %a = memref.alloc(%n) : memref<?xf32>  {SIZE}": "symbol",
    "%v = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)": "dim",
    "%v = affine.linearize_index [%i, %n] by (4) : index": "dim",
    "%v = affine.delinearize_index %i into () : index": "dim",
    "%v = affine.apply affine_map<(d0) -> (d0)>(%c)": "neither",
    "%v = affine.min affine_map<(d0) -> (d0, 4)>(%i)": "neither",
    "%v = arith.addi %i, %n : index": "neither",
    "%v = arith.divsi %n, %n : index": "neither",
    "%v = arith.index_cast %k : i32 to index": "neither",
    '%v = "other.op"(%i) : (index) -> index': "neither",
    f"{ZERO}  %a = memref.alloc(%i) : memref<?xf32>  {SIZE}": "neither",
    f"{ZERO}  %a = memref.alloca(%n) : memref<?xf32>  {SIZE}": "neither",
}
USES = {
    "affine.store %x, %m[%v] : memref<?xf32>": {"symbol", "dim"},
    "affine.store %x, %m[symbol(%v)] : memref<?xf32>": {"symbol"},
    "affine.for %j = 0 to %v {}": {"symbol"},
    "affine.if affine_set<(d0) : (d0 >= 0)>(%v) {}": {"symbol", "dim"},
    "affine.parallel (%j) = (0) to (symbol(%v)) {}": {"symbol"},
    "affine.dma_wait %m[symbol(%v)], %n : memref<?xf32>": {"symbol", "dim"},
    "%w = affine.apply affine_map<()[s0] -> (s0)>()[%v]": {"symbol", "neither"},
}
LOOP = (
    "%r = affine.for %i = 0 to 8 iter_args(%c = %n) -> index {{\n{}\n{}\naffine.yield %c : index }}"
)


@pytest.mark.parametrize("use", USES)
def test_dims_and_symbols(use):
    texts = {function(LOOP.format(value, use)): kind in USES[use] for value, kind in VALUES.items()}
    for text, is_valid in texts.items():
        if is_valid:
            checked(text)
        else:
            with pytest.raises(spvdialect.Error, match=r"no valid|dim as a symbol"):
                checked(text)
    assert {text: bool(form) for text, form in mlir_forms(*texts).items()} == texts


REFUSALS = {
    "affine.for %i = 0 to 4 step -1 {}": "negative step",
    "affine.for %i = affine_map<() -> (0, 1)>() to 4 {}": "needs 'max'",
    "affine.for %i = 0 to affine_map<(d0) -> (d0)>()[%n] {}": "needs 1 dims and 0 symbols",
    "affine.for %i = 0 to 4 { affine.yield %x : f32 }": "its parent's results",
    "%0 = affine.if affine_set<() : ()>() -> f32 { affine.yield %x : f32 }": "else block",
    "%0 = affine.apply affine_map<() -> (0, 1)>()": "one result",
    "%0 = affine.max affine_map<() -> ()>()": "at least one result",
    "%0 = affine.load %m[0, 0] : memref<?xf32>": "needs 1 subscripts",
    "%0 = affine.vector_load %m[0] : memref<?xf32>, vector<2xi32>": "cannot read",
    "affine.prefetch %m[0], read, locality<4>, data : memref<?xf32>": "from 0 to 3",
    "affine.dma_wait %x[0], %n : f32": "expects a memref",
    "affine.parallel (%i, %j) = (0) to (4) {}": "for each dimension",
    "affine.parallel (%i) = (0) to (4) step (%n) {}": "constant steps",
    '%0 = affine.parallel (%i) = (0) to (4) reduce ("maxs") -> i32 { affine.yield %k : i32 }': (
        "does not suit"
    ),
    "%0:2 = affine.delinearize_index %n into (0, 2) : index, index": "positive sizes",
    "%0 = affine.linearize_index [%n] by (2, 2) : index": "an index for each size",
    "scf.execute_region {}": "at least one block",
    "%0 = scf.execute_region -> f32 { scf.yield %k : i32 }": "types of its results",
    "scf.parallel () = () to () step () {}": "at least one dimension",
    f"{ZERO}  scf.parallel (%i) = (%n) to (%n) step (%zero) {{}}": "positive steps",
    f"{PARALLEL} {{ scf.yield }}": "end with 'scf.reduce'",
    f"%0 = {PARALLEL} init (%x) -> f32 {{ scf.reduce(%x : f32) }}": "1 values, but 0 regions",
    f"%0 = {PARALLEL} init (%x) -> f32 {{ scf.reduce(%x : f32) {{"
    " ^entry(%p: f32, %q: f32): scf.reduce.return %k : i32 } }": "'scf.reduce.return' of",
    "scf.forall (%i) in (4, 4) {}": "dimension",
    "scf.forall (%i) in (4) {} {mapping = [1]}": "device mappings",
    f"scf.forall (%i) in (4) {{ scf.forall.in_parallel {{ {ZERO} }} }}": "cannot hold",
    "%0 = scf.forall (%i) in (4) shared_outs(%o = %x) -> f32 {}": "ranked tensor",
}


@pytest.mark.parametrize(("body", "message"), REFUSALS.items())
def test_both_refuse(body, message):
    with pytest.raises(spvdialect.Error, match=message):
        checked(function(body))
    assert not mlir_forms(*map(function, REFUSALS))[function(body)]


@pytest.mark.parametrize(
    ("inputs", "map"),
    [
        ("%n, %p", "(d0, d1) -> (d0)"),
        ("%n, %p", "(d0, d1) -> (d1 * 2 + d0)"),
        ("%n, %n", "(d0, d1) -> (d0 + d1)"),
        ("%n, %n", "(d0)[s0] -> (d0 + s0)"),
        ("%q#0, %q#1", "(d0, d1) -> (d0 + d1)"),
        ("%q#0, %p", "(d0, d1) -> (d0 + d1 + d0 mod 2)"),
    ],
)
def test_subscripts_that_would_read_back_otherwise_stay_generic(inputs, map):
    load = f'"affine.load"(%m, {inputs}) <{{map = affine_map<{map}>}}>'
    text = function(f"""%p = arith.constant 1 : index
      %q:2 = affine.delinearize_index %n into (4) : index, index
      %0 = {load} : (memref<?xf32>, index, index) -> f32""")
    before, after = mlir_forms(text, str(checked(text)) + "\n").values()
    assert before == after != ""


def test_a_long_chain_of_dims_is_followed_once_and_without_recursion():
    step = "%v{1} = affine.apply affine_map<(d0) -> (d0 + 1)>(%v{0})"
    load = "%x{1} = affine.load %m[%v{1}] : memref<?xf32>"
    lines = [each.format(n, n + 1) for each in (step, load) for n in range(3000)]
    body = "\n".join([*lines[:3000], *reversed(lines[3000:])])
    checked(function(f"affine.for %v0 = 0 to 4 {{\n{body}\n}}"))


def test_a_cycle_of_values_is_no_dim():
    body = """affine.for %i = 0 to 4 {
      %0 = affine.load %m[%v] : memref<?xf32>
      %v = affine.apply affine_map<(d0) -> (d0)>(%v)
    }"""
    with pytest.raises(spvdialect.Error, match="no valid dim"):
        checked(function(body))


def test_a_parallel_loop_is_built_from_plain_values():
    bound = AffineMap.of(0, 0, lambda: [0, 0])
    loop = affine.ParallelOp([], [], bound, [1, 1], bound, [1, 1], [1, 2])
    loop.body.entry.arguments = [loop.body.entry.add_argument(index) for _ in range(2)]
    loop.body.entry.append(affine.YieldOp())
    loop.verify()
    assert loop.upper_bounds_groups == (1, 1)
    assert "= (0, 0) to (0, 0) step (1, 2)" in str(loop)


def test_inlining_keeps_symbols_valid():
    callee = """func.func private @g(%n: index) {
      affine.for %i = 0 to %n { func.call @h() : () -> () }
      return
    }"""
    calls = """func.call @g(%n) : (index) -> ()
    affine.for %j = 0 to 4 { func.call @g(%j) : (index) -> () }"""
    module = checked(f"func.func private @h()\n{callee}\n{function(calls)}")
    spvdialect.optimize(module)
    module.verify()
    assert str(module).count("call @g") == 1
