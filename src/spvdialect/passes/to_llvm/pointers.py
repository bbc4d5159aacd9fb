"""Pointers as numbers: casts, comparisons and differences. An address has 64 bits."""

from __future__ import annotations

from spvdialect.dialects import llvm, spirv
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import Type, i64
from spvdialect.passes.to_llvm.formulas import Formulas, resized
from spvdialect.passes.to_llvm.lowering import Lowering
from spvdialect.passes.to_llvm.memory import step_of
from spvdialect.rewrite.conversion import Decline
from spvdialect.rewrite.expression import Expression
from spvdialect.types.llvm import bit_width, ptr, size_of

converters = Formulas()

converters.formulas({
    spirv.PtrEqualOp: lambda p, q: p == q,
    spirv.PtrNotEqualOp: lambda p, q: p != q,
})  # fmt: skip


@converters.on(spirv.ConvertPtrToUOp, spirv.ConvertUToPtrOp)
def _address_cast(lowering: Lowering, op: Operation, operand: Value) -> Operation:
    kind = llvm.PtrToIntOp if operand.type is ptr else llvm.IntToPtrOp
    return kind(operand, lowering.result_type(op))


@converters.on(spirv.BitcastOp)
def _bitcast(lowering: Lowering, op: Operation, operand: Value) -> Value:
    type, x = lowering.result_type(op), Expression(lowering, operand, "llvm")
    if (type is ptr) == (operand.type is ptr):
        return operand if type is operand.type else lowering(llvm.BitcastOp(operand, type))
    if type is ptr:
        return lowering(llvm.IntToPtrOp(x.bitcast(_address_type(operand.type)).value, ptr))
    return x.of(llvm.PtrToIntOp(operand, _address_type(type))).bitcast(type).value


def _address_type(number: Type) -> Type:
    if bit_width(number) != 64:
        raise Decline("between a pointer and other than 64 bits has no conversion to LLVM")
    return i64


@converters.on(spirv.PtrDiffOp)
def _difference(lowering: Lowering, op: Operation, *pointers: Value) -> Value:
    p, q = (Expression(lowering, lowering(llvm.PtrToIntOp(x, i64)), "llvm") for x in pointers)
    step = max(size_of(step_of(lowering, op.operands[0])), 1)
    return resized((p - q) / step, lowering.result_type(op))
