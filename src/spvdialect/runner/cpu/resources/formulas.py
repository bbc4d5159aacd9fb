"""Pieces of expressions that images and samplers share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from spvdialect.dialects import spirv
from spvdialect.ir.types import i32
from spvdialect.rewrite.constructs import If
from spvdialect.rewrite.expression import Expression, Operand

Numbers: TypeAlias = list[Expression]
"""The components of a point or a texel. The core would take a vector apart anyway."""

Flag: TypeAlias = bool | Expression
"""A `bool` where it is known before the shader runs."""


def at_least(x: Expression, low: Operand) -> Expression:
    """A NaN gives `low`."""
    return (x > low).choose(x, low)


def at_most(x: Expression, high: Operand) -> Expression:
    return (x < high).choose(x, high)


def clamped(x: Expression, low: Operand, high: Operand) -> Expression:
    return at_most(at_least(x, low), high)


def floor(x: Expression) -> Expression:
    return x.apply(spirv.GLFloorOp)


def rounded(x: Expression) -> Expression:
    return x.apply(spirv.GLRoundEvenOp).to(i32)


def either(flag: Flag, yes: Callable[[], Expression], no: Callable[[], Expression]) -> Expression:
    """Builds only what may be chosen."""
    if isinstance(flag, bool):
        return yes() if flag else no()
    return flag.choose(yes(), no())


def only_if(condition: Expression, build: Callable[[], Sequence[Expression]]) -> Numbers:
    """Runs what `build` makes behind a branch. Its results are otherwise zero."""
    with If(condition.builder, condition.value) as branch:
        results = build()
        branch.yield_(*[each.value for each in results])
    if results:
        with branch.else_():
            branch.yield_(*[each.like(0).value for each in results])
    return [condition.of(each) for each in branch.results]
