"""Arithmetic, comparisons, logic, bits and casts."""

from __future__ import annotations

from functools import reduce
from math import inf
from operator import and_, or_
from typing import NoReturn

from spvdialect.dialects import llvm, spirv
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import IntegerType, element_of, f16, f32
from spvdialect.passes.to_llvm.formulas import Formulas, bits, compare, parts
from spvdialect.passes.to_llvm.lowering import Lowering
from spvdialect.rewrite.conversion import Decline
from spvdialect.rewrite.expression import Expression

converters = Formulas()

SMALLEST_NORMAL = {16: 2.0**-14, 32: 2.0**-126, 64: 2.0**-1022}


def _amount(x: Expression, amount: Expression) -> Expression:
    """A number of bits, in the type of `x`."""
    return x.like(amount.to(x.element, signed=False))


def _is_normal(x: Expression) -> Expression:
    return (abs(x) < inf) & (abs(x) >= SMALLEST_NORMAL[x.width])


converters.formulas({
    spirv.BitCountOp: lambda x: x.apply(llvm.CtPopOp),
    spirv.ShiftLeftLogicalOp: lambda x, by: x << _amount(x, by),
    spirv.ShiftRightLogicalOp: lambda x, by: x.unsigned >> _amount(x, by),
    spirv.ShiftRightArithmeticOp: lambda x, by: x >> _amount(x, by),
    spirv.AnyOp: lambda x: reduce(or_, parts(x)),
    spirv.AllOp: lambda x: reduce(and_, parts(x)),
    spirv.IsInfOp: lambda x: abs(x) == inf,
    spirv.IsFiniteOp: lambda x: abs(x) < inf,
    spirv.IsNormalOp: _is_normal,
    spirv.SignBitSetOp: lambda x: bits(x) < 0,
    spirv.CopyObjectOp: lambda x: x,
    spirv.EXTArithmeticFenceOp: lambda x: x,
    spirv.KHRExpectOp: lambda x, expected: x,
})  # fmt: skip


@converters.formula(spirv.SModOp)
def _signed_modulo(x: Expression, y: Expression) -> Expression:
    rest = x.apply(llvm.SRemOp, y)
    return ((rest != 0) & (rest ^ y < 0)).choose(rest + y, rest)


@converters.formula(spirv.FModOp)
def _float_modulo(x: Expression, y: Expression) -> Expression:
    rest = x.apply(llvm.FRemOp, y)
    differs = compare(rest, "one", 0) & (bits(rest) ^ bits(y) < 0)
    return differs.choose(rest + y, rest).apply(llvm.CopySignOp, y)


@converters.formula(spirv.IAddCarryOp)
def _add_carry(x: Expression, y: Expression) -> list[Expression]:
    sum = x + y
    return [sum, (sum.unsigned < x).to(x.element)]


@converters.formula(spirv.ISubBorrowOp)
def _subtract_borrow(x: Expression, y: Expression) -> list[Expression]:
    return [x - y, (x.unsigned < y).to(x.element)]


def _multiply_extended(x: Expression, y: Expression, signed: bool) -> list[Expression]:
    wide = IntegerType(2 * x.width)
    product = x.to(wide, signed=signed) * y.to(wide, signed=signed)
    return [product, product.unsigned >> x.width]


converters.formulas({
    spirv.UMulExtendedOp: lambda x, y: _multiply_extended(x, y, False),
    spirv.SMulExtendedOp: lambda x, y: _multiply_extended(x, y, True),
})  # fmt: skip


# An empty field may start at the full width, and LLVM cannot shift that far.


@converters.formula(spirv.BitFieldInsertOp)
def _insert_field(
    base: Expression, field: Expression, offset: Expression, count: Expression
) -> Expression:
    offset, count = _amount(base, offset), _amount(base, count)
    mask = base.like(-1).unsigned >> (base.width - count) << offset
    return (count == 0).choose(base, base & ~mask | field << offset & mask)


def _extract_field(
    base: Expression, offset: Expression, count: Expression, shift: type[Operation]
) -> Expression:
    offset, count = _amount(base, offset), _amount(base, count)
    spare = base.width - count
    return (count == 0).choose(0, (base << (spare - offset)).apply(shift, spare))


converters.formulas({
    spirv.BitFieldUExtractOp: lambda x, start, count: _extract_field(x, start, count, llvm.LShrOp),
    spirv.BitFieldSExtractOp: lambda x, start, count: _extract_field(x, start, count, llvm.AShrOp),
})  # fmt: skip


@converters.on(
    *(spirv.ConvertFToSOp, spirv.ConvertFToUOp, spirv.ConvertSToFOp, spirv.ConvertUToFOp),
    *(spirv.SConvertOp, spirv.UConvertOp),
)
def _convert_otherwise(lowering: Lowering, op: Operation, operand: Value) -> NoReturn:
    """The rules take the plain conversions."""
    raise Decline("has a rounding mode or saturation, which has no conversion to LLVM")


@converters.on(spirv.FConvertOp)
def _convert_towards(lowering: Lowering, op: Operation, operand: Value) -> Value:
    """The nearest float, or its neighbour if it lies on the wrong side."""
    mode, modes = op.attributes.get("fp_rounding_mode"), spirv.FPRoundingMode
    if mode not in (modes.RTZ, modes.RTP, modes.RTN) or "saturated_conversion" in op.attributes:
        _convert_otherwise(lowering, op, operand)
    x = Expression(lowering, operand, "llvm")
    nearest = x.to(element_of(lowering.result_type(op)))
    back = nearest.to(x.element)
    grew, word = abs(back) > abs(x), bits(nearest)
    is_wrong = grew if mode is modes.RTZ else back < x if mode is modes.RTP else back > x
    return is_wrong.choose(grew.choose(word - 1, word + 1), word).bitcast(nearest.type).value


@converters.formula(spirv.QuantizeToF16Op)
def _quantize(x: Expression) -> Expression:
    rounded = x.to(f16).to(f32)
    return (abs(rounded) < SMALLEST_NORMAL[16]).choose(rounded * 0, rounded)
