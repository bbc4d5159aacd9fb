"""How a shader stores values: which memory has a layout or an order, and sizes in it."""

from __future__ import annotations

from spvdialect.dialects import spirv
from spvdialect.ir.types import (
    Type,
    VectorType,
)
from spvdialect.types.builtin_facts import bit_width

_Storage = spirv.StorageClass
LAID_OUT = (_Storage.StorageBuffer, _Storage.Uniform, _Storage.PushConstant)
"""Memory that the host sees, whose types therefore state their offsets and strides."""
ORDERED_MEMORY = spirv.MemorySemantics.UniformMemory | spirv.MemorySemantics.WorkgroupMemory
"""A kernel's barriers and atomics order accesses to buffers as well as to workgroup memory."""


def lanes(type: Type) -> int:
    return type.length if isinstance(type, VectorType) else 1


def byte_size(type: Type) -> int:
    return bit_width(type) // 8 * lanes(type)
