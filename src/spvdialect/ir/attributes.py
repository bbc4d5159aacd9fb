"""The builtin attributes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NoReturn, cast

from spvdialect.errors import KindError, Mismatch
from spvdialect.ir.fields import to_float
from spvdialect.ir.floats import FORMATS
from spvdialect.ir.interned import Interned, Layout
from spvdialect.ir.lazy import cached_property
from spvdialect.ir.misuse import brief
from spvdialect.ir.strings import quote, quote_if_needed
from spvdialect.ir.types import (
    ContainerType,
    FloatType,
    IndexType,
    IntegerType,
    MemRefType,
    ShapedType,
    TensorType,
    Type,
    f64,
    i1,
    i64,
)
from spvdialect.limits import MAX_ELEMENTS, MAX_INTEGER_WIDTH

_INTEGERS = (IntegerType, IndexType)
_OF_ANY_SIZE = (TensorType, MemRefType)


class Attribute(Interned):
    """A constant that an op or a type carries."""

    @property
    def _can_be_memory_space(self) -> bool:
        """True of integers, strings, dictionaries, and of what a dialect defines."""
        return isinstance(self, IntegerAttr | StringAttr | DictionaryAttr) or self.text[0] == "#"

    @property
    def terse(self) -> str:
        """The spelling where MLIR drops a default type, as inside arrays."""
        return str(self)

    @cached_property
    def bare(self) -> str:
        """The spelling where the syntax around it tells the attribute's kind and type."""
        return self.text

    def __str__(self) -> str:
        return self.text


class UnitAttr(Attribute):
    def spell(self) -> str:
        return "unit"


class IntegerAttr(Attribute):
    """An integer, an index or, with type `i1`, a boolean. The value wraps to fit the type."""

    value: int
    type: Type

    def _settle(self) -> None:
        if not isinstance(self.type, _INTEGERS):
            raise KindError(f"IntegerAttr needs an integer or index type, not '{self.type}'")
        self.__dict__["value"] = _wrap(self.value, self.type)

    @property
    def bits(self) -> int:
        """The value read as unsigned."""
        return self.value % (1 << (self.type.width if isinstance(self.type, IntegerType) else 64))

    @property
    def terse(self) -> str:
        return str(self.value) if self.type is i64 else self.text

    @cached_property
    def bare(self) -> str:
        return spell_number(self.value, self.type)

    def spell(self) -> str:
        return self.bare if self.type is i1 else f"{self.value} : {self.type.text}"


class FloatAttr(Attribute):
    """A floating-point number by its bits; `FloatAttr.of` makes one from a float."""

    bits: int
    type: FloatType

    def _settle(self) -> None:
        _check_bits((self.bits,), self.type)

    def _refuse(self, layout: Layout, args: tuple[Any, ...]) -> NoReturn:
        if args and isinstance(args[0], float):
            raise KindError("FloatAttr takes a number's bits; use FloatAttr.of(value, type)")
        super()._refuse(layout, args)

    @staticmethod
    def of(value: float, type: FloatType) -> FloatAttr:
        if not isinstance(type, FloatType):
            raise KindError(f"FloatAttr needs a floating-point type, not {brief(type)}")
        try:
            return FloatAttr(FORMATS[type.name].to_bits(to_float(value)), type)
        except (TypeError, OverflowError):
            raise KindError(f"{brief(value)} is no floating-point number") from None

    @property
    def value(self) -> float:
        return FORMATS[self.type.name].to_float(self.bits)

    @property
    def terse(self) -> str:
        return self.text if "." not in self.text else self.text.removesuffix(f" : {f64}")

    @cached_property
    def bare(self) -> str:
        return spell_number(self.bits, self.type)

    def spell(self) -> str:
        return f"{FORMATS[self.type.name].spell(self.bits)} : {self.type.text}"


class StringAttr(Attribute):
    value: str

    def spell(self) -> str:
        return quote(self.value)


class TypeAttr(Attribute):
    value: Type

    def spell(self) -> str:
        return self.value.text


class SymbolRefAttr(Attribute):
    """`@name`, or `@name::@nested` for a symbol inside another's table."""

    name: str
    nested: Sequence[str] = ()

    def spell(self) -> str:
        return f"@{'::@'.join(map(quote_if_needed, (self.name, *self.nested)))}"


class ArrayAttr(Attribute):
    elements: Sequence[Attribute]

    def __iter__(self) -> Iterator[Attribute]:
        return iter(self.elements)

    def spell(self) -> str:
        return f"[{', '.join([element.terse for element in self.elements])}]"


class DictionaryAttr(Attribute):
    entries: Sequence[tuple[str, Attribute]] = ()

    def _settle(self) -> None:
        self.__dict__["entries"] = tuple(sorted(dict(self.entries).items()))

    @staticmethod
    def of(entries: Mapping[str, Attribute]) -> DictionaryAttr:
        return DictionaryAttr(tuple(entries.items()))

    @cached_property
    def mapping(self) -> Mapping[str, Attribute]:
        return dict(self.entries)

    def spell(self) -> str:
        return spell_dictionary(self.entries)


class ElementsAttr(Attribute):
    """A constant vector or tensor, however it is stored."""

    if TYPE_CHECKING:  # a field of the subclasses

        @property
        def type(self) -> ContainerType: ...


