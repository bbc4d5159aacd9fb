"""Splits and merges blocks, and changes their arguments along with the branches to them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, TypeVar

from spvdialect.analysis.block_graph import branches_to
from spvdialect.analysis.flow import ARGUMENT_ATTRS
from spvdialect.dialects.builtin import BranchLike
from spvdialect.errors import MisuseError
from spvdialect.ir.attributes import ArrayAttr, DictionaryAttr
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.edges import edges_of, pinned_blocks, set_edges_of, targets_of
from spvdialect.ir.misuse import expect
from spvdialect.ir.registry import op_classes
from spvdialect.ir.types import Type

Item = TypeVar("Item")

Supply: TypeAlias = "Value | Callable[[Operation], Value]"
"""What terminators are to pass: one value for all, or a function that gives each its own."""


def split_block(op: Operation, jump: type[Operation] | None = None) -> Block:
    """Moves `op` and what follows it to a new block, to which the old one then jumps.

    `jump` is the class of that op, if the dialect of the block's terminator has none.
    """
    expect(op, Operation, "where a block is split")
    block = op.parent
    if block is None or block.parent is None:
        raise MisuseError(f"cannot split at '{op.name}', which is in no region")
    region, last = block.parent, block.terminator
    if is_construct(region) and block in _ends_of(region):
        raise MisuseError("cannot split the first, continue or merge block of a construct")
    if last.previous and "names_blocks" in last.previous.traits:
        raise MisuseError(f"cannot split a block that ends in '{last.previous.name}'")
    if not may_hold_several_blocks(region):
        raise MisuseError("cannot split the block of a region that holds only one")
    jump = jump or find_jump([last])
    if jump is None:
        raise MisuseError(f"the dialect of '{last.name}' has no jump; give one as `jump`")
    if not _is_jump(jump):
        raise MisuseError(f"`jump` must be the class of a branch with one successor, not {jump}")
    tail = region.insert(region.blocks.index(block) + 1, Block())
    move_from(op, tail)
    block.append(jump_to(jump, tail, ()).locate_at(op))
    carry_argument_attrs(last, block.terminator)
    return tail


def merge_blocks(first: Block, second: Block, branches: Sequence[Operation] | None = None) -> None:
    """Puts the ops of `second` in place of the jump that ends `first`, its only way in."""
    expect(first, Block, "what is merged")
    branches, jump = _branches(second, branches), first.terminator
    region = second.parent
    if region is None or first is second or jump.successors != (second,) or not _is_jump(jump):
        raise MisuseError("cannot merge blocks unless the first ends in a jump to the second")
    if branches != [jump]:
        raise MisuseError("cannot merge a block that has other predecessors")
    if is_construct(region) and not {first, second}.isdisjoint(_ends_of(region)):
        raise MisuseError("cannot merge the first, continue or merge block of a construct")
    if any("names_blocks" in op.traits for op in (jump.previous, second.first) if op):
        raise MisuseError("cannot merge blocks that a merge hint names")
    for argument, value in zip(second.arguments, jump.edges[0][1]):
        argument.replace_all_uses_with(value)
    second.terminator.attributes.pop(ARGUMENT_ATTRS, None)
    carry_argument_attrs(jump, second.terminator)
    jump.erase()
    first.take_ops(second)
    region.blocks.remove(second)
    second.parent = None


def add_block_argument(
    block: Block, type: Type, passed: Supply, branches: Sequence[Operation] | None = None
) -> Value:
    """Each branch and early exit to the block gains what `passed` gives for it."""
    branches = _branches(block, branches)
    _check_not_entry(block)
    values = supplied(passed, type, branches)
    for branch, value in zip(branches, values):
        edges = edges_of(branch)
        set_edges_of(branch, [(to, (*old, value) if to is block else old) for to, old in edges])
    if block.last and isinstance(attrs := block.last.attributes.get(ARGUMENT_ATTRS), ArrayAttr):
        block.last.attributes[ARGUMENT_ATTRS] = ArrayAttr((*attrs, DictionaryAttr()))
    return block.add_argument(type)


def remove_block_arguments(
    block: Block, arguments: Iterable[Value], branches: Sequence[Operation] | None = None
) -> None:
    """Nothing may use them, but to pass them to one another."""
    branches = _branches(block, branches)
    _check_not_entry(block)
    places = places_of(arguments, block.arguments, "an argument of the block")
    kept = {
        branch: [(to, without(old, places) if to is block else old) for to, old in edges_of(branch)]
        for branch in branches
    }
    for argument in (block.arguments[place] for place in places):
        for user, index in argument.uses:
            own = len(user.operands) - sum(len(values) for _, values in edges_of(user))
            if user not in kept or index < own or any(argument in each for _, each in kept[user]):
                raise MisuseError(f"cannot remove an argument that '{user.name}' still uses")
    for branch, edges in kept.items():
        set_edges_of(branch, edges)
    if block.last and isinstance(attrs := block.last.attributes.get(ARGUMENT_ATTRS), ArrayAttr):
        block.last.attributes[ARGUMENT_ATTRS] = ArrayAttr(without(attrs.elements, places))
    block.arguments = without(block.arguments, places)


def supplied(supply: Supply, type: Type, terminators: Iterable[Operation]) -> list[Value]:
    expect(type, Type, "the type of a new value")
    values = [supply(each) if callable(supply) else supply for each in terminators]
    for value in values:
        expect(value, Value, "what is passed")
        if value.type is not type:
            raise MisuseError(f"what is passed must be of type '{type}', not '{value.type}'")
    return values


def places_of(chosen: Iterable[Value], among: Sequence[Value], role: str) -> set[int]:
    expect(chosen, Iterable, "what is removed")
    places, wanted = {value: place for place, value in enumerate(among)}, list(chosen)
    for value in wanted:
        if not isinstance(value, Value) or value not in places:
            raise MisuseError(f"{value!r} is not {role}")
    return {places[value] for value in wanted}


def without(items: Sequence[Item], places: set[int]) -> list[Item]:
    return [item for place, item in enumerate(items) if place not in places]


def ops_in(region: Region) -> list[Operation]:
    """At any depth."""
    found: list[Operation] = []
    pending = [block.first for block in reversed(region.blocks)]
    while pending:
        op = pending.pop()
        while op is not None:
            found.append(op)
            if op.regions:
                pending.append(op.next)
                pending += [block.first for r in op.regions[::-1] for block in r.blocks[::-1]]
                break
            op = op.next
    return found


def move_from(op: Operation | None, block: Block) -> None:
    """Moves an op and the rest of its block to the end of another."""
    while op is not None:
        following = op.next
        block.append(op.detach())
        op = following


def replace_terminator(old: Operation, new: Operation) -> Operation:
    assert old.parent is not None
    old.parent.append(new.locate_at(old))
    carry_argument_attrs(old, new)
    old.erase()
    return new


def carry_argument_attrs(old: Operation, new: Operation) -> None:
    """A terminator holds the attributes of its block's arguments."""
    if (attrs := old.attributes.pop(ARGUMENT_ATTRS, None)) is not None:
        new.attributes[ARGUMENT_ATTRS] = attrs


