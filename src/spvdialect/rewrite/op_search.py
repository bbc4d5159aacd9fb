"""Finds the op that plays a part in a dialect, such as its constant."""

from __future__ import annotations

from functools import cache

from spvdialect.ir import registry
from spvdialect.ir.core import Operation


@cache
def ops_with_trait(trait: str, dialect: str) -> tuple[type[Operation], ...]:
    return tuple(registry.op_classes(dialect, trait))


def op_with_trait(trait: str, near: Operation) -> type[Operation] | None:
    """Of the dialect of that op."""
    return next(iter(ops_with_trait(trait, near.name.partition(".")[0])), None)
