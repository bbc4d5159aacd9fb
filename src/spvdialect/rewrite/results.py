"""Adds and removes the results of ops with regions, along with what yields and carries them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from spvdialect.dialects.builtin import LoopLike, YieldLike
from spvdialect.errors import MisuseError
from spvdialect.ir.core import Operation, Region, Value
from spvdialect.ir.misuse import expect
from spvdialect.ir.types import Type
from spvdialect.rewrite.blocks import (
    Supply,
    add_block_argument,
    places_of,
    remove_block_arguments,
    supplied,
    without,
)


def add_result(op: Operation, type: Type, passed: Supply) -> Value:
    """Each yield gains what `passed` gives for it; in a SPIR-V construct, each way to the merge."""
    ends = _result_yields(op)
    if "exit_target" in op.traits:
        values = [add_block_argument(op.regions[0].blocks[-1], type, passed)]
    elif LoopLike.covers(op):
        raise MisuseError(f"'{op.name}' carries its results; use `add_loop_value`")
    else:
        values = supplied(passed, type, [end.op for end in ends])
    for end, value in zip(ends, values):
        end.values = (*end.values, value)
    return op.add_result(type)


def add_loop_value(
    op: Operation, initial: Value, update: Callable[[Operation, Value], Value]
) -> Value:
    """Makes a loop carry one more value, and gives the result that it ends as.

    `update` gets each yield of the body and the value in this trip, and gives that of the next.
    """
    _result_yields(op)
    loop = LoopLike(op)
    if "exit_target" in op.traits:
        raise MisuseError(f"'{op.name}' carries values in its header; use `add_block_argument`")
    expect(initial, Value, "the initial value")
    if not callable(update):
        raise MisuseError(f"`update` must be a function, not {update!r}")
    ends, current = _yields(loop.body), loop.body.entry.add_argument(initial.type)
    try:
        values = supplied(lambda end: update(end, current), initial.type, [e.op for e in ends])
        loop.inits = (*loop.inits, initial)
    except BaseException:
        loop.body.entry.arguments.remove(current)
        raise
    for end, value in zip(ends, values):
        end.values = (*end.values, value)
    if loop.test:
        tested = loop.test.entry.add_argument(initial.type)
        for end in _yields(loop.test):
            end.values = (*end.values, tested)
    return op.add_result(initial.type)


def remove_results(op: Operation, results: Iterable[Value]) -> None:
    """Nothing may use them, nor the arguments of a loop's body that carry them."""
    ends = _result_yields(op)
    places = places_of(results, op.results, f"a result of '{op.name}'")
    _check_unused([op.results[place] for place in places])
    passed = {end.values[place] for end in ends for place in places}
    loop = None if "exit_target" in op.traits else LoopLike.of(op)
    if loop:
        _remove_carried(loop, places, passed)
    else:
        _drop(ends, places)
    op.results = tuple(without(op.results, places))
    if "exit_target" in op.traits:
        merge = op.regions[0].blocks[-1]
        unused = [each for each in merge.arguments if each in passed and not each.is_used]
        remove_block_arguments(merge, unused)


def _remove_carried(loop: LoopLike, places: set[int], passed: set[Value]) -> None:
    body, ends = loop.body.entry, _yields(loop.body)
    first = len(body.arguments) - len(loop.op.results)  # a count comes before them
    gone = [body.arguments[first + place] for place in places]
    if loop.test:
        # What the body hands back to the test goes too, where the test only handed it on.
        entry, tests = loop.test.entry, _yields(loop.test)
        idle = (each for each in passed if each.owner is entry and _is_idle(each, tests, places))
        inputs = places_of(idle, entry.arguments, "an argument")
        _check_unused(gone, ends, inputs)
        _drop(tests, places)
        entry.arguments = without(entry.arguments, inputs)
    else:
        inputs = places
        _check_unused(gone, ends, inputs)
    _drop(ends, inputs)
    loop.inits = without(loop.inits, inputs)
    body.arguments = without(body.arguments, {first + place for place in places})


def _result_yields(op: Operation) -> list[YieldLike]:
    """Those whose values become the results."""
    expect(op, Operation, "what has results")
    if not (op.regions and op.signature.has_room(len(op.results))):
        raise MisuseError(f"'{op.name}' has no results that its regions decide")
    if not all(region.blocks for region in op.regions):
        raise MisuseError(f"'{op.name}' has an empty region, which can yield nothing")
    loop = LoopLike.of(op)
    regions = [loop.test or loop.body] if loop else op.regions
    ends = [end for region in regions for end in _yields(region)]
    is_carried = not loop or loop.test or "loop" in op.traits or len(loop.inits) == len(op.results)
    if not (ends and is_carried) or any(len(end.values) != len(op.results) for end in ends):
        raise MisuseError(f"the regions of '{op.name}' do not yield its results")
    return ends


def _yields(region: Region) -> list[YieldLike]:
    return [end for block in region.blocks if (end := YieldLike.of(block.last))]


def _drop(ends: Sequence[YieldLike], places: set[int]) -> None:
    for end in ends:
        end.values = without(end.values, places)


def _is_idle(value: Value, ends: Sequence[YieldLike], places: set[int]) -> bool:
    """Whether it is used only at these places of these yields."""
    going = sum(end.values[place] is value for end in ends for place in places)
    return len(value.uses) == going


def _check_unused(
    values: Iterable[Value], ends: Sequence[YieldLike] = (), places: set[int] | None = None
) -> None:
    for value in values:
        if not _is_idle(value, ends, places or set()):
            raise MisuseError(f"cannot remove a value that '{value.users[0].name}' still uses")
