"""A module as items made of lines, in which nothing has a name or a number.

Wherever a line mentions an item, a value or a block, it has a hole, and lists what fills it.
So two modules are the same if these can be paired in a way that makes their lines equal.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from spvdialect.compare.model import Section
from spvdialect.ir.core import Block, Value

HOLE = "\0"
"""No other text has one, since strings escape it."""

Mention: TypeAlias = "Item | Value | Block"


@dataclass(eq=False, slots=True)
class Line:
    text: str
    mentions: tuple[Mention, ...] = ()
    """One for each hole."""
    defined: int = 0
    """It defines the values and blocks among so many of its first mentions."""
    depth: int = 0
    comment: str = ""
    """Shown, and not compared."""


@dataclass(eq=False)
class Item:
    kind: str
    section: Section = "declarations"
    debug_name: str | None = None
    role: str | None = None
    """What the world outside knows it by, such as its binding."""
    lines: list[Line] = field(default_factory=list)
    variables: list[Line] = field(default_factory=list)
    """A function's. Their order means nothing, so they come as they are first used."""
    local_names: dict[Mention, str] = field(default_factory=dict)

    def all_lines(self) -> Iterator[Line]:
        yield from self.lines
        yield from self.variables

    @cached_property
    def uses(self) -> list[Item]:
        """The other items that it mentions, in order and with repeats."""
        mentions = (each for line in self.all_lines() for each in line.mentions)
        return [each for each in mentions if isinstance(each, Item) and each is not self]

    @cached_property
    def shape(self) -> Hashable:
        """A hash of all but which items it uses."""
        numbers: dict[Mention, int] = {}
        flow = [
            numbers.setdefault(each, len(numbers))
            for line in self.all_lines()
            for each in line.mentions
            if not isinstance(each, Item)
        ]
        return hash((self.kind, *[line.text for line in self.all_lines()], *flow))
