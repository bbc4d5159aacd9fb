"""Goes through a function as control does, folding ops and branches on the way.

What it never gets to is removed. A block's arguments are known by the time it is entered,
loops aside, so a chain of folds and branches of any length takes one visit.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count

from spvdialect.analysis.control_graph import is_opaque, later_blocks
from spvdialect.analysis.dominance import reverse_postorder
from spvdialect.dialects import builtin, spirv
from spvdialect.ir.ancestry import fixed_nesting
from spvdialect.ir.attributes import DenseArrayAttr
from spvdialect.ir.core import Block, Edge, Operation, Region, Value
from spvdialect.ir.edges import edges_of, pinned_blocks
from spvdialect.ir.signature import types_of
from spvdialect.meaning.effects import is_removable
from spvdialect.meaning.lanes import constant_in
from spvdialect.passes.optimize.canonicalize.dissolve import discard_from, straight_line
from spvdialect.passes.optimize.canonicalize.folder import Folder
from spvdialect.passes.optimize.choices import picked_case, taken_edge
from spvdialect.passes.optimize.function import Function
from spvdialect.recursion import recursive


class _Schedule:
    """The blocks of a region that have been reached, in reverse postorder."""

    def __init__(self, region: Region) -> None:
        pinned = pinned_blocks(region)
        later = {block: later_blocks(block, pinned) for block in region.blocks}
        self._order = reverse_postorder(region.blocks[0], later.__getitem__)
        rank = self._rank = dict(zip(self._order, count()))
        self._ready: list[int] = [0]
        self.reached = {region.blocks[0]}
        self.heads_of_cycles = {
            target for b in self._order for target in later[b] if rank[target] <= rank[b]
        }

    def reach(self, block: Block) -> None:
        if block not in self.reached:
            self.reached.add(block)
            heappush(self._ready, self._rank[block])

    def next(self) -> Block | None:
        return self._order[heappop(self._ready)] if self._ready else None


class Propagation:
    def __init__(self, function: Function, approximate: bool) -> None:
        self._function = function
        self._folder = Folder(function, approximate)
        self._open: dict[Region | None, _Schedule] = {}
        self._arrivals: dict[Block, list[Sequence[Value]]] = defaultdict(list)

    def run(self) -> None:
        # Ops move only before they are visited, and a switch stays a switch.
        with fixed_nesting():
            self._region(self._function.body, may_cut=self._function.is_pliable)

    @recursive
    def _region(self, region: Region, may_cut: bool) -> None:
        """`may_cut` says whether a block may lose its branch to something that never gets there."""
        assert region.parent is not None
        schedule = self._open[region] = _Schedule(region)
        blocks, traits = region.blocks, region.parent.traits
        # These must end in their branch.
        chooses = (blocks[1], blocks[-2]) if "loop" in traits else blocks[: "selection" in traits]
        headers = set(blocks[1:2] if "loop" in traits else ())
        is_in_order = schedule.heads_of_cycles <= headers
        late = []
        while block := schedule.next():
            if is_in_order and block not in headers:
                self._arguments(block)
            else:
                late.append(block)
            self._block(block, may_cut and block not in chooses, may_cut)
        for block in late:
            self._arguments(block)
        del self._open[region]
        if self._function.is_pliable and len(schedule.reached) < len(blocks):
            self._remove_unreached(region, schedule.reached)

    def _arguments(self, block: Block) -> None:
        """An argument that is the same value on every edge is that value."""
        function = self._function
        if block.arguments and function.is_pliable:
            for argument, given in zip(block.arguments, zip(*self._arrivals[block])):
                values = set(map(function.current, given)) - {argument}
                if len(values) == 1 and self._is_in_scope(value := values.pop()):
                    function.replace(argument, value)

    def _is_in_scope(self, value: Value) -> bool:
        """An early exit may pass a value that only its own region can name."""
        block = value.block
        return block is not None and block.parent in self._open

    def _block(self, block: Block, may_cut: bool, may_cut_around: bool) -> None:
        function, visit = self._function, self._folder.visit
        pending = block.ops[::-1]
        while pending:
            op = pending.pop()
            function.substitute(op)
            if op.regions:
                if picked := _picked_region(op):
                    pending += reversed(self._inline(op, picked, block))
                elif not (is_opaque(op) or self._falls_through(op, may_cut)) and may_cut:
                    self._cut_after(op)
                    return
            elif op.results:
                visit(op)
        if len(block.successors) > 1 and function.is_pliable:
            self._branch(block, may_cut_around)
        for target, values in edges_of(block.last) if block.last else ():
            self._arrivals[target].append(values)
            self._open[target.parent].reach(target)

    def _inline(self, op: Operation, region: Region, home: Block) -> list[Operation]:
        """Puts what is in a region in the place of its op."""
        ops = region.entry.ops if region.blocks else []
        for result, value in zip(op.results, ops.pop().operands if ops else ()):
            self._function.replace(result, value)
        for each in ops:
            home.insert(each.detach(), op)
        op.discard()
        self._function.reshape()
        return ops

    def _falls_through(self, op: Operation, may_cut: bool) -> bool:
        """Visits an op's regions, and says whether control can come out at its end."""
        is_construct = "exit_target" in op.traits
        for region in op.regions:
            if region.blocks:
                self._region(region, may_cut and is_construct)
        if not (is_construct and op.regions[0].blocks and self._function.is_pliable):
            return True
        merge = op.regions[0].blocks[-1]
        if not self._arrivals[merge]:
            return False
        for result, value in zip(op.results, merge.terminator.operands):
            if self._is_in_scope(value := self._function.current(value)):
                self._function.replace(result, value)
        return True

    def _cut_after(self, op: Operation) -> None:
        assert op.parent is not None
        if not isinstance(op.next, spirv.UnreachableOp):
            discard_from(op.next)
            op.parent.append(spirv.UnreachableOp().locate_at(op))
            self._function.reshape()

    def _branch(self, block: Block, may_cut: bool) -> None:
        branch, owner = block.terminator, block.parent_op
        edge = _only_edge(branch)
        if edge is None:
            return
        assert owner is not None and block.parent is not None
        blocks = block.parent.blocks
        if "loop" in owner.traits and block is blocks[-2] and edge[0] is not blocks[1]:
            return  # a loop needs its back edge
        target, values = edge
        is_header = "selection" in owner.traits and block is blocks[0]
        if is_header and isinstance(branch, spirv.SwitchOp):  # early exits may still need it
            simpler: Operation = spirv.SwitchOp(branch.selector, target, (), values)
        elif not is_header or _will_dissolve(target, blocks[-1], may_cut):
            simpler = spirv.BranchOp(target, values)
        else:
            return
        branch.discard()
        block.append(simpler.locate_at(branch))
        self._function.reshape()

    def _remove_unreached(self, region: Region, reached: set[Block]) -> None:
        pinned = pinned_blocks(region)
        for block in region.take_blocks():
            if block in reached or block in pinned:
                region.append(block)
            else:
                discard_from(block.first)
                self._function.reshape()
        if pinned and pinned[-1] not in reached:
            merge = pinned[-1].terminator
            undefined = (spirv.UndefOp(value.type) for value in merge.operands)
            merge.set_operands(map(self._function.pooled, undefined))
        if len(pinned) == 2 and pinned[0] not in reached:
            header, back_edge = region.blocks[1], pinned[0].terminator
            is_bare = pinned[0].first is back_edge and "jump" in back_edge.traits
            if not (is_bare and back_edge.operands == tuple(header.arguments)):
                discard_from(pinned[0].first)
                pinned[0].append(spirv.BranchOp(header, header.arguments).locate_at(back_edge))
                self._function.reshape()


