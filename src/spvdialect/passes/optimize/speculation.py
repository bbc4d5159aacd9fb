"""Which ops may also run where they would not have."""

from __future__ import annotations

from spvdialect.analysis.places import as_access, is_fixed, path_of, traced
from spvdialect.dialects import spirv
from spvdialect.dialects.builtin import PartLike, VariableLike
from spvdialect.ir.core import Operation
from spvdialect.meaning.effects import is_pure, is_speculatable
from spvdialect.types.spirv_facts import pointee, storage_class_of

_ALWAYS_THERE = (
    *(spirv.StorageClass.Input, spirv.StorageClass.PushConstant),
    spirv.StorageClass.Private,
)
"""Unlike a resource, which need not be bound unless the shader gets to it."""

_RESOURCES = (
    *(spirv.StorageClass.UniformConstant, spirv.StorageClass.Uniform),
    spirv.StorageClass.StorageBuffer,
)


def is_harmless(op: Operation) -> bool:
    """Whether an op does nothing but give a result, whatever its operands are."""
    if op.regions or not op.results or "block_local" in op.traits:
        return "declaration" in op.traits
    if not isinstance(op, spirv.LoadOp):
        return is_pure(op) and is_speculatable(op)
    source = op.ptr.defining_op
    while source and PartLike.covers(source) and is_speculatable(source):
        source = PartLike(source).base.defining_op
    if isinstance(source, spirv.AddressOfOp):
        return storage_class_of(op.ptr.type) in _ALWAYS_THERE and as_access(op) is not None
    return source is not None and VariableLike.covers(source) and as_access(op) is not None


def needs_uniform_index(op: Operation) -> bool:
    """Into descriptors or push constants. It may be so only among those that get to the op."""
    pointer = op.ptr if isinstance(op, spirv.LoadOp) else op.results[0]
    if not isinstance(pointer.type, spirv.PointerType):
        return False
    (root, indices), storage = traced(pointer), pointer.type.storage_class
    if storage is spirv.StorageClass.PushConstant:
        return not is_fixed(path_of(indices))
    is_array = isinstance(pointee(root.type), spirv.ArrayType | spirv.RuntimeArrayType)
    return storage in _RESOURCES and is_array and not is_fixed(path_of(indices[:1]))
