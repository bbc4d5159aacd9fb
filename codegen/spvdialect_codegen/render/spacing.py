"""Where MLIR's printers put spaces between the elements of a format."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


class Spacing:
    """Each method takes the next element, and gives the text for it."""

    def __init__(self) -> None:
        self._wants_space, self._after_punctuation = True, False

    def literal(self, text: str) -> str:
        tight = ">)}]," if self._after_punctuation else "<>(){}[],"
        space = " " * (self._wants_space and text not in tight)
        self._wants_space = text not in "<({["
        self._after_punctuation = not (text[0].isalpha() or text[0] == "_")
        return space + text

    def space(self, text: str) -> str:
        self._wants_space, self._after_punctuation = False, not text
        return text

    def before_variable(self) -> str:
        space = " " * (self._wants_space or not self._after_punctuation)
        self._wants_space, self._after_punctuation = True, False
        return space

    def dictionary(self) -> None:
        """It brings its own space."""
        self._after_punctuation = False

    @contextmanager
    def branch(self) -> Iterator[None]:
        """Where a group is absent, what follows must not run into what came before."""
        was_open = self._wants_space
        yield
        self._wants_space |= was_open
