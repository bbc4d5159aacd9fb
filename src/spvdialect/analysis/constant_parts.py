"""Takes constant composites apart, and puts them together."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.ir.attributes import ArrayAttr, Attribute, DenseAttr, FloatAttr, IntegerAttr, number
from spvdialect.ir.types import FloatType, IntegerType, TensorType, Type, VectorType
from spvdialect.types.spirv_facts import is_composite, part_type


def zero_of(type: Type) -> Attribute | None:
    """For a number or a vector of them."""
    element = type.element if isinstance(type, VectorType) else type
    return number(0, type) if isinstance(element, IntegerType | FloatType) else None


def taken_apart(constant: Attribute, type: Type, count: int) -> list[Attribute]:
    """Its `count` parts. Zero is as good as any value for those that are undefined."""
    if isinstance(constant, ArrayAttr):
        return list(constant)
    if not isinstance(constant, DenseAttr):
        return [zero_of(part_type(type, n)) or constant for n in range(count)]
    if not is_composite(part_type(type)):
        return [*constant.elements[:count]]
    size = constant.type.length // count
    row, elements = TensorType((size,), constant.type.element), constant.elements
    return [DenseAttr.of(elements[n * size : (n + 1) * size], row) for n in range(count)]


def put_together(parts: Sequence[Attribute], type: Type) -> Attribute:
    numbers = [part for part in parts if isinstance(part, IntegerAttr | FloatAttr)]
    if isinstance(type, VectorType) and len(numbers) == len(parts):
        return DenseAttr.of(numbers, type)
    return ArrayAttr(tuple(parts))
