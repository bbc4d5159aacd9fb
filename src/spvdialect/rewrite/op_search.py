"""Finds the op that plays a part in a dialect, such as its constant."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from spvdialect.ir import registry
from spvdialect.ir.core import Operation

_USUAL_NAMES = {"constant": "constant", "undefined": "undef", "selects": "select"}


def ops_with_trait(trait: str, dialect: str) -> Iterator[type[Operation]]:
    """The one with the usual name comes first, which mostly spares loading all the others."""
    yield from _usual(trait, dialect)
    yield from _others(trait, dialect)


def op_with_trait(trait: str, near: Operation) -> type[Operation] | None:
    """Of the dialect of that op."""
    return next(ops_with_trait(trait, near.name.partition(".")[0]), None)


@cache
def _usual(trait: str, dialect: str) -> list[type[Operation]]:
    names = (f"{dialect}.{_USUAL_NAMES[trait]}", f"{dialect}.{_USUAL_NAMES[trait].title()}")
    ops = map(registry.find_op, filter(registry.has_op, names))
    return [op for op in ops if op and trait in op.traits]


@cache
def _others(trait: str, dialect: str) -> list[type[Operation]]:
    usual = _usual(trait, dialect)
    return [op for op in registry.op_classes(dialect) if trait in op.traits and op not in usual]
