"""Lines up two sequences in O(n log n), where the shortest edit script could take O(n²)."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import TypeAlias

Keys: TypeAlias = tuple[Sequence[Hashable], Sequence[Hashable]]
"""One for each old element, and one for each new."""

_Gap: TypeAlias = tuple[range, range]


def line_up(sure: Sequence[Keys], loose: Sequence[Keys]) -> list[tuple[int, int]]:
    """Rising pairs of an old and a new index. Each kind of key fills the gaps that are left.

    A `sure` key pairs elements only if it is as frequent in one side of a gap as in the other.
    """
    pairs: list[tuple[int, int]] = []
    gaps = [(range(len(sure[0][0])), range(len(sure[0][1])))]
    for level, keys in enumerate([*sure, *loose]):
        narrower: list[_Gap] = []
        for gap in gaps:
            old, new = _trim(gap, keys, pairs)
            anchors = _longest_rising(_candidates((old, new), keys, level < len(sure)))
            pairs += anchors
            starts = [(old.start - 1, new.start - 1), *anchors]
            for (a, b), (c, d) in zip(starts, [*anchors, (old.stop, new.stop)]):
                if a + 1 < c and b + 1 < d:
                    narrower.append((range(a + 1, c), range(b + 1, d)))
        gaps = narrower
    return sorted(pairs)


def _trim(gap: _Gap, keys: Keys, pairs: list[tuple[int, int]]) -> _Gap:
    """Pairs what is equal at both ends."""
    old, new = gap
    for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
        while old and new and keys[0][old[end]] == keys[1][new[end]]:
            pairs.append((old[end], new[end]))
            old, new = old[rest], new[rest]
    return old, new


def _candidates(gap: _Gap, keys: Keys, same_count: bool) -> list[tuple[int, int]]:
    """The n-th old element that has a key, with the n-th new one."""
    places: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side in (0, 1):
        for index in gap[side]:
            places[keys[side][index]][side].append(index)
    wanted = (both for both in places.values() if not same_count or len(both[0]) == len(both[1]))
    return sorted(pair for old, new in wanted for pair in zip(old, new))


def _longest_rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most pairs whose second numbers rise, by patience sorting."""
    tops: list[int] = []
    piles = []
    for _, new in pairs:
        pile = bisect_left(tops, new)
        tops[pile : pile + 1] = [new]
        piles.append(pile)
    found, wanted = [], len(tops) - 1
    for pair, pile in zip(reversed(pairs), reversed(piles)):
        if pile == wanted:
            found.append(pair)
            wanted -= 1
    return found[::-1]
