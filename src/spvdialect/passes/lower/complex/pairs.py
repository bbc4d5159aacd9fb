"""In a kernel, a complex number is a vector of its two parts, which is how NumPy stores one."""

from __future__ import annotations

from spvdialect.dialects import arith, complex, vector
from spvdialect.ir.attributes import DenseAttr, FloatAttr, IntegerAttr, TypeAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import (
    ComplexType,
    FunctionType,
    MemRefType,
    Type,
    VectorType,
    vector as vector_of,
)
from spvdialect.rewrite.builder import Builder


def pair_complex_numbers(module: Operation) -> None:
    """Changes every type in a module, whose complex arithmetic has been lowered."""
    ops = list(module.walk())
    for op in ops:
        arguments = [a for region in op.regions for b in region.blocks for a in b.arguments]
        for value in (*op.results, *arguments):
            value.type = _paired(value.type)
        for key, attribute in op.attributes.items():
            if isinstance(attribute, TypeAttr):
                op.attributes[key] = TypeAttr(_paired(attribute.value))
    for op in ops:
        if op.name.startswith("complex."):
            op.replace_all_uses_with(_on_pairs(Builder.before_op(op), op))
            op.discard()


def _paired(type: Type) -> Type:
    if isinstance(type, ComplexType):
        return vector_of(2, type.element)
    if isinstance(type, MemRefType) and isinstance(type.element, ComplexType):
        return type.replace(element=_paired(type.element))
    if isinstance(type, FunctionType):
        return FunctionType(tuple(map(_paired, type.inputs)), tuple(map(_paired, type.results)))
    return type


def _on_pairs(b: Builder, op: Operation) -> Value:
    type = op.result.type
    if isinstance(op, complex.CreateOp):
        return b(vector.FromElementsOp(op.operands, type))
    if isinstance(op, complex.ReOp | complex.ImOp):
        return b(vector.ExtractOp(op.operands[0], [int(isinstance(op, complex.ImOp))], type))
    if isinstance(op, complex.ConstantOp):
        parts = [part for part in op.value if isinstance(part, IntegerAttr | FloatAttr)]
        return b(arith.ConstantOp(DenseAttr.of(parts, vector_of(2, parts[0].type))))
    assert isinstance(op, complex.BitcastOp)
    return _bitcast(b, op.operands[0], type)


def _bitcast(b: Builder, value: Value, type: Type) -> Value:
    if value.type is type:
        return value
    if isinstance(type, VectorType):
        whole = b(vector.FromElementsOp([value], vector_of(1, value.type)))
        return b(vector.BitCastOp(whole, type))
    return b(vector.ExtractOp(b(vector.BitCastOp(value, vector_of(1, type))), [0], type))
