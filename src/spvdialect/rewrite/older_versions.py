"""Says in the words of SPIR-V 1.0 what later versions can say more briefly."""

from __future__ import annotations

from spvdialect.dialects import spirv
from spvdialect.ir.types import VectorType, i1
from spvdialect.rewrite.builder import Builder
from spvdialect.types.spirv_facts import bool_like


def widen_condition(select: spirv.SelectOp) -> None:
    """Gives a choice between vectors a condition for each component."""
    type, condition = select.result.type, select.condition
    is_constant = isinstance(select.parent_op, spirv.SpecConstantOperationOp)
    if isinstance(type, VectorType) and condition.type is i1 and not is_constant:
        splat = spirv.CompositeConstructOp([condition] * type.length, bool_like(type))
        select.set_operand(0, Builder.before_op(select)(splat))
