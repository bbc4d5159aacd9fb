"""Faults in specs: where they are, and how they are gathered and shown."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path


class GenerationError(Exception):
    """Generation failed; the message holds every cause."""


@dataclass(eq=False)
class SpecFile:
    path: Path
    name: str
    """The path below the folder of specs."""
    dialect: str
    is_built_in: bool = False
    """Read only for the user's specs to build on."""
    lines: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Place:
    file: SpecFile
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file.path}:{self.line}:{self.column}"

    def find(self, word: str, skip: int = 0) -> Place:
        """Where `word` stands in the scalar that starts here, after `skip` earlier matches."""
        start = self.column - 1
        for number, line in enumerate(self.file.lines[self.line - 1 : self.line + 9], self.line):
            while word and (start := line.find(word, start)) >= 0:
                if not skip:
                    return Place(self.file, number, start + 1)
                skip, start = skip - 1, start + 1
            start = 0
        return self


class Text(str):
    """A string from a spec, which knows its place and so its dialect."""

    place: Place

    @staticmethod
    def at(value: str, place: Place) -> Text:
        text = Text(value)
        text.place = place
        return text


class Problem(Exception):
    def __init__(self, place: Place, message: str) -> None:
        super().__init__(message)
        self.place = place
        self.message = message

    def __str__(self) -> str:
        place = self.place
        line = "".join(place.file.lines[place.line - 1 : place.line])
        caret = " " * len(line[: place.column - 1].expandtabs()) + "^"
        return f"{place}: error: {self.message}\n{line.expandtabs()}\n{caret}"


def unknown(what: str, name: Text, known: Iterable[str]) -> Problem:
    close = get_close_matches(name, sorted(known), n=1)
    hint = f"; did you mean '{close[0]}'?" if close else ""
    return Problem(name.place, f"unknown {what} '{name}'{hint}")


class Problems:
    """Gathers the problems of a run, so that they are reported together."""

    def __init__(self) -> None:
        self._found: dict[tuple[Place, str], Problem] = {}

    def add(self, problem: Problem, subject: str = "") -> None:
        shown = Problem(problem.place, f"{subject}: {problem.message}") if subject else problem
        # A fault in a family is met once for each of its ops, and told once.
        self._found.setdefault((problem.place, problem.message), shown)

    @contextmanager
    def about(self, subject: str) -> Iterator[None]:
        """Notes a problem raised within, and carries on after the block."""
        try:
            yield
        except Problem as problem:
            self.add(problem, subject)

    def raise_any(self) -> None:
        if self._found:
            problems = sorted(
                self._found.values(),
                key=lambda p: (p.place.file.path, p.place.line, p.place.column),
            )
            count = f"{len(problems)} error{'s' * (len(problems) > 1)} in the specs"
            raise GenerationError("\n".join([*map(str, problems), count]))
