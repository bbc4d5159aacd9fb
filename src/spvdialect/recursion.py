"""Recursion as deep as the input's nesting, under the recursion limit that the user has set."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar, copy_context
from functools import partial, wraps
from typing import ParamSpec, TypeAlias, TypeVar

from spvdialect.errors import Error

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

Steps: TypeAlias = Iterator["Steps"]
"""A generator that has `yield self._inner()` where a function would call `self._inner()`."""

_FRAMES_PER_STACK = 250
"""Few enough for the smallest C stacks, and for the limit on C recursion in Python 3.12."""

_MAX_STACKS = 1000
"""More than the deepest input needs. It ends a recursion that would not."""

_stacks = ContextVar("stacks", default=1)


def complete(steps: Steps) -> None:
    """Recursion that needs no stack. An error passes by the generators that wait."""
    waiting = [steps]
    while waiting:
        if inner := next(waiting[-1], None):
            waiting.append(inner)
        else:
            waiting.pop()


def recursive(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Marks a function that calls itself, however indirectly, once for each level of nesting.

    Python's recursion limit belongs to the whole process, but each thread counts for itself. So
    when the stack grows long the call goes on in a new thread, while this one waits.
    """
    return wraps(function)(with_room(function))


def with_room(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """As `recursive`, for one call: it takes no time to copy the function's name and docstring."""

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
    from threading import Lock, Thread  # rarely needed

    if _stacks.get() >= _MAX_STACKS:
        raise RecursionError("maximum recursion depth exceeded")
    returned: list[Returned] = []
    raised: list[BaseException] = []
    busy = Lock()
    busy.acquire()

    def run() -> None:
        _stacks.set(_stacks.get() + 1)
        try:
            returned.append(work())
        except BaseException as error:
            raised.append(error)
        finally:
            busy.release()

    thread = Thread(target=copy_context().run, args=(run,))
    try:
        thread.start()
    except RuntimeError as error:
        raise Error(f"the input is nested too deeply for this process: {error}") from None
    try:
        busy.acquire()
    finally:  # after Ctrl-C too, so that nothing goes on changing the caller's IR
        thread.join()
    if raised:
        # Python 3.13 frees a long traceback by recursion in C, so it starts anew on each stack.
        raise raised.pop().with_traceback(None)
    return returned[0]
