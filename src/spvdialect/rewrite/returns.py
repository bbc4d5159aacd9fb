"""Makes a SPIR-V body end in one return, however deep its returns stood. It stays structured."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from spvdialect.analysis.dominance import reverse_postorder
from spvdialect.analysis.flow import flatten
from spvdialect.dialects import func, spirv
from spvdialect.dialects.builtin import ReturnLike
from spvdialect.ir.attributes import number
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.edges import incoming_in, terminators_in
from spvdialect.ir.types import Type, i1, i32
from spvdialect.rewrite.blocks import (
    add_block_argument,
    carry_argument_attrs,
    move_from,
    replace_terminator,
)
from spvdialect.rewrite.builder import Builder

_MAX_ADDED_DEPTH = 16


def returns_in(body: Region) -> list[Operation]:
    return list(filter(ReturnLike.covers, terminators_in(body.blocks)))


def is_straight(body: Region) -> bool:
    """Whether it is one block, whose terminator is its only return."""
    return len(body.blocks) == 1 and returns_in(body) == [body.entry.last]


def holders_of(ops: Iterable[Operation], body: Region) -> dict[Operation, None]:
    """The ops of a body that stand around any of these."""
    holders: dict[Operation, None] = {}
    for op in ops:
        for holder in op.ancestors():
            if holder is body.parent or holder in holders:
                break
            holders[holder] = None
    return holders


def unify_returns(body: Region, types: Sequence[Type], source: Operation) -> None:
    """For a region of no op, whose entry takes no arguments. New ops are located at `source`."""
    _nest_tails(body, types)
    if not is_straight(body):
        _Wrapper(body, types, source).run()


def returning(values: Sequence[Value]) -> Operation:
    """SPIR-V's own returns have no room for several values. This one is replaced in the end."""
    return func.ReturnOp(values)


def _nest_tails(body: Region, types: Sequence[Type]) -> None:
    """`if (c) return a; rest` becomes `if (c) a else rest`, which needs no early exit."""
    holders, branches = holders_of(returns_in(body), body), incoming_in(body.blocks)
    pending = [(body.entry, 0)] if len(body.blocks) == 1 else []
    tails = []
    for block, depth in pending:
        selection = next((op for op in block if op in holders), None)
        last = block.terminator
        if not isinstance(selection, spirv.SelectionOp) or last.successors or "exit" in last.traits:
            continue
        arms, merge = selection.body.blocks[:-1], selection.body.blocks[-1]
        reached = reverse_postorder(arms[0], lambda each: each.successors)
        ways_out = branches[merge]
        if depth < _MAX_ADDED_DEPTH and set(arms) <= set(reached) and _is_plain(ways_out, arms[0]):
            _take_in_rest(selection, ways_out, types)
            tails.append(selection)
            pending += [(arm, depth + 1) for arm in selection.body.blocks[1:-1]]
    for selection in tails:
        for arm in selection.body.blocks:
            if end := ReturnLike.of(arm.last):
                replace_terminator(end.op, spirv.BranchOp(selection.body.blocks[-1], end.values))


def _is_plain(ways_out: Sequence[Operation], header: Block) -> bool:
    """Whether a selection has at most one edge to its merge block, on which code may stand."""
    if len(ways_out) != 1 or header.parent is None:
        return not ways_out
    (branch,) = ways_out
    is_single = branch.successors.count(header.parent.blocks[-1]) == 1
    return is_single and (branch is header.last or "jump" in branch.traits)


def _take_in_rest(
    selection: spirv.SelectionOp, ways_out: Sequence[Operation], types: Sequence[Type]
) -> None:
    """Moves what follows a selection onto its one way out, and returns its results instead."""
    region, home = selection.body, selection.parent
    assert home is not None
    merge, last, rest = region.blocks[-1], home.terminator, Block()
    end = returning(()).locate_at(last)
    carry_argument_attrs(last, end)
    move_from(selection.next, rest)
    if not ways_out:
        for op in rest:
            op.discard()
    for branch in ways_out:
        selection.replace_all_uses_with(merge.terminator.operands)
        for argument, value in zip(merge.arguments, dict(branch.edges)[merge]):
            argument.replace_all_uses_with(value)
        if branch.parent is region.entry:
            branch.set_edges([(rest, ()) if to is merge else (to, old) for to, old in branch.edges])
            region.insert(len(region.blocks) - 1, rest)
        else:
            assert branch.parent is not None
            carry_argument_attrs(branch, rest.terminator)
            branch.parent.take_ops(rest)
            branch.erase()
    merge.terminator.discard()
    merge.arguments, selection.results = [], ()
    merge.append(spirv.MergeOp([merge.add_argument(type) for type in types]).locate_at(selection))
    home.append(end).set_operands([selection.add_result(type) for type in types])


