"""Cuts a text into tokens line by line, since most lines repeat another but for values' names."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias, cast

from spvdialect.text.lexer import ENDS, VALUE_NAME, cut

if TYPE_CHECKING:
    from spvdialect.text.moulds import LineMould

_NAME = re.compile(f"({VALUE_NAME})")
_HOLE = "%"
_CHUNK = 1 << 16
"""Characters that are cut at a time, so that the pieces stay in the processor's cache."""


class Line:
    """Stands for all the lines that have the same tokens, whatever their values' names are."""

    __slots__ = ("length", "times_parsed", "mould")

    def __init__(self, length: int) -> None:
        self.length = length
        self.times_parsed = 0
        self.mould: LineMould | None = None


_Cut: TypeAlias = tuple[list[str], Sequence[int], list[Line | None]]
"""A line's tokens, the holes among them that each use fills with names, and a mark for each."""


def _marked(tokens: list[str], holes: Sequence[int] = ()) -> _Cut:
    marks: list[Line | None] = [None] * len(tokens)
    if tokens and _starts_afresh(tokens):
        marks[0] = Line(len(tokens))
    return tokens, holes, marks


def _starts_afresh(tokens: list[str]) -> bool:
    """Whether a line that starts so cannot be the rest of an op without regions."""
    first, second = tokens[0], tokens[1] if len(tokens) > 1 else ""
    if first[0] == "%":
        return second == "=" or (second == ":" and tokens[3:4] == ["="] and tokens[2].isdigit())
    if first[0] == '"':
        return second == "("
    return first[0] in "}^" or (first[0].isalpha() and "." in first and "<" not in first)


_IRREGULAR = cast(_Cut, ())
"""Has a `%` in a string or a comment."""


class _Lines(dict[str, _Cut]):
    """By their text without the names."""

    def __missing__(self, text: str) -> _Cut:
        bare = text.lstrip(" ")
        line = self.get(bare)
        if line is None:
            tokens, holes, place = cut(f"{bare}\n"), [], -1
            try:
                for _ in range(bare.count(_HOLE)):
                    holes.append(place := tokens.index(_HOLE, place + 1))
                line = _marked(tokens, holes)
            except ValueError:
                line = _IRREGULAR
        self[text] = self[bare] = line
        return line

    def in_chunk(self, chunk: str) -> tuple[list[_Cut], list[str]]:
        """The lines, and the names that fill their holes."""
        pieces = _NAME.split(chunk)
        lines = list(map(self.__getitem__, f"{_HOLE} ".join(pieces[::2]).split("\n")))
        if all(lines):
            return lines, pieces[1::2]
        names = []
        for number, text in enumerate(chunk.split("\n")):
            if lines[number] is _IRREGULAR:
                lines[number] = _marked(cut(f"{text}\n"))
            else:
                names += _NAME.findall(text)
        return lines, names


def _chunks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + _CHUNK) + 1 or len(text)
        yield text[start:end]
        start = end


def tokenize(text: str) -> tuple[list[str], list[Line | None]]:
    """The tokens, and beside each one the line that starts afresh with it, if one does."""
    tokens: list[str] = []
    marks: list[Line | None] = []
    known, spellings = _Lines(), dict[str, str]()
    for chunk in _chunks(text):
        lines, names = known.in_chunk(chunk)
        unused = list(map(spellings.setdefault, names, names))
        unused.reverse()
        for filled, holes, own_marks in lines:
            for hole in holes:
                filled[hole] = unused.pop()
            tokens += filled
            marks += own_marks
    tokens += ENDS
    marks += [None] * len(ENDS)
    return tokens, marks
