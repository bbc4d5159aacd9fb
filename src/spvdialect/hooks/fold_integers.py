"""Folds of integer arithmetic, bit ops and comparisons. A boolean is an integer of one bit."""

from __future__ import annotations

import operator
from collections.abc import Callable

from spvdialect.hooks.folding import (
    Folded,
    Int,
    Rule,
    absorbed,
    equals,
    evaluate,
    lanes,
    of_itself,
    splat,
    undone,
    without,
)
from spvdialect.ir.core import Operation


def fold_add(op: Operation) -> Folded:
    return evaluate(op, operator.add) or without(op, 0)


def fold_subtract(op: Operation) -> Folded:
    return evaluate(op, operator.sub) or without(op, 0) or of_itself(op, 0)


def fold_multiply(op: Operation) -> Folded:
    return evaluate(op, operator.mul) or without(op, 1) or absorbed(op, 0)


def fold_negate(op: Operation) -> Folded:
    return evaluate(op, operator.neg) or undone(op)


def fold_smin(op: Operation) -> Folded:
    return evaluate(op, min, signed=True) or of_itself(op)


def fold_smax(op: Operation) -> Folded:
    return evaluate(op, max, signed=True) or of_itself(op)


def fold_umin(op: Operation) -> Folded:
    return evaluate(op, min) or of_itself(op)


def fold_umax(op: Operation) -> Folded:
    return evaluate(op, max) or of_itself(op)


# Division.


def _divided(op: Operation, rule: Callable[[int, int], int], signed: bool) -> Folded:
    def checked(a: Int, b: Int) -> int | None:
        overflows = b == -1 and a == -(1 << (a.width - 1))
        return None if b == 0 or overflows else rule(a, b)

    return evaluate(op, checked, signed=signed)


def _quotient(op: Operation, rule: Callable[[int, int], int], signed: bool = False) -> Folded:
    return _divided(op, rule, signed) or without(op, 1)


def _remainder(op: Operation, rule: Callable[[int, int], int], signed: bool = False) -> Folded:
    return _divided(op, rule, signed) or (splat(op, 0) if equals(op.operands[1], 1) else None)


def _rounded_up(a: int, b: int) -> int:
    return -(-a // b)


def _toward_zero(a: int, b: int) -> int:
    return a // b if (a < 0) == (b < 0) else _rounded_up(a, b)


def fold_udiv(op: Operation) -> Folded:
    return _quotient(op, operator.floordiv)


def fold_udiv_up(op: Operation) -> Folded:
    return _quotient(op, _rounded_up)


def fold_sdiv(op: Operation) -> Folded:
    return _quotient(op, _toward_zero, signed=True)


def fold_sdiv_up(op: Operation) -> Folded:
    return _quotient(op, _rounded_up, signed=True)


def fold_sdiv_down(op: Operation) -> Folded:
    return _quotient(op, operator.floordiv, signed=True)


def fold_umod(op: Operation) -> Folded:
    return _remainder(op, operator.mod)


def fold_smod(op: Operation) -> Folded:
    return _remainder(op, operator.mod, signed=True)


def fold_srem(op: Operation) -> Folded:
    return _remainder(op, lambda a, b: a - b * _toward_zero(a, b), signed=True)


# Bits.


def fold_and(op: Operation) -> Folded:
    return evaluate(op, operator.and_) or without(op, -1) or absorbed(op, 0) or of_itself(op)


def fold_or(op: Operation) -> Folded:
    return evaluate(op, operator.or_) or without(op, 0) or absorbed(op, -1) or of_itself(op)


def fold_xor(op: Operation) -> Folded:
    return evaluate(op, operator.xor) or without(op, 0) or of_itself(op, 0)


def fold_not(op: Operation) -> Folded:
    return evaluate(op, operator.invert) or undone(op)


def fold_logical_equal(op: Operation) -> Folded:
    return fold_equal(op) or without(op, 1)


def fold_bit_count(op: Operation) -> Folded:
    return evaluate(op, int.bit_count)


def fold_bit_reverse(op: Operation) -> Folded:
    return evaluate(op, lambda a: int(f"{a:0{a.width}b}"[::-1], 2)) or undone(op)


def _shifted(op: Operation, rule: Callable[[int, int], int], signed: bool = False) -> Folded:
    def checked(a: Int, by: Int) -> int | None:
        return rule(a, by) if 0 <= by < a.width else None

    return evaluate(op, checked, signed=signed) or without(op, 0)


def fold_shift_left(op: Operation) -> Folded:
    return _shifted(op, operator.lshift)


def fold_shift_right(op: Operation) -> Folded:
    return _shifted(op, operator.rshift)


def fold_shift_right_signed(op: Operation) -> Folded:
    return _shifted(op, operator.rshift, signed=True)


def fold_field_insert(op: Operation) -> Folded:
    def insert(base: Int, field: Int, offset: Int, count: Int) -> int | None:
        if offset + count > base.width:
            return None
        mask = ((1 << count) - 1) << offset
        return base & ~mask | field << offset & mask

    return evaluate(op, insert)


def _field(op: Operation, signed: bool) -> Folded:
    def extract(base: Int, offset: Int, count: Int) -> int | None:
        if offset + count > base.width:
            return None
        return count and Int.of(base >> offset, count, signed)

    return evaluate(op, extract)


def fold_field_uextract(op: Operation) -> Folded:
    return _field(op, signed=False)


def fold_field_sextract(op: Operation) -> Folded:
    return _field(op, signed=True)


# Comparisons.


def _compared(op: Operation, rule: Rule, signed: bool = False) -> Folded:
    return evaluate(op, rule, signed=signed) or of_itself(op, int(bool(rule(0, 0))))


def fold_equal(op: Operation) -> Folded:
    return _compared(op, operator.eq)


def fold_not_equal(op: Operation) -> Folded:
    return _compared(op, operator.ne)


def fold_slt(op: Operation) -> Folded:
    return _compared(op, operator.lt, signed=True)


def fold_sle(op: Operation) -> Folded:
    return _compared(op, operator.le, signed=True)


def fold_sgt(op: Operation) -> Folded:
    return _compared(op, operator.gt, signed=True)


def fold_sge(op: Operation) -> Folded:
    return _compared(op, operator.ge, signed=True)


def fold_ult(op: Operation) -> Folded:
    return _compared(op, operator.lt)


def fold_ule(op: Operation) -> Folded:
    return _compared(op, operator.le)


def fold_ugt(op: Operation) -> Folded:
    return _compared(op, operator.gt)


def fold_uge(op: Operation) -> Folded:
    return _compared(op, operator.ge)


def fold_integer_predicate(op: Operation) -> Folded:
    """The attribute `predicate` is `eq` or `ne`, or `s` or `u` and then an order."""
    name = op.attributes["predicate"].bare
    return _compared(op, getattr(operator, name[-2:]), signed=name[0] == "s")


def fold_any(op: Operation) -> Folded:
    bits = lanes(op.operands[0])
    return splat(op, any(bits)) if bits else None


def fold_all(op: Operation) -> Folded:
    bits = lanes(op.operands[0])
    return splat(op, all(bits)) if bits else None


def fold_select(op: Operation) -> Folded:
    condition, if_true, if_false = op.operands
    if if_true is if_false or equals(condition, 1):
        return if_true
    if equals(condition, 0):
        return if_false
    if condition.type is if_true.type and equals(if_true, 1) and equals(if_false, 0):
        return condition
    return evaluate(op, lambda picks, a, b: a if picks else b)
