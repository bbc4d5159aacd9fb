"""Which write to some memory is the last before a point: SSA form, worked out on demand."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from typing import TypeAlias

from spvdialect.analysis.control_graph import ControlGraph, Stretch
from spvdialect.ir.core import Operation

Version: TypeAlias = Operation | Stretch | None
"""A write; a stretch at whose start several may meet; or None before any."""


class Cycles:
    """The ranges of positions in which control may go back, each named by its first stretch."""

    def __init__(self, graph: ControlGraph) -> None:
        self.graph = graph
        self.innermost: dict[Stretch, Stretch] = {}
        self.around: dict[Stretch, Stretch] = {}
        self.positions = graph.positions
        open: list[tuple[Stretch, int]] = []
        for stretch in graph.stretches:
            while open and open[-1][1] < stretch.begin:
                open.pop()
            end = max([way.source.end for way in stretch.ways], default=0)
            if end > stretch.begin:
                if open:
                    self.around[stretch] = open[-1][0]
                open.append((stretch, end))
            if open:
                self.innermost[stretch] = open[-1][0]


class Versions:
    """For one set of writes. A question takes logarithmic time, however far its answer lies."""

    def __init__(self, cycles: Cycles, writes: Iterable[Operation]) -> None:
        self._positions, self._stretch_of = cycles.positions, cycles.graph.stretch_of
        marks: dict[int, Operation | Stretch] = {}
        for write in writes:
            marks[self._positions[write]] = write
            cycle = cycles.innermost.get(self._stretch_of[write])
            while cycle and cycle.begin not in marks:
                marks[cycle.begin] = cycle
                cycle = cycles.around.get(cycle)
        self._marks, self._marked = marks, sorted(marks)
        self._on_entry: dict[Stretch, Version] = {}

    def before(self, op: Operation) -> Version:
        return self._find(self._stretch_of[op], self._positions[op])

    def at_end(self, stretch: Stretch) -> Version:
        return self._find(stretch, stretch.end)

    def _find(self, stretch: Stretch, position: int) -> Version:
        """The latest mark, if it dominates. Else the way past it parts or meets somewhere."""
        passed = []
        found: Version = None
        while count := bisect_left(self._marked, position):
            latest = self._marked[count - 1]
            if latest < stretch.begin:
                entered = stretch.first_dominator_after(latest)
                if entered.parent is None:
                    break
                if latest > entered.parent.end:
                    if entered in self._on_entry:
                        found = self._on_entry[entered]
                        break
                    if [way.source for way in entered.ways] != [entered.parent]:
                        found = entered
                        break
                    passed.append(entered)
                    stretch, position = entered.parent, entered.parent.end
                    continue
            found = self._marks[latest]
            break
        for entered in passed:
            self._on_entry[entered] = found
        return found
