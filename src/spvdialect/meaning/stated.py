"""Values and effects as generated classes state them. What works with those loads on demand."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Operation, Value

ANYWHERE = ""
"""In place of a part's name: memory that the op's operands do not tell."""


class Computed(Operation):
    """The base of the ops whose specs have `computes`."""

    __slots__ = ()

    _whole_operands: ClassVar[tuple[int, ...]] = ()
    """Those of which `_compute` takes all lanes at once."""

    def _compute(self, *lanes_and_types: Any, **unused: Any) -> Any:
        """Takes a lane of each operand, then the type of a lane of each result."""
        raise NotImplementedError

    def fold(self) -> Value | Attribute | None:
        from spvdialect.meaning.folding import fold  # it loads the rules, which only a fold needs

        return fold(self)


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
