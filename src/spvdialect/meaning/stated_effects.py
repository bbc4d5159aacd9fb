"""Effects as generated classes state them. It loads at start-up, so has no named tuple."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

ANYWHERE = ""
"""In place of a part's name: memory that the op's operands do not tell."""


class Effects:
    """An op class's effects. Each of the first four names parts, or has `ANYWHERE`."""

    def __init__(
        self,
        reads: tuple[str, ...] = (),
        writes: tuple[str, ...] = (),
        allocates: tuple[str, ...] = (),
        frees: tuple[str, ...] = (),
        convergent: bool | Callable[[Any], bool] = False,
        nested: bool = False,
        may_not_end: bool = False,
        speculatable: bool | Callable[[Any], bool] = False,
        volatile: bool | Callable[[Any], bool] = False,
        fence: bool | Callable[[Any], bool] = False,
    ) -> None:
        self.reads, self.writes, self.allocates, self.frees = reads, writes, allocates, frees
        self.convergent = convergent
        """It works together with other invocations, so must stay under the same control flow."""
        self.nested = nested
        """It also does all that the ops in its regions do."""
        self.may_not_end = may_not_end
        self.speculatable = speculatable
        self.volatile = volatile
        """Whether the op must happen as it stands, even if nothing uses what it reads."""
        self.fence = fence
        """Whether it orders other accesses, and so counts as reading and writing anywhere."""

    @property
    def on_memory(self) -> tuple[tuple[str, ...], ...]:
        return self.reads, self.writes, self.allocates, self.frees
