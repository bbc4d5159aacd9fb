"""Checks what a builder is given, so that misuse raises where it is made."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any, TypeVar

from spvdialect.errors import MisuseError
from spvdialect.ir.core import Operation, Value

T = TypeVar("T")


def an(kind: type[T], given: object, what: str) -> T:
    if not isinstance(given, kind):
        hint = "; use its `.result`" if kind is Value and isinstance(given, Operation) else ""
        raise MisuseError(f"{what} must be of class {kind.__name__}, not {given!r}{hint}")
    return given


def whole(given: Any, what: str, within: range | None = None) -> int:
    """Python's integer for any integer, such as NumPy's."""
    try:
        number = operator.index(given)
    except TypeError:
        raise MisuseError(f"{what} must be an integer, not {given!r}") from None
    if within is not None and number not in within:
        raise MisuseError(f"{what} must lie between {within[0]} and {within[-1]}, not {number}")
    return number


def plain(given: Any) -> Any:
    """Python's number for NumPy's, and a tuple of those for a list or an array."""
    given = _without_numpy(given)
    is_list = isinstance(given, Sequence) and not isinstance(given, str)
    return tuple(map(_without_numpy, given)) if is_list else given


def _without_numpy(given: Any) -> Any:
    return given.tolist() if hasattr(given, "tolist") else given
