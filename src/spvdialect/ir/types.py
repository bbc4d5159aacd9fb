"""The builtin types."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from math import prod
from typing import TYPE_CHECKING, ClassVar

from spvdialect.errors import Mismatch
from spvdialect.ir.floats import FORMATS
from spvdialect.ir.interned import Interned
from spvdialect.ir.lazy import cached_property
from spvdialect.limits import MAX_TYPE_WIDTH

if TYPE_CHECKING:
    from spvdialect.ir.attributes import Attribute
    from spvdialect.ir.layouts import StridedLayout

DYNAMIC = -1
"""The size of a dimension that is known only at run time."""

DYNAMIC_STRIDE = -(1 << 63)
"""The same for a stride or an offset, which can be negative."""


class Type(Interned):
    """The type of a value."""


class IntegerType(Type):
    """`i32`, `si32` or `ui32`; `signed` is None for the first."""

    width: int
    signed: bool | None = None

    _is_one_of_few = True

    def _settle(self) -> None:
        if not 0 <= self.width <= MAX_TYPE_WIDTH:
            raise Mismatch(f"integer bitwidth is limited to {MAX_TYPE_WIDTH} bits")

    def wrap(self, value: int) -> int:
        """The number that the low bits of `value` stand for. Signless reads as signed."""
        width, signed = self.width, self.signed
        value = operator.index(value) & (1 << width) - 1
        if signed is False or width <= (not signed):
            return value
        return value - (value >> (width - 1) << width)

    def holds(self, value: int) -> bool:
        if not self.width:
            return not value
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


class ComplexType(Type):
    element: Type

    def _settle(self) -> None:
        if not isinstance(self.element, IntegerType | FloatType):
            raise Mismatch(f"invalid element type for complex: '{self.element}'")

    def spell(self) -> str:
        return f"complex<{self.element}>"


class TupleType(Type):
    members: Sequence[Type]

    def spell(self) -> str:
        return f"tuple<{spell_types(self.members)}>"


class ContainerType(Type):
    """Any vector, tensor or memref. One without a rank has no shape, and is not static."""

    is_ranked: ClassVar[bool] = False

    if TYPE_CHECKING:  # fields of the subclasses

        @property
        def element(self) -> Type: ...

    @property
    def is_static(self) -> bool:
        return False


class ShapedType(ContainerType):
    shape: Sequence[int]
    element: Type

    is_ranked: ClassVar[bool] = True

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
        sizes = "".join(["?x" if size == DYNAMIC else f"{size}x" for size in self.shape])
        return f"{sizes}{self.element}"


class BaseVectorType(ShapedType):
    """A vector of either kind. `scalable` says of each size whether it is only a factor."""

    is_scalable: ClassVar[bool] = False

    if TYPE_CHECKING:

        @property
        def scalable(self) -> Sequence[bool]: ...

    def _settle(self) -> None:
        if any(size <= 0 for size in self.shape):
            raise Mismatch("vector types must have positive constant sizes")

    def spell(self) -> str:
        return f"vector<{self.spell_shape()}>"


class VectorType(BaseVectorType):
    """A vector of a fixed size."""

    @property
    def scalable(self) -> Sequence[bool]:
        return (False,) * len(self.shape)


class ScalableVectorType(BaseVectorType):
    """`vector<2x[4]xf32>`. It is no `VectorType`, so nothing takes its sizes for fixed ones."""

    scalable: Sequence[bool]

    is_scalable: ClassVar[bool] = True

    def _settle(self) -> None:
        super()._settle()
        if len(self.scalable) != len(self.shape) or not any(self.scalable):
            raise Mismatch("a scalable vector needs a flag for each size, and one that is set")

    def spell_shape(self) -> str:
        sizes = (f"[{n}]x" if flag else f"{n}x" for n, flag in zip(self.shape, self.scalable))
        return f"{''.join(sizes)}{self.element}"


class BaseTensorType(ContainerType):
    """A tensor, with or without a rank."""

    def _check_element(self) -> None:
        element = self.element
        if isinstance(element, BaseTensorType | BaseMemRefType | _NO_ELEMENT):
            raise Mismatch(f"invalid tensor element type '{element}'")


class TensorType(ShapedType, BaseTensorType):
    encoding: Attribute | None = None

    def _settle(self) -> None:
        _check_sizes(self.shape)
        self._check_element()

    def spell(self) -> str:
        return f"tensor<{self.spell_shape()}{f', {self.encoding}' if self.encoding else ''}>"


class UnrankedTensorType(BaseTensorType):
    element: Type

    def _settle(self) -> None:
        self._check_element()

    def spell(self) -> str:
        return f"tensor<*x{self.element}>"


class BaseMemRefType(ContainerType):
    """A memref, with or without a rank."""

    if TYPE_CHECKING:

        @property
        def memory_space(self) -> Attribute | None: ...

    def _settle(self) -> None:
        element, space = self.element, self.memory_space
        if isinstance(element, BaseTensorType | _NO_ELEMENT):
            raise Mismatch(f"invalid memref element type '{element}'")
        if space and not space._can_be_memory_space:
            raise Mismatch(f"unsupported memory space {space}")
        if space and space.bare in ("0", "false"):  # the default
            self.__dict__["memory_space"] = None

    def _spell_space(self) -> str:
        return f", {self.memory_space.terse}" if self.memory_space else ""


class MemRefType(ShapedType, BaseMemRefType):
    """A buffer. Without a `layout`, which is strided or an affine map, it is in row-major order."""

    memory_space: Attribute | None = None
    layout: Attribute | None = None

    def _settle(self) -> None:
        _check_sizes(self.shape)
        super()._settle()
        if self.layout:
            from spvdialect.ir.layouts import checked_layout

            self.__dict__["layout"] = checked_layout(self.layout, self.rank)

    @cached_property
    def strided(self) -> StridedLayout | None:
        """The layout as strides, where it can be said so."""
        from spvdialect.ir.layouts import as_strided

        return as_strided(self.layout, self.shape)

    @property
    def is_strided(self) -> bool:
        return self.strided is not None

    @property
    def strides(self) -> Sequence[int]:
        return self.strided.strides if self.strided else (DYNAMIC_STRIDE,) * self.rank

    @property
    def offset(self) -> int:
        return self.strided.offset if self.strided else DYNAMIC_STRIDE

    @property
    def symbols(self) -> int:
        """How many values the layout leaves open."""
        return getattr(self.layout, "symbols", 0)

    def spell(self) -> str:
        layout = f", {self.layout}" if self.layout else ""
        return f"memref<{self.spell_shape()}{layout}{self._spell_space()}>"


class UnrankedMemRefType(BaseMemRefType):
    element: Type
    memory_space: Attribute | None = None

    def spell(self) -> str:
        return f"memref<*x{self.element}{self._spell_space()}>"


_NO_ELEMENT = NoneType | FunctionType | TupleType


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


def vector_type(
    shape: Sequence[int], element: Type, scalable: Sequence[bool] = ()
) -> BaseVectorType:
    return (
        ScalableVectorType(shape, element, scalable)
        if any(scalable)
        else VectorType(shape, element)
    )


def element_of(type: Type) -> Type:
    """The element of a vector or tensor; a scalar is its own."""
    return type.element if isinstance(type, _OF_VALUES) else type


def with_element(type: Type, element: Type) -> Type:
    """`element`, in the shape of `type`."""
    if type.__class__ is VectorType:
        return VectorType(type.shape, element)
    return type.replace(element=element) if isinstance(type, _OF_VALUES) else element


def may_have_one_shape(type: Type, other: Type) -> bool:
    """Both are scalars, or containers of one kind whose sizes agree where they are known."""
    if not (isinstance(type, ContainerType) or isinstance(other, ContainerType)):
        return True
    if type.__class__ is not other.__class__:
        return False
    if not (isinstance(type, ShapedType) and isinstance(other, ShapedType)):
        return True
    sizes = zip(type.shape, other.shape)
    return type.rank == other.rank and all(a == b or DYNAMIC in (a, b) for a, b in sizes)


_OF_VALUES = (BaseVectorType, BaseTensorType)

i1, i8, i16, i32, i64 = (IntegerType(width) for width in (1, 8, 16, 32, 64))
si32, ui32 = IntegerType(32, True), IntegerType(32, False)
f16, f32, f64, bf16 = (FloatType(name) for name in ("f16", "f32", "f64", "bf16"))
index = IndexType()
none = NoneType()
