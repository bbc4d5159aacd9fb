"""`--spirv-split-joins`: a composite passes through joins part by part, if that is cheaper."""

from __future__ import annotations

from collections import defaultdict

from spvdialect.analysis.control_graph import Stretch, Way
from spvdialect.dialects import spirv
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.passes.optimize.function import Function, function_pass, traits_of
from spvdialect.rewrite.spirv_inlining import may_pass_phi
from spvdialect.types.spirv_facts import part_count, part_type

_MAX_PARTS = 64
_AGGREGATES = (spirv.StructType, spirv.ArrayType, spirv.MatrixType)


@function_pass
def split_joins(function: Function) -> None:
    """Passes on the parts of a composite that is built only to be taken apart after a join."""
    joints = {
        value: (stretch, place)
        for stretch in function.graph.stretches
        if stretch.may_change and len(stretch.twins) == 1 and function.is_pliable
        for place, value in enumerate(stretch.receivers)
        if isinstance(value.type, _AGGREGATES) and 0 < (part_count(value.type) or 0) <= _MAX_PARTS
    }
    changed: list[Way] = []
    for web in _webs(joints):
        if web.is_worth_splitting(function):
            changed += web.split(function)
    function.graph.resend(changed)


class _Web:
    """Receivers that pass a value on to one another."""

    def __init__(self, joints: dict[Value, tuple[Stretch, int]]) -> None:
        self._joints = joints
        self._type = next(iter(joints)).type
        self._parts = [part_type(self._type, n) for n in range(part_count(self._type) or 0)]
        self._senders = {way.sender for stretch, _ in joints.values() for way in stretch.ways}
        passed = (way.values[place] for stretch, place in joints.values() for way in stretch.ways)
        self._sources = [value for value in dict.fromkeys(passed) if value not in joints]

    def _readers(self, value: Value) -> list[Operation]:
        return [op for op in value.users if op not in self._senders]

    def is_worth_splitting(self, function: Function) -> bool:
        readers = [self._readers(value) for value in self._joints]
        extracts = [op for ops in readers for op in ops if isinstance(op, spirv.CompositeExtractOp)]
        wholes = sum(not all("extracts_part" in op.traits for op in ops) for ops in readers)
        used = len(self._parts) if wholes else len({op.indices[0] for op in extracts})
        phis = sum(len(stretch.ways) > 1 for stretch, _ in self._joints.values())
        traits = [traits_of(value) for value in self._sources]
        built = sum("lists_parts" in each for each in traits)
        opaque = sum(each.isdisjoint(("lists_parts", "constant", "undefined")) for each in traits)
        saved = built + len(
            {(op.composite, *op.indices) for op in extracts if len(op.indices) == 1}
        )
        is_cheaper = (phis + opaque) * used + wholes < phis + saved
        return is_cheaper and all(may_pass_phi(part, function.op) for part in self._parts)

    def split(self, function: Function) -> list[Way]:
        """The whole is then passed for nothing, and goes with the dead values."""
        graph, pieces = function.graph, {}
        for value in self._sources:
            before = _first_op_after(value.owner)
            extracts = (spirv.CompositeExtractOp(value, [n]) for n in range(len(self._parts)))
            pieces[value] = [function.compute(extract, before) for extract in extracts]
        for value, (stretch, _) in self._joints.items():
            pieces[value] = [graph.add_receiver(stretch, part) for part in self._parts]
            if self._readers(value):
                whole = spirv.CompositeConstructOp(pieces[value], self._type)
                function.replace(value, function.compute(whole, _first_op_after(stretch.start)))
        for stretch, place in self._joints.values():
            for way in stretch.ways:
                way.values += pieces[way.values[place]]
        return [way for stretch, _ in self._joints.values() for way in stretch.ways]


def _first_op_after(start: Block | Operation) -> Operation:
    first = start.next if isinstance(start, Operation) else start.first
    assert first is not None
    return first


def _webs(joints: dict[Value, tuple[Stretch, int]]) -> list[_Web]:
    neighbours = defaultdict(list)
    for value, (stretch, place) in joints.items():
        for other in (way.values[place] for way in stretch.ways if way.values[place] in joints):
            neighbours[value].append(other)
            neighbours[other].append(value)
    webs, unseen = [], dict(joints)
    for start in joints:
        pending, web = [start], {}
        for value in pending:
            if value in unseen:
                web[value] = unseen.pop(value)
                pending += neighbours[value]
        webs += [_Web(web)] if web else []
    return webs
