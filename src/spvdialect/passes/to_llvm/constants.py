"""Constants. Specialization constants take their default values."""

from __future__ import annotations

from collections.abc import Callable

from spvdialect.dialects import llvm, spirv
from spvdialect.ir import ArrayAttr, Attribute, DenseAttr, FloatAttr, IntegerAttr
from spvdialect.ir.attributes import scalar_from_bits
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import FloatType, IntegerType, TensorType, Type, VectorType
from spvdialect.passes.to_llvm.lowering import Lowering, count_parts
from spvdialect.recursion import recursive
from spvdialect.rewrite.conversion import Converters, Decline
from spvdialect.types.llvm import ArrayType
from spvdialect.types.spirv_constants import replicated_part
from spvdialect.types.spirv_facts import part_type

converters = Converters()


def constant(lowering: Lowering, value: Attribute, source_type: Type) -> Value:
    made: dict[tuple[Attribute, Type], Value] = {}  # a constant can double at each level

    def part(value: Attribute, type: Type) -> Value:
        if (value, type) not in made:
            made[value, type] = _from_parts(lowering, value, type, part)
        return made[value, type]

    return part(value, source_type)


@recursive
def _from_parts(
    lowering: Lowering,
    value: Attribute,
    source_type: Type,
    lower_part: Callable[[Attribute, Type], Value],
) -> Value:
    type, value = lowering.types[source_type], lowering.symbols.resolve(value, source_type)
    if isinstance(value, IntegerAttr | FloatAttr):
        return lowering(llvm.ConstantOp(scalar_from_bits(value.bits, type), type))
    if isinstance(value, DenseAttr):
        return _dense(lowering, tuple(value.values), type)
    if not isinstance(value, ArrayAttr):
        return lowering(llvm.ZeroOp(type))
    if isinstance(type, ArrayType) and len(value.elements) != type.length:
        raise Decline(f"has {len(value.elements)} values for an array of {type.length}")
    numbers = [part.bits for part in value if isinstance(part, IntegerAttr | FloatAttr)]
    if isinstance(type, ArrayType) and len(numbers) == type.length:
        return _dense(lowering, tuple(numbers), type)
    parts = [lower_part(part, part_type(source_type, n)) for n, part in enumerate(value)]
    return lowering.join(type, parts)


@recursive
def _dense(lowering: Lowering, numbers: tuple[int, ...], type: Type) -> Value:
    """`numbers` fill a vector or nested arrays; one fills all."""
    if isinstance(type, VectorType):
        return lowering(llvm.ConstantOp(DenseAttr(numbers, type), type))
    assert isinstance(type, ArrayType)
    if not any(numbers):
        return lowering(llvm.ZeroOp(type))
    if isinstance(type.element, IntegerType | FloatType):
        elements = DenseAttr(numbers, TensorType((type.length,), type.element))
        return lowering(llvm.ConstantOp(elements, type))
    if len(numbers) == 1:
        return lowering.join(type, [_dense(lowering, numbers, type.element)] * count_parts(type))
    step = len(numbers) // type.length
    rows = [numbers[start : start + step] for start in range(0, len(numbers), step)]
    return lowering.join(type, [_dense(lowering, row, type.element) for row in rows])


@converters.on(spirv.ConstantOp, spirv.ReferenceOfOp)
def _constant(lowering: Lowering, op: Operation) -> Value:
    value = op.attributes["value" if isinstance(op, spirv.ConstantOp) else "spec_const"]
    return constant(lowering, value, op.result.type)


@converters.on(spirv.EXTConstantCompositeReplicateOp)
def _replicated(lowering: Lowering, op: Operation) -> Value:
    value = op.attributes["value"]
    leaf = replicated_part(op.result.type, value)

    @recursive
    def filled(type: Type) -> Value:
        if type is leaf:
            return constant(lowering, value, type)
        converted = lowering.types[type]
        return lowering.join(converted, [filled(part_type(type))] * count_parts(converted))

    return filled(op.result.type)


@converters.on(spirv.UndefOp)
def _undefined(lowering: Lowering, op: Operation) -> Operation:
    return llvm.UndefOp(lowering.result_type(op))


@converters.on(spirv.SpecConstantOperationOp)
def _unwrap(lowering: Lowering, op: Operation) -> Value:
    wrapped = op.regions[0].entry.ops[0]
    wrapped.move_before(op)
    return lowering.converted(wrapped.result)


@converters.on(
    *(spirv.SpecConstantOp, spirv.SpecConstantCompositeOp, spirv.GlobalOp, spirv.YieldOp),
    spirv.EXTSpecConstantCompositeReplicateOp,
)
def _drop(lowering: Lowering, op: Operation, *operands: Value) -> tuple[()]:
    return ()