class _Wrapper:
    """Puts the body in a construct that runs once, so that a return is a way out of that.

    No exit leaves two loops. So a loop is left with a flag, on which the code after it returns.
    """

    def __init__(self, body: Region, types: Sequence[Type], source: Operation) -> None:
        self._body = body
        self._types = types
        self._source = source
        self._builder = Builder(Block(), source=source)
        self._branches = incoming_in(body.blocks)
        self._reached = {flat.source for flat in flatten(body).blocks if flat.is_reachable}
        self._pending = returns_in(body)
        self._fillers: dict[Operation, list[Value]] = {}
        """For each loop, what a return passes to its merge block ahead of its own values."""

    def run(self) -> None:
        outside_loops = []
        for op in self._pending:
            if loop := op.enclosing("loop"):
                self._leave_loop(loop, op)
            else:
                outside_loops.append(op)
        holders = holders_of(outside_loops, self._body)
        is_in_switch = any("multiway" in op.regions[0].entry.terminator.traits for op in holders)
        first, blocks = self._body.entry, self._body.take_blocks()
        entry, merge = Block(), self._merge_block(self._types)
        wrapper: Operation = (spirv.LoopOp if is_in_switch else spirv.SelectionOp)(self._types)
        if is_in_switch:
            header, latch = Block(), Block()
            for block, target in ((entry, header), (header, first), (latch, header)):
                self._end(block, spirv.BranchOp(target))
            blocks = [header, *blocks, latch]
        elif holders:
            self._end(entry, spirv.SwitchOp(self._builder(spirv.ConstantOp(number(0, i32))), first))
        else:
            self._end(entry, spirv.BranchOp(first))
        for block in (entry, *blocks, merge):
            wrapper.regions[0].append(block)
        for op in outside_loops:
            exit = spirv.BreakOp if is_in_switch else spirv.SwitchBreakOp
            _leave(op, wrapper, exit, ReturnLike(op).values)
        self._builder.insert(returning(self._builder.insert(wrapper).results))
        self._body.append(self._builder.block)

    def _leave_loop(self, loop: Operation, op: Operation) -> None:
        if loop not in self._fillers:
            self._fillers[loop] = self._open(loop)
        _leave(op, loop, spirv.BreakOp, [*self._fillers[loop], *ReturnLike(op).values])

    def _open(self, loop: Operation) -> list[Value]:
        """Gives a loop a second kind of way out, and a return after it for those who took it."""
        merge = loop.regions[0].blocks[-1]
        branches, end = self._branches[merge], merge.terminator

        def result(passed: Value) -> Value:
            end.set_operands(
                (*end.operands, add_block_argument(merge, passed.type, passed, branches))
            )
            return loop.add_result(passed.type)

        for place, value in enumerate(end.operands):
            # What the loop has computed no longer dominates its merge block.
            if value.block and value.block.parent is merge.parent and value.owner is not merge:
                end.set_operand(place, add_block_argument(merge, value.type, value, branches))
        fillers = [self._undefined(argument.type) for argument in merge.arguments]
        header, arm, after = Block(), Block(), self._merge_block(())
        if merge in self._reached:
            fillers.append(self._builder(spirv.ConstantOp(number(1, i1))))
            flag = result(self._builder(spirv.ConstantOp(number(0, i1))))
            self._end(header, spirv.BranchConditionalOp(flag, arm, after))
        else:
            self._end(header, spirv.BranchOp(arm))
        values = [result(self._undefined(type)) for type in self._types]
        self._pending.append(self._end(arm, returning(values)))
        check = Builder.after_op(loop).insert(spirv.SelectionOp())
        for block in (header, arm, after):
            check.body.append(block)
        return fillers

    def _undefined(self, type: Type) -> Value:
        return self._builder(spirv.UndefOp(type))

    def _merge_block(self, types: Sequence[Type]) -> Block:
        block = Block(types)
        self._end(block, spirv.MergeOp(block.arguments))
        return block

    def _end(self, block: Block, terminator: Operation) -> Operation:
        return block.append(terminator.locate_at(self._source))


def _leave(
    op: Operation, construct: Operation, exit: type[Operation], values: Sequence[Value]
) -> None:
    """Replaces a return by a way to the merge block of a construct around it."""
    if op.parent_op is construct:
        replace_terminator(op, spirv.BranchOp(construct.regions[0].blocks[-1], values))
    else:
        replace_terminator(op, exit.create(tuple(values), (), {}))
