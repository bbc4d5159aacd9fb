"""Which way a branch or a choice takes, where its selector is known."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from spvdialect.dialects import spirv
from spvdialect.dialects.builtin import BranchLike, ChoiceLike
from spvdialect.ir.attributes import Attribute, IntegerAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import i1, i32
from spvdialect.meaning.lanes import bits_in
from spvdialect.types.spirv_constants import case_literals


def condition_of(op: Operation) -> Value | None:
    """That under which an op takes the first of its two ways."""
    if len(op.successors) == 2 and "multiway" not in op.traits and (branch := BranchLike.of(op)):
        selector = branch.selector
    elif op.regions and (choice := ChoiceLike.of(op)) and choice.cases is None:
        selector = choice.selector
    else:
        return None
    return selector if selector and selector.type is i1 else None


def taken_edge(op: Operation, known: Callable[[Value], Attribute | None]) -> int | None:
    """The number of a successor or a region."""
    if condition := condition_of(op):
        bits = bits_in(known(condition), i1)
        return None if bits is None else int(not bits[0])
    if isinstance(op, spirv.SwitchOp):
        bits, cases = bits_in(known(op.selector), op.selector.type), case_literals(op)
        return None if cases and bits is None else _place_among(cases, bits and bits[0])
    choice = ChoiceLike.of(op) if op.regions else None
    if choice and choice.selector and choice.cases is not None:
        return picked_case(known(choice.selector), choice.cases)
    return None


def picked_case(selector: Attribute | None, cases: Sequence[int] | None) -> int | None:
    """The default comes first. Without cases, the selector is a boolean."""
    if not isinstance(selector, IntegerAttr):
        return None
    if cases is None:
        return int(not selector.value)
    if any(i32.wrap(number) != number for number in (selector.value, *cases)):
        return None  # an index may turn out to have 32 bits
    return _place_among(cases, selector.value)


def _place_among(cases: Sequence[int], number: object) -> int:
    return next((place for place, case in enumerate(cases, 1) if case == number), 0)
