"""A body of any dialect as one graph, which passes can read and rewire in place.

Blocks are cut after each op with regions. Branches, early exits, choices and loops all become
ways between the pieces, and each way carries values to the arguments or results that receive them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import compress
from types import UnionType
from typing import Any, overload

from spvdialect.analysis.debug_info import is_note
from spvdialect.analysis.dominance import immediate_dominators, reverse_postorder
from spvdialect.dialects.builtin import ChoiceLike, LoopLike, ReturnLike, YieldLike
from spvdialect.dialects.spirv import ExtInstOp
from spvdialect.ir.ancestry import fixed_nesting
from spvdialect.ir.core import Block, Op, Operation, Region, Value
from spvdialect.ir.depth import at_level
from spvdialect.ir.edges import edges_of, pinned_blocks
from spvdialect.ir.lazy import cached_property
from spvdialect.ir.signature import types_of
from spvdialect.ir.types import Type
from spvdialect.meaning.effects import touches_memory
from spvdialect.meaning.interfaces import Interface

_OPAQUE = ("isolated", "sealed", "graph", "unregistered")


def is_opaque(op: Operation) -> bool:
    """Whether an op's regions are no part of the code around it."""
    return not op.traits.isdisjoint(_OPAQUE)


class Way:
    """`sender` ends `source`, and passes `values` along its successor or region number `edge`."""

    __slots__ = ("source", "sender", "edge", "values", "targets")

    def __init__(
        self, source: Stretch, edge: int, values: Sequence[Value], targets: list[Stretch]
    ) -> None:
        self.source = source
        self.sender = source.ops[-1]
        self.edge = edge
        self.values = [*values]
        self.targets = targets
        """Two where a loop either goes on or ends, with the same values."""
        source.ways_out.append(self)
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
        self.lacks_blocks = False
        """Whether `resend` has had to add one."""
        self._has_dominators = False
        with fixed_nesting():
            self._region(body, None, 0)

    def refresh(self) -> None:
        """Catches up with changes that have left blocks, branches and ops with regions alone."""
        self.notes, self.stretch_of = [], {}
        for stretch in self.stretches:
            start, stretch.ops = stretch.start, []
            self._fill(stretch, start.first if isinstance(start, Block) else start.next)
            for way in stretch.ways_out:
                if way.values:
                    _reread(stretch)
                    break
        for worked_out in ("positions", "_classes"):
            vars(self).pop(worked_out, None)

    @cached_property
    def positions(self) -> dict[Operation, int]:
        """Numbers the ops, and gives each stretch its range, its `parent` and its cycle."""
        positions: dict[Operation, int] = {}
        count = 0
        for stretch in self.stretches:
            stretch.begin, count = count, count + len(stretch.ops) + 2
            stretch.end = count - 1
            positions.update(zip(stretch.ops, range(stretch.begin + 1, count)))
        if not self._has_dominators:
            self._find_dominators()
            self._find_cycles()
            self._has_dominators = True
        return positions

    @property
    def preorder(self) -> list[Stretch]:
        """Those that can be reached, each followed by all that it dominates."""
        return self._preorder if self.positions else self.stretches[:1]

    @cached_property
    def _preorder(self) -> list[Stretch]:
        children: dict[Stretch | None, list[Stretch]] = {}
        for stretch in reversed(self.stretches):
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
        present, in_order = self._classes
        wanted = set(filter(_test_for(kind), present))
        return [*compress(self.stretch_of, map(wanted.__contains__, in_order))] if wanted else []

    @cached_property
    def _classes(self) -> tuple[set[type[Operation]], list[type[Operation]]]:
        in_order = [*map(type, self.stretch_of)]
        return set(in_order), in_order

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
                self.lacks_blocks = True
            else:
                sender.set_operands(values)

    # Reading the IR.

    def _region(
        self, region: Region, outer: Stretch | None, depth: int, is_host: bool = False
    ) -> list[Stretch]:
        """Gives the stretches that end in a yield."""
        first, ends, blocks = self.start_of, [], region.blocks
        for block in blocks:
            stretch = first[block] = Stretch(block, outer)
            if is_host:
                stretch.host = first[blocks[0]]
            if block is not blocks[0]:
                stretch.may_change = True
                stretch.receivers += block.arguments
        for block in _in_order(region) if len(blocks) > 2 else blocks:
            stretch, op = first[block], block.first
            self.stretches.append(stretch)
            while op := self._fill(stretch, op):
                stretch, op = at_level(depth, self._pass_through)(op, stretch, depth + 1), op.next
            if stretch.ops and not self._branch(stretch) and YieldLike.covers(stretch.ops[-1]):
                ends.append(stretch)
        return ends

    def _fill(self, stretch: Stretch, op: Operation | None) -> Operation | None:
        """Gives it the ops from `op` on, up to one that control passes through, if there is any."""
        ops, stretch_of = stretch.ops, self.stretch_of
        while op is not None:
            if type(op) is ExtInstOp and is_note(op):
                self.notes.append(op)
            else:
                ops.append(op)
                stretch_of[op] = stretch
                if op.regions and not is_opaque(op):
                    break
            op = op.next
        return op

    def _branch(self, stretch: Stretch) -> bool:
        last, start_of = stretch.ops[-1], self.start_of
        if "unregistered" in last.traits:  # what it passes is unknown
            for edge, block in enumerate(last.successors):
                start_of[block].may_change = False
                Way(stretch, edge, (), [start_of[block]])
            return True
        edges = last.edges if last.successors else edges_of(last)
        for edge, (block, values) in enumerate(edges):
            if block in start_of:
                Way(stretch, edge, values, [start_of[block]])
        return bool(edges)

    def _pass_through(self, op: Operation, before: Stretch, depth: int) -> Stretch:
        after = Stretch(op, before.outer)
        after.host = before.host
        is_plain = not touches_memory(op) and ("exit_target" in op.traits or _has_known_ends(op))
        if is_plain and ("exit_target" in op.traits or ChoiceLike.covers(op)):
            self._choice(op, before, after, depth)
        elif is_plain and (loop := LoopLike.of(op)) and _has_only_a_loop(loop):
            self._loop(loop, before, after, depth)
        else:
            for region in op.regions:
                self._region(region, before, depth, is_host=True)
        self.start_of[op] = after
        self.stretches.append(after)
        return after

    def _choice(self, op: Operation, before: Stretch, after: Stretch, depth: int) -> None:
        """A SPIR-V loop is such an op too: it runs its region once, and that holds the cycle."""
        is_empty = []
        for edge, region in enumerate(op.regions):
            is_empty.append(not region.blocks)
            if region.blocks:
                ends = self._region(region, before, depth)
                Way(before, edge, (), [self.start_of[region.blocks[0]]])
                for end in ends:
                    _yield(end, after)
        is_partial = len(op.regions) == 1 and "exit_target" not in op.traits
        if is_partial or any(is_empty):
            Way(before, [*is_empty, True].index(True), (), [after])
        if not is_partial and not is_empty[0] and not any(is_empty[2:]):
            _offer(op, op.results, after)

    def _loop(self, loop: LoopLike, before: Stretch, after: Stretch, depth: int) -> None:
        tests = self._region(loop.test, before, depth) if loop.test else []
        trips = self._region(loop.body, before, depth)
        body = self.start_of[loop.body.entry]
        starts = (self.start_of[loop.test.entry],) if loop.test else (body, after)
        Way(before, 0, loop.inits, [*starts])
        for end in trips:
            _yield(end, *starts)
        for end in tests:
            _yield(end, body, after)
        for stretch in dict.fromkeys((*starts, body)):
            if isinstance(block := stretch.start, Block) and stretch.ways:
                counters = len(block.arguments) - len(stretch.ways[0].values)
                _offer(loop.op, block.arguments[counters:], stretch)
        _offer(loop.op, loop.op.results, after)
        if not (after.may_change and body.may_change and starts[0].may_change):
            after.may_change = body.may_change = starts[0].may_change = False

    def _find_dominators(self) -> None:
        leading = {stretch: self._leading_to(stretch) for stretch in self.stretches}
        numbers: dict[Stretch, int] = {}
        for stretch, sources in leading.items():
            if not numbers or not numbers.keys().isdisjoint(sources):
                numbers[stretch] = len(numbers)
        reached = [*numbers]
        predecessors = [[numbers[s] for s in leading[each] if s in numbers] for each in reached]
        for stretch, number in zip(reached[1:], immediate_dominators(predecessors)[1:]):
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
            end = 0
            for way in stretch.ways:
                end = max(end, way.source.end)
            if end > stretch.begin:
                stretch.outer_cycle, stretch.cycle = stretch.cycle, stretch
                open.append((stretch, end))

    def _leading_to(self, stretch: Stretch) -> list[Stretch]:
        """As its own region sees it, where an op with regions is a single step."""
        start = stretch.start
        if isinstance(start, Operation):
            return [self.stretch_of[start]]
        if stretch.outer and start.parent and start is start.parent.blocks[0]:
            return [stretch.outer]
        sources = []
        for way in stretch.ways:
            source = way.source
            while source.outer and source.outer is not stretch.outer:
                source = source.outer
            sources.append(source)
        return sources


