"""The errors that input can cause."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spvdialect.ir.location import Location

__all__ = ["Diagnostic", "Error", "KindError", "Mismatch", "MisuseError"]


class Error(Exception):
    """The base of every error that input can cause."""


class Diagnostic(Error):
    """An error with a place, shown as MLIR shows it."""

    def __init__(
        self, location: Location, message: str, notes: Sequence[tuple[Location, str]] = ()
    ) -> None:
        super().__init__(location, message, notes)
        self.location = location
        self.message = message
        self.notes = notes

    def __str__(self) -> str:
        notes = (place.annotate(f"note: {text}") for place, text in self.notes)
        return "\n".join([self.location.annotate(f"error: {self.message}"), *notes])


class Mismatch(Error):
    """Parts that do not fit together. The parser or verifier that asked adds the place."""


class MisuseError(Error):
    """A change that would corrupt the IR, such as erasing an op that is still in use."""


class KindError(MisuseError, Mismatch, TypeError):
    """A value of the wrong kind, such as a float for an integer. A parser adds the place."""
