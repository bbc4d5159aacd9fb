"""The order in which a gang goes through a function's blocks, so that its lanes meet again."""

from __future__ import annotations

from collections import defaultdict

from spvdialect.analysis.dominance import DominatorTree
from spvdialect.ir.core import Block, Operation, Value


class Schedule:
    """The dominator tree, with the blocks that follow a loop moved up to its header.

    A block's `inside` come after it, and run again with it if it heads a loop. Its `after` come
    when all lanes have left that loop. The function's blocks must be in reverse postorder.
    """

    def __init__(self, function: Operation) -> None:
        blocks = function.regions[0].blocks
        self.inside: dict[Block, list[Block]] = defaultdict(list)
        self.after: dict[Block, list[Block]] = defaultdict(list)
        self.loop_of: dict[Block, Block] = {}
        self._outer: dict[Block, Block] = {}
        self._rank = {block: rank for rank, block in enumerate(blocks)}
        self._sources: dict[Block, list[Block]] = defaultdict(list)
        for block in blocks:
            for target in block.successors:
                self._sources[target].append(block)
        self._find_loops(blocks)
        self._build_tree(blocks)
        self.escaping = {
            value
            for block in blocks
            for op in block.ops
            for value in op.operands
            if self.outlives_loop(value, block)
        }

    def is_back_edge(self, source: Block, target: Block) -> bool:
        return self._rank[target] <= self._rank[source]

    def holds(self, header: Block | None, block: Block) -> bool:
        """Whether a block lies in a loop; None stands for the whole function."""
        loop = self.loop_of.get(block)
        while loop is not None and loop is not header:
            loop = self._outer.get(loop)
        return loop is header

    def outlives_loop(self, value: Value, user: Block) -> bool:
        """If so, each lane needs what the value was when that lane left."""
        home, owner = value.block, value.owner
        if (
            home is None
            or home is user
            or (isinstance(owner, Operation) and not owner.operands and "pure" in owner.traits)
        ):
            return False
        return not self.holds(self.loop_of.get(home), user)

    def _find_loops(self, blocks: list[Block]) -> None:
        tree = DominatorTree(blocks[0], lambda block: block.successors)
        for header in reversed(blocks):
            pending = [each for each in self._sources[header] if self.is_back_edge(each, header)]
            for latch in pending:
                if not tree.dominates(header, latch):
                    raise latch.terminator.error("closes a loop with two entries, which cannot run")
                self.loop_of[header] = header
            while pending:
                block = pending.pop()
                if block in self.loop_of:
                    block = self.loop_of[block]
                    while block in self._outer:
                        block = self._outer[block]
                    if block is header:
                        continue
                    self._outer[block] = header
                else:
                    self.loop_of[block] = header
                pending += self._sources[block]

    def _build_tree(self, blocks: list[Block]) -> None:
        dominators: dict[Block, Block] = {}
        for block in blocks[1:]:
            sources = [each for each in self._sources[block] if not self.is_back_edge(each, block)]
            parent = sources.pop()
            for other in reversed(sources):
                while parent is not other:
                    if self._rank[parent] > self._rank[other]:
                        parent = dominators[parent]
                    else:
                        other = dominators[other]
            dominators[block] = parent
            children, loop = self.inside[parent], self.loop_of.get(parent)
            while loop is not None and not self.holds(loop, block):
                children, loop = self.after[loop], self._outer.get(loop)
            children.append(block)
