"""`--spirv-unwrap`: a construct that is only there to be left early becomes plain selections.

Compilers make a switch without cases, or a loop that never repeats, of an early return.
"""

from __future__ import annotations

from spvdialect.analysis.control_graph import Stretch
from spvdialect.dialects import spirv
from spvdialect.dialects.builtin import ReturnLike
from spvdialect.ir.core import Block, Operation, Region
from spvdialect.ir.edges import targets_of, terminators_in
from spvdialect.ir.signature import types_of
from spvdialect.meaning.lanes import constant_in
from spvdialect.passes.optimize.choices import taken_edge
from spvdialect.passes.optimize.function import Function, function_pass
from spvdialect.rewrite.blocks import replace_terminator
from spvdialect.rewrite.returns import returning, unify_returns

_MAX_DEPTH = 32
"""Each wrapper is read whole, so those inside this many constructs are left alone."""


@function_pass
def unwrap_constructs(function: Function) -> None:
    """Turns a loop or switch that runs once into nested selections, or else into a switch."""
    graph = function.graph
    for op in reversed(graph.stretch_of) if function.is_pliable else ():
        is_construct = "exit_target" in op.traits and op.regions and op.regions[0].blocks
        if is_construct and _depth(graph.stretch_of[op]) < _MAX_DEPTH:
            body = _body_of(function, op)
            if body and all(_stays_inside(end, op) for end in terminators_in([body])):
                _unwrap(function, op, body)


def _depth(stretch: Stretch) -> int:
    depth = 0
    while stretch.outer and depth < _MAX_DEPTH:
        stretch, depth = stretch.outer, depth + 1
    return depth


def _body_of(function: Function, construct: Operation) -> Block | None:
    """The one block of a wrapper that does anything."""
    blocks = construct.regions[0].blocks
    if isinstance(construct, spirv.LoopOp):
        latch = blocks[-2]
        is_once = len(blocks) == 5 and (
            _only_leaves(latch) or not function.graph.start_of[latch].ways
        )
        lead, body = blocks[1], blocks[2]
    else:
        is_once = len(blocks) == 3 and "multiway" in blocks[0].terminator.traits
        lead, body = blocks[0], blocks[1]
    is_bare = lead.first is lead.last and not (lead.arguments or body.arguments)
    is_plain = is_once and is_bare and lead.successors == (body,)
    return body if is_plain and len(body.successors) < 2 else None


def _only_leaves(latch: Block) -> bool:
    """As that of `do { ... } while (false)` does."""
    edge = taken_edge(latch.terminator, constant_in)
    is_bare = latch.first is latch.last and not (latch.arguments or latch.terminator.operands[1:])
    return is_bare and edge is not None and "merge" in latch.successors[edge].terminator.traits


def _stays_inside(end: Operation, construct: Operation) -> bool:
    """Or goes to its merge block. Any other way out would be taken for that one."""
    target = end.exit_target()
    if target is None or target.parent_op is construct:
        return not ReturnLike.covers(end)
    return all(op is not target.parent_op for op in construct.ancestors())


def _unwrap(function: Function, construct: Operation, body: Block) -> None:
    assert construct.parent is not None
    merge = construct.regions[0].blocks[-1]
    for op in construct.walk():
        function.substitute(op)
    given, own = merge.terminator.operands, construct.regions[0].blocks
    ends = [end for end in terminators_in([body]) if any(to in own for to in targets_of(end))]
    for end in ends:
        passed = dict(zip(merge.arguments, end.operands))
        replace_terminator(end, returning([passed.get(value, value) for value in given]))
    if ends:
        construct.regions[0].take_blocks()
        region = Region([body])
        unify_returns(region, types_of(construct.results), construct)
        values = region.entry.terminator.operands
        region.entry.terminator.discard()
        construct.parent.take_ops(region.entry, construct)
        function.remove(construct, *values)
