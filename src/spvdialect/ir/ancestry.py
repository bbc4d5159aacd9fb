"""Climbs from an op to one around it, without making deep nests quadratic."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from spvdialect.ir.core import Operation

Wanted = TypeVar("Wanted")

_SHORT_CLIMB = range(8)

_ends: ContextVar[dict[Hashable, Any] | None] = ContextVar("ends", default=None)


@contextmanager
def fixed_nesting() -> Iterator[None]:
    """Lets climbs share their way, in work that changes nothing that a climb has passed."""
    outer = _ends.get()
    token = _ends.set({} if outer is None else outer)
    try:
        yield
    finally:
        _ends.reset(token)


def shared_answers(question: Hashable) -> dict[Any, Any]:
    """A table that lasts while the nesting is fixed; outside of that, a new one."""
    ends = _ends.get()
    return {} if ends is None else ends.setdefault(question, {})


def child_on_the_way(
    op: Operation, test: Callable[[Operation, Wanted], object], wanted: Wanted
) -> Operation | None:
    """`op` or the ancestor of it whose parent is the first to pass `test(parent, wanted)`."""
    for _ in _SHORT_CLIMB:
        parent = op.parent_op
        if parent is None:
            return None
        if test(parent, wanted):
            return op
        op = parent
    ends, passed = _ends.get(), []
    end: Operation | None = op
    while end is not None:
        if ends is not None:
            key = test, wanted, end
            if key in ends:
                end = ends[key]
                break
            passed.append(key)
        parent = end.parent_op
        if parent is not None and test(parent, wanted):
            break
        end = parent
    if ends is not None:
        ends.update(dict.fromkeys(passed, end))
    return end
