"""Which write to some memory is the last before a point: SSA form, worked out on demand."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from typing import TypeAlias

from spvdialect.analysis.control_graph import ControlGraph, Stretch
from spvdialect.ir.core import Operation

Version: TypeAlias = Operation | Stretch | None
"""A write; a stretch at whose start several may meet; or None before any."""


class Versions:
    """For one set of writes. A question takes logarithmic time, however far its answer lies."""

    def __init__(self, graph: ControlGraph, writes: Iterable[Operation]) -> None:
        self._positions, self._stretch_of = graph.positions, graph.stretch_of
        marks: dict[int, Operation | Stretch] = {}
        for write in writes:
            marks[self._positions[write]] = write
            cycle = self._stretch_of[write].cycle
            while cycle and cycle.begin not in marks:
                marks[cycle.begin] = cycle
                cycle = cycle.outer_cycle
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
