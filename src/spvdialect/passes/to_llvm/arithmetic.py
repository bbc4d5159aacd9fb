"""Arithmetic, comparisons, logic, bits and casts."""

from __future__ import annotations

from functools import reduce
from math import inf

from spvdialect.dialects import llvm, spirv
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import IntegerType, element_of, f16, f32
from spvdialect.passes.to_llvm.lowering import Lowering
from spvdialect.passes.to_llvm.terms import Formulas, Term
from spvdialect.rewrite.conversion import Decline
from spvdialect.types.llvm import ptr

patterns = Formulas()

SMALLEST_NORMAL = {16: 2.0**-14, 32: 2.0**-126, 64: 2.0**-1022}

patterns.direct({
    spirv.IAddOp: llvm.AddOp, spirv.ISubOp: llvm.SubOp, spirv.IMulOp: llvm.MulOp,
    spirv.UDivOp: llvm.UDivOp, spirv.SDivOp: llvm.SDivOp,
    spirv.UModOp: llvm.URemOp, spirv.SRemOp: llvm.SRemOp,
    spirv.FAddOp: llvm.FAddOp, spirv.FSubOp: llvm.FSubOp, spirv.FMulOp: llvm.FMulOp,
    spirv.FDivOp: llvm.FDivOp, spirv.FRemOp: llvm.FRemOp, spirv.FNegateOp: llvm.FNegOp,
    spirv.BitwiseAndOp: llvm.AndOp, spirv.BitwiseOrOp: llvm.OrOp, spirv.BitwiseXorOp: llvm.XOrOp,
    spirv.BitReverseOp: llvm.BitReverseOp, spirv.KHRFmaOp: llvm.FMAOp,
    spirv.LogicalAndOp: llvm.AndOp, spirv.LogicalOrOp: llvm.OrOp, spirv.SelectOp: llvm.SelectOp,
    spirv.ConvertPtrToUOp: llvm.PtrToIntOp, spirv.ConvertUToPtrOp: llvm.IntToPtrOp,
})  # fmt: skip

_PREDICATES: dict[type[Operation], str] = {
    spirv.IEqualOp: "eq", spirv.INotEqualOp: "ne",
    spirv.PtrEqualOp: "eq", spirv.PtrNotEqualOp: "ne",
    spirv.LogicalEqualOp: "eq", spirv.LogicalNotEqualOp: "ne",
    spirv.SLessThanOp: "slt", spirv.SLessThanEqualOp: "sle",
    spirv.SGreaterThanOp: "sgt", spirv.SGreaterThanEqualOp: "sge",
    spirv.ULessThanOp: "ult", spirv.ULessThanEqualOp: "ule",
    spirv.UGreaterThanOp: "ugt", spirv.UGreaterThanEqualOp: "uge",
    spirv.FOrdEqualOp: "oeq", spirv.FOrdNotEqualOp: "one", spirv.LessOrGreaterOp: "one",
    spirv.FOrdLessThanOp: "olt", spirv.FOrdLessThanEqualOp: "ole",
    spirv.FOrdGreaterThanOp: "ogt", spirv.FOrdGreaterThanEqualOp: "oge",
    spirv.FUnordEqualOp: "ueq", spirv.FUnordNotEqualOp: "une",
    spirv.FUnordLessThanOp: "ult", spirv.FUnordLessThanEqualOp: "ule",
    spirv.FUnordGreaterThanOp: "ugt", spirv.FUnordGreaterThanEqualOp: "uge",
    spirv.OrderedOp: "ord", spirv.UnorderedOp: "uno",
}  # fmt: skip


@patterns.on(*_PREDICATES)
def _compare(lowering: Lowering, op: Operation, lhs: Value, rhs: Value) -> Value:
    return Term(lowering, lhs).compare(_PREDICATES[type(op)], Term(lowering, rhs)).value


def _amount(x: Term, amount: Term) -> Term:
    """A number of bits, in the type of `x`."""
    return x.like(amount.resized(element_of(x.type)))


def _is_normal(x: Term) -> Term:
    return abs(x).compare("olt", inf) & abs(x).compare("oge", SMALLEST_NORMAL[x.width])


patterns.formulas({
    spirv.SNegateOp: lambda x: -x,
    spirv.NotOp: lambda x: ~x,
    spirv.LogicalNotOp: lambda x: ~x,
    spirv.BitCountOp: lambda x: x.apply(llvm.CtPopOp),
    spirv.ShiftLeftLogicalOp: lambda x, by: x << _amount(x, by),
    spirv.ShiftRightLogicalOp: lambda x, by: x >> _amount(x, by),
    spirv.ShiftRightArithmeticOp: lambda x, by: x.apply(llvm.AShrOp, _amount(x, by)),
    spirv.AnyOp: lambda x: reduce(Term.__or__, x.parts),
    spirv.AllOp: lambda x: reduce(Term.__and__, x.parts),
    spirv.IsNanOp: lambda x: x.compare("uno", x),
    spirv.IsInfOp: lambda x: abs(x).compare("oeq", inf),
    spirv.IsFiniteOp: lambda x: abs(x).compare("olt", inf),
    spirv.IsNormalOp: _is_normal,
    spirv.SignBitSetOp: lambda x: x.bits.compare("slt", 0),
    spirv.CopyObjectOp: lambda x: x,
    spirv.KHRExpectOp: lambda x, expected: x,
})  # fmt: skip


