"""Copies of a function, one for each op class that it serves.

CPython tunes each attribute access in a function to the one class that it meets there. Where it
meets many, as code for all ops does, the access takes five times as long.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from types import FunctionType, MethodType
from typing import TypeVar, cast

F = TypeVar("F", bound=Callable[..., object])


def _copy(function: FunctionType) -> FunctionType:
    code = function.__code__.replace()  # the tuning is kept in the code object
    copy = FunctionType(
        code, function.__globals__, None, function.__defaults__, function.__closure__
    )
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


class PerClass(dict[type, F]):
    """`copies[type(op)]` is the copy of `function` to call for `op`."""

    def __init__(self, function: F) -> None:
        self._function = function

    def __missing__(self, kind: type) -> F:
        copy = self[kind] = cast(F, _copy(cast(FunctionType, self._function)))
        return copy


def copy_inherited(kind: type, names: Iterable[str]) -> None:
    """Gives a class its own copy of each of these methods that it inherits."""
    own = vars(kind)
    for name in names:
        if name not in own:
            method = getattr(kind, name)
            if isinstance(method, FunctionType):
                setattr(kind, name, _copy(method))
            elif isinstance(method, MethodType) and isinstance(method.__func__, FunctionType):
                setattr(kind, name, classmethod(_copy(method.__func__)))
