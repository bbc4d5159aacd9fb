"""`arith.truncf` in any rounding mode: the nearest float, or the one beside it."""

from __future__ import annotations

from spvdialect.dialects import arith
from spvdialect.ir.core import Operation
from spvdialect.ir.types import IntegerType, Type, element_of, with_element
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.expression import Expression

_Mode = arith.RoundingMode


def expand_rounding_modes(root: Operation) -> None:
    for op in list(root.walk(arith.TruncFOp)):
        if (mode := op.roundingmode) is not None and mode is not _Mode.to_nearest_even:
            x = Expression(Builder.before_op(op), op.operands[0], "arith")
            op.result.replace_all_uses_with(_rounded(x, element_of(op.result.type), mode).value)
            op.erase()


def _rounded(x: Expression, narrow: Type, mode: arith.RoundingMode) -> Expression:
    nearest = x.to(narrow)
    bits = nearest.bitcast(with_element(x.type, IntegerType(nearest.width)))

    def size_of(bits: Expression) -> Expression:
        return abs(bits.bitcast(nearest.type).to(x.element))

    size, found = abs(x), size_of(bits)
    inner, outer = (found > size).choose(bits - 1, bits), (found < size).choose(bits + 1, bits)
    if mode is _Mode.to_nearest_away:
        chosen = (size - size_of(inner) == size_of(outer) - size).choose(outer, bits)
    elif mode is _Mode.toward_zero:
        chosen = inner
    else:
        chosen = (x > 0 if mode is _Mode.upward else x < 0).choose(outer, inner)
    return chosen.bitcast(nearest.type)
