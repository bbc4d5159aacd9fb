"""Constants as lanes: the scalars in them, on which `computes` and rules work."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from spvdialect.errors import MisuseError
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseAttr,
    FloatAttr,
    IntegerAttr,
    scalar_from_bits,
)
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import (
    FloatType,
    IntegerType,
    TensorType,
    Type,
    VectorType,
    element_of,
    index,
)
from spvdialect.limits import MAX_INTEGER_WIDTH
from spvdialect.meaning.bits import Bits
from spvdialect.meaning.floats import Float, float_with_bits, nearest
from spvdialect.meaning.no_value import Unknown

Lane: TypeAlias = Bits | Float
Number: TypeAlias = Bits | Float | float
"""A lane, or a Python number that becomes one when it is given a type."""


def constant_in(value: Value) -> Attribute | None:
    """The attribute of the constant op that defines a value."""
    op = value.owner
    return op.attributes["value"] if isinstance(op, Operation) and "constant" in op.traits else None


def known_integer(value: Value) -> int | None:
    """The number that a value is, where a constant of any dialect defines it."""
    op = value.defining_op
    attribute = op.attributes.get("value") if op and "constant" in op.traits else None
    return attribute.value if isinstance(attribute, IntegerAttr) else None


def is_null(constant: Attribute) -> bool:
    return not isinstance(constant, ArrayAttr | DenseAttr) and constant.text == "#spirv.null"


def has_lanes(type: Type) -> bool:
    """Whether a type is a number or has numbers as elements. 8-bit floats round in many ways."""
    element = element_of(type)
    if element is not type and not (isinstance(type, VectorType | TensorType) and type.is_static):
        return False
    if isinstance(element, FloatType):
        return element.name in ("f16", "bf16", "f32", "f64")
    return (
        0 < element.width <= MAX_INTEGER_WIDTH
        if isinstance(element, IntegerType)
        else element is index
    )


def lane_count(type: Type) -> int:
    return type.length if isinstance(type, VectorType | TensorType) else 1


def width_of(type: Type) -> int:
    """The bits in each lane of a type."""
    element = element_of(type)
    if not isinstance(element, IntegerType | FloatType):
        raise Unknown
    return element.width


def bits_in(constant: Attribute | None, type: Type) -> Sequence[int] | None:
    """The bits of each lane of a constant; one alone stands for all."""
    if constant is None or not has_lanes(type):
        return None
    if isinstance(constant, IntegerAttr | FloatAttr):
        return (constant.bits,)
    if isinstance(constant, DenseAttr):
        return constant.values or None
    if isinstance(constant, ArrayAttr):
        bits = [part.bits for part in constant if isinstance(part, IntegerAttr | FloatAttr)]
        return bits if bits and len(bits) == len(constant.elements) else None
    return (0,) if is_null(constant) else None


def constant_bits(value: Value) -> Sequence[int] | None:
    constant = constant_in(value)
    return None if constant is None else bits_in(constant, value.type)


def constant_of(bits: Sequence[int], type: Type) -> Attribute:
    if isinstance(type, VectorType | TensorType):
        return DenseAttr(tuple(bits), type)
    return scalar_from_bits(bits[0], type)


def reinterpret(lane: Lane, type: Type) -> Lane:
    """The lane of a scalar type that has the same bits."""
    bits = Bits(lane.bits.unsigned, width_of(type))
    return float_with_bits(bits, type) if isinstance(type, FloatType) else bits


def lane_with_bits(bits: int, type: Type) -> Lane:
    return reinterpret(Bits(bits, width_of(type)), type)


def fitted(number: Number, type: Type) -> Lane:
    """What an expression gives, as a lane of a scalar type: it wraps around, or is rounded."""
    if isinstance(type, FloatType) and not isinstance(number, Bits):
        return nearest(number, type)
    if isinstance(type, IntegerType) and not isinstance(number, Float | float):
        return Bits(number.unsigned if isinstance(number, Bits) else number, type.width)
    kind = "an integer" if isinstance(number, Bits) else "a float"
    raise MisuseError(f"has a spec that computes {kind} where an '{type}' is due")
