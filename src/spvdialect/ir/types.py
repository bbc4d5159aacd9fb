"""The builtin types."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from math import prod
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.floats import FORMATS
from spvdialect.ir.interned import Interned
from spvdialect.limits import MAX_INTEGER_WIDTH

if TYPE_CHECKING:
    from spvdialect.ir.attributes import Attribute

DYNAMIC = -1
"""The size of a dimension that is known only at run time."""


class Type(Interned):
    """The type of a value."""


class IntegerType(Type):
    """`i32`, `si32` or `ui32`; `signed` is None for the first."""

    width: int
    signed: bool | None = None

    _is_one_of_few = True

    def _settle(self) -> None:
        if not 0 < self.width <= MAX_INTEGER_WIDTH:
            raise Mismatch(f"integer bitwidth is limited to 1 to {MAX_INTEGER_WIDTH} bits")

    def wrap(self, value: int) -> int:
        """The number that the low bits of `value` stand for. Signless reads as signed."""
        value = operator.index(value) & (1 << self.width) - 1
        if self.signed is False or (self.width == 1 and not self.signed):
            return value
        return value - (value >> (self.width - 1) << self.width)

    def holds(self, value: int) -> bool:
        half = 1 << (self.width - 1)
        return (0 if self.signed is False else -half) <= value < (half if self.signed else 2 * half)

    def spell(self) -> str:
        return f"{'' if self.signed is None else 's' if self.signed else 'u'}i{self.width}"


class IndexType(Type):
    def spell(self) -> str:
        return "index"


class FloatType(Type):
    name: str

    _is_one_of_few = True

    def _settle(self) -> None:
        if self.name not in FORMATS:
            raise Mismatch(f"unknown floating-point type '{self.name}'")

    @property
    def width(self) -> int:
        return FORMATS[self.name].width

    def spell(self) -> str:
        return self.name


class NoneType(Type):
    """SPIR-V's void, and the type of ids that are no values, such as strings."""

    def spell(self) -> str:
        return "none"


class FunctionType(Type):
    inputs: Sequence[Type]
    results: Sequence[Type]

    def spell(self) -> str:
        return spell_signature(self.inputs, self.results)


class ShapedType(Type):
    shape: Sequence[int]
    element: Type

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def is_static(self) -> bool:
        return DYNAMIC not in self.shape

    @property
    def length(self) -> int:
        """The number of elements."""
        return prod(self.shape)

    def spell_shape(self) -> str:
        sizes = "".join("?x" if size == DYNAMIC else f"{size}x" for size in self.shape)
        return f"{sizes}{self.element}"


class VectorType(ShapedType):
    def _settle(self) -> None:
        if any(size <= 0 for size in self.shape):
            raise Mismatch("vector types must have positive constant sizes")

    def spell(self) -> str:
        return f"vector<{self.spell_shape()}>"


class TensorType(ShapedType):
    def _settle(self) -> None:
        _check_sizes(self.shape)

    def spell(self) -> str:
        return f"tensor<{self.spell_shape()}>"


class MemRefType(ShapedType):
    """A buffer in row-major order."""

    memory_space: Attribute | None = None

    def _settle(self) -> None:
        _check_sizes(self.shape)
        if self.memory_space and self.memory_space.bare == "0":  # the default
            self.__dict__["memory_space"] = None

    def spell(self) -> str:
        space = f", {self.memory_space.terse}" if self.memory_space else ""
        return f"memref<{self.spell_shape()}{space}>"


class OpaqueType(Type):
    """A type of an unregistered dialect, kept as it was written."""

    spelling: str

    def spell(self) -> str:
        return self.spelling


def _check_sizes(shape: Sequence[int]) -> None:
    if min(shape, default=0) < DYNAMIC:
        raise Mismatch(f"a dimension cannot have the size {min(shape)}")


def spell_types(types: Iterable[Type]) -> str:
    return ", ".join(map(str, types))


def spell_results(types: Sequence[Type]) -> str:
    """What follows an arrow: in parentheses, unless it is one plain type."""
    if len(types) == 1 and not isinstance(types[0], FunctionType):
        return str(types[0])
    return f"({spell_types(types)})"


def spell_signature(inputs: Iterable[Type], results: Sequence[Type]) -> str:
    return f"({spell_types(inputs)}) -> {spell_results(results)}"


def vector(length: int, element: Type) -> VectorType:
    return VectorType((length,), element)


def element_of(type: Type) -> Type:
    """The element of a vector or tensor; a scalar is its own."""
    return type.element if isinstance(type, VectorType | TensorType) else type


def with_element(type: Type, element: Type) -> Type:
    """`element`, in the shape of `type`."""
    if isinstance(type, VectorType | TensorType):
        return type.__class__(type.shape, element)
    return element


i1, i8, i16, i32, i64 = (IntegerType(width) for width in (1, 8, 16, 32, 64))
si32, ui32 = IntegerType(32, True), IntegerType(32, False)
f16, f32, f64, bf16 = (FloatType(name) for name in ("f16", "f32", "f64", "bf16"))
index = IndexType()
none = NoneType()
