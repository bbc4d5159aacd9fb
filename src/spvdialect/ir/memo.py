"""Remembers what a function says of types and attributes, without keeping them alive."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from spvdialect.ir.interned import Interned
from spvdialect.ir.weak_tables import Recent

F = TypeVar("F", bound=Callable[..., Any])

_UNKNOWN = object()
_VARARGS = 0x04  # `inspect.CO_VARARGS`, which is slow to import


def memoized(function: F) -> F:
    """As `functools.cache`, for positional arguments. An answer goes when its subject does."""
    lasting: dict[tuple[object, ...], object] = {}
    recent = Recent()

    def recall(*arguments: object) -> object:
        answer = lasting.get(arguments, _UNKNOWN)
        if answer is not _UNKNOWN:
            return answer
        # The youngest has the answer, so a type that stays does not hold on to those that pass.
        home, serial = None, -1
        for each in arguments:
            if isinstance(each, Interned) and not each._is_lasting and each._serial > serial:
                home, serial = each, each._serial
        if home is None:
            return lasting.setdefault(arguments, function(*arguments))
        key = function, arguments
        answer = home._answers.get(key, _UNKNOWN)
        if answer is _UNKNOWN:
            answer = home._answers[key] = function(*arguments)
        return answer

    def recall_one(subject: Any) -> object:
        try:
            return subject._answers[function]
        except KeyError:
            answers = subject._answers
        except AttributeError:
            answers = None
        if answers is None:
            return recall(subject)
        return answers.setdefault(function, function(subject))

    def recall_recent(*arguments: object) -> object:
        table = recent.table()
        answer = table.get(arguments, _UNKNOWN) if table else _UNKNOWN
        if answer is _UNKNOWN:
            recent.add(arguments, answer := recall(*arguments))
        return answer

    def recall_two(first: object, second: object) -> object:
        """Python calls a function without `*` more quickly."""
        try:
            return recent.table()[first, second]  # type: ignore[index]
        except (KeyError, TypeError):
            pass
        recent.add((first, second), answer := recall(first, second))
        return answer

    code = function.__code__
    count = 0 if code.co_flags & _VARARGS or function.__defaults__ else code.co_argcount
    quickest: Any = {1: recall_one, 2: recall_two}.get(count, recall_recent)
    return cast(F, wraps(function)(quickest))
