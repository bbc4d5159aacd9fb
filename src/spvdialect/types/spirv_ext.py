"""What the types of the EXT extensions are made of."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import IntegerAttr, SymbolRefAttr
from spvdialect.ir.types import FloatType, IntegerType
from spvdialect.types.spirv import PointerType
from spvdialect_generated.spirv.enums import StorageClass

if TYPE_CHECKING:
    from spvdialect_generated.spirv.definitions import BufferEXTType, VectorIdEXTType


def verify_vector_type(vector: VectorIdEXTType) -> None:
    if not isinstance(vector.element, IntegerType | FloatType | PointerType):
        raise Mismatch(f"vector elements must be scalars, got '{vector.element}'")
    match vector.count:
        case SymbolRefAttr() | IntegerAttr(type=IntegerType(width=32)):
            return
    raise Mismatch(f"a vector's count must be a 32-bit integer, got {vector.count}")


def verify_buffer_type(buffer: BufferEXTType) -> None:
    if buffer.storage_class not in (StorageClass.StorageBuffer, StorageClass.Uniform):
        raise Mismatch(f"a buffer is in StorageBuffer or Uniform, not {buffer.storage_class.name}")
