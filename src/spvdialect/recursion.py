"""Recursion as deep as the input's nesting, under the recursion limit that the user has set."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextvars import ContextVar, copy_context
from functools import partial, wraps
from typing import ParamSpec, TypeVar

from spvdialect.errors import Error

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

_FRAMES_PER_STACK = 250
"""Few enough for the smallest C stacks, and for the limit on C recursion in Python 3.12."""

_MAX_STACKS = 1000
"""More than the deepest input needs. It ends a recursion that would not."""

_stacks = ContextVar("stacks", default=1)


def recursive(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Marks a function that calls itself, however indirectly, once for each level of nesting.

    Python's recursion limit belongs to the whole process, but each thread counts for itself. So
    when the stack grows long the call goes on in a new thread, while this one waits.
    """

    @wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Returned:
        if _stack_is_long():
            return _on_new_stack(partial(function, *arguments, **keywords))
        return function(*arguments, **keywords)

    return call


def _stack_is_long() -> bool:
    try:
        sys._getframe(min(_FRAMES_PER_STACK, sys.getrecursionlimit() // 2))
    except ValueError:
        return False
    return True


def _on_new_stack(work: Callable[[], Returned]) -> Returned:
    from concurrent.futures import ThreadPoolExecutor  # slow to import, and rarely needed

    if _stacks.get() >= _MAX_STACKS:
        raise RecursionError("maximum recursion depth exceeded")
    context = copy_context()
    context.run(_stacks.set, _stacks.get() + 1)
    with ThreadPoolExecutor(max_workers=1) as pool:
        try:
            outcome = pool.submit(context.run, work)
        except RuntimeError as error:
            raise Error(f"the input is nested too deeply for this process: {error}") from None
        return outcome.result()
