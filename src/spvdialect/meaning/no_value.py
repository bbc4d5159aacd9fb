"""The ways in which an expression of the specs may have no value."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn, TypeVar

Item = TypeVar("Item")


class Undefined(ArithmeticError):
    """The op promises nothing for these operands, so any value may stand for its result."""


class Unknown(ArithmeticError):
    """There is a value, but the device or specialization decides which."""


where_known = suppress(ArithmeticError)
"""Skips a check that depends on what is absent or not yet known."""


def undefined() -> NoReturn:
    raise Undefined


def unknown() -> NoReturn:
    raise Unknown


def known(value: Item | None) -> Item:
    if value is None:
        raise Unknown
    return value


def item_at(items: Sequence[Item], index: int) -> Item:
    if not -len(items) <= index < len(items):
        raise Unknown
    return items[index]
