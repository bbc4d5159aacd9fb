"""Faults in specs: where they are, and how they are gathered and shown."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_SHOWN_WIDTH = 200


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
    is_damaged: bool = False
    """Whether a fault kept a part of it, or of its hooks, from being read."""
    lines: list[str] = field(default_factory=list)


class Place(NamedTuple):
    file: SpecFile
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file.path}:{self.line}:{self.column}"

    @property
    def source_line(self) -> str:
        return "".join(self.file.lines[self.line - 1 : self.line])

    def find(self, word: str, skip: int = 0, *, whole: bool = True) -> Place:
        """Where `word` stands in the scalar that starts here, after `skip` earlier matches."""
        start, lines = self.column - 1, self.file.lines
        for number, line in enumerate(lines[self.line - 1 : self.line + 9], self.line):
            while word and (start := line.find(word, start)) >= 0:
                end = start + len(word)
                if not whole or not (
                    (line[start - 1 : start].isalnum() and word[0].isalnum())
                    or (line[end : end + 1].isalnum() and word[-1].isalnum())
                ):
                    if not skip:
                        return Place(self.file, number, start + 1)
                    skip -= 1
                start += 1
            start = 0
        return self


class Text(str):
    """A string from a spec, which knows its place and so its dialect."""

    __slots__ = ("place",)
    place: Place

    @staticmethod
    def at(value: str, place: Place) -> Text:
        text = Text(value)
        text.place = place
        return text

    @property
    def file(self) -> SpecFile:
        return self.place.file


class Excerpt(Text):
    """A piece of another text. Its place is sought only when asked for, as by an error."""

    __slots__ = ("_whole", "_start")
    _whole: Text
    _start: int | None

    @staticmethod
    def within(whole: Text, word: str, start: int | None = None) -> Text:
        """The first `word` from `start` on; without that, the first that stands by itself."""
        piece = Excerpt(word)
        piece._whole, piece._start = whole, start
        return piece

    @property
    def file(self) -> SpecFile:
        return self._whole.file

    @property
    def place(self) -> Place:  # type: ignore[override]
        whole, start = self._whole, self._start
        if start is None:
            return whole.place.find(self)
        at = max(whole.find(self, start), 0) if self else start
        first = self or whole[at]
        return whole.place.find(first, whole.count(first, 0, at), whole=False)


class Problem(Exception):
    def __init__(self, place: Place, message: str) -> None:
        super().__init__(message)
        self.place = place
        self.message = message

    def __str__(self) -> str:
        place = self.place
        start = max(0, place.column - _SHOWN_WIDTH)
        line = place.source_line[start : place.column + _SHOWN_WIDTH]
        caret = " " * len(line[: place.column - 1 - start].expandtabs()) + "^"
        message = self.message.replace("\n", " ")
        if len(message) > 3 * _SHOWN_WIDTH:
            message = f"{message[:_SHOWN_WIDTH]} ... {message[-_SHOWN_WIDTH:]}"
        return f"{place}: error: {message}\n{line.expandtabs()}\n{caret}"


class Consequence(Problem):
    """Stops work that a fault reported elsewhere has spoiled; it is not shown itself."""


def closest(name: str, known: Iterable[str]) -> str | None:
    by_lower = {each.lower(): each for each in sorted(known)}
    close = get_close_matches(name.lower(), by_lower, n=1, cutoff=0.65)
    return by_lower[close[0]] if close else None


def unknown(what: str, name: Text, known: Iterable[str]) -> Problem:
    known = list(known)
    # What lacks only its dialect comes before what merely looks alike.
    elsewhere = sorted(each for each in known if each.partition(".")[2] == name)
    close = "' or '".join(elsewhere) or closest(name, known)
    hint = f"; did you mean '{close}'?" if close else ""
    return Problem(name.place, f"unknown {what} '{name}'{hint}")


class Problems:
    """Gathers the problems of a run, so that they are reported together."""

    def __init__(self) -> None:
        self.subject = ""
        """What is being worked on, such as an op's name."""
        self.count = 0
        """Of all that were met, shown or not. It tells whether a step went well."""
        self._outer: list[str] = []
        self._found: dict[tuple[Place, str], Problem] = {}

    def add(self, problem: Problem) -> None:
        self.count += 1
        if not isinstance(problem, Consequence):
            prefix = self.subject and f"{self.subject}: "
            # A fault in a family is met once for each of its ops, and told once.
            key = problem.place, problem.message
            self._found.setdefault(key, Problem(problem.place, prefix + problem.message))

    def about(self, subject: str = "") -> Problems:
        """For `with`: notes a problem raised within, and carries on after the block."""
        self._outer.append(self.subject)
        self.subject = subject or self.subject
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, Problem):
            self.add(error)
        self.subject = self._outer.pop()
        return isinstance(error, Problem)

    def attempt(self, step: Callable[P, T], *args: P.args, **keywords: P.kwargs) -> T | None:
        """The step's result, or None with its problem noted."""
        try:
            return step(*args, **keywords)
        except Problem as problem:
            self.add(problem)
            return None

    def __iter__(self) -> Iterator[Problem]:
        return iter(self._found.values())

    def raise_any(self) -> None:
        assert self._found or not self.count, "a consequence without its cause"
        if self._found:
            problems = sorted(
                self._found.values(),
                key=lambda p: (p.place.file.path, p.place.line, p.place.column),
            )
            count = f"{len(problems)} error{'s' * (len(problems) > 1)} in the specs"
            raise GenerationError("\n".join([*map(str, problems), count]))
