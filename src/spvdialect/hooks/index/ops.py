"""The names of constants."""

from __future__ import annotations

from spvdialect.ir.core import Operation
from spvdialect.ir.types import i1


def index_name(op: Operation) -> str | None:
    if (value := op.attributes.get("value")) is None:
        return None
    return value.bare if op.result.type is i1 else f"idx{value.bare}"
