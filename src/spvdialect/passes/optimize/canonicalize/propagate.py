"""Goes through a function as control does, folding ops and branches on the way.

What it never gets to is removed. A block's arguments are known by the time it is entered,
loops aside, so a chain of folds and branches of any length takes one visit.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from heapq import heappop, heappush

from spvdialect.analysis.dominance import reverse_postorder
from spvdialect.dialects import spirv
from spvdialect.ir.ancestry import fixed_nesting
from spvdialect.ir.attributes import DenseArrayAttr, IntegerAttr
from spvdialect.ir.core import Block, Edge, Operation, Region, Value
from spvdialect.ir.types import i32
from spvdialect.meaning.lanes import constant_bits, constant_in
from spvdialect.passes.optimize.canonicalize.dissolve import straight_line
from spvdialect.passes.optimize.canonicalize.folder import Folder
from spvdialect.passes.optimize.canonicalize.function import (
    Function,
    discard_from,
    edges_of,
    is_opaque,
    pinned_blocks,
)
from spvdialect.recursion import recursive
from spvdialect.types.spirv_constants import case_literals


class _Schedule:
    """The blocks of a region that have been reached, in reverse postorder."""

    def __init__(self, region: Region) -> None:
        pinned = pinned_blocks(region)

        def successors(block: Block) -> Sequence[Block]:
            """With the blocks that an early exit from this one could go to."""
            later = pinned[pinned.index(block) + 1 :] if block in pinned else pinned
            may_exit = later and any(op.regions or "exit" in op.traits for op in block.ops)
            return (*later, *block.successors) if may_exit else block.successors

        self._order = reverse_postorder(region.entry, successors)
        rank = self._rank = {block: n for n, block in enumerate(self._order)}
        self._ready: list[int] = [0]
        self.reached = {region.entry}
        self.heads_of_cycles = {
            target for b in self._order for target in successors(b) if rank[target] <= rank[b]
        }

    def reach(self, block: Block) -> None:
        if block not in self.reached:
            self.reached.add(block)
            heappush(self._ready, self._rank[block])

    def next(self) -> Block | None:
        return self._order[heappop(self._ready)] if self._ready else None


class Propagation:
    def __init__(self, function: Function, folder: Folder) -> None:
        self._function = function
        self._folder = folder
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
        if function.is_pliable:
            for argument, given in zip(block.arguments, zip(*self._arrivals[block])):
                values = set(map(function.current, given)) - {argument}
                if len(values) == 1 and self._is_in_scope(value := values.pop()):
                    function.replace(argument, value)

    def _is_in_scope(self, value: Value) -> bool:
        """An early exit may pass a value that only its own region can name."""
        block = value.block
        return block is not None and block.parent in self._open

    def _block(self, block: Block, may_cut: bool, may_cut_around: bool) -> None:
        function = self._function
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
                self._folder.visit(op)
        if block.successors and function.is_pliable:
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
        self._function.changed = True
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
            self._function.changed = True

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
        self._function.changed = True

    def _remove_unreached(self, region: Region, reached: set[Block]) -> None:
        pinned = pinned_blocks(region)
        for block in region.take_blocks():
            if block in reached or block in pinned:
                region.append(block)
            else:
                discard_from(block.first)
                self._function.changed = True
        if pinned and pinned[-1] not in reached:
            merge = pinned[-1].terminator
            merge.set_operands([self._folder.undefined(value.type) for value in merge.operands])
        if len(pinned) == 2 and pinned[0] not in reached:
            header, back_edge = region.blocks[1], pinned[0].terminator
            discard_from(pinned[0].first)
            pinned[0].append(spirv.BranchOp(header, header.arguments).locate_at(back_edge))


def _picked_region(op: Operation) -> Region | None:
    selector = constant_in(op.operands[0]) if "picks_region" in op.traits else None
    if not isinstance(selector, IntegerAttr):
        return None
    cases = op.attributes.get("cases")
    if not isinstance(cases, DenseArrayAttr):
        return op.regions[0 if selector.value else 1]
    if any(i32.wrap(number) != number for number in (selector.value, *cases.values)):
        return None  # an index may turn out to have 32 bits
    return dict(zip(cases.values, op.regions[1:])).get(selector.value, op.regions[0])


def _only_edge(branch: Operation) -> Edge | None:
    """The edge that a branch with several always takes."""
    if len(branch.successors) < 2:
        return None
    edges, selector = branch.edges, constant_bits(branch.operands[0])
    if selector is None:
        return edges[0] if all(edge == edges[0] for edge in edges) else None
    if isinstance(branch, spirv.SwitchOp):
        return dict(zip(case_literals(branch), edges[1:])).get(selector[0], edges[0])
    return edges[0 if selector[0] else 1]


def _will_dissolve(arm: Block, merge: Block, may_cut: bool) -> bool:
    """A selection without a choice has no form in a binary, so `dissolve` must take it apart."""
    line = straight_line(arm)
    return line is not None and (may_cut or line[-1] is merge)
