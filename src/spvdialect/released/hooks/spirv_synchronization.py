"""`spvdialect.hooks.spirv_synchronization`."""

from spvdialect.hooks.spirv.synchronization import (
    block_in,
    verify_group_scope,
    verify_memory_order,
    verify_reduction,
    verify_rotation,
)

__all__ = [
    "verify_memory_order", "verify_group_scope", "verify_reduction", "verify_rotation", "block_in",
]  # fmt: skip
