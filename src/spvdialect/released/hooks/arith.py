"""`spvdialect.hooks.arith`."""

from spvdialect.errors import Mismatch
from spvdialect.hooks.arith.ops import (
    number_name,
    parse_select,
    print_select,
)
from spvdialect.ir.core import Operation
from spvdialect.ir.types import IntegerType, element_of, i1
from spvdialect.types.builtin_facts import bit_width, with_bools
from spvdialect_generated.arith.functions import as_wide_as, index_unless, narrower_than, wider_than

__all__ = [
    "bit_width", "wider_than", "narrower_than", "as_wide_as", "index_unless", "verify_signless",
    "number_name", "verify_select", "parse_select", "print_select",
]  # fmt: skip


def verify_signless(op: Operation) -> None:
    element = element_of(op.results[0].type)
    if isinstance(element, IntegerType) and element.signed is not None:
        raise Mismatch("integer return type must be signless")


def verify_select(op: Operation) -> None:
    condition, wanted = op.operands[0].type, with_bools(op.results[0].type)
    if condition is not i1 and condition is not wanted:
        raise Mismatch(
            "expected condition to be a signless i1 or to have the same shape as the result, "
            f"'{wanted}', but got '{condition}'"
        )
