"""The order in which a gang goes through a function's blocks, so that its lanes meet again."""

from __future__ import annotations

from collections import defaultdict

from spvdialect.analysis.dominance import DominatorTree
from spvdialect.analysis.loops import Loops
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
        self._rank = {block: rank for rank, block in enumerate(blocks)}
        self._loops = Loops(function)
        self.loop_of = {b: loop.header for b in blocks if (loop := self._loops.innermost(b))}
        self._build_tree(blocks)
        self.escaping: dict[Value, set[Block]] = defaultdict(set)
        """The values that are used after their loop, and where."""
        for block in blocks:
            for value in [value for op in block.ops for value in op.operands]:
                if self._outlives_loop(value, block):
                    self.escaping[value].add(block)

    def is_back_edge(self, source: Block, target: Block) -> bool:
        return self._rank[target] <= self._rank[source]

    def holds(self, header: Block | None, block: Block) -> bool:
        """Whether a block lies in a loop; None stands for the whole function."""
        loop = self._loops.innermost(header) if header else None
        return loop is None or loop.contains(block)

    def _outlives_loop(self, value: Value, user: Block) -> bool:
        home, owner = value.block, value.owner
        if (
            home is None
            or home is user
            or (isinstance(owner, Operation) and not owner.operands and "pure" in owner.traits)
        ):
            return False
        return not self.holds(self.loop_of.get(home), user)

    def _build_tree(self, blocks: list[Block]) -> None:
        tree = DominatorTree(blocks[0], lambda block: block.successors)
        for block in blocks:
            for target in block.successors:
                if self.is_back_edge(block, target) and not tree.dominates(target, block):
                    raise block.terminator.error("closes a loop with two entries, which cannot run")
            if parent := tree.immediate_dominator(block):
                children, loop = self.inside[parent], self._loops.innermost(parent)
                while loop is not None and not loop.contains(block):
                    children, loop = self.after[loop.header], loop.parent
                children.append(block)
