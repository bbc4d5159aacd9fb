"""Folds of conversions between numbers."""

from __future__ import annotations

from math import isfinite

from spvdialect.hooks.folding import Folded, evaluate, from_lanes, has_lanes, lanes, width_of
from spvdialect.ir.core import Operation
from spvdialect.ir.types import IntegerType, ShapedType, Type

_DOUBLE_PRECISION = 53


def fold_sresize(op: Operation) -> Folded:
    return evaluate(op, int, signed=True)


def fold_uresize(op: Operation) -> Folded:
    return evaluate(op, int)


def fold_fresize(op: Operation) -> Folded:
    return None if "roundingmode" in op.attributes else evaluate(op, float)


def _to_float(op: Operation, signed: bool) -> Folded:
    is_double = width_of(op.results[0].type) == 64

    def convert(whole: int) -> float | None:
        if whole.bit_length() > 64:
            return None
        # On the way through a double, round to odd: the second rounding then decides alone.
        excess = 0 if is_double else max(whole.bit_length() - _DOUBLE_PRECISION, 0)
        return float((whole >> excess | bool(whole % (1 << excess))) << excess)

    return evaluate(op, convert, signed=signed)


def _to_integer(op: Operation, signed: bool) -> Folded:
    target = IntegerType(width_of(op.results[0].type), signed)
    return evaluate(op, lambda a: int(a) if isfinite(a) and target.holds(int(a)) else None)


def fold_signed_to_float(op: Operation) -> Folded:
    return _to_float(op, signed=True)


def fold_unsigned_to_float(op: Operation) -> Folded:
    return _to_float(op, signed=False)


def fold_float_to_signed(op: Operation) -> Folded:
    return _to_integer(op, signed=True)


def fold_float_to_unsigned(op: Operation) -> Folded:
    return _to_integer(op, signed=False)


def fold_bitcast(op: Operation) -> Folded:
    (source,), type = op.operands, op.results[0].type
    if source.type is type:
        return source
    inner = source.owner
    if isinstance(inner, op.__class__) and inner.operands[0].type is type:
        return inner.operands[0]
    bits = lanes(source)
    if not bits or not has_lanes(type):
        return None
    before, after = width_of(source.type), width_of(type)
    if before != after:  # the first component has the low bits
        count = _length(source.type)
        whole = sum(bits[n % len(bits)] % (1 << before) << n * before for n in range(count))
        bits = [whole >> n * after for n in range(_length(type))]
    return from_lanes([lane % (1 << after) for lane in bits], type)


def _length(type: Type) -> int:
    return type.length if isinstance(type, ShapedType) else 1
