"""`--convert-complex-to-standard`. As in MLIR, it leaves the ops that only pair and part floats."""

from __future__ import annotations

from spvdialect.dialects import complex
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import ComplexType
from spvdialect.passes.lower.complex.formulas import FORMULAS, Number
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.expression import Expression


def convert_complex_to_standard(root: Operation) -> None:
    """Lowers the arithmetic and functions of complex numbers to arith and math on their parts."""
    for op in list(root.walk())[1:]:
        if formula := FORMULAS.get(op.__class__):
            b = Builder.before_op(op)
            result = formula(*[_unpacked(b, operand) for operand in op.operands])
            if isinstance(result, Number):
                value = b(complex.CreateOp(result.re.value, result.im.value, op.result.type))
            else:
                value = result.value
            op.replace_all_uses_with(value)
            op.discard()


def _unpacked(b: Builder, value: Value) -> Number | Expression:
    if not isinstance(value.type, ComplexType):
        return Expression(b, value, "arith")
    if isinstance(value.owner, complex.CreateOp):
        parts = value.owner.operands
    else:
        parts = b(complex.ReOp(value)), b(complex.ImOp(value))
    return Number(*[Expression(b, part, "arith") for part in parts])
