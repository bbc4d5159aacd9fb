"""A body of any dialect as one graph, which passes can read and rewire in place.

Blocks are cut after each op with regions. Branches, early exits, choices and loops all become
ways between the pieces, and each way carries values to the arguments or results that receive them.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from types import UnionType
from typing import Any, overload

from spvdialect.analysis.debug_info import is_note
from spvdialect.analysis.dominance import immediate_dominators, reverse_postorder
from spvdialect.dialects.builtin import ChoiceLike, LoopLike, YieldLike
from spvdialect.ir.ancestry import fixed_nesting
from spvdialect.ir.core import Block, Op, Operation, Region, Value
from spvdialect.ir.edges import edges_of, pinned_blocks
from spvdialect.ir.lazy import cached_property
from spvdialect.ir.signature import types_of
from spvdialect.ir.types import Type
from spvdialect.meaning.effects import touches_memory
from spvdialect.meaning.interfaces import Interface
from spvdialect.recursion import recursive

_OPAQUE = ("isolated", "sealed", "graph", "unregistered")


def is_opaque(op: Operation) -> bool:
    """Whether an op's regions are no part of the code around it."""
    return not op.traits.isdisjoint(_OPAQUE)


class Way:
    """`sender` ends `source`, and passes `values` along its successor or region number `edge`."""

    __slots__ = ("source", "sender", "edge", "values", "targets")

    def __init__(self, source: Stretch, edge: int = 0, values: Sequence[Value] = ()) -> None:
        self.source = source
        self.sender = source.ops[-1]
        self.edge = edge
        self.values = list(values)
        self.targets: list[Stretch] = []
        """Two where a loop either goes on or ends, with the same values."""
        source.ways_out.append(self)

    def into(self, *targets: Stretch) -> None:
        self.targets += targets
        for target in targets:
            target.ways.append(self)


class Stretch:
    """Ops that run in a row: from the `start` of a block, or from after an op with regions."""

    __slots__ = (
        *("start", "ops", "ways", "ways_out", "receivers", "may_change", "outer", "host"),
        *("begin", "end", "parent", "level", "jump", "cycle", "outer_cycle"),
    )

    def __init__(self, start: Block | Operation, outer: Stretch | None) -> None:
        self.start = start
        self.ops: list[Operation] = []
        self.ways: list[Way] = []
        self.ways_out: list[Way] = []
        self.receivers: list[Value] = []
        self.may_change = False
        """Whether it can be given more receivers, or fewer."""
        self.outer = outer
        """The stretch that ends in the op around this one."""
        self.host: Stretch | None = outer and outer.host
        """The entry of the nearest region of which nobody knows when it runs."""
        self.begin = self.end = self.level = 0
        self.parent: Stretch | None = None
        self.jump = self
        self.cycle: Stretch | None = None
        """The first stretch of the innermost range around it in which control may go back."""
        self.outer_cycle: Stretch | None = None

    @property
    def twins(self) -> list[Stretch]:
        """Itself, and any other that receives the same values."""
        return self.ways[0].targets if self.ways else [self]

    def first_dominator_after(self, position: int) -> Stretch:
        """The outermost of itself and its dominators that begins after a position."""
        stretch = self
        while (parent := stretch.parent) and parent.begin > position:
            stretch = stretch.jump if stretch.jump.begin > position else parent
        return stretch

    def dominates(self, other: Stretch) -> bool:
        """Within its scope: what stands in a region dominates nothing outside."""
        return other is self or other.first_dominator_after(self.begin).parent is self