def _picked_region(op: Operation) -> Region | None:
    """The one that a choice with a constant selector runs, if it can stand in the op's place."""
    if builtin.ChoiceLike.covers(op):
        edge = taken_edge(op, constant_in)
        if edge is None or not is_removable(op, nested=False):
            return None
        if not all(_is_plain(region, op) for region in op.regions):
            return None
    elif "picks_region" in op.traits:
        cases = op.attributes.get("cases")
        numbers = cases.values if isinstance(cases, DenseArrayAttr) else None
        edge = picked_case(constant_in(op.operands[0]), numbers)
    else:
        return None
    return None if edge is None else (*op.regions, Region())[edge]


def _is_plain(region: Region, choice: Operation) -> bool:
    """Whether it is one block at most, which only yields the choice's results at its end."""
    if not region.blocks:
        return not choice.results
    end = builtin.YieldLike.of(region.entry.last)
    if region.blocks[1:] or region.entry.arguments or end is None or not is_removable(end.op):
        return False
    return types_of(end.op.operands) == types_of(choice.results)


def _only_edge(branch: Operation) -> Edge | None:
    """The edge that a branch with several always takes."""
    edges, taken = branch.edges, taken_edge(branch, constant_in)
    if taken is None:
        return edges[0] if edges.count(edges[0]) == len(edges) else None
    return edges[taken]


def _will_dissolve(arm: Block, merge: Block, may_cut: bool) -> bool:
    """A selection without a choice has no form in a binary, so `dissolve` must take it apart."""
    line = straight_line(arm)
    return line is not None and (may_cut or line[-1] is merge)
