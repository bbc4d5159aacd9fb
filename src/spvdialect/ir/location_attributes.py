"""MLIR's locations, in full. An op's `Location` is the first line that one of them names."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.lazy import cached_property
from spvdialect.ir.location import UNKNOWN, Location
from spvdialect.ir.strings import quote
from spvdialect.recursion import recursive


class LocationAttr(Attribute):
    @property
    def inside(self) -> str:
        """The spelling without `loc(...)`."""
        return self.text[4:-1]

    @cached_property
    def location(self) -> Location:
        """What to give an op."""
        first = self._first_line
        if first is None:
            return Location(attribute=self)
        return Location(first.file, first.line, first.column, attribute=self)

    @cached_property
    @recursive
    def _first_line(self) -> FileLoc | None:
        inner = (part._first_line for part in self.parts() if isinstance(part, LocationAttr))
        return self if isinstance(self, FileLoc) else next(filter(None, inner), None)

    @staticmethod
    def of(location: Location) -> LocationAttr:
        if location.attribute is not None:
            return location.attribute
        if not location.is_line:
            return UnknownLoc()
        return FileLoc(location.file or "", location.line, location.column)


class UnknownLoc(LocationAttr):
    location = UNKNOWN

    def spell(self) -> str:
        return "loc(unknown)"


class FileLoc(LocationAttr):
    """A place, or with `end` (a line and a column) a range."""

    file: str
    line: int
    column: int = 0
    end: tuple[int, int] | None = None

    def _settle(self) -> None:
        if not all(0 <= n < 1 << 32 for n in (self.line, self.column, *(self.end or ()))):
            raise Mismatch("line or column is out of range")
        if self.end == (self.line, self.column):
            self.__dict__["end"] = None

    def spell(self) -> str:
        end = ""
        if self.end:
            end = f" to {'' if self.end[0] == self.line else self.end[0]}:{self.end[1]}"
        return f"loc({quote(self.file)}:{self.line}:{self.column}{end})"


class NameLoc(LocationAttr):
    name: str
    child: LocationAttr = UnknownLoc()

    def spell(self) -> str:
        child = "" if isinstance(self.child, UnknownLoc) else f"({self.child.inside})"
        return f"loc({quote(self.name)}{child})"


class CallSiteLoc(LocationAttr):
    callee: LocationAttr
    caller: LocationAttr

    def spell(self) -> str:
        return f"loc(callsite({self.callee.inside} at {self.caller.inside}))"


class FusedLoc(LocationAttr):
    locations: Sequence[LocationAttr]
    metadata: Attribute | None = None

    @staticmethod
    def joining(
        locations: Iterable[LocationAttr], metadata: Attribute | None = None
    ) -> LocationAttr:
        """Flattened, and without repeats or unknowns, so it may turn out as another kind."""
        parts: dict[LocationAttr, None] = {}
        for each in locations:
            if isinstance(each, FusedLoc) and each.metadata is metadata:
                parts |= dict.fromkeys(each.locations)
            elif not isinstance(each, UnknownLoc):
                parts[each] = None
        kept = [*parts] or [UnknownLoc()]
        return kept[0] if len(kept) == 1 and metadata is None else FusedLoc(kept, metadata)

    def spell(self) -> str:
        metadata = "" if self.metadata is None else f"<{self.metadata}>"
        return f"loc(fused{metadata}[{', '.join([each.inside for each in self.locations])}])"
