"""Integer dot products, and the functions of SPV_INTEL_shader_integer_functions2."""

from __future__ import annotations

from functools import partial

from spvdialect.dialects import llvm, spirv
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import i8, i16, vector
from spvdialect.passes.to_llvm.formulas import Formulas, dot
from spvdialect.passes.to_llvm.lowering import Lowering
from spvdialect.rewrite.expression import Expression

converters = Formulas()


def _nearest_bound(x: Expression) -> Expression:
    return (x >> x.width - 1) ^ (1 << x.width - 1) - 1


def _add_saturating(x: Expression, y: Expression, *, signed: bool) -> Expression:
    sum = x + y
    if signed:
        return ((sum ^ x) & (sum ^ y) < 0).choose(_nearest_bound(x), sum)
    return (sum.unsigned < x).choose(-1, sum)


def _subtract_saturating(x: Expression, y: Expression) -> Expression:
    difference = x - y
    return ((x ^ y) & (x ^ difference) < 0).choose(_nearest_bound(x), difference)


_SIGNED_FACTORS: dict[type[Operation], tuple[bool, bool]] = {
    spirv.SDotOp: (True, True), spirv.SDotAccSatOp: (True, True),
    spirv.UDotOp: (False, False), spirv.UDotAccSatOp: (False, False),
    spirv.SUDotOp: (True, False), spirv.SUDotAccSatOp: (True, False),
}  # fmt: skip


@converters.on(*_SIGNED_FACTORS)
def _dot(lowering: Lowering, op: Operation, *operands: Value) -> Value:
    x, y, *accumulator = (Expression(lowering, operand, "llvm") for operand in operands)
    if x.type is x.element:
        x, y = x.bitcast(vector(4, i8)), y.bitcast(vector(4, i8))
    type, signs = lowering.result_type(op), _SIGNED_FACTORS[op.__class__]
    sum = dot(x.to(type, signed=signs[0]), y.to(type, signed=signs[1]))
    return (_add_saturating(sum, *accumulator, signed=signs[0]) if accumulator else sum).value


def _distance(x: Expression, y: Expression) -> Expression:
    return (x < y).choose(y - x, x - y)


converters.formulas({
    spirv.INTELUCountLeadingZerosOp: lambda x: x.of(llvm.CountLeadingZerosOp(x.value, False)),
    spirv.INTELUCountTrailingZerosOp: lambda x: x.of(llvm.CountTrailingZerosOp(x.value, False)),
    spirv.INTELAbsISubOp: _distance,
    spirv.INTELAbsUSubOp: lambda x, y: _distance(x.unsigned, y),
    spirv.INTELIAddSatOp: partial(_add_saturating, signed=True),
    spirv.INTELUAddSatOp: partial(_add_saturating, signed=False),
    spirv.INTELISubSatOp: _subtract_saturating,
    spirv.INTELUSubSatOp: lambda x, y: (x.unsigned < y).choose(0, x - y),
    spirv.INTELIAverageOp: lambda x, y: (x & y) + ((x ^ y) >> 1),
    spirv.INTELUAverageOp: lambda x, y: (x & y) + ((x ^ y).unsigned >> 1),
    spirv.INTELIAverageRoundedOp: lambda x, y: (x | y) - ((x ^ y) >> 1),
    spirv.INTELUAverageRoundedOp: lambda x, y: (x | y) - ((x ^ y).unsigned >> 1),
    spirv.INTELIMul32x16Op: lambda x, y: x * y.to(i16).to(x.element),
    spirv.INTELUMul32x16Op: lambda x, y: x * y.to(i16).to(x.element, signed=False),
})  # fmt: skip
