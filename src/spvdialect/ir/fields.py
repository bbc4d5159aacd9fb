"""What the fields of a type or attribute take, going by their annotations."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import call, index
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin


class Field:
    """`convert` gives a value its plain Python form, and raises TypeError for another kind."""

    __slots__ = ("summary", "convert", "has_numbers")

    def __init__(
        self, summary: str, convert: Callable[[Any], Any], has_numbers: bool = False
    ) -> None:
        self.summary = summary
        self.convert = convert
        self.has_numbers = has_numbers


def _unboxed(value: Any) -> Any:
    """Python's own value for one of NumPy's scalars."""
    return value.item() if getattr(value, "ndim", None) == 0 else value


def to_int(value: Any) -> int:
    return value if value.__class__ is int else index(_unboxed(value))


def to_bool(value: Any) -> bool:
    if to_int(value) not in (0, 1):
        raise TypeError("neither true nor false")
    return bool(value)


def to_float(value: Any) -> float:
    if isinstance(value := _unboxed(value), str | bytes):
        raise TypeError("not a number")
    return float(value)


def to_tuple(value: Any) -> tuple[Any, ...]:
    if isinstance(value, (str, set, frozenset, dict)):
        raise TypeError("not a sequence")
    return tuple(value)


def _frozen(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(_frozen, value))
    hash(value := _unboxed(value))
    return value


_PLAIN: dict[object, Field] = {
    int: Field("an integer", to_int, has_numbers=True),
    bool: Field("a bool", to_bool, has_numbers=True),
    str: Field("a string", str.__str__),
}
_ANYTHING = Field("hashable", _frozen)


def field_for(annotation: Any, interned: type) -> Field:
    """`interned` is the base of types and attributes."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is None:
        if isinstance(annotation, type) and issubclass(annotation, interned):
            return _instance(annotation)
        return _PLAIN.get(annotation, _ANYTHING)
    fields = [field_for(each, interned) for each in arguments if each not in (NoneType, ...)]
    if origin in (UnionType, Union):
        field = fields[0] if len(fields) == 1 else _either(fields)
        return _optional(field) if NoneType in arguments else field
    if origin is Sequence or (origin is tuple and ... in arguments):
        return _sequence(fields[0])
    return _record(fields) if origin is tuple else _ANYTHING


def _instance(kind: type) -> Field:
    def convert(value: object) -> object:
        if not isinstance(value, kind):
            raise TypeError("of another class")
        return value

    name = kind.__name__
    return Field(f"{'an' if name[0] in 'AEIO' else 'a'} {name}", convert)


def _optional(field: Field) -> Field:
    convert = field.convert
    return Field(
        f"{field.summary} or None",
        lambda value: None if value is None else convert(value),
        field.has_numbers,
    )


def _either(fields: list[Field]) -> Field:
    def convert(value: object) -> object:
        for field in fields:
            try:
                return field.convert(value)
            except TypeError:
                continue
        raise TypeError("of none of the kinds")

    summary = " or ".join(field.summary for field in fields)
    return Field(summary, convert, any(field.has_numbers for field in fields))


def _sequence(item: Field) -> Field:
    def convert(value: Any) -> tuple[Any, ...]:
        items = value if value.__class__ is tuple else to_tuple(value)
        return items and (*map(item.convert, items),)

    return Field(f"a sequence in which each is {item.summary}", convert, item.has_numbers)


def _record(fields: list[Field]) -> Field:
    converters = [field.convert for field in fields]

    def convert(value: Any) -> tuple[Any, ...]:
        items = value if value.__class__ is tuple else to_tuple(value)
        if len(items) != len(converters):
            raise TypeError("not a tuple of that length")
        return (*map(call, converters, items),)

    summary = f"a tuple of {' and '.join(field.summary for field in fields)}"
    return Field(summary, convert, any(field.has_numbers for field in fields))
