"""SPV_AMD_shader_trinary_minmax, whose instructions have no ops of their own."""

from __future__ import annotations

from spvdialect.dialects import llvm, spirv
from spvdialect.ir.attributes import unit
from spvdialect.ir.core import Value
from spvdialect.passes.to_llvm.constants import constant
from spvdialect.passes.to_llvm.lowering import Lowering
from spvdialect.rewrite.conversion import Converters, Decline
from spvdialect.rewrite.expression import Expression

converters = Converters()

_EXTREMES = (
    (llvm.MinNumOp, llvm.MaxNumOp),
    (llvm.UMinOp, llvm.UMaxOp),
    (llvm.SMinOp, llvm.SMaxOp),
)


@converters.on(spirv.ExtInstOp)
def _of_three(lowering: Lowering, op: spirv.ExtInstOp, *operands: Value) -> Value:
    """From 1, they are the minimum, the maximum and the median, each of the kinds above."""
    words, given = list(op.words or [unit] * len(operands)), iter(operands)
    is_ours = op.set == "SPV_AMD_shader_trinary_minmax" and 1 <= op.instruction <= 9
    if not is_ours or len(words) != 3:
        raise Decline("has no conversion to LLVM")
    values = [next(given) if w is unit else constant(lowering, w, op.result.type) for w in words]
    x, y, z = (Expression(lowering, value, "llvm") for value in values)
    which, kind = divmod(op.instruction - 1, 3)
    least, most = _EXTREMES[kind]
    if which < 2:
        return x.apply(extreme := (least, most)[which], y).apply(extreme, z).value
    return x.apply(most, y).apply(least, z).apply(most, x.apply(least, y)).value