@cache
def _test_for(kind: Any) -> Callable[[Any], bool]:
    return cache(getattr(kind, "covers", None) or (lambda each: issubclass(each, kind)))


def _yield(end: Stretch, *targets: Stretch) -> None:
    Way(end, 0, YieldLike(end.ops[-1]).values, [*targets])


def _reread(source: Stretch) -> None:
    """The reverse of `resend`."""
    sender = source.ops[-1]
    if sender.successors:
        passed = [values for _, values in sender.edges]
    elif end := YieldLike.of(sender):
        passed = [end.values]
    else:
        passed = [loop.inits if (loop := LoopLike.of(sender)) else sender.operands]
    for way in source.ways_out:
        way.values = [*passed[way.edge]]


def _has_known_ends(op: Operation) -> bool:
    """Any other terminator might go on, though it would count as a dead end."""
    ends = (block.last for region in op.regions for block in region.blocks)
    return all(
        end and (end.successors or YieldLike.covers(end) or ReturnLike.covers(end)) for end in ends
    )


def _has_only_a_loop(loop: LoopLike) -> bool:
    regions = [region for region in (loop.test, loop.body) if region]
    return len(regions) == len(loop.op.regions) and all(region.blocks for region in regions)


def _offer(op: Operation, values: Sequence[Value], stretch: Stretch) -> None:
    """Makes them its receivers, if they are what its ways pass."""
    types, is_variadic = types_of(values), True
    for way in stretch.ways:
        if types_of(way.values) != types:
            return
        is_variadic &= _takes_any_number(way.sender)
    stretch.receivers = list(values)
    stretch.may_change = is_variadic and op.signature.has_room(len(op.results))


def _takes_any_number(sender: Operation) -> bool:
    arities = [part.arity for part in sender.signature.operands]
    return "variadic" in arities or ChoiceLike.covers(sender)


def later_blocks(block: Block, pinned: Sequence[Block]) -> Sequence[Block]:
    """Its successors, and the blocks of its construct that an early exit could go to."""
    later = pinned[pinned.index(block) + 1 :] if block in pinned else pinned
    op = block.last if later else None
    while op is not None:
        if op.regions or "exit" in op.traits:
            return (*later, *block.successors)
        op = op.previous
    return block.successors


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