class ControlGraph:
    """A snapshot. Its `stretches` follow their dominators, and leave debug information out."""

    def __init__(self, body: Region) -> None:
        self.stretches: list[Stretch] = []
        self.notes: list[Operation] = []
        self.stretch_of: dict[Operation, Stretch] = {}
        """In the order of the stretches."""
        self.start_of: dict[Block | Operation, Stretch] = {}
        """The stretch that starts with a block, or after an op."""
        with fixed_nesting():
            self._region(body, None)

    @cached_property
    def positions(self) -> dict[Operation, int]:
        """Numbers the ops, and gives each stretch its range, its `parent` and its cycle."""
        positions: dict[Operation, int] = {}
        count = 0
        for stretch in self.stretches:
            stretch.begin, count = count, count + len(stretch.ops) + 2
            stretch.end = count - 1
            positions.update(zip(stretch.ops, range(stretch.begin + 1, count)))
        self._find_dominators()
        self._find_cycles()
        return positions

    @cached_property
    def preorder(self) -> list[Stretch]:
        """Those that can be reached, each followed by all that it dominates."""
        children: dict[Stretch | None, list[Stretch]] = {}
        for stretch in reversed(self.stretches) if self.positions else ():
            children.setdefault(stretch.parent, []).append(stretch)
        order, pending = [], self.stretches[:1]
        while pending:
            order.append(pending.pop())
            pending += children.get(order[-1], ())
        return order

    @overload
    def ops(self, kind: type[Op]) -> list[Op]: ...
    @overload
    def ops(self, kind: type[Interface] | UnionType) -> list[Operation]: ...
    def ops(self, kind: Any) -> list[Any]:
        """Those of a class or with an interface, in order."""
        test = getattr(kind, "covers", None) or (lambda each: issubclass(each, kind))
        classes = set(filter(test, self._classes))
        return [op for op in self.stretch_of if type(op) in classes] if classes else []

    @cached_property
    def _classes(self) -> set[type[Operation]]:
        return set(map(type, self.stretch_of))

    def defining(self, value: Value) -> Stretch | None:
        """The stretch in which a value first exists."""
        owner = value.owner
        if isinstance(owner, Block) or owner in self.start_of:
            return self.start_of.get(owner)
        return self.stretch_of.get(owner)

    # Rewiring: change the ways' values, then `resend` them.

    def add_receiver(self, stretch: Stretch, type: Type) -> Value:
        start = stretch.start
        add = start.add_argument if isinstance(start, Block) else start.add_result
        stretch.receivers.append(add(type))
        return stretch.receivers[-1]

    def keep_receivers(self, stretch: Stretch, kept: Iterable[Value]) -> None:
        start, count = stretch.start, len(stretch.receivers)
        stretch.receivers = list(kept)
        if isinstance(start, Block):
            start.arguments[len(start.arguments) - count :] = stretch.receivers
        else:
            start.results = tuple(stretch.receivers)

    def resend(self, ways: Iterable[Way]) -> None:
        for source in dict.fromkeys(way.source for way in ways):
            sender, values = source.ops[-1], source.ways_out[-1].values
            if sender.successors:
                passed = (way.values for way in source.ways_out)
                sender.set_edges(list(zip(sender.successors, passed)))
            elif end := YieldLike.of(sender):
                end.values = tuple(values)
            elif loop := LoopLike.of(sender):
                loop.inits = tuple(values)
            elif sender.regions:  # a choice that had no need of its second region
                model = YieldLike(sender.regions[0].entry.terminator.clone())
                model.values = tuple(values)
                sender.regions[1].append(Block()).append(model.op)
            else:
                sender.set_operands(values)

    # Reading the IR.

    @recursive
    def _region(
        self, region: Region, outer: Stretch | None, is_host: bool = False
    ) -> list[Stretch]:
        """Gives the stretches that end in a yield."""
        first, stretch_of, ends = self.start_of, self.stretch_of, []
        for block in region.blocks:
            stretch = first[block] = Stretch(block, outer)
            if is_host:
                stretch.host = first[region.entry]
            if block is not region.entry:
                stretch.receivers, stretch.may_change = block.arguments.copy(), True
        for block in _in_order(region):
            stretch, op = first[block], block.first
            self.stretches.append(stretch)
            while op is not None:
                if "set" in op.attributes and is_note(op):
                    self.notes.append(op)
                else:
                    stretch.ops.append(op)
                    stretch_of[op] = stretch
                    if op.regions and not is_opaque(op):
                        stretch = self._pass_through(op, stretch)
                op = op.next
            if stretch.ops and not self._branch(stretch) and YieldLike.covers(stretch.ops[-1]):
                ends.append(stretch)
        return ends

    def _branch(self, stretch: Stretch) -> bool:
        last = stretch.ops[-1]
        if "unregistered" in last.traits:  # what it passes is unknown
            for edge, block in enumerate(last.successors):
                self.start_of[block].may_change = False
                Way(stretch, edge).into(self.start_of[block])
            return True
        edges = edges_of(last)
        for edge, (block, values) in enumerate(edges):
            if block in self.start_of:
                Way(stretch, edge, values).into(self.start_of[block])
        return bool(edges)

    def _pass_through(self, op: Operation, before: Stretch) -> Stretch:
        after = Stretch(op, before.outer)
        after.host = before.host
        is_plain = not touches_memory(op)
        if is_plain and ("exit_target" in op.traits or ChoiceLike.covers(op)):
            self._choice(op, before, after)
        elif is_plain and (loop := LoopLike.of(op)) and _has_only_a_loop(loop):
            self._loop(loop, before, after)
        else:
            for region in op.regions:
                self._region(region, before, is_host=True)
        self.start_of[op] = after
        self.stretches.append(after)
        return after

    def _choice(self, op: Operation, before: Stretch, after: Stretch) -> None:
        """A SPIR-V loop is such an op too: it runs its region once, and that holds the cycle."""
        for edge, region in enumerate(op.regions):
            if region.blocks:
                ends = self._region(region, before)
                Way(before, edge).into(self.start_of[region.entry])
                for end in ends:
                    _yielding(end).into(after)
        is_partial = len(op.regions) == 1 and "exit_target" not in op.traits
        is_empty = [not region.blocks for region in op.regions]
        if is_partial or any(is_empty):
            Way(before, [*is_empty, True].index(True)).into(after)
        if not is_partial and not is_empty[0] and not any(is_empty[2:]):
            _offer(op, op.results, after)

    def _loop(self, loop: LoopLike, before: Stretch, after: Stretch) -> None:
        tests = self._region(loop.test, before) if loop.test else []
        trips = self._region(loop.body, before)
        body = self.start_of[loop.body.entry]
        starts = (self.start_of[loop.test.entry],) if loop.test else (body, after)
        Way(before, 0, loop.inits).into(*starts)
        for end in trips:
            _yielding(end).into(*starts)
        for end in tests:
            _yielding(end).into(body, after)
        for stretch in dict.fromkeys((*starts, body)):
            if isinstance(block := stretch.start, Block) and stretch.ways:
                counters = len(block.arguments) - len(stretch.ways[0].values)
                _offer(loop.op, block.arguments[counters:], stretch)
        _offer(loop.op, loop.op.results, after)
        if not (after.may_change and body.may_change and starts[0].may_change):
            after.may_change = body.may_change = starts[0].may_change = False

    def _find_dominators(self) -> None:
        reached: list[Stretch] = []
        numbers, sources = {}, []
        for stretch in self.stretches:
            if not reached or any(each in numbers for each in self._leading_to(stretch)):
                numbers[stretch] = len(reached)
                reached.append(stretch)
        for stretch in reached:
            sources.append([numbers[s] for s in self._leading_to(stretch) if s in numbers])
        for stretch, number in zip(reached[1:], immediate_dominators(sources)[1:]):
            parent = stretch.parent = reached[number]
            # Myers's skew-binary jumps, with which any climb takes logarithmic time.
            far, stretch.level = parent.jump, parent.level + 1
            is_even = parent.level - far.level == far.level - far.jump.level
            stretch.jump = far.jump if is_even else parent

    def _find_cycles(self) -> None:
        """A range that outlasts the one it begins in prolongs it, so irreducible flow is safe."""
        open: list[tuple[Stretch, int]] = []
        for stretch in self.stretches:
            while open and open[-1][1] < stretch.begin:
                open.pop()
            stretch.cycle = open[-1][0] if open else None
            end = max([way.source.end for way in stretch.ways], default=0)
            if end > stretch.begin:
                stretch.outer_cycle, stretch.cycle = stretch.cycle, stretch
                open.append((stretch, end))

    def _leading_to(self, stretch: Stretch) -> list[Stretch]:
        """As its own region sees it, where an op with regions is a single step."""
        start = stretch.start
        if isinstance(start, Operation):
            return [self.stretch_of[start]]
        if stretch.outer and start.parent and start is start.parent.entry:
            return [stretch.outer]
        sources = []
        for way in stretch.ways:
            source = way.source
            while source.outer and source.outer is not stretch.outer:
                source = source.outer
            sources.append(source)
        return sources