class DenseAttr(ElementsAttr):
    """The elements of a vector or tensor: integers, or the bits of floats. A splat has one."""

    values: Sequence[int]
    type: ShapedType

    def _settle(self) -> None:
        check_element_count(len(self.values), self.type)
        values = settled_numbers(self.values, self.type.element)
        self.__dict__["values"] = values[:1] if len({*values}) == 1 else values

    @staticmethod
    def of(elements: Iterable[IntegerAttr | FloatAttr], type: ShapedType) -> DenseAttr:
        try:
            return DenseAttr(tuple([element.bits for element in elements]), type)
        except AttributeError:
            raise KindError("DenseAttr.of takes attributes; `number` makes one") from None

    @property
    def is_splat(self) -> bool:
        return len(self.values) == 1

    @property
    def elements(self) -> list[IntegerAttr | FloatAttr]:
        """Every element, in row-major order."""
        elements = [scalar_from_bits(value, self.type.element) for value in self.values]
        if not self.is_splat:
            return elements
        check_listable(self.type)
        return elements * self.type.length

    @property
    def literal(self) -> str:
        """What stands between the angle brackets."""
        return spell_elements(spell_numbers(self.values, self.type.element), self.type)

    def spell(self) -> str:
        return f"dense<{self.literal}> : {self.type}"


class DenseArrayAttr(Attribute):
    """`array<i32: 1, 2>`: integers, or the bits of floats."""

    values: Sequence[int]
    element: Type

    def _settle(self) -> None:
        self.__dict__["values"] = settled_numbers(self.values, self.element)

    @cached_property
    def bare(self) -> str:
        return f"[{', '.join(spell_numbers(self.values, self.element))}]"

    def spell(self) -> str:
        values = self.bare[1:-1]
        return f"array<{self.element}: {values}>" if values else f"array<{self.element}>"


class OpaqueAttr(Attribute):
    """An attribute of an unregistered dialect, kept as it was written."""

    spelling: str
    type: Type | None = None

    def spell(self) -> str:
        return f"{self.spelling} : {self.type}" if self.type else self.spelling


TYPED = (IntegerAttr, FloatAttr, ElementsAttr)


def _wrap(value: int, type: Type) -> int:
    if not isinstance(type, IntegerType):
        return i64.wrap(value)
    if type.width > MAX_INTEGER_WIDTH:
        raise Mismatch(f"constant exceeds the limit of {MAX_INTEGER_WIDTH} bits")
    return type.wrap(value)


def settled_numbers(values: Sequence[int], type: Type) -> Sequence[int]:
    """Integers wrap to fit the type, and the bits of floats must fit."""
    if not isinstance(type, FloatType):
        return tuple([_wrap(value, type) for value in values])
    _check_bits(values, type)
    return values


def check_listable(type: ShapedType) -> None:
    if max(type.length, 0, *type.shape) > MAX_ELEMENTS:
        raise Mismatch(f"constant exceeds the limit of {MAX_ELEMENTS} elements")


def check_element_count(count: int, type: ShapedType) -> None:
    """Only a splat of a tensor or memref may be of any size."""
    if not type.is_static:
        raise Mismatch("elements literal type must have static shape")
    if count > 1 or not isinstance(type, _OF_ANY_SIZE):
        check_listable(type)
    if count not in (1, type.length):
        raise Mismatch(f"{count} elements do not fill '{type}'")


def spell_elements(items: list[str], type: ShapedType) -> str:
    if len(items) > 1:
        for size in reversed(type.shape):
            items = [f"[{', '.join(items[n : n + size])}]" for n in range(0, len(items), size)]
    return items[0] if items else ""


def _check_bits(values: Sequence[int], type: FloatType) -> None:
    if values and (min(values) < 0 or max(values) >> type.width):
        wrong = min(values) if min(values) < 0 else max(values)
        raise Mismatch(f"{wrong:#x} does not fit the {type.width} bits of '{type}'")


def scalar_from_bits(bits: int, type: Type) -> IntegerAttr | FloatAttr:
    return FloatAttr(bits, type) if isinstance(type, FloatType) else IntegerAttr(bits, type)


def number(value: float, type: Type) -> IntegerAttr | FloatAttr | DenseAttr:
    """`value` as a constant of a scalar type, or as a splat of a shaped one."""
    if isinstance(type, ShapedType):
        scalar = number(value, type.element)
        assert not isinstance(scalar, DenseAttr)
        return DenseAttr.of([scalar], type)
    if isinstance(type, FloatType):
        return FloatAttr.of(value, type)
    if not hasattr(value, "__index__"):
        with suppress(TypeError):
            value = int(value) if to_float(value).is_integer() else value
    return IntegerAttr(cast(int, value), type)


def type_of(attribute: Attribute) -> Type | None:
    """The type of a number or of elements."""
    return attribute.type if isinstance(attribute, TYPED) else None


def spell_number(value: int, type: Type) -> str:
    if isinstance(type, FloatType):
        return FORMATS[type.name].spell(value)
    if type is i1:
        return "true" if value else "false"
    return str(value)


def spell_numbers(values: Iterable[int], type: Type) -> list[str]:
    """In a list, a single bit is a boolean whatever its sign."""
    type = i1 if isinstance(type, IntegerType) and type.width == 1 else type
    return [spell_number(value, type) for value in values]


def spell_dictionary(entries: Iterable[tuple[str, Attribute]]) -> str:
    spelled = [
        quote_if_needed(name) if value is unit else f"{quote_if_needed(name)} = {value.text}"
        for name, value in entries
    ]
    return f"{{{', '.join(spelled)}}}"


unit = UnitAttr()
true, false = IntegerAttr(1, i1), IntegerAttr(0, i1)
