"""`spvdialect.hooks.llvm`."""

from spvdialect.hooks.llvm.values import (
    chooses,
    constant_of,
    is_compatible,
    parse_generic_only,
    part_at,
    print_generic_only,
    shuffled,
    verify_narrows,
    verify_same_size,
    verify_widens,
    with_flag,
)

__all__ = [
    "is_compatible", "chooses", "constant_of", "with_flag", "part_at", "shuffled", "verify_widens",
    "verify_narrows", "verify_same_size", "parse_generic_only", "print_generic_only",
]  # fmt: skip
