"""`spvdialect.hooks.llvm_structure`."""

from spvdialect.hooks.llvm.structure import (
    parse_llvm_function,
    parse_llvm_global,
    parse_llvm_switch,
    print_llvm_function,
    print_llvm_global,
    print_llvm_switch,
    verify_llvm_address,
    verify_llvm_function,
    verify_llvm_global,
    verify_llvm_return,
    verify_llvm_switch,
)
from spvdialect.types.llvm_attributes import case_values

__all__ = [
    "parse_llvm_function", "print_llvm_function", "verify_llvm_function", "parse_llvm_global",
    "print_llvm_global", "verify_llvm_global", "verify_llvm_address", "verify_llvm_return",
    "case_values", "verify_llvm_switch", "parse_llvm_switch", "print_llvm_switch",
]  # fmt: skip
