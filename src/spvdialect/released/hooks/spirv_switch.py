"""`spvdialect.hooks.spirv_switch`."""

from spvdialect.hooks.spirv.switch import (
    decode_switch,
    encode_switch,
    parse_switch,
    print_switch,
    verify_switch,
)
from spvdialect.types.spirv_constants import case_literals

__all__ = [
    "case_literals", "parse_switch", "print_switch", "verify_switch", "decode_switch",
    "encode_switch",
]  # fmt: skip
