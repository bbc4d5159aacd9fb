"""`spvdialect.hooks.llvm_memory`."""

from spvdialect.errors import Mismatch
from spvdialect.hooks.llvm.memory import (
    parse_gep,
    print_gep,
    verify_gep,
)
from spvdialect.ir.attributes import IntegerAttr
from spvdialect.ir.core import Operation
from spvdialect.types.llvm_attributes import (
    DYNAMIC_INDEX,
    gep_indices,
    held_llvm_type,
)
from spvdialect_generated.llvm.enums import AtomicOrdering

__all__ = [
    "DYNAMIC_INDEX", "check_alignment", "held_llvm_type", "verify_access", "verify_alloca",
    "gep_indices", "verify_gep", "parse_gep", "print_gep",
]  # fmt: skip


def check_alignment(op: Operation) -> None:
    alignment = op.attributes.get("alignment")
    if isinstance(alignment, IntegerAttr) and (
        not 0 < alignment.value <= 1 << 32 or alignment.value.bit_count() != 1
    ):
        raise Mismatch("alignment attribute is not a power of 2")


def verify_access(op: Operation) -> None:
    check_alignment(op)
    is_atomic = op.attributes["ordering"] is not AtomicOrdering.not_atomic
    if is_atomic and "alignment" not in op.attributes:
        raise Mismatch("expected alignment for atomic access")


def verify_alloca(op: Operation) -> None:
    check_alignment(op)
    held_llvm_type(op, "elem_type")
