"""Dissolves constructs that have no choice left, and joins blocks that always run together.

It works from the outside in, so each op moves once however deep the nest is.
"""

from __future__ import annotations

from itertools import pairwise

from spvdialect.analysis.control_graph import is_opaque
from spvdialect.dialects import spirv
from spvdialect.ir.core import Block, Operation
from spvdialect.ir.edges import incoming_in, pinned_blocks
from spvdialect.passes.optimize.function import Function


def discard_from(op: Operation | None) -> None:
    """Discards an op and the rest of its block."""
    while op is not None:
        following = op.next
        op.discard()
        op = following


def straight_line(start: Block) -> list[Block] | None:
    """The blocks from `start` to one without successors, if none of them chooses."""
    line = {start: None}
    while successors := start.successors:
        if len(successors) > 1 or successors[0] in line:
            return None
        start = successors[0]
        line[start] = None
    return list(line)


def dissolve(function: Function) -> None:
    _Flattening(function).run()


class _Flattening:
    def __init__(self, function: Function) -> None:
        self._function = function
        self._incoming = incoming_in(function.body.blocks)
        self._regions = [function.body]

    def run(self) -> None:
        for region in self._regions:
            assert region.parent is not None
            blocks, traits = region.blocks, region.parent.traits
            # A construct knows its header, continue and merge blocks by their places.
            fixed = {*pinned_blocks(region)}
            fixed.update(blocks[: 2 if "loop" in traits else "selection" in traits])
            joins = {block: self._sole_successor(block, fixed) for block in blocks}
            joined = set(joins.values())
            for block in region.take_blocks():
                if block not in joined:
                    following = joins[region.append(block)]
                    while following is not None:
                        self._enter(following, block.terminator)
                        block.take_ops(following)
                        following = joins[following]
            for block in region.blocks:
                self._block(block)

    def _sole_successor(self, block: Block, fixed: set[Block]) -> Block | None:
        if len(block.successors) != 1 or not isinstance(block.last, spirv.BranchOp):
            return None
        target = block.last.target
        is_free = block not in fixed and target not in fixed and len(self._incoming[target]) == 1
        return target if is_free else None

    def _enter(self, block: Block, branch: Operation) -> None:
        """Removes the only branch to a block."""
        for argument, value in zip(block.arguments, branch.edges[0][1]):
            self._function.replace(argument, value)
        branch.discard()
        self._function.reshape()

    def _block(self, block: Block) -> None:
        op = block.first
        while op is not None:
            if "exit_target" in op.traits and (line := self._line_through(op)):
                previous = op.previous
                self._dissolve(op, line, block)
                op = previous.next if previous else block.first
                continue
            if op.regions and not is_opaque(op):
                self._regions += op.regions
            op = op.next

    def _line_through(self, construct: Operation) -> list[Block] | None:
        """The one path through a construct, if it has just one."""
        region = construct.regions[0]
        line = straight_line(region.entry) if region.blocks else None
        if line is None:
            return None
        # Early exits are edges too; a loop's header also has its back edge.
        for block in pinned_blocks(region):
            if len(self._incoming[block]) != (block in line):
                return None
        falls_through = line[-1] is region.blocks[-1]
        return line if falls_through or isinstance(construct.next, spirv.UnreachableOp) else None

    def _dissolve(self, construct: Operation, line: list[Block], home: Block) -> None:
        for block, following in pairwise(line):
            self._enter(following, block.terminator)
        last = line[-1].terminator
        for block in line:
            home.take_ops(block, construct)
        if "merge" in last.traits:
            for result, value in zip(construct.results, last.operands):
                self._function.replace(result, value)
            last.discard()
            construct.discard()
        else:
            discard_from(construct)
            target = last.exit_target()
            if target is not None and target.parent is home.parent:
                home.append(spirv.BranchOp(target, last.operands).locate_at(last))
                last.discard()
        self._function.reshape()
