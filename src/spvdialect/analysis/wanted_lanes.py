"""Which lanes of each vector are read in the end."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container

from spvdialect.analysis.control_graph import ControlGraph
from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import VectorType
from spvdialect.meaning.effects import is_speculatable
from spvdialect.meaning.lanes import lane_count
from spvdialect.meaning.stated import Computed

_ALL = -1


def picks_of(op: Operation) -> list[tuple[Value, int] | None]:
    """The operand's lane that each lane of a builder's result is."""
    every: list[tuple[Value, int] | None]
    every = [(value, n) for value in op.operands for n in range(lane_count(value.type))]
    if isinstance(op, spirv.VectorShuffleOp):
        return [every[pick] if pick >= 0 else None for pick in op.components]
    if isinstance(op, spirv.CompositeInsertOp):
        every[1 + op.indices[0]] = every[0]
        return every[1:]
    return every


def wanted_lanes(graph: ControlGraph, builders: Container[Operation]) -> dict[Value, int]:
    """A bit for each lane of a vector that is read."""
    wanted: dict[Value, int] = defaultdict(int)
    joints = {v: (s, n) for s in graph.stretches if s.may_change for n, v in enumerate(s.receivers)}
    pending: list[tuple[Value, int]] = []
    lanewise: set[Operation] = set()
    for op, stretch in graph.stretch_of.items():
        if op.regions and op is not stretch.ops[-1]:
            pending += [(value, _ALL) for inner in op.walk() for value in inner.operands]
        elif op in builders or not _takes_a_vector(op):
            continue
        elif isinstance(op, spirv.CompositeExtractOp):
            pending.append((op.composite, 1 << op.indices[0]))
        elif _works_by_lane(op):
            lanewise.add(op)
        elif not (op.successors or op.traits & {"exit", "merge"}):
            pending += [(value, _ALL) for value in op.operands]
        else:
            ways = (way for way in stretch.ways_out if not way.targets[0].may_change)
            pending += [(value, _ALL) for way in ways for value in way.values]
    while pending:
        value, mask = pending.pop()
        if value.type.__class__ is not VectorType or not mask & ~wanted[value]:
            continue
        wanted[value] |= mask
        source = value.defining_op
        if source and source in builders:
            picks = enumerate(picks_of(source))
            pending += [(pick[0], 1 << pick[1]) for n, pick in picks if pick and mask >> n & 1]
        elif source and source in lanewise:
            pending += [(operand, mask) for operand in source.operands]
        elif value in joints:
            stretch, place = joints[value]
            pending += [(way.values[place], mask) for way in stretch.ways]
    return wanted


def _takes_a_vector(op: Operation) -> bool:
    for value in op.operands:  # noqa: SIM110 - every op passes here, and `any` is slow
        if value.type.__class__ is VectorType:
            return True
    return False


def _works_by_lane(op: Operation) -> bool:
    """And is safe whatever the other lanes hold, as a division is not."""
    if not isinstance(op, Computed) or op._whole_operands or len(op.results) != 1:
        return False
    type = op.results[0].type
    if not isinstance(type, VectorType) or not is_speculatable(op):
        return False
    shaped = (value.type for value in op.operands if isinstance(value.type, VectorType))
    return all(each.length == type.length for each in shaped)
