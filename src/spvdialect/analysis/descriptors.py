"""Which of a shader's descriptors a variable or a pointer stands for."""

from __future__ import annotations

from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import Type

_BLOCKS = (spirv.Decoration.Block, spirv.Decoration.BufferBlock)
_OF_BUFFERS = (spirv.StorageClass.Uniform, spirv.StorageClass.StorageBuffer)


def slot_of(variable: spirv.GlobalVariableOp) -> tuple[int, int]:
    """Its descriptor set and binding."""
    return variable.descriptor_set or 0, variable.binding or 0


def without_arrays(type: Type) -> Type:
    while isinstance(type, spirv.ArrayType | spirv.RuntimeArrayType):
        type = type.element
    return type


def points_to_buffers(pointer: Type) -> bool:
    """To the whole of one, or to an array of them."""
    if not isinstance(pointer, spirv.PointerType) or pointer.storage_class not in _OF_BUFFERS:
        return False
    held = without_arrays(pointer.pointee)
    return isinstance(held, spirv.StructType) and any(d in _BLOCKS for d, _ in held.decorations)


def chains_to(pointer: Value) -> list[Operation]:
    """The access chains and copies that lead to a pointer, the first one first."""
    chains = []
    while (op := pointer.defining_op) and (
        "access_chain" in op.traits or isinstance(op, spirv.CopyObjectOp)
    ):
        chains.append(op)
        pointer = op.operands[0]
    return chains[::-1]
