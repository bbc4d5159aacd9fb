"""The differences between two modules, as frozen records and as text."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, TypeAlias

Section: TypeAlias = Literal["interface", "declarations", "functions"]
SECTIONS: tuple[Section, ...] = ("interface", "declarations", "functions")


@dataclass(frozen=True)
class Change:
    """One thing that a module declares, and that the other lacks or has otherwise."""

    section: Section
    kind: str
    """`module`, `entry point`, `mode`, `variable`, `struct`, `constant`, `function` or `other`."""
    name: str
    """What the lines of all changes call it; empty for what nothing can refer to."""
    status: Literal["added", "removed", "changed"]
    lines: tuple[str, ...]
    """All of it. A line starts with `-` if only the old module has it, `+` if only the new one
    does, and else with a space."""


@dataclass(frozen=True)
class Difference:
    """True if there is any."""

    changes: tuple[Change, ...]

    def __bool__(self) -> bool:
        return bool(self.changes)

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, context: int = 3) -> str:
        """What `spvdialect diff` prints: each changed line, amid `context` others on each side."""
        lines = []
        for section, changes in groupby(self.changes, lambda change: change.section):
            lines.append(f"@@ {section} @@")
            lines += [line for change in changes for line in _excerpt(change.lines, context)]
        return "".join(f"{line}\n" for line in lines)


def _excerpt(lines: tuple[str, ...], context: int) -> Iterator[str]:
    """The first line always stays, since it says what the others belong to."""
    runs = [list(run) for _, run in groupby(lines, lambda line: line[0] == " ")]
    for run in runs:
        before = 1 if run is runs[0] else context
        after = 0 if run is runs[-1] else context
        if run[0][0] != " " or len(run) <= before + after + 1:
            yield from run
        else:
            yield from (*run[:before], "   ...", *run[len(run) - after :])