def is_construct(region: Region) -> bool:
    return region.parent is not None and "exit_target" in region.parent.traits


def may_hold_several_blocks(region: Region) -> bool:
    owner = region.parent
    if owner is None or len(region.blocks) > 1:
        return True
    return not owner.traits.isdisjoint(("function", "exit_target", "unregistered"))


def find_jump(near: Iterable[Operation]) -> type[Operation] | None:
    """The plain branch of the dialect of one of these ops. `func` leaves its own to `cf`."""
    dialects = dict.fromkeys(op.name.partition(".")[0] for op in near)
    if "spirv" in dialects:  # which spares loading all its ops
        from spvdialect.dialects.spirv import BranchOp

        return BranchOp
    classes = (kind for dialect in (*dialects, "cf") for kind in op_classes(dialect))
    return next(filter(_is_jump, classes), None)


def jump_to(jump: type[Operation], target: Block, values: Sequence[Value]) -> Operation:
    return jump.create(tuple(values), (), jump.signature.defaults, (target,), (), (len(values),))


def _is_jump(op: Operation | type[Operation]) -> bool:
    if not BranchLike.covers(op):
        return False
    parts = op.signature
    is_plain = not (parts.operands or parts.required)
    return is_plain and [part.arity for part in parts.successors] == ["one"]


def _ends_of(construct: Region) -> list[Block]:
    return [construct.entry, *pinned_blocks(construct)]


def _branches(block: Block, known: Sequence[Operation] | None) -> list[Operation]:
    expect(block, Block, "what is edited")
    branches = branches_to(block) if known is None else known
    expect(branches, Iterable, "`branches`")
    branches = list(branches)
    for branch in branches:
        expect(branch, Operation, "each of `branches`")
        if block not in targets_of(branch):
            raise MisuseError(f"'{branch.name}' is among `branches`, but does not go to the block")
        if "unregistered" in branch.traits:
            raise MisuseError(f"what '{branch.name}' passes to its successors is not known")
    return branches


def _check_not_entry(block: Block) -> None:
    if (owner := block.parent_op) and block.parent and block is block.parent.entry:
        raise MisuseError(f"an entry block gets its arguments from '{owner.name}', not by branches")
