"""`spvdialect.hooks.spirv_constants`."""

from spvdialect.hooks.spirv.constants import (
    check_constant,
    constant_name,
    constant_of,
    constant_type,
    parse_constant,
    parse_constituents,
    parse_spec_constant,
    parse_spec_operation,
    print_constant,
    print_constituents,
    print_spec_constant,
    print_spec_operation,
    verify_constant,
    verify_replicated,
    verify_spec_composite,
    verify_spec_constant,
    verify_spec_operation,
)
from spvdialect.types.spirv_constants import replicated_part, symbol_type, wrapped_op

__all__ = [
    "constant_type", "constant_of", "symbol_type", "check_constant", "verify_constant",
    "constant_name", "parse_constant", "print_constant", "replicated_part", "verify_replicated",
    "parse_spec_constant", "print_spec_constant", "verify_spec_constant", "parse_constituents",
    "print_constituents", "verify_spec_composite", "parse_spec_operation", "wrapped_op",
    "print_spec_operation", "verify_spec_operation",
]  # fmt: skip
