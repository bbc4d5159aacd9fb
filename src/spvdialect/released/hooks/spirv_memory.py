"""`spvdialect.hooks.spirv_memory`."""

from spvdialect.hooks.spirv.memory import (
    chain_pointer,
    constant_integer,
    parse_binding,
    parse_copy_memory,
    parse_variable,
    print_copy_memory,
    print_variable,
    reaches,
    verify_array_length,
    verify_copy,
    verify_untyped_variable,
    verify_variable,
)

__all__ = [
    "constant_integer", "chain_pointer", "reaches", "verify_variable", "verify_untyped_variable",
    "parse_variable", "print_variable", "parse_binding", "verify_copy", "parse_copy_memory",
    "print_copy_memory", "verify_array_length",
]  # fmt: skip
