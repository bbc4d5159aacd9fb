"""Folds of floating-point arithmetic and comparisons.

Python computes in 64 bits. For `+`, `-`, `*` and `/`, rounding that again to 32 bits or fewer
gives what rounding once would.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable

from spvdialect.hooks.folding import Folded, evaluate, undone, without
from spvdialect.ir.core import Operation


def fold_fadd(op: Operation) -> Folded:
    return evaluate(op, operator.add) or without(op, -0.0)


def fold_fsubtract(op: Operation) -> Folded:
    return evaluate(op, operator.sub) or without(op, 0.0)


def fold_fmultiply(op: Operation) -> Folded:
    return evaluate(op, operator.mul) or without(op, 1.0)


def fold_fdivide(op: Operation) -> Folded:
    return evaluate(op, lambda a, b: a / b if b else None) or without(op, 1.0)


def fold_fnegate(op: Operation) -> Folded:
    return evaluate(op, operator.neg) or undone(op)


def fold_frem(op: Operation) -> Folded:
    return evaluate(op, lambda a, b: math.fmod(a, b) if b and math.isfinite(a) else None)


def fold_fmod(op: Operation) -> Folded:
    return evaluate(op, lambda a, b: a % b if b and math.isfinite(b) else None)


def _extreme(op: Operation, pick: Callable[[float, float], float]) -> Folded:
    """Ops differ in what they make of a NaN and of two zeros, so those are left alone."""
    return evaluate(op, lambda a, b: pick(a, b) if a < b or b < a or a == b != 0 else None)


def fold_fmin(op: Operation) -> Folded:
    return _extreme(op, min)


def fold_fmax(op: Operation) -> Folded:
    return _extreme(op, max)


def fold_is_nan(op: Operation) -> Folded:
    return evaluate(op, math.isnan)


def fold_is_inf(op: Operation) -> Folded:
    return evaluate(op, math.isinf)


def fold_is_finite(op: Operation) -> Folded:
    return evaluate(op, math.isfinite)


def _compared(op: Operation, predicate: str) -> Folded:
    """`predicate` is as `arith.cmpf` spells it: `o` is false on a NaN, and `u` true."""

    def compare(a: float, b: float) -> bool:
        if predicate in ("true", "false"):
            return predicate == "true"
        if math.isnan(a) or math.isnan(b):
            return predicate[0] == "u"
        if predicate in ("ord", "uno"):
            return predicate == "ord"
        return bool(getattr(operator, predicate[1:])(a, b))

    return evaluate(op, compare)


def fold_float_predicate(op: Operation) -> Folded:
    return _compared(op, op.attributes["predicate"].bare)


def fold_ordered(op: Operation) -> Folded:
    return _compared(op, "ord")


def fold_unordered(op: Operation) -> Folded:
    return _compared(op, "uno")


def fold_ordered_eq(op: Operation) -> Folded:
    return _compared(op, "oeq")


def fold_ordered_ne(op: Operation) -> Folded:
    return _compared(op, "one")


def fold_ordered_lt(op: Operation) -> Folded:
    return _compared(op, "olt")


def fold_ordered_le(op: Operation) -> Folded:
    return _compared(op, "ole")


def fold_ordered_gt(op: Operation) -> Folded:
    return _compared(op, "ogt")


def fold_ordered_ge(op: Operation) -> Folded:
    return _compared(op, "oge")


def fold_unordered_eq(op: Operation) -> Folded:
    return _compared(op, "ueq")


def fold_unordered_ne(op: Operation) -> Folded:
    return _compared(op, "une")


def fold_unordered_lt(op: Operation) -> Folded:
    return _compared(op, "ult")


def fold_unordered_le(op: Operation) -> Folded:
    return _compared(op, "ule")


def fold_unordered_gt(op: Operation) -> Folded:
    return _compared(op, "ugt")


def fold_unordered_ge(op: Operation) -> Folded:
    return _compared(op, "uge")
