"""Holds a value that is set in several places, or by different lanes at different times."""

from __future__ import annotations

from collections.abc import Iterator

from spvdialect.errors import Mismatch
from spvdialect.recursion import recursive
from spvdialect.runner.cpu.code import ALL_LANES, Code, Scalar
from spvdialect.runner.cpu.values import Area, Check, Pointer, Tree


class Cell:
    """It is made for values that are `like` some others. If it `keeps_steps`, then a number that
    varies in the same known way in all of those stays so, and all lanes must be set together."""

    def __init__(self, code: Code, like: list[Tree], *, keeps_steps: bool) -> None:
        self._code, self._form = code, like[0]
        self._areas = [_area(leaf) for leaf in _leaves(self._form)]
        self._slots = []
        for numbers in zip(*map(self._numbers, like)):
            is_kept = keeps_steps and len({(n.varies, n.steps) for n in numbers}) == 1
            self._slots.append(code.slot(numbers[0].type, numbers[0] if is_kept else None))

    def takes(self, value: Tree, *, is_set_together: bool) -> bool:
        return all(
            slot.is_vector or (is_set_together and (slot.varies, slot.steps) == (n.varies, n.steps))
            for slot, n in zip(self._slots, self._numbers(value))
        )

    def write(self, value: Tree, mask: Scalar = ALL_LANES) -> None:
        for slot, number in zip(self._slots, self._numbers(value)):
            self._code.write(slot, number, mask)

    def read(self) -> Tree:
        return _rebuilt(self._form, map(self._code.read, self._slots))

    def _numbers(self, value: Tree) -> Iterator[Scalar]:
        for leaf, area in zip(_leaves(value), self._areas):
            if _area(leaf) is not area:
                raise Mismatch("chooses between variables by pointer, which the CPU device lacks")
            if isinstance(leaf, Scalar):
                yield leaf
            else:
                yield from (leaf.offset, leaf.checks[0].at)


@recursive
def for_cell(code: Code, value: Tree) -> Tree:
    """The same value as a cell needs it: with no pitch, and one check in each pointer."""
    if isinstance(value, list):
        return [for_cell(code, part) for part in value]
    if isinstance(value, Scalar):
        return code.without_pitch(value)
    strays = code.cast("zext", code.negate(value.in_bounds(code)), "i32")
    return Pointer(value.area, code.without_pitch(value.offset), (Check(strays, 1),))


@recursive
def with_wide_floats(code: Code, value: Tree) -> Tree:
    """A value to make a loop's cell like. A float that a loop carries nearly always varies."""
    if isinstance(value, list):
        return [with_wide_floats(code, part) for part in value]
    is_float = isinstance(value, Scalar) and value.type[0] != "i"
    return code.per_lane(value.type, "poison") if isinstance(value, Scalar) and is_float else value


def _area(leaf: Scalar | Pointer) -> Area | Scalar | None:
    return leaf.area if isinstance(leaf, Pointer) else None


def _leaves(value: Tree) -> Iterator[Scalar | Pointer]:
    pending = [value]
    while pending:
        if isinstance(part := pending.pop(), list):
            pending += reversed(part)
        else:
            yield part


@recursive
def _rebuilt(form: Tree, numbers: Iterator[Scalar]) -> Tree:
    if isinstance(form, list):
        return [_rebuilt(part, numbers) for part in form]
    if isinstance(form, Pointer):
        return Pointer(form.area, next(numbers), (Check(next(numbers), 1),))
    return next(numbers)
