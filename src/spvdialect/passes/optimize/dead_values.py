"""`--remove-dead-values`: removes the ops, arguments and results that no effect depends on.

It marks what is needed rather than looking for what is unused, so dead cycles go too.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import compress, filterfalse

from spvdialect.analysis.control_graph import Stretch, Way, is_opaque
from spvdialect.analysis.places import as_access
from spvdialect.dialects.builtin import LoopLike, StoreLike, YieldLike
from spvdialect.ir.core import Operation, Value
from spvdialect.meaning.effects import is_removable
from spvdialect.passes.optimize.function import Function, function_pass


@function_pass
def remove_dead_values(function: Function, loops_end: bool = True) -> None:
    """Removes what no effect depends on; with `loops-end`, also loops that might have gone on."""
    _Sweep(function, loops_end).run()


class _Sweep:
    def __init__(self, function: Function, loops_end: bool) -> None:
        self._function = function
        self._graph = function.graph
        self._loops_end = loops_end
        self._needed: set[Operation | Value] = set()
        self._joints: dict[Value, tuple[Stretch, int]] = {}
        """The receivers that may go, each with its place."""
        self._steering: dict[Operation | None, list[Operation]] = defaultdict(list)
        """For an op with regions, the terminators that it cannot do without."""

    def run(self) -> None:
        function, needed = self._function, self._needed
        self._mark([root for stretch in self._graph.stretches for root in self._roots(stretch)])
        for op in filterfalse(needed.__contains__, self._graph.stretch_of):
            if op.parent is not None:
                function.remove(op)
        for note in self._graph.notes:
            self._keep_if_possible(note)
        changed: list[Way] = []
        for stretch in self._graph.stretches:
            if not needed.issuperset(stretch.receivers) and self._is_alive(stretch):
                changed += self._trim(stretch)
        self._graph.resend(way for way in changed if way.sender in needed)

    def _roots(self, stretch: Stretch) -> Iterable[Operation | Value]:
        may_trim = stretch.receivers and stretch.may_change
        if may_trim and (self._function.is_pliable or not _is_branched_to(stretch)):
            self._joints.update((value, (stretch, n)) for n, value in enumerate(stretch.receivers))
        roots = [op for op in stretch.ops if "pure" not in op.traits and self._matters(op, stretch)]
        if stretch.ops and stretch.ops[-1].next is None and stretch.outer:
            ways = stretch.ways_out
            # An early exit matters to the construct that it goes to, and through that to its own.
            home = ways[0].targets[0].outer if ways and "exit" in ways[0].sender.traits else None
            self._steering[(home or stretch.outer).ops[-1]].append(stretch.ops[-1])
            if home:
                self._steering[stretch.outer.ops[-1]].append(stretch.ops[-1])
        return roots

    def _matters(self, op: Operation, stretch: Stretch) -> bool:
        """By itself. The ops in its regions speak for themselves."""
        if op.next is None and ("terminator" in op.traits or op.successors):
            if stretch.outer is None or not (stretch.ways_out or YieldLike.covers(op)):
                return True
            if "exit" in op.traits:
                return False
            return not is_removable(op) or self._may_repeat(op, stretch)
        if op.regions and not is_opaque(op):
            may_go = self._loops_end and LoopLike.covers(op) and self._has_way_out(op)
            return not is_removable(op, nested=False, if_it_ends=may_go)
        if access := as_access(op):
            return isinstance(access, StoreLike)
        return not is_removable(op)

    def _may_repeat(self, op: Operation, stretch: Stretch) -> bool:
        """Whether it closes a cycle of blocks that is no loop op, and so has not been judged."""
        owner = op.parent_op
        if not op.successors or (owner and "loop" in owner.traits):
            return False
        end = self._graph.positions[op]
        return any(way.targets[0].begin < end for way in stretch.ways_out)

    def _has_way_out(self, loop: Operation) -> bool:
        last = loop.regions[0].blocks[-1:]
        return "loop" not in loop.traits or all(self._graph.start_of[each].ways for each in last)

    def _mark(self, pending: list[Operation | Value]) -> None:
        needed, joints, stretch_of = self._needed, self._joints, self._graph.stretch_of
        while pending:
            item = pending.pop()
            if item in needed:
                continue
            needed.add(item)
            if isinstance(item, Value):
                if item in joints:
                    stretch, place = joints[item]
                    pending += [way.values[place] for way in stretch.ways]
                    pending += [twin.receivers[place] for twin in stretch.twins]
                owner = item.owner
                if owner in needed or owner not in stretch_of:
                    continue
                item = owner
                needed.add(item)
            stretch = stretch_of[item]
            if stretch.outer and stretch.outer.ops[-1] not in needed:
                pending.append(stretch.outer.ops[-1])
            if item is stretch.ops[-1]:
                pending += self._own_operands(stretch)
                pending += self._steering.get(item, ())
            else:
                pending += item.operands
            if item.regions and is_opaque(item):
                pending += [value for op in item.walk() for value in op.operands]

    def _own_operands(self, stretch: Stretch) -> Iterable[Value]:
        """Of its last op, without those that it only hands on."""
        operands = stretch.ops[-1].operands
        if not operands:
            return ()
        ways = (way for way in stretch.ways_out if way.values and self._may_trim(way.targets[0]))
        passed = [value for way in ways for value in way.values]
        if len(passed) in (0, len(operands)):
            return () if passed else operands
        return Counter(operands) - Counter(passed)

    def _may_trim(self, stretch: Stretch) -> bool:
        return bool(stretch.receivers) and stretch.receivers[0] in self._joints

    def _is_alive(self, stretch: Stretch) -> bool:
        owner = stretch.start if isinstance(stretch.start, Operation) else stretch.start.parent_op
        return self._may_trim(stretch) and (owner in self._needed or owner is self._function.op)

    def _trim(self, stretch: Stretch) -> list[Way]:
        kept = [value in self._needed for value in stretch.receivers]
        self._graph.keep_receivers(stretch, compress(stretch.receivers, kept))
        self._function.changed = True
        ways = [way for way in stretch.ways if len(way.values) == len(kept)]  # twins share them
        for way in ways:
            way.values = list(compress(way.values, kept))
        return ways

    def _keep_if_possible(self, note: Operation) -> None:
        """Debug information goes with the values that it speaks of."""
        for value in note.operands:
            is_gone = value in self._joints and value not in self._needed
            if is_gone or value.block is None:
                self._function.remove(note)


def _is_branched_to(stretch: Stretch) -> bool:
    return any(way.sender.successors or "exit" in way.sender.traits for way in stretch.ways)
