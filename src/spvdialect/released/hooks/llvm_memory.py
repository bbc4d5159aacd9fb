"""`spvdialect.hooks.llvm_memory`."""

from spvdialect.hooks.llvm.memory import (
    parse_gep,
    print_gep,
    verify_access,
    verify_alloca,
    verify_gep,
)
from spvdialect.types.llvm_attributes import (
    DYNAMIC_INDEX,
    check_alignment,
    gep_indices,
    held_llvm_type,
)

__all__ = [
    "DYNAMIC_INDEX", "check_alignment", "held_llvm_type", "verify_access", "verify_alloca",
    "gep_indices", "verify_gep", "parse_gep", "print_gep",
]  # fmt: skip
