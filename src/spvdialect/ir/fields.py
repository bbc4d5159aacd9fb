"""What the fields of a type or attribute take, going by their annotations."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from operator import attrgetter, call, index
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin


class Field:
    """`convert` gives a value its plain Python form, and `key` tells it from all others.

    Both raise TypeError for a value of another kind. `key` is the quick one: it may refuse what
    `convert` takes, also with AttributeError. It holds on to no type or attribute.
    """

    __slots__ = ("summary", "convert", "key", "has_numbers")

    def __init__(
        self,
        summary: str,
        convert: Callable[[Any], Any],
        key: Callable[[Any], Hashable],
        has_numbers: bool = False,
    ) -> None:
        self.summary = summary
        self.convert = convert
        self.key = key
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
    int: Field("an integer", to_int, index, has_numbers=True),
    bool: Field("a bool", to_bool, index, has_numbers=True),
    str: Field("a string", str.__str__, str.__str__),
}
_ANYTHING = Field("hashable", _frozen, _frozen)
_serial = attrgetter("_serial")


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
    return Field(f"{'an' if name[0] in 'AEIO' else 'a'} {name}", convert, _serial)


def _optional(field: Field) -> Field:
    convert, key = field.convert, field.key
    return Field(
        f"{field.summary} or None",
        lambda value: None if value is None else convert(value),
        lambda value: None if value is None else key(value),
        field.has_numbers,
    )


def _either(fields: list[Field]) -> Field:
    def choose(value: object) -> tuple[Field, Any]:
        for field in fields:
            try:
                return field, field.convert(value)
            except TypeError:
                continue
        raise TypeError("of none of the kinds")

    def key(value: object) -> Hashable:
        field, value = choose(value)
        return field, field.key(value)

    summary = " or ".join(field.summary for field in fields)
    return Field(summary, lambda v: choose(v)[1], key, any(each.has_numbers for each in fields))


def _sequence(item: Field) -> Field:
    def key(value: Any) -> Hashable:
        if value.__class__ is tuple or value.__class__ is list:
            return (*map(item.key, value),) if value else ()
        raise TypeError("an iterator would be used up")

    def convert(value: Any) -> tuple[Any, ...]:
        return (*map(item.convert, value if value.__class__ is tuple else to_tuple(value)),)

    return Field(f"a sequence in which each is {item.summary}", convert, key, item.has_numbers)


def _record(fields: list[Field]) -> Field:
    converters, keys = [field.convert for field in fields], [field.key for field in fields]

    def apply(functions: list[Any], value: object) -> tuple[Any, ...]:
        if not isinstance(value, tuple) or len(value) != len(fields):
            raise TypeError("not a tuple of that length")
        return tuple(map(call, functions, value))

    return Field(
        f"a tuple of {' and '.join(field.summary for field in fields)}",
        lambda value: apply(converters, to_tuple(value)),
        lambda value: apply(keys, value),
        any(field.has_numbers for field in fields),
    )
