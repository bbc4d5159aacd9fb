"""Copies a region or a function's body to where it would have run, in any dialect."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from spvdialect.dialects import spirv
from spvdialect.dialects.builtin import CallLike, FunctionLike, ReturnLike, YieldLike
from spvdialect.errors import MisuseError
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.edges import terminators_in
from spvdialect.ir.functions import attributes_at
from spvdialect.ir.misuse import expect
from spvdialect.ir.signature import types_of
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import Type, spell_types
from spvdialect.rewrite import blocks, spirv_inlining
from spvdialect.rewrite.returns import returns_in


def why_not_inline(call: Operation) -> str | None:
    """What keeps `inline_call` from this call, if anything. Hints such as `DontInline` do not."""
    callee = _callee(call)
    if callee is None or not callee.body.blocks:
        return "it has no body"
    if types_of(CallLike(call).arguments) != types_of(callee.body.entry.arguments):
        return "the call does not give it all its arguments"
    for position in range(len(callee.body.entry.arguments)):
        if "llvm.byval" in attributes_at(callee.op, "arg_attrs", position).mapping:
            return f"its parameter #{position} is a copy"
    return _obstacle(callee.body, call)


def inline_call(call: Operation) -> list[Operation]:
    """Puts a copy of the callee's body in place of a call. Gives the calls in that copy."""
    if reason := why_not_inline(call):
        raise MisuseError(f"cannot inline '{CallLike(call).callee}': {reason}")
    return inline_unchecked(call)


def inline_unchecked(call: Operation) -> list[Operation]:
    """As `inline_call`, for a call that `why_not_inline` has passed."""
    callee, outputs = _callee(call), CallLike(call).outputs
    assert callee is not None
    values, calls = _inline(callee.body, call, CallLike(call).arguments, types_of(outputs))
    for output, value in zip(outputs, values):
        if isinstance(call, spirv.FunctionCallOp):
            value = spirv_inlining.keep_non_uniform(value, call.attributes, call)
        output.replace_all_uses_with(value)
    call.erase()
    return calls


def inline_region(
    region: Region, before: Operation, arguments: Iterable[Value] = ()
) -> Sequence[Value]:
    """Puts a copy of a region before an op. Gives what it yields, or as a function returns."""
    expect(region, Region, "what is inlined")
    _check_placed(before)
    expect(arguments, Iterable, "the arguments")
    arguments = tuple(arguments)
    for argument in arguments:
        expect(argument, Value, "an argument")
    given, wanted = types_of(arguments), types_of(region.entry.arguments)
    if given != wanted:
        raise MisuseError(f"the region takes ({spell_types(wanted)}), not ({spell_types(given)})")
    if reason := _obstacle(region, before):
        raise MisuseError(f"cannot inline the region: {reason}")
    function, ends = FunctionLike.of(region.parent), _ends(region, _is_function(region))
    types = function.function_type.results if function else types_of(_passed(ends[0]))
    return _inline(region, before, arguments, types)[0]


def _check_placed(op: Operation) -> None:
    expect(op, Operation, "where code is inlined")
    if op.parent is None or op.parent.parent is None:
        raise MisuseError(f"cannot inline at '{op.name}', which is in no region")


def _callee(call: Operation) -> FunctionLike | None:
    _check_placed(call)
    return FunctionLike.of(find_symbol(call, CallLike(call).callee))


def _is_function(region: Region) -> bool:
    return FunctionLike.of(region.parent) is not None


def _ends(region: Region, is_function: bool) -> list[Operation]:
    """The terminators after which the code at the place of inlining goes on."""
    if is_function:
        return returns_in(region)
    return [block.terminator for block in region.blocks if YieldLike.of(block.last)]


def _passed(end: Operation) -> Sequence[Value]:
    return (ReturnLike.of(end) or YieldLike(end)).values


def _is_structured(region: Region, place: Operation) -> bool:
    """Whether the copy must become one SPIR-V construct, and not blocks among those of `place`."""
    if not _is_function(region):
        return False
    if isinstance(region.parent, spirv.FuncOp):
        return True
    is_nested = any(op.parent_op is not region.parent for op in returns_in(region))
    return is_nested or isinstance(place.parent_op, spirv.SelectionOp | spirv.LoopOp)


def _is_half_converted(region: Region) -> bool:
    function = FunctionLike.of(region.parent)
    if function is None or isinstance(function.op, spirv.FuncOp):
        return False
    declared = tuple(function.function_type.results)
    return any(types_of(_passed(end)) != declared for end in returns_in(region))


def _loses_its_scope(region: Region, place: Operation) -> bool:
    was, would_be = (op and "affine_scope" in op.traits for op in (region.parent, place.parent_op))
    if would_be or not was:
        return False
    return any("needs_scope" in op.traits for op in blocks.ops_in(region))


def _obstacle(region: Region, place: Operation) -> str | None:
    assert place.parent is not None and place.parent.parent is not None
    if blocks.is_construct(region):
        return "its blocks belong to a construct"
    if not (_is_function(region) or _ends(region, False)):
        return "it yields nothing"
    for block in region.blocks:
        if block.last is None or "terminator" not in block.last.traits:
            return "one of its blocks has no known terminator"
    if _is_half_converted(region):
        return "it returns other types than it declares"
    if _loses_its_scope(region, place):
        return "its affine ops would lose their symbols"
    if _is_structured(region, place):
        return spirv_inlining.obstacle(region, place)
    if len(region.blocks) == 1 and _ends(region, _is_function(region)):
        return None
    home = place.parent.parent
    if blocks.is_construct(home) or not blocks.may_hold_several_blocks(home):
        return "it has several blocks, and there is room for none"
    if blocks.find_jump(terminators_in(region.blocks)) is None:
        return "its dialect has no jump"
    return None


def _inline(
    region: Region, place: Operation, arguments: Sequence[Value], types: Sequence[Type]
) -> tuple[Sequence[Value], list[Operation]]:
    """Gives the results, and the calls in the copy."""
    assert place.parent is not None
    copy, is_function = region.clone(), _is_function(region)
    if isinstance(region.parent, spirv.FuncOp):
        arguments = spirv_inlining.arguments_for(region, arguments, place)
    for parameter, argument in zip(copy.entry.arguments, arguments):
        parameter.replace_all_uses_with(argument)
    copy.entry.arguments = []
    if _is_structured(region, place):
        spirv_inlining.straighten(copy, types, place)
    ops = blocks.ops_in(copy)
    if is_function:
        spirv_inlining.move_variables([op for op in ops if "variable" in op.traits], copy, place)
    calls, ends = list(filter(CallLike.covers, ops)), _ends(copy, is_function)
    if len(copy.blocks) > 1 or not ends:
        return _splice_blocks(copy, ends, place, types), calls
    values = _passed(ends[0])
    ends[0].erase()
    place.parent.take_ops(copy.entry, place)
    return values, calls


def _splice_blocks(
    copy: Region, ends: Sequence[Operation], place: Operation, types: Sequence[Type]
) -> Sequence[Value]:
    head, jump = place.parent, blocks.find_jump(terminators_in(copy.blocks))
    assert head is not None and head.parent is not None and jump is not None
    tail, region, last = Block(types), head.parent, head.terminator
    blocks.move_from(place, tail)
    for end in ends:
        blocks.replace_terminator(end, blocks.jump_to(jump, tail, _passed(end)))
    entry, *others = copy.take_blocks()
    head.take_ops(entry)
    blocks.carry_argument_attrs(last, head.terminator)
    for index, block in enumerate([*others, tail], region.blocks.index(head) + 1):
        region.insert(index, block)
    return tuple(tail.arguments)
