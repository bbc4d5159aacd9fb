"""The types of the expression language, called sorts because a type is one of its values."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from spvdialect_codegen import model
from spvdialect_codegen.problems import Place


@dataclass(frozen=True)
class Class:
    """A class of types or attributes, with the Python annotation of each field."""

    symbol: model.Symbol
    is_type: bool
    fields: Mapping[str, str] = field(compare=False)
    place: Place | None = field(compare=False)
    """Where the names in those annotations are sought."""


class Sort(NamedTuple):
    name: str
    item: Sort | None = None
    """Of a list."""
    enum: model.Enum | None = None
    of_class: Class | None = None
    """Of a type or attribute; for a value, that of its type."""
    is_checked: bool = True
    """Whether Python's annotations tell the class too, or only the spec does."""
    is_optional: bool = False

    def __str__(self) -> str:
        if self.item:
            return f"list<{self.item}>"
        return (
            self.enum.name
            if self.enum
            else str(self.of_class.symbol if self.of_class else self.name)
        )

    @property
    def required(self) -> Sort:
        return self._replace(is_optional=False) if self.is_optional else self

    @property
    def optional(self) -> Sort:
        return self._replace(is_optional=True)


BOOL, INT, REAL, STRING = Sort("bool"), Sort("int"), Sort("real"), Sort("string")
BIT, BITS, FLOAT = Sort("bit"), Sort("bits"), Sort("float")
LANE = Sort("lane")
"""Bits or a float."""
NUMBER = Sort("number")
"""A lane or a plain number: fit to be a result, and for nothing else."""
TYPE, ATTRIBUTE, VALUE = Sort("type"), Sort("attribute"), Sort("value")
OP = Sort("op")
"""What a symbol names."""
BLOCK = Sort("block")
REGION = Sort("list", BLOCK)
ANY = Sort("any")
"""What a hook without annotations takes and gives."""
NEVER = Sort("never")
"""Of `undefined` and `unknown`."""

NAMED = {
    sort.name: sort
    for sort in (BOOL, INT, REAL, STRING, BIT, BITS, FLOAT, LANE, TYPE, ATTRIBUTE, VALUE, OP)
} | {"block": BLOCK, "region": REGION}
_WIDER = {
    "bit": ("bits", "lane", "number"),
    "bits": ("lane", "number"),
    "float": ("lane", "number"),
    "lane": ("number",),
    "bool": ("number",),
    "int": ("real", "number"),
    "real": ("number",),
    "enum": ("attribute",),
}


def list_of(item: Sort) -> Sort:
    return Sort("list", item)


def fits(sort: Sort, wanted: Sort) -> bool:
    """Whether one may stand for the other as it is. The classes of types are checked apart."""
    if sort is NEVER or "any" in (sort.name, wanted.name):
        return True
    if sort.item and wanted.item:
        return fits(sort.item, wanted.item)
    if sort.enum and wanted.enum:
        return sort.enum.symbol == wanted.enum.symbol
    return sort.name == wanted.name or wanted.name in _WIDER.get(sort.name, ())


def common(first: Sort, second: Sort) -> Sort | None:
    """The sort of what may be either."""
    if first.item and second.item:
        item = common(first.item, second.item)
        return item and list_of(item)
    if first == second or second is NEVER:
        return first
    if first is NEVER:
        return second
    for each in (first, second, LANE, NUMBER):
        if fits(first, each) and fits(second, each):
            return ANY if ANY in (first, second) else each._replace(of_class=None)
    return None


def lane_sort(kinds: frozenset[str]) -> Sort:
    """For a constraint that admits these kinds of lanes."""
    if kinds == {"float"} or kinds == {"bit"}:
        return NAMED[next(iter(kinds))]
    return LANE if "float" in kinds or not kinds else BITS


class Callee(NamedTuple):
    """A function of the specs."""

    symbol: model.Symbol
    parameters: tuple[Sort, ...]
    sort: Sort
    may_be: frozenset[str] = frozenset()
    needs_constraints: bool = False
