"""Facts about the builtin types and attributes."""

from __future__ import annotations

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import TYPED, Attribute, DenseAttr, TypeAttr, scalar_from_bits
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import (
    FloatType,
    IntegerType,
    Type,
    element_of,
    i1,
    with_element,
)


@memoized
def with_bools(type: Type) -> Type:
    """`i1`, in the shape of `type`."""
    return with_element(type, i1)


def attribute_type(attribute: Attribute) -> Type:
    """The type of a number or of dense elements, or the one that a type attribute holds."""
    if isinstance(attribute, TYPED):
        return attribute.type
    if not isinstance(attribute, TypeAttr):
        raise Mismatch(f"expected an attribute with a type, but got {attribute}")
    return attribute.value


def repeated_bits(numbers: DenseAttr) -> int | None:
    """The bits of the first number that an earlier one has too."""
    seen: set[int] = set()
    repeats = min(numbers.type.length, 2) if numbers.is_splat else 1
    for value in [*numbers.values] * repeats:
        if value in seen:
            return scalar_from_bits(value, numbers.type.element).bits
        seen.add(value)
    return None


@memoized
def bit_width(type: Type) -> int:
    """Of a number or of a vector's elements; 0 where the type does not tell."""
    element = element_of(type)
    return element.width if isinstance(element, IntegerType | FloatType) else 0
