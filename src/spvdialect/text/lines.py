"""Cuts a text into tokens line by line, since most lines repeat another but for values' names."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from spvdialect.text.lexer import ENDS, VALUE_NAME, cut

if TYPE_CHECKING:
    from spvdialect.text.moulds import LineMould

_NAME = re.compile(f"({VALUE_NAME})")
_HOLE = "%"
_CHUNK = 1 << 16
"""Characters that are cut at a time, so that the pieces stay in the processor's cache."""


class Line:
    """Stands for all the lines that have these tokens, whatever names are in the `holes`.

    `tokenize` fills the holes anew for each of them. `marks` is what it puts beside the tokens.
    """

    __slots__ = ("tokens", "holes", "length", "marks", "times_parsed", "mould")

    def __init__(self, tokens: list[str], holes: Sequence[int] = ()) -> None:
        self.tokens = tokens
        self.holes = holes
        self.length = length = len(tokens)
        self.marks: list[Line | None] = [None] * length
        if tokens and _starts_afresh(tokens):
            self.marks[0] = self
        self.times_parsed = 0
        self.mould: LineMould | None = None


def _starts_afresh(tokens: list[str]) -> bool:
    """Whether a line that starts so cannot be the rest of an op without regions."""
    first, second = tokens[0], tokens[1] if len(tokens) > 1 else ""
    if first[0] == "%":
        return second == "=" or (second == ":" and tokens[3:4] == ["="] and tokens[2].isdigit())
    if first[0] == '"':
        return second == "("
    return first[0] in "}^" or (first[0].isalpha() and "." in first and "<" not in first)


_IRREGULAR = Line([])
"""Has a `%` in a string or a comment."""


class _Lines(dict[str, Line]):
    """By their text without the names."""

    def __missing__(self, text: str) -> Line:
        bare = text.lstrip(" ")
        line = self.get(bare)
        if line is None:
            tokens, holes, place = cut(f"{bare}\n"), [], -1
            try:
                for _ in range(bare.count(_HOLE)):
                    holes.append(place := tokens.index(_HOLE, place + 1))
                line = Line(tokens, holes)
            except ValueError:
                line = _IRREGULAR
        self[text] = self[bare] = line
        return line

    def in_chunk(self, chunk: str) -> tuple[list[Line], list[str]]:
        """The lines, and the names that fill their holes."""
        pieces = _NAME.split(chunk)
        lines = list(map(self.__getitem__, f"{_HOLE} ".join(pieces[::2]).split("\n")))
        if _IRREGULAR not in lines:
            return lines, pieces[1::2]
        names = []
        for number, text in enumerate(chunk.split("\n")):
            if lines[number] is _IRREGULAR:
                lines[number] = Line(cut(f"{text}\n"))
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
        for line in lines:
            filled = line.tokens
            for hole in line.holes:
                filled[hole] = unused.pop()
            tokens += filled
            marks += line.marks
    tokens += ENDS
    marks += [None] * len(ENDS)
    return tokens, marks
