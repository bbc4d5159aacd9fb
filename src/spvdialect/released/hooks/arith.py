"""`spvdialect.hooks.arith`."""

from spvdialect.hooks.arith.ops import (
    as_wide_as,
    index_unless,
    narrower_than,
    number_name,
    parse_select,
    print_select,
    verify_select,
    verify_signless,
    wider_than,
)
from spvdialect.types.builtin_facts import bit_width

__all__ = [
    "bit_width", "wider_than", "narrower_than", "as_wide_as", "index_unless", "verify_signless",
    "number_name", "verify_select", "parse_select", "print_select",
]  # fmt: skip
