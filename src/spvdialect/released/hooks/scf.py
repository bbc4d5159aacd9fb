"""`spvdialect.hooks.scf`."""

from spvdialect.hooks.scf.control_flow import (
    parse_for,
    parse_if,
    parse_index_switch,
    parse_while,
    print_for,
    print_if,
    print_index_switch,
    print_while,
    verify_for,
    verify_if,
    verify_index_switch,
    verify_while,
)

__all__ = [
    "verify_if", "verify_for", "verify_while", "verify_index_switch", "parse_if", "parse_for",
    "parse_while", "parse_index_switch", "print_if", "print_for", "print_while",
    "print_index_switch",
]  # fmt: skip