@patterns.formula(spirv.SModOp)
def _signed_modulo(x: Term, y: Term) -> Term:
    rest = x.apply(llvm.SRemOp, y)
    return rest.unless(rest.compare("ne", 0) & (rest ^ y).compare("slt", 0), rest + y)


@patterns.formula(spirv.FModOp)
def _float_modulo(x: Term, y: Term) -> Term:
    rest = x.apply(llvm.FRemOp, y)
    differs = rest.compare("one", 0) & (rest.bits ^ y.bits).compare("slt", 0)
    return rest.unless(differs, rest + y)


@patterns.formula(spirv.IAddCarryOp)
def _add_carry(x: Term, y: Term) -> list[Term]:
    sum = x + y
    return [sum, sum.compare("ult", x).resized(element_of(x.type))]


@patterns.formula(spirv.ISubBorrowOp)
def _subtract_borrow(x: Term, y: Term) -> list[Term]:
    return [x - y, x.compare("ult", y).resized(element_of(x.type))]


def _multiply_extended(x: Term, y: Term, signed: bool) -> list[Term]:
    wide = IntegerType(2 * x.width)
    product = x.resized(wide, signed=signed) * y.resized(wide, signed=signed)
    return [product, product >> x.width]


patterns.formulas({
    spirv.UMulExtendedOp: lambda x, y: _multiply_extended(x, y, False),
    spirv.SMulExtendedOp: lambda x, y: _multiply_extended(x, y, True),
})  # fmt: skip


# An empty field may start at the full width, and LLVM cannot shift that far.


@patterns.formula(spirv.BitFieldInsertOp)
def _insert_field(base: Term, field: Term, offset: Term, count: Term) -> Term:
    offset, count = _amount(base, offset), _amount(base, count)
    mask = base.like(-1) >> (base.width - count) << offset
    return (base & ~mask | field << offset & mask).unless(count.compare("eq", 0), base)


def _extract_field(base: Term, offset: Term, count: Term, shift: type[Operation]) -> Term:
    offset, count = _amount(base, offset), _amount(base, count)
    spare = base.width - count
    return (base << (spare - offset)).apply(shift, spare).unless(count.compare("eq", 0), 0)


patterns.formulas({
    spirv.BitFieldUExtractOp: lambda x, start, count: _extract_field(x, start, count, llvm.LShrOp),
    spirv.BitFieldSExtractOp: lambda x, start, count: _extract_field(x, start, count, llvm.AShrOp),
})  # fmt: skip

_CONVERSIONS: dict[type[Operation], type[Operation]] = {
    spirv.ConvertFToSOp: llvm.FPToSIOp, spirv.ConvertFToUOp: llvm.FPToUIOp,
    spirv.ConvertSToFOp: llvm.SIToFPOp, spirv.ConvertUToFOp: llvm.UIToFPOp,
}  # fmt: skip


@patterns.on(*_CONVERSIONS, spirv.SConvertOp, spirv.UConvertOp, spirv.FConvertOp)
def _convert(lowering: Lowering, op: Operation, operand: Value) -> Value:
    rounding = op.attributes.get("fp_rounding_mode", spirv.FPRoundingMode.RTE)
    if rounding is not spirv.FPRoundingMode.RTE or "saturated_conversion" in op.attributes:
        raise Decline("has a rounding mode or saturation, which has no conversion to LLVM")
    x, element = Term(lowering, operand), element_of(lowering.result_type(op))
    if type(op) in _CONVERSIONS:
        return x.cast(_CONVERSIONS[type(op)], element).value
    return x.resized(element, signed=isinstance(op, spirv.SConvertOp)).value


@patterns.formula(spirv.QuantizeToF16Op)
def _quantize(x: Term) -> Term:
    rounded = x.resized(f16).resized(f32)
    return rounded.unless(abs(rounded).compare("olt", SMALLEST_NORMAL[16]), rounded * 0)


@patterns.on(spirv.BitcastOp)
def _bitcast(lowering: Lowering, op: Operation, operand: Value) -> Value:
    type = lowering.result_type(op)
    if (type is ptr) != (operand.type is ptr):
        raise Decline("between a pointer and a number has no conversion to LLVM")
    return Term(lowering, operand).reinterpreted(type).value
