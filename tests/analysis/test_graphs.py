"""Dominance and loops, against their definitions on random graphs."""

import random

import pytest

import spvdialect
from spvdialect.analysis import Loops, dominator_tree, post_dominator_tree, predecessors
from spvdialect.analysis.dominance import reverse_postorder
from spvdialect.dialects import spirv
from spvdialect.ir import symbol_in
from support.specs import seeds


def random_function(seed):
    rng, lines = random.Random(seed), []
    for number in range(10):
        a, b = (f"^b{rng.randrange(1, 10)}" for _ in "ab")
        ends = ["spirv.Return", f"spirv.Branch {a}", f"spirv.BranchConditional %c, {a}, {b}"]
        lines += [f"^b{number}:"] * bool(number) + rng.choices(ends, (1, 2, 5))
    return symbol_in(spvdialect.parse(f"func.func @f(%c: i1) {{ {' '.join(lines)} }}"), "f")


def reached(start, step, avoiding=()):
    if start in avoiding:
        return []
    return reverse_postorder(start, lambda node: [n for n in step(node) if n not in avoiding])


def forwards(block):
    return block.successors


@pytest.mark.parametrize("seed", seeds(30))
def test_trees_and_frontiers(seed):
    region = random_function(seed).body
    last = [block for block in region.blocks if not block.successors]
    for tree, root, step in (
        (dominator_tree(region), region.entry, forwards),
        (post_dominator_tree(region), None, lambda block: predecessors(block) if block else last),
    ):
        nodes, frontiers = reached(root, step), tree.frontiers()
        for node in nodes:
            below = set(nodes) - set(reached(root, step, [node]))
            assert {each for each in nodes if tree.dominates(node, each)} == below
            beyond = {to for each in below for to in step(each)} - (below - {node})
            assert sorted(map(id, frontiers[node])) == sorted(map(id, beyond))
            above = [each for each in nodes if each is not node and tree.dominates(each, node)]
            assert tree.immediate_dominator(node) is (above[-1] if above else None)


@pytest.mark.parametrize("seed", seeds(30))
def test_natural_loops(seed):
    function = random_function(seed)
    tree, expected = dominator_tree(function.body), {}
    for header in tree.preorder():
        for latch in filter(tree.reaches, predecessors(header)):
            if tree.dominates(header, latch):
                inside = filter(tree.reaches, reached(latch, predecessors, [header]))
                expected.setdefault(header, {header}).update(inside)
    loops = list(Loops(function))
    assert {loop.header: set(loop.blocks) for loop in loops} == expected
    for loop in loops:
        assert loop.depth == sum(loop.header in blocks for blocks in expected.values())
        leaving = {b.last for b in loop.blocks if not set(b.successors) <= set(loop.blocks)}
        assert set(loop.exits) == leaving


NEST = """func.func @f(%c: i1, %n: index) {
  spirv.mlir.loop {
    spirv.Branch ^header
  ^header:
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^leave, ^stay
    ^leave:
      spirv.mlir.break
    ^stay:
      spirv.mlir.merge
    }
    spirv.Branch ^continue
  ^continue:
    scf.for %i = %n to %n step %n { }
    spirv.Branch ^header
  ^merge:
    spirv.mlir.merge
  }
  return
}"""


def test_early_exits_are_edges_and_ops_are_loops():
    module = spvdialect.parse(NEST)
    outer, inner = Loops(module)
    _, header, latch, merge = outer.op.body.blocks
    leave = next(module.walk(spirv.BreakOp))
    assert (outer.header, outer.latches, outer.exits) == (header, [latch], [leave])
    assert (inner.op.name, inner.parent, inner.depth) == ("scf.for", outer, 2)
    assert outer.contains(inner.header.arguments[0]) and not inner.contains(inner.op)
    assert predecessors(merge) == [leave.parent]
    assert dominator_tree(outer.op.body).immediate_dominator(merge) is header
    assert post_dominator_tree(outer.op.body).immediate_dominator(header) is merge
    choice = leave.parent.parent
    assert post_dominator_tree(choice).immediate_dominator(choice.entry) is None
