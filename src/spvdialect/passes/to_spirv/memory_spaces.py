"""`map-memref-spirv-storage-class`: MLIR's numbering of memory spaces for Vulkan."""

from __future__ import annotations

from typing import Literal

from spvdialect.dialects import gpu, spirv
from spvdialect.ir.attributes import Attribute, IntegerAttr, TypeAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import BaseMemRefType, FunctionType, MemRefType, Type, UnrankedMemRefType
from spvdialect.rewrite.conversion import TypeConverter

_Storage = spirv.StorageClass
_NUMBERED = {
    0: _Storage.StorageBuffer,
    1: _Storage.Generic,
    3: _Storage.Workgroup,
    4: _Storage.Uniform,
    5: _Storage.Private,
    6: _Storage.Function,
    7: _Storage.PushConstant,
    8: _Storage.UniformConstant,
    9: _Storage.Input,
    10: _Storage.Output,
    11: _Storage.PhysicalStorageBuffer,
}
_NAMED: dict[Attribute | None, Attribute] = {
    None: _Storage.StorageBuffer,
    gpu.AddressSpace.named("global"): _Storage.StorageBuffer,
    gpu.AddressSpace.workgroup: _Storage.Workgroup,
    gpu.AddressSpace.private: _Storage.Function,
}

HOME = "gpu.attribution"
"""Marks the allocation that stands for an attribution, whose type need not name its space."""


def mapped_space(space: Attribute | None) -> Attribute | None:
    """The storage class of a memory space; one that has none stays as it is."""
    if isinstance(space, IntegerAttr):
        return _NUMBERED.get(space.value, space)
    return _NAMED.get(space, space)


def is_private(buffer: Value) -> bool:
    """Whether each invocation has its own: so it is for all that is no argument and not shared."""
    op = buffer.defining_op
    assert isinstance(buffer.type, BaseMemRefType)
    space = mapped_space(buffer.type.memory_space)
    return op is not None and op.attributes.get(HOME, space) is not _Storage.Workgroup


class _StorageClasses(TypeConverter):
    def convert(self, type: Type) -> Type:
        if isinstance(type, FunctionType):
            sides = (type.inputs, type.results)
            return FunctionType(*[tuple([self[each] for each in side]) for side in sides])
        if isinstance(type, MemRefType | UnrankedMemRefType):
            return type.replace(
                element=self[type.element], memory_space=mapped_space(type.memory_space)
            )
        return type


def map_memref_spirv_storage_class(
    root: Operation, client_api: Literal["vulkan"] = "vulkan"
) -> None:
    """Gives each memref the storage class of its memory space."""
    types = _StorageClasses()
    for op in root.walk():
        inside = (a for region in op.regions for block in region.blocks for a in block.arguments)
        for value in (*op.results, *inside):
            value.type = types[value.type]
        for key, attribute in op.attributes.items():
            if isinstance(attribute, TypeAttr):
                op.attributes[key] = TypeAttr(types[attribute.value])
