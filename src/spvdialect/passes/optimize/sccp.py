"""`--sccp`: finds the values that are constant on every path that can run, around loops too."""

from __future__ import annotations

from spvdialect.analysis.control_graph import Stretch, Way
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.meaning.lanes import constant_in
from spvdialect.meaning.stated import Computed
from spvdialect.passes.optimize.choices import taken_edge
from spvdialect.passes.optimize.function import Function, function_pass


@function_pass
def propagate_constants(function: Function) -> None:
    """Takes each value to be constant and each branch to be dead, until it is shown otherwise."""
    graph = function.graph
    if not (function.is_pliable and graph.positions and any(map(_may_stay, graph.stretches))):
        return  # then `canonicalize` finds all that there is
    for value, constant in _Solver(function).run().items():
        near = value.defining_op or (value.block.last if value.block else None)
        if constant is None or near is None or constant_in(value) or not value.is_used:
            continue
        if made := function.constant(constant, value.type, near):
            function.replace(value, made)


def _may_stay(stretch: Stretch) -> bool:
    """Whether a loop starts with a constant that is not plainly counted up or down."""
    if stretch.cycle is not stretch:
        return False
    passed = zip(*[way.values for way in stretch.ways])
    return any(
        constant_in(first) and not any(_steps(value, each) for each in later)
        for value, (first, *later) in zip(stretch.receivers, passed)
    )


def _steps(value: Value, following: Value) -> bool:
    op = following.defining_op
    return op is not None and value in op.operands and "selects" not in op.traits


class _Solver:
    """A value is absent until control gets to it, then a constant, and at last None."""

    def __init__(self, function: Function) -> None:
        self._function = function
        self._graph = function.graph
        self._values: dict[Value, Attribute | None] = {}
        self._reached: set[Stretch] = set()
        self._taken: set[Way] = set()
        self._carriers: dict[Value, list[tuple[Way, int]]] = {}
        self._stretches = self._graph.stretches[:1]
        self._lowered: list[Value] = []

    def run(self) -> dict[Value, Attribute | None]:
        stretch_of = self._graph.stretch_of
        while self._stretches or self._lowered:
            if self._stretches:
                self._reach(self._stretches.pop())
                continue
            value = self._lowered.pop()
            for way, place in self._carriers.get(value, ()):
                self._carry(way, place)
            for op in value.users:
                if stretch_of.get(op) in self._reached:
                    self._visit(op, stretch_of[op])
        return self._values

    def _reach(self, stretch: Stretch) -> None:
        if stretch not in self._reached:
            self._reached.add(stretch)
            for op in stretch.ops:
                self._visit(op, stretch)

    def _visit(self, op: Operation, stretch: Stretch) -> None:
        values = self._values
        if op is stretch.ops[-1]:
            self._leave(stretch)
        elif "constant" in op.traits:
            values[op.results[0]] = op.attributes["value"]
        elif isinstance(op, Computed) and self._function.module.permissions.may_change(op):
            operands = [*map(values.get, op.operands)]
            results = all(operands) and self._function.module.evaluate(op, operands)
            for number, result in enumerate(op.results):
                self._meet(result, results[number] if results else None)

    def _leave(self, stretch: Stretch) -> None:
        last = stretch.ops[-1]
        edge = taken_edge(last, self._values.get)
        for way in stretch.ways_out:
            if way not in self._taken and edge in (None, way.edge):
                self._taken.add(way)
                for place, value in enumerate(way.values):
                    self._carriers.setdefault(value, []).append((way, place))
                    self._carry(way, place)
                self._stretches += way.targets
        if last.regions and not stretch.ways_out:  # nothing is known of when they run
            starts: list[Block | Operation] = [each.entry for each in last.regions if each.blocks]
            self._stretches += filter(None, map(self._graph.start_of.get, [*starts, last]))

    def _carry(self, way: Way, place: int) -> None:
        for target in way.targets:
            if target.receivers:
                constant = self._values.get(way.values[place]) if target.may_change else None
                self._meet(target.receivers[place], constant)

    def _meet(self, value: Value, constant: Attribute | None) -> None:
        if self._values.setdefault(value, constant) not in (constant, None):
            self._values[value] = None
            self._lowered.append(value)
