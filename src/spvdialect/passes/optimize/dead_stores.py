"""`--remove-dead-stores`: removes the stores whose value nothing can read."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable

from spvdialect.analysis.aliasing import ANYWHERE, Aliasing, Place
from spvdialect.analysis.control_graph import Stretch
from spvdialect.analysis.places import Uses, as_access
from spvdialect.dialects.builtin import StoreLike
from spvdialect.ir.core import Operation
from spvdialect.passes.optimize.function import Function, function_pass

_MAX_PENDING = 32
"""The later stores in one space that a store is compared with."""


@function_pass
def remove_dead_stores(function: Function) -> None:
    """Removes stores that are overwritten, of undefined values, or to memory that is never read."""
    removal = _Removal(function)
    for stretch in dict.fromkeys(map(function.graph.stretch_of.get, function.graph.ops(StoreLike))):
        assert stretch is not None
        removal.run(stretch)


class _Removal:
    def __init__(self, function: Function) -> None:
        self._function = function
        self._aliasing = Aliasing()
        self._is_unread: dict[Operation, bool] = {}

    def run(self, stretch: Stretch) -> None:
        """Backwards, with the places that will be written before they are read."""
        pending: dict[Hashable, list[Place]] = defaultdict(list)
        shared: dict[Hashable, list[Place]] = defaultdict(list)
        for op in reversed(stretch.ops[:-1]):
            if "pure" in op.traits or not (pending or shared or StoreLike.covers(op)):
                continue
            if (access := as_access(op)) is None:
                reads, writes = self._aliasing.touched(op, nested=True)
                reads += writes
            else:
                place = self._aliasing.place(access.address, access.indices)
                reads = [place] if op.results else []
                if isinstance(access, StoreLike):
                    later = (pending if place.is_local else shared)[place.space]
                    if self._is_idle(access, place) or any(each.covers(place) for each in later):
                        self._function.remove(op)
                    else:
                        later[:] = [place, *later[:_MAX_PENDING]]
            for place in reads:
                if place.space == ANYWHERE:
                    shared.clear()
                for later in [pending[place.space]] if place.is_local else shared.values():
                    later[:] = [each for each in later if not each.may_overlap(place)]

    def _is_idle(self, store: StoreLike, place: Place) -> bool:
        source, root = store.value.defining_op, place.root
        if source is not None and "undefined" in source.traits:
            return True
        if not isinstance(root, Operation) or not place.is_own:
            return False
        if not place.is_local:
            return "global_variable" in root.traits and self._function.module.is_unread(root)
        if root not in self._is_unread:
            self._is_unread[root] = not Uses(root.results).loads
        return self._is_unread[root]
