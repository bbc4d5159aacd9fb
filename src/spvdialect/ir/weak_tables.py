"""Tables that do not keep their values alive, and that any thread may use without a lock."""

from __future__ import annotations

from _weakref import _remove_dead_weakref, ref  # type: ignore[attr-defined]
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

_MAX_RECENT = 2048


class Entry(ref):  # type: ignore[type-arg]
    """Leaves its table when the value dies."""

    __slots__ = ("table", "key")
    table: dict[Hashable, Entry]
    key: Hashable

    def leave(self, remove: Any = _remove_dead_weakref) -> None:
        # In one step, as another thread may be entering a new value under the same key.
        remove(self.table, self.key)


def enter(table: dict[Any, Any], key: Any, new: T) -> T:
    """The one value for a key: `new`, unless there is another."""
    entry = Entry(new, Entry.leave)
    entry.table, entry.key = table, key
    while True:
        found: T | None = table.setdefault(key, entry)()
        if found is not None:
            return found
        entry.leave()


class _Garbage(dict[Hashable, Any]):
    """A dict that only the cyclic collector frees."""

    def __init__(self) -> None:
        self._itself = self


class Recent:
    """A cache that a full collection empties, so that one module's values serve the next.

    Nothing holds the dict in use, and `table()` is None once it has been collected. Its successor
    is held until then, while it is empty, so that it is too old for the minor collections.
    """

    __slots__ = ("table", "_successor")

    def __init__(self) -> None:
        self.table: Callable[[], _Garbage | None] = lambda: None
        self._successor = _Garbage()

    def add(self, key: Hashable, value: object) -> None:
        table = self.table()
        if table is None:
            table, self._successor = self._successor, _Garbage()
            self.table = ref(table)
        elif len(table) >= _MAX_RECENT:
            table.clear()
        table[key] = value
