"""Pairs the lines of two items, and with them their values and blocks."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import TypeAlias, TypeVar

from spvdialect.compare.items import Item, Line, Mention
from spvdialect.compare.sequences import Keys, line_up

T = TypeVar("T")
Partners: TypeAlias = dict[Mention, Mention]
"""For what is paired, its partner in the other module. It holds both directions."""

_FIRST_WORD = re.compile(r"[\w.]+")


def grouped(
    old: Iterable[T], new: Iterable[T], key: Callable[[T], Hashable]
) -> list[tuple[list[T], list[T]]]:
    """The old and the new ones that share a key. None is no key."""
    groups: dict[Hashable, tuple[list[T], list[T]]] = defaultdict(lambda: ([], []))
    for side, things in enumerate((old, new)):
        for each in things:
            groups[key(each)][side].append(each)
    return [group for key, group in groups.items() if key is not None and all(group)]


def identity(mention: Mention, partners: Mapping[Mention, Mention]) -> int:
    """The same for partners, and 0 for all that have none."""
    return min(id(mention), id(partners[mention])) if mention in partners else 0


class Alignment:
    """`pairs` are lines that stand for each other, and `equal` maps those that say the same."""

    def __init__(self, old: Item, new: Item, items: Partners) -> None:
        self._old, self._new, self._items = old, new, items
        self.locals: Partners = {}
        is_as_long = len(old.lines) == len(new.lines)
        if is_as_long and old.shape == new.shape:
            self._adopt(list(zip(old.all_lines(), new.all_lines())), {})
            if len(self.equal) == len(self.pairs):
                return
        self._adopt([(old.lines[0], new.lines[0])], {})
        variables = self._pair_variables(self._line_up()) if old.variables and new.variables else []
        known = self.locals
        found = [self._line_up()]  # which now tells the variables apart
        if is_as_long:  # lines that changed in place may look as if others had moved
            found.append(list(zip(old.lines, new.lines)))
        scores = [self._adopt(pairs + variables, known) for pairs in found]
        if scores[0] > scores[-1]:
            self._adopt(found[0] + variables, known)

    def _adopt(self, pairs: list[tuple[Line, Line]], known: Partners) -> int:
        """Gives how many of them are equal."""
        self.pairs, self.locals = pairs, known.copy()
        for old, new in pairs:
            for both in zip(_definitions(old), _definitions(new)):
                self._pair(*both)
        for old, new in pairs:  # a value that is made another way, and used as before
            for both in zip(old.mentions, new.mentions) if old.text == new.text else ():
                self._pair(*both)
        self.equal = {old: new for old, new in pairs if self._is_equal(old, new)}
        return len(self.equal)

    def _is_equal(self, old: Line, new: Line) -> bool:
        return old.text == new.text and all(
            (self._items if isinstance(one, Item) else self.locals).get(one) is other
            for one, other in zip(old.mentions, new.mentions)
        )

    def votes(self, pairs: Iterable[tuple[Line, Line]]) -> list[tuple[Mention, Mention]]:
        """What these lines mention in the same place, the likeliest partners first."""
        found = Counter(
            both
            for old, new in pairs
            if len(old.mentions) == len(new.mentions)
            for both in zip(old.mentions, new.mentions)
        )
        uses = Counter(each for line in self._old.lines + self._new.lines for each in line.mentions)
        return sorted(found, key=lambda both: (-found[both], abs(uses[both[0]] - uses[both[1]])))

    def _pair(self, old: Mention, new: Mention) -> None:
        is_free = old not in self.locals and new not in self.locals
        if is_free and type(old) is type(new) and not isinstance(old, Item):
            self.locals[old], self.locals[new] = new, old

    def _pair_variables(self, pairs: list[tuple[Line, Line]]) -> list[tuple[Line, Line]]:
        """By their names, then by their uses, then by their types."""
        old, new = (
            {line.mentions[0]: line for line in item.variables} for item in (self._old, self._new)
        )
        names = self._old.local_names | self._new.local_names
        for these, those in grouped(old, new, names.get):
            if len(these) == len(those) == 1:
                self._pair(these[0], those[0])
        for one, other in self.votes(pairs):
            if one in old and other in new:
                self._pair(one, other)
        both = old | new
        gone, come = ([each for each in side if each not in self.locals] for side in (old, new))
        for these, those in grouped(gone, come, lambda each: both[each].text):
            for one, other in zip(these, those):
                self._pair(one, other)
        return [(line, new[self.locals[each]]) for each, line in old.items() if each in self.locals]

    def _line_up(self) -> list[tuple[Line, Line]]:
        old, new = self._old.lines, self._new.lines
        keys: list[Keys] = list(zip(self._keys(old[1:]), self._keys(new[1:])))
        *_, own, text, word = keys
        found = line_up(keys[:-2], [own, own, text, word])
        return [(old[0], new[0]), *[(old[a + 1], new[b + 1]) for a, b in found]]

    def _keys(self, lines: list[Line]) -> Iterator[list[Hashable]]:
        """Ways to tell lines apart, the finest first.

        After an edit, a line that comes before it still has the same sources, and one that comes
        after it still has the same uses.
        """
        own = [self._own_key(line) for line in lines]
        sources, known = [], dict[Mention, int]()
        for line, key in zip(lines, own):
            sources.append(hash((key, *[known.get(each, 0) for each in line.mentions])))
            known.update(dict.fromkeys(_definitions(line), sources[-1]))
        uses, is_used, used = [], [], defaultdict[Mention, int](int)
        for line, key in zip(reversed(lines), reversed(own)):
            users = [used[each] for each in _definitions(line)]
            uses.append(hash((key, *users)))
            is_used.append(any(users))
            for place, each in enumerate(line.mentions):
                used[each] += hash((uses[-1], place))
        uses.reverse()
        yield [*zip(sources, uses)]
        yield [*zip(sources, reversed(is_used))]
        yield [*sources]
        yield [*uses]
        yield [*own]
        yield [line.text for line in lines]
        yield [(word := _FIRST_WORD.search(line.text)) and word[0] for line in lines]

    def _own_key(self, line: Line) -> int:
        """Of its text, what is known of its mentions, and which of them repeat."""
        first: dict[Mention, int] = {}
        known = [
            identity(each, self._items if isinstance(each, Item) else self.locals)
            or first.setdefault(each, len(first))
            for each in line.mentions
        ]
        return hash((line.text, *known))


def _definitions(line: Line) -> Iterable[Mention]:
    return (each for each in line.mentions[: line.defined] if not isinstance(each, Item))
