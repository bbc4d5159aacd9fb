"""Building composites and taking them apart."""

from __future__ import annotations

from spvdialect.dialects import llvm, spirv
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import Type, VectorType
from spvdialect.passes.to_llvm.lowering import Lowering, count_parts
from spvdialect.recursion import recursive
from spvdialect.rewrite.conversion import Converters, Decline
from spvdialect.types.llvm import ArrayType, StructType, part_of

converters = Converters()


@converters.on(spirv.VectorExtractDynamicOp, spirv.VectorInsertDynamicOp)
def _at_dynamic_index(lowering: Lowering, op: Operation, *operands: Value) -> Operation:
    kind = llvm.InsertElementOp if len(operands) == 3 else llvm.ExtractElementOp
    return kind.create(operands, (lowering.result_type(op),), {})


@converters.on(spirv.CompositeExtractOp)
def _extract(lowering: Lowering, op: spirv.CompositeExtractOp, composite: Value) -> Value:
    return lowering.extract(composite, *op.indices)


@converters.on(spirv.CompositeInsertOp)
def _insert(lowering: Lowering, op: spirv.CompositeInsertOp, part: Value, whole: Value) -> Value:
    return lowering.replace_part(whole, part, *op.indices)


@converters.on(spirv.CompositeConstructOp)
def _construct(lowering: Lowering, op: Operation, *operands: Value) -> Value:
    type, parts = lowering.result_type(op), list[Value]()
    for operand in operands:
        is_spread = isinstance(type, VectorType) and isinstance(operand.type, VectorType)
        parts += lowering.split(operand) if is_spread else [operand]
    return lowering.join(type, parts)


@converters.on(spirv.EXTCompositeConstructReplicateOp)
def _replicate(lowering: Lowering, op: Operation, part: Value) -> Value:
    type = lowering.result_type(op)
    return lowering.join(type, [part] * count_parts(type))


@converters.on(spirv.VectorShuffleOp)
def _shuffle(lowering: Lowering, op: spirv.VectorShuffleOp, first: Value, second: Value) -> Value:
    # Any component will do for an undefined one, and poison would spread further.
    picks = [max(pick, 0) for pick in op.components]
    if first.type is second.type:
        return lowering(llvm.ShuffleVectorOp(first, second, picks))
    parts = lowering.split(first) + lowering.split(second)
    return lowering.join(lowering.result_type(op), [parts[pick] for pick in picks])


@converters.on(spirv.CopyLogicalOp)
def _copy_logical(lowering: Lowering, op: Operation, operand: Value) -> Value:
    @recursive
    def rebuilt(value: Value, type: Type) -> Value:
        if value.type is type:
            return value
        is_alike = (
            isinstance(type, ArrayType | StructType) and type.__class__ is value.type.__class__
        )
        if not is_alike or count_parts(type) != count_parts(value.type):
            raise Decline("needs types that match logically")
        parts = enumerate(lowering.split(value))
        return lowering.join(type, [rebuilt(part, part_of(type, n)) for n, part in parts])

    return rebuilt(operand, lowering.result_type(op))
