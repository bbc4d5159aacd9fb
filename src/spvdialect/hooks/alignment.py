"""What an alignment may be, in any dialect."""

from __future__ import annotations

from spvdialect.ir.attributes import IntegerAttr


def is_power_of_two(attribute: IntegerAttr) -> bool:
    return attribute.bits.bit_count() == 1
