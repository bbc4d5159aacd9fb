"""Whether the invocations of a workgroup reach a gpu op together."""

from __future__ import annotations

from collections.abc import Iterable

from spvdialect.dialects import gpu
from spvdialect.dialects.builtin import ChoiceLike, LoadLike, LoopLike, YieldLike
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.functions import function_type_of
from spvdialect.types.gpu_attributes import KERNEL


def is_reached_together(op: Operation) -> bool:
    """True only where that is certain: nothing that leads to `op` differs within a workgroup."""
    pending: list[Value] = []
    for outer in op.ancestors():
        if op.parent is None or op.parent.parent is None or op.parent is not op.parent.parent.entry:
            return False
        if KERNEL in outer.attributes or isinstance(outer, gpu.LaunchOp):
            return _are_uniform(pending)
        if (controls := _controls(outer)) is None:
            return False
        pending += controls
        op = outer
    return False


def _are_uniform(pending: list[Value]) -> bool:
    seen = set(pending)
    while pending:
        if (sources := _sources(pending.pop())) is None:
            return False
        pending += [each for each in sources if each not in seen]
        seen.update(sources)
    return True


def _sources(value: Value) -> list[Value] | None:
    """A value is uniform if these are. None if it may differ regardless."""
    owner = value.owner
    op = owner.parent_op if isinstance(owner, Block) else owner
    if op is None or "per_invocation" in op.traits:
        return None
    if KERNEL in op.attributes:
        arguments = op.regions[0].entry.arguments[: len(function_type_of(op).inputs)]
        return [] if value in arguments else None
    if isinstance(op, gpu.AllReduceOp):
        return [] if owner is op else None
    if not op.regions:
        # An allocation is not pure, so this leaves the loads from a kernel's arguments.
        return list(op.operands) if "pure" in op.traits or LoadLike.covers(op) else None
    if (controls := _controls(op)) is None:
        return None
    receivers = owner.arguments if isinstance(owner, Block) else list(op.results)
    place = receivers.index(value) - len(receivers)  # from the end, as a loop's count comes first
    return controls + [row[place] for row in _rows_into(op, owner) if len(row) >= -place]


def _controls(op: Operation) -> list[Value] | None:
    """What decides which of an op's regions run, and how often. None if that is unknown."""
    if any(len(region.blocks) > 1 for region in op.regions):
        return None
    if choice := ChoiceLike.of(op):
        return [choice.selector] if choice.selector else None if op.operands else []
    if loop := LoopLike.of(op):
        tests = [end.condition for end in _ends(op.regions) if end.condition]
        return [each for each in op.operands if each not in loop.inits] + _bounds(loop) + tests
    return None


def _bounds(loop: LoopLike) -> list[Value]:
    return [each for each in (loop.lower, loop.upper, loop.step) if each]


def _rows_into(op: Operation, receiver: Operation | Block) -> list[list[Value]]:
    """The lists of values that may become the results of an op, or the arguments of its block."""
    loop = LoopLike.of(op)
    if loop and loop.test and receiver is not loop.test.entry:
        return [list(end.values) for end in _ends([loop.test])]
    rows = [list(end.values) for end in _ends([loop.body] if loop else op.regions)]
    return [*rows, list(loop.inits)] if loop else rows


def _ends(regions: Iterable[Region]) -> list[YieldLike]:
    return [YieldLike(block.terminator) for region in regions for block in region.blocks]
