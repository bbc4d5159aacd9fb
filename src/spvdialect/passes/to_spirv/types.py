"""The SPIR-V type that stands for each builtin one."""

from __future__ import annotations

from spvdialect.dialects import spirv
from spvdialect.ir.types import (
    DYNAMIC,
    FloatType,
    IntegerType,
    MemRefType,
    Type,
    VectorType,
    element_of,
    f16,
    f32,
    f64,
    i1,
    i8,
    i32,
    index,
    vector,
)
from spvdialect.passes.shader.storage import LAID_OUT, byte_size, lanes
from spvdialect.rewrite.conversion import Decline, TypeConverter
from spvdialect.types.spirv import ArrayType, PointerType, RuntimeArrayType, is_spirv_type
from spvdialect.types.spirv_struct import StructType

_Storage = spirv.StorageClass


def storage_class(type: MemRefType) -> spirv.StorageClass:
    if type.layout is not None:
        raise Decline(f"uses '{type}', but only a memref without a layout can be lowered")
    if not isinstance(type.memory_space, spirv.StorageClass):
        raise Decline(f"uses '{type}', which has no SPIR-V storage class")
    return type.memory_space


class SpirvTypes(TypeConverter):
    """A memref is a pointer to a struct around one flat array.

    For OpenCL, a buffer is a pointer to its first element, and nothing has an explicit layout.
    """

    def __init__(self, index: IntegerType = i32, *, for_opencl: bool = False) -> None:
        self.index = index
        self._for_opencl = for_opencl
        self._packings: dict[MemRefType, tuple[Type, int]] = {}

    def convert(self, type: Type) -> Type:
        if type is index:
            return self.index
        if isinstance(type, MemRefType):
            return self._pointer(type)
        if isinstance(type, VectorType):
            element = self[type.element]
            if type.length == 1:
                return element
            if type.rank == 1 and is_spirv_type(vector(type.length, element)):
                return vector(type.length, element)
        elif isinstance(type, IntegerType):
            if type is i1 or type.width in (8, 16, 32, 64):
                return IntegerType(type.width) if self._for_opencl else type  # which has no signs
        elif type in (f16, f32, f64) or (is_spirv_type(type) and not isinstance(type, FloatType)):
            return type
        raise Decline(f"uses '{type}', for which SPIR-V has no type")

    def packing(self, type: MemRefType) -> tuple[Type, int]:
        """The elements of a memref's array, and how many of them each of its own takes."""
        if type not in self._packings:
            stored = self._stored(type)
            self._packings[type] = stored, lanes(type.element) // lanes(stored)
        return self._packings[type]

    def _stored(self, type: MemRefType) -> Type:
        """For the host, elements are packed as NumPy packs them: a boolean is a byte, and a
        vector that Vulkan would pad lies there as its components."""
        element = self[type.element]
        scalar = element_of(element)
        if not isinstance(scalar, IntegerType | FloatType):
            raise Decline(f"uses '{type}', whose elements are not numbers or vectors")
        if storage_class(type) not in LAID_OUT:
            return element
        return i8 if scalar is i1 else element if lanes(element) in (2, 4) else scalar

    def _pointer(self, type: MemRefType) -> PointerType:
        storage, (stored, count) = storage_class(type), self.packing(type)
        if self._for_opencl and storage in LAID_OUT:
            return PointerType(stored, _Storage.CrossWorkgroup)
        if self._for_opencl and storage is _Storage.Private:  # a constant global
            storage = _Storage.UniformConstant
        step = byte_size(stored) if storage in LAID_OUT else 0
        length = abs(type.length) * count
        if DYNAMIC in type.shape[1:]:
            raise Decline(f"uses '{type}', but only the first dimension can be dynamic")
        if not 0 < length * (step or 1) < 1 << 32:
            raise Decline(f"uses '{type}', which is empty or too large for 32-bit addresses")
        if not type.is_static and storage is not _Storage.StorageBuffer:
            raise Decline(f"uses '{type}', but only a storage buffer can have a dynamic size")
        if storage is _Storage.Uniform and step % 16:
            raise Decline(f"uses '{type}', but a uniform buffer needs elements of 16 bytes")
        array = (
            ArrayType(stored, length, step) if type.is_static else RuntimeArrayType(stored, step)
        )
        return PointerType(StructType((array,), (0,) if step else ()), storage)
