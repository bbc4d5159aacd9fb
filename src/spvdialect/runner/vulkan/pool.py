"""Owns what is made on a device, and keeps some of what is given back for the next call."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import ExitStack, suppress
from typing import Any, Protocol, TypeAlias, TypeVar

MOST_IDLE = 512


class Sized(Protocol):
    size: int
    """The bytes of device memory that it holds."""


Thing = TypeVar("Thing", bound=Sized)
_Key: TypeAlias = tuple[object, tuple[object, ...]]


class Pool:
    """A thing is made by `kind(cleanup, *arguments)`; equal arguments make like things."""

    def __init__(self, most_idle_bytes: int) -> None:
        self._most_idle_bytes = most_idle_bytes
        self._made: dict[Sized, tuple[_Key, ExitStack]] = {}
        self._alike: dict[_Key, list[Any]] = {}
        self._idle: OrderedDict[Sized, list[Any]] = OrderedDict()
        self._idle_bytes = 0

    def take(self, kind: Callable[..., Thing], *arguments: Hashable) -> Thing:
        """The last that was given back, so that a repeated call gets the same ones."""
        key = kind, arguments
        if alike := self._alike.get(key):
            thing: Thing = alike.pop()
            del self._idle[thing]
            self._idle_bytes -= thing.size
            return thing
        with ExitStack() as cleanup:
            thing = kind(cleanup, *arguments)
            self._made[thing] = key, cleanup.pop_all()
        return thing

    def give_back(self, thing: Sized) -> None:
        self._idle[thing] = alike = self._alike.setdefault(self._made[thing][0], [])
        alike.append(thing)
        self._idle_bytes += thing.size
        if thing.size > self._most_idle_bytes:  # it would push all else out, and then go itself
            self._idle.move_to_end(thing, last=False)

    def trim(self) -> None:
        while self._idle_bytes > self._most_idle_bytes or len(self._idle) > MOST_IDLE:
            self._destroy_idle(next(iter(self._idle)))

    def empty(self) -> None:
        while self._idle:
            self._destroy_idle(next(iter(self._idle)))

    def discard(self, thing: Sized) -> None:
        """Destroys one that is taken, and the idle ones that were made for it."""
        for user in [each for each in self._idle if thing in self._made[each][0][1]]:
            self._destroy_idle(user)
        self._destroy(thing)

    def close(self) -> None:
        self.empty()
        for thing in reversed([*self._made]):
            self._destroy(thing)

    def _destroy_idle(self, thing: Sized) -> None:
        alike = self._idle.pop(thing)
        with suppress(ValueError):  # a Ctrl-C came between the steps of `take` or `give_back`
            alike.remove(thing)
        self._idle_bytes -= thing.size
        self._destroy(thing)

    def _destroy(self, thing: Sized) -> None:
        key, cleanup = self._made.pop(thing)
        if not self._alike.get(key):
            self._alike.pop(key, None)
        cleanup.close()
