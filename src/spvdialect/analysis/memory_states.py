"""What memory may hold at each op of a function, told by the last write that matters."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable

from spvdialect.analysis.aliasing import ANYWHERE, UNCHANGING, Aliasing, Place
from spvdialect.analysis.control_graph import ControlGraph, Stretch, is_opaque
from spvdialect.analysis.places import as_access
from spvdialect.analysis.versions import Version, Versions
from spvdialect.dialects.builtin import StoreLike, VariableLike
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.lazy import cached_property

_MAX_STEPS = 24
"""How many stores to other places a question looks past, which keeps long functions linear."""


class MemoryStates:
    """Two reads of a place in the same state give the same."""

    def __init__(self, graph: ControlGraph) -> None:
        self.aliasing = Aliasing()
        self.stores: dict[Operation, Place] = {}
        self.stored: dict[Operation, Value] = {}
        self._graph = graph
        self._versions: dict[Hashable, Versions] = {}

    def state(self, place: Place, op: Operation) -> Version:
        """Just before an op."""
        if place.space == UNCHANGING:
            return None
        versions = self._versions_of(place.space)
        version, stretch_of = versions.before(op), self._graph.stretch_of
        for _ in range(_MAX_STEPS):
            if not isinstance(version, Operation):
                break
            if stretch_of[version].host is not stretch_of[op].host:
                return stretch_of[op].host
            if version not in self.stores or self.stores[version].may_overlap(place):
                break
            version = versions.before(version)
        return version

    def last_write(self, op: Operation) -> Version:
        """The last op that is more than a plain store, such as a barrier or a demotion."""
        return self._versions_of(None).before(op)

    def may_stop(self, stretch: Stretch) -> bool:
        """Whether an op in it may keep control from the ops after it."""
        return stretch in self._stoppers

    @cached_property
    def _stoppers(self) -> set[Stretch]:
        return {self._graph.stretch_of[op] for op in self._writes[ANYWHERE]}

    def _versions_of(self, space: Hashable) -> Versions:
        if space not in self._versions:
            writes = self._writes
            if space == ANYWHERE:
                spaces = [each for each in writes if not isinstance(each, Operation)]
            else:
                spaces = [space] if isinstance(space, Operation) else [space, ANYWHERE]
            ops = (op for each in spaces for op in writes.get(each, ()))
            self._versions[space] = Versions(self._graph, ops)
        return self._versions[space]

    @cached_property
    def _writes(self) -> dict[Hashable, list[Operation]]:
        writes: dict[Hashable, list[Operation]] = defaultdict(list)
        for op in self._graph.stretch_of:
            if "pure" in op.traits or "terminator" in op.traits or op.parent is None:
                continue
            if VariableLike.covers(op):
                writes[self.aliasing.place(op.results[0]).space].append(op)
            elif (access := as_access(op)) is None:
                for place in self.aliasing.touched(op, nested=is_opaque(op))[1]:
                    writes[place.space].append(op)
            elif isinstance(access, StoreLike):
                place = self.stores[op] = self.aliasing.place(access.address, access.indices)
                self.stored[op] = access.value
                writes[place.space].append(op)
        return writes
