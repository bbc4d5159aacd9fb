"""The checks that the toy dialect's specs name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch

if TYPE_CHECKING:  # the generated package imports this module
    from toy_dialect import toy


def has_room(type: toy.FixedType) -> bool:
    """A product has twice the fraction bits, and needs a sign too."""
    return 1 <= type.bits <= 15


def verify_ratio(op: toy.RatioOp) -> None:
    if op.value.denominator == 0:
        raise Mismatch("divides by zero")
