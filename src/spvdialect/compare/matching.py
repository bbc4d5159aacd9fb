"""Finds out which item of one module stands for which of the other.

A poor choice makes the difference longer than it need be. It cannot hide one, since all the lines
of all partners are compared afterwards.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import chain

from spvdialect.compare.alignment import Alignment, Partners, grouped, identity
from spvdialect.compare.items import Item

_REACH = 4
"""How many steps away an item's neighbours still help to tell it from its twins."""


def match(old: list[Item], new: list[Item], *, trust_names: bool) -> Partners:
    return _Matcher(old, new).run(trust_names)


class _Matcher:
    def __init__(self, old: list[Item], new: list[Item]) -> None:
        self._old, self._new = old, new
        self._partners: Partners = {}
        self._unfollowed: list[tuple[Item, Item]] = []

    def run(self, trust_names: bool) -> Partners:
        if trust_names:
            self._pair_unique(lambda item: item.debug_name or None)
        self._pair_unique(lambda item: item.role)
        self._pair_unique(self._fingerprints(with_users=False).get)
        self._follow()
        for with_users in (True, False):
            self._pair_unique(self._fingerprints(with_users=with_users).get)
            self._follow()
            self._pair_twins(self._fingerprints(with_users=with_users))
        self._pair_unique(lambda item: item.shape)
        self._pair_unique(self._first_line)
        self._follow()
        return self._partners

    def _left(self) -> tuple[list[Item], list[Item]]:
        """Those that have no partner yet."""
        self._old = [item for item in self._old if item not in self._partners]
        self._new = [item for item in self._new if item not in self._partners]
        return self._old, self._new

    def _pair(self, old: Item, new: Item) -> None:
        if old.kind == new.kind and old not in self._partners and new not in self._partners:
            self._partners[old], self._partners[new] = new, old
            self._unfollowed.append((old, new))

    def _pair_unique(self, key: Callable[[Item], Hashable]) -> None:
        def with_kind(item: Item) -> Hashable:
            return None if (found := key(item)) is None else (item.kind, found)

        for old, new in grouped(*self._left(), with_kind):
            if len(old) == len(new) == 1:
                self._pair(old[0], new[0])

    def _pair_twins(self, fingerprints: dict[Item, int]) -> None:
        """Any of them will do, but what it uses must then follow: so users go first."""
        used = {each for item in fingerprints for each in item.uses}
        groups = grouped(*self._left(), fingerprints.get)
        for old, new in sorted(groups, key=lambda group: group[0][0] in used):
            free = (item for item in new if item not in self._partners)
            for item in old:
                if item not in self._partners and (other := next(free, None)):
                    self._pair(item, other)
                    self._follow()

    def _follow(self) -> None:
        """Pairs what partners use in the same place, and so on."""
        while self._unfollowed:
            old, new = self._unfollowed.pop()
            if all(each in self._partners for each in old.uses):
                continue
            if old.shape == new.shape and self._are_used_alike(old, new):
                for both in zip(old.uses, new.uses):
                    self._pair(*both)
                continue
            alignment = Alignment(old, new, self._partners)
            for one, other in alignment.votes(alignment.pairs):
                if isinstance(one, Item) and isinstance(other, Item):
                    self._pair(one, other)

    def _are_used_alike(self, old: Item, new: Item) -> bool:
        return all(
            identity(one, self._partners) == identity(other, self._partners)
            for one, other in zip(old.uses, new.uses)
        )

    def _first_line(self, item: Item) -> Hashable:
        line = item.lines[0]
        return line.text, *[identity(each, self._partners) for each in line.mentions]

    def _fingerprints(self, *, with_users: bool) -> dict[Item, int]:
        """For each item that is left, a hash of it and of its neighbours."""
        prints = {item: hash(item.shape) for item in chain(*self._left())}
        for _ in range(_REACH):
            users: dict[Item, int] = defaultdict(int)
            for item, own in prints.items() if with_users else ():
                for place, used in enumerate(item.uses):
                    users[used] += hash((own, place))
            prints = {
                item: hash((own, users[item], *[self._print(each, prints) for each in item.uses]))
                for item, own in prints.items()
            }
        return prints

    def _print(self, item: Item, prints: dict[Item, int]) -> int:
        return prints[item] if item in prints else identity(item, self._partners)