def _yielding(end: Stretch) -> Way:
    return Way(end, 0, YieldLike(end.ops[-1]).values)


def _has_only_a_loop(loop: LoopLike) -> bool:
    regions = [region for region in (loop.test, loop.body) if region]
    return len(regions) == len(loop.op.regions) and all(region.blocks for region in regions)


def _offer(op: Operation, values: Sequence[Value], stretch: Stretch) -> None:
    """Makes them its receivers, if they are what its ways pass."""
    types = types_of(values)
    if all(types_of(way.values) == types for way in stretch.ways):
        stretch.receivers = list(values)
        stretch.may_change = op.signature.has_room(len(op.results)) and all(
            any(part.arity == "variadic" for part in way.sender.signature.operands)
            for way in stretch.ways
            if not ChoiceLike.covers(way.sender)
        )


def later_blocks(block: Block, pinned: Sequence[Block]) -> Sequence[Block]:
    """Its successors, and the blocks of its construct that an early exit could go to."""
    later = pinned[pinned.index(block) + 1 :] if block in pinned else pinned
    may_exit = later and any(op.regions or "exit" in op.traits for op in block.ops)
    return (*later, *block.successors) if may_exit else block.successors


def _in_order(region: Region) -> list[Block]:
    """As written, unless a block stands before all that lead to it."""
    pinned = pinned_blocks(region)
    entered = {*region.blocks[:1], *pinned}
    for block in region.blocks:
        if block not in entered:
            order = reverse_postorder(region.entry, lambda each: later_blocks(each, pinned))
            return list(dict.fromkeys(order + region.blocks))
        entered.update(block.successors)
    return region.blocks
