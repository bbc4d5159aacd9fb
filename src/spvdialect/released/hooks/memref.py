"""`spvdialect.hooks.memref`."""

from spvdialect.hooks.memref.memory import (
    own_name,
    verify_allocation,
    verify_atomic_kind,
    verify_has_dimensions,
    verify_indices,
)

__all__ = [
    "own_name", "verify_allocation", "verify_indices", "verify_atomic_kind",
    "verify_has_dimensions",
]  # fmt: skip
