"""Loops and their nesting: ops with the loop interface, and natural loops among blocks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from spvdialect.analysis.block_graph import BlockGraph, branches_in
from spvdialect.analysis.dominance import DominatorTree
from spvdialect.dialects.builtin import LoopLike, YieldLike
from spvdialect.ir.ancestry import fixed_nesting
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.edges import targets_of, terminators_in
from spvdialect.ir.lazy import cached_property
from spvdialect.ir.misuse import expect


class LoopInfo:
    """Each trip starts at the `header`, and the `latches` go back to it.

    `op` is None for a natural loop. `depth` is 1 for an outermost one.
    """

    def __init__(
        self, loops: Loops, op: Operation | None, header: Block, latches: list[Block]
    ) -> None:
        self.op = op
        self.header = header
        self.latches = latches
        self.parent: LoopInfo | None = None
        self.children: list[LoopInfo] = []
        self.depth = 1
        self._loops = loops
        self._first = self._last = 0  # the places of its nest among all loops, outer ones first

    def contains(self, item: Operation | Block | Value) -> bool:
        """Whether it runs, or is defined, once or more in a trip. The loop's own op does not."""
        inner = self._loops.innermost(item)
        return inner is not None and self._first <= inner._first <= self._last

    @cached_property
    def blocks(self) -> list[Block]:
        """Its blocks, without those in the regions of the ops inside it."""
        regions = self.op.regions if self.op else filter(None, [self.header.parent])
        return [block for region in regions for block in region.blocks if self.contains(block)]

    @cached_property
    def exits(self) -> list[Operation]:
        """The terminators in it, at any depth, after which it may be over."""
        with fixed_nesting():
            return list(filter(self._may_end_at, terminators_in(self.blocks)))

    def _may_end_at(self, terminator: Operation) -> bool:
        if targets := targets_of(terminator):
            return not all(map(self.contains, targets))
        if (end := YieldLike.of(terminator)) is None:
            return True
        if self.op is None or terminator.parent_op is not self.op:
            return False
        test = LoopLike(self.op).test
        return end.condition is not None or test is None or terminator.parent in test.blocks

    def __repr__(self) -> str:
        return f"<{self.op.name if self.op else 'natural'} loop at depth {self.depth}>"


class Loops:
    """The loops under `root` as it is now, each before those inside it.

    A cycle of blocks that can be entered at several is no loop.
    """

    def __init__(self, root: Operation) -> None:
        expect(root, Operation, "the root")
        self.outermost: list[LoopInfo] = []
        self._innermost: dict[Block, LoopInfo | None] = {}
        self._branches = branches_in(root)
        with fixed_nesting():
            for op in root.walk():
                if op.regions:
                    self._read(op)
        self._all = self._number()

    def __iter__(self) -> Iterator[LoopInfo]:
        return iter(self._all)

    def innermost(self, item: Operation | Block | Value) -> LoopInfo | None:
        """The innermost loop around an op, a block, or the definition of a value."""
        owner = item.owner if isinstance(item, Value) else item
        if not isinstance(owner, Block):
            expect(owner, Operation, "what a loop holds")
        block = owner if isinstance(owner, Block) else owner.parent
        return self._innermost.get(block) if block else None

    def _read(self, op: Operation) -> None:
        around = None if "isolated" in op.traits else self.innermost(op)
        blocks = [block for region in op.regions for block in region.blocks]
        self._innermost.update(dict.fromkeys(blocks, around))
        own = None
        if LoopLike.covers(op) and LoopLike(op).body.blocks:
            own, repeated = self._op_loop(LoopLike(op))
            self._nest(own, around)
            self._innermost.update(dict.fromkeys(repeated, own))
        for region in op.regions:
            if len(region.blocks) > 1:
                self._find_natural(region, own.header if own else None)

    def _op_loop(self, loop: LoopLike) -> tuple[LoopInfo, Sequence[Block]]:
        """With the blocks that it repeats."""
        blocks = loop.body.blocks
        if "loop" in loop.op.traits:  # its back edge is a branch, and two of its blocks run once
            return LoopInfo(self, loop.op, blocks[1], [blocks[-2]]), blocks[1:-1]
        latches = [block for block in blocks if YieldLike.of(block.last)]
        repeated = [*(loop.test.blocks if loop.test else ()), *blocks]
        return LoopInfo(self, loop.op, repeated[0], latches), repeated

    def _find_natural(self, region: Region, known_header: Block | None) -> None:
        graph = BlockGraph(region, self._branches)
        sources, tree = graph.sources, DominatorTree(region.entry, graph.targets.__getitem__)
        found: dict[Block, LoopInfo] = {}
        # The header of the loop that has taken in each block; inner loops come first.
        taken_by: dict[Block, Block] = {}
        shortcuts: dict[Block, Block] = {}
        for header in reversed(tree.preorder()):
            latches = [b for b in sources[header] if tree.reaches(b) and tree.dominates(header, b)]
            if not latches or header is known_header:
                continue
            found[header], pending = LoopInfo(self, None, header, latches), latches.copy()
            while pending:
                block = _outermost(pending.pop(), shortcuts)
                if block is not header:
                    taken_by[block] = shortcuts[block] = header
                    pending += filter(tree.reaches, sources[block])
        for block in tree.preorder():
            if block in taken_by:
                self._innermost[block] = found[taken_by[block]]
            if block in found:
                self._nest(found[block], self._innermost[block])
                self._innermost[block] = found[block]

    def _nest(self, loop: LoopInfo, parent: LoopInfo | None) -> None:
        (parent.children if parent else self.outermost).append(loop)
        loop.parent, loop.depth = parent, parent.depth + 1 if parent else 1

    def _number(self) -> list[LoopInfo]:
        order: list[LoopInfo] = []
        pending = self.outermost[::-1]
        while pending:
            loop = pending.pop()
            loop._first = len(order)
            order.append(loop)
            pending += reversed(loop.children)
        for loop in reversed(order):
            loop._last = loop.children[-1]._last if loop.children else loop._first
        return order


def _outermost(block: Block, shortcuts: dict[Block, Block]) -> Block:
    """The header of the widest loop so far around a block, or else the block."""
    found = block
    while found in shortcuts:
        found = shortcuts[found]
    while block is not found:
        shortcuts[block], block = found, shortcuts[block]
    return found
