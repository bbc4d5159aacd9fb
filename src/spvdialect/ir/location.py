"""Where an op came from."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spvdialect.ir.location_attributes import LocationAttr

_EXCERPT_WIDTH = 240


class Origin:
    """Turns a cheap position, such as a token's index, into a location when one is needed."""

    __slots__ = ()

    def locate(self, position: int) -> Location:
        raise NotImplementedError


class Location(Origin):
    """A line and column of a text file, a word of a binary, or nowhere.

    `attribute` has all that a `loc(...)` said, where that was more than a line and column.
    """

    __slots__ = ("file", "line", "column", "excerpt", "word", "attribute")

    def __init__(
        self,
        file: str | None = None,
        line: int = 0,
        column: int = 0,
        *,
        excerpt: str | None = None,
        word: int | None = None,
        attribute: LocationAttr | None = None,
    ) -> None:
        self.file = file
        self.line = line
        self.column = column
        self.excerpt = excerpt
        self.word = word
        self.attribute = attribute

    def locate(self, position: int) -> Location:
        return self

    @property
    def is_line(self) -> bool:
        return self.file is not None and self.word is None

    def annotate(self, message: str) -> str:
        """The message after this place, then the source line and a caret where there is one."""
        if self.excerpt is None:
            return f"{self}: {message}"
        start = max(0, self.column - _EXCERPT_WIDTH // 2) * (len(self.excerpt) > _EXCERPT_WIDTH)
        before = self.excerpt[start : self.column - 1].expandtabs()
        line = self.excerpt[start : start + _EXCERPT_WIDTH].expandtabs()
        return f"{self}: {message}\n{line}\n{' ' * len(before)}^"

    def _key(self) -> tuple[object, ...]:
        return self.file, self.line, self.column, self.word

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Location) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[object, ...]:
        remake = partial(Location, excerpt=self.excerpt, word=self.word, attribute=self.attribute)
        return remake, (self.file, self.line, self.column)

    def __str__(self) -> str:
        if self.word is not None:
            return f"{self.file}: word {self.word}"
        return "<unknown>" if self.file is None else f"{self.file}:{self.line}:{self.column}"

    def __repr__(self) -> str:
        return f"<Location {self}>"


UNKNOWN = Location()
