"""`spvdialect.hooks.spirv_switch`."""

from spvdialect.errors import Mismatch
from spvdialect.hooks.spirv.switch import (
    _check_literals,
    decode_switch,
    encode_switch,
    parse_switch,
    print_switch,
)
from spvdialect.ir.core import Operation
from spvdialect.types.spirv_constants import case_literals

__all__ = [
    "case_literals", "parse_switch", "print_switch", "verify_switch", "decode_switch",
    "encode_switch",
]  # fmt: skip


def verify_switch(op: Operation) -> None:
    _check_literals(op)
    seen: set[int] = set()
    for literal in case_literals(op):
        if literal in seen:
            raise Mismatch(f"has the literal {literal} twice")
        seen.add(literal)
