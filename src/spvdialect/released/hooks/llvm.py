"""`spvdialect.hooks.llvm`."""

from spvdialect.errors import Mismatch
from spvdialect.hooks.llvm.values import (
    chooses,
    constant_of,
    is_compatible,
    parse_generic_only,
    part_at,
    print_generic_only,
    shuffled,
    with_flag,
)
from spvdialect.ir.core import Operation
from spvdialect.types.llvm import bit_width

__all__ = [
    "is_compatible", "chooses", "constant_of", "with_flag", "part_at", "shuffled", "verify_widens",
    "verify_narrows", "verify_same_size", "parse_generic_only", "print_generic_only",
]  # fmt: skip


def _growth(cast: Operation) -> int:
    return bit_width(cast.result.type) - bit_width(cast.operands[0].type)


def verify_widens(op: Operation) -> None:
    if _growth(op) <= 0:
        raise Mismatch("needs a result that is wider than its operand")


def verify_narrows(op: Operation) -> None:
    if _growth(op) >= 0:
        raise Mismatch("needs a result that is narrower than its operand")


def verify_same_size(op: Operation) -> None:
    if _growth(op):
        raise Mismatch("needs a result with as many bits as its operand")
