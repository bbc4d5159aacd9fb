"""The blocks of one region as a graph. An early exit is an edge from the block around it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from spvdialect.analysis.dominance import DominatorTree
from spvdialect.dialects.builtin import YieldLike
from spvdialect.ir.ancestry import fixed_nesting
from spvdialect.ir.core import Block, Operation, Region
from spvdialect.ir.edges import by_target, holder_in, incoming_in, targets_of, terminators_in
from spvdialect.ir.misuse import expect


def branches_to(block: Block) -> list[Operation]:
    """The branches and early exits that may go to a block, each once. It reads the region."""
    expect(block, Block, "what branches go to")
    region = block.parent
    if region is None:
        return []
    is_exit_target = region.parent is None or "exit_target" in region.parent.traits
    ends = terminators_in(region.blocks) if is_exit_target else (b.last for b in region.blocks)
    with fixed_nesting():
        return [end for end in ends if end and block in targets_of(end)]


def predecessors(block: Block) -> list[Block]:
    """The blocks that hold the `branches_to` it. An early exit's is in a region further in."""
    return [branch.parent for branch in branches_to(block) if branch.parent]


def branches_in(root: Operation) -> dict[Block, list[Operation]]:
    """`branches_to` for all the blocks inside an op, in one walk."""
    expect(root, Operation, "the root")
    return by_target(op for op in root.walk() if op.next is None)


class BlockGraph:
    """`branches` are those to each block."""

    def __init__(self, region: Region, branches: Mapping[Block, Sequence[Operation]]) -> None:
        self.sources: dict[Block, list[Block]] = {}
        self.targets: dict[Block, list[Block]] = {block: [] for block in region.blocks}
        for block in region.blocks:
            holders = (holder_in(region, branch) for branch in branches.get(block, ()))
            self.sources[block] = [*dict.fromkeys(op.parent for op in holders if op and op.parent)]
            for source in self.sources[block]:
                self.targets[source].append(block)


def dominator_tree(region: Region) -> DominatorTree[Block]:
    """A block dominates those that control reaches only through it."""
    targets = _graph(region).targets
    return DominatorTree(region.entry, targets.__getitem__)


def post_dominator_tree(region: Region) -> DominatorTree[Block | None]:
    """A block dominates those from which each way out of the region leads through it.

    The root, None, is what lies outside. The tree does not reach a block that has no way out.
    """
    sources = _graph(region).sources
    with fixed_nesting():
        last = [b for b in region.blocks if any(_leaves(op, region) for op in terminators_in([b]))]
    return DominatorTree[Block | None](None, lambda block: sources[block] if block else last)


def _graph(region: Region) -> BlockGraph:
    expect(region, Region, "what has a tree")
    with fixed_nesting():
        return BlockGraph(region, incoming_in(region.blocks))


def _leaves(terminator: Operation, region: Region) -> bool:
    if target := terminator.exit_target():
        construct = target.parent_op
        return target.parent is not region and not (construct and holder_in(region, construct))
    if YieldLike.covers(terminator):
        return terminator.parent is not None and terminator.parent.parent is region
    return not terminator.successors
