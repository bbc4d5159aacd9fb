"""What variables need, and the access chains that reach into them."""

from __future__ import annotations

from collections.abc import Iterator

from spvdialect.analysis.descriptors import without_arrays
from spvdialect.analysis.requirements.decorations import use_needs
from spvdialect.analysis.requirements.need import Force, Need, Setting, of_case, one_of
from spvdialect.analysis.requirements.numbers import block_needs
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import IntegerAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import FloatType, IntegerType, Type
from spvdialect.types.spirv import ArrayType, PointerType, RuntimeArrayType
from spvdialect.types.spirv_facts import part_type
from spvdialect.types.spirv_struct import StructType
from spvdialect_generated.spirv.enums import Capability, Decoration, Dim, Feature, StorageClass

_DESCRIPTORS = (StorageClass.UniformConstant, StorageClass.Uniform, StorageClass.StorageBuffer)


def variable_needs(op: Operation, setting: Setting) -> Iterator[Need]:
    pointer = op.type if isinstance(op, spirv.GlobalVariableOp) else op.result.type
    if not isinstance(pointer, PointerType):
        return
    storage, held = pointer.storage_class, pointer.pointee
    if isinstance(op, spirv.GlobalVariableOp) and op.data_type:
        held = op.data_type
    if storage in (StorageClass.Function, StorageClass.Private) and "non_writable" in op.attributes:
        yield from of_case(Feature.NonWritablePrivate)
    if storage in _DESCRIPTORS and isinstance(held, RuntimeArrayType):
        yield one_of(Capability.RuntimeDescriptorArray, force=Force.SPECIFIED)
    block = without_arrays(held)
    is_shared_block = storage is StorageClass.Workgroup and _has(block, Decoration.Block)
    if is_shared_block:
        yield one_of(Capability.WorkgroupMemoryExplicitLayoutKHR)
    elif storage is StorageClass.Workgroup and held is not pointer.pointee:
        yield one_of(Capability.WorkgroupMemoryExplicitLayoutKHR, force=Force.POSSIBLE)
    if is_shared_block or (
        storage is StorageClass.Uniform and not _has(block, Decoration.BufferBlock)
    ):
        for number in _numbers_in(block):
            yield from block_needs(number, storage)


def access_needs(op: Operation, setting: Setting) -> Iterator[Need]:
    base, *indices = op.operands
    if not indices or not isinstance(base.type, PointerType):
        return
    storage, type = base.type.storage_class, base.type.pointee
    if storage in (StorageClass.Input, StorageClass.Output):
        for index in indices:
            member = constant_in(index)
            if isinstance(type, StructType) and member in range(len(type.members)):
                yield from use_needs(type.decorations_of(member or 0), setting)
            if not isinstance(type, ArrayType):
                break  # a built-in is a member of the outermost struct
            type = part_type(type)
    elif (
        storage in _DESCRIPTORS
        and isinstance(type, ArrayType | RuntimeArrayType)
        and isinstance(base.owner, spirv.AddressOfOp)
        and constant_in(indices[0]) is None
        and (kind := _descriptor_kind(without_arrays(type), storage))
    ):
        marked = (op, indices[0].defining_op, *op.result.users)
        is_uniform = not any(each and "non_uniform" in each.attributes for each in marked)
        for how in ["Dynamic"] if is_uniform else ["Dynamic", "NonUniform"]:
            yield one_of(Capability.named(f"{kind}Array{how}Indexing"), force=Force.POSSIBLE)


def is_storage_buffer(block: Type, storage: StorageClass) -> bool:
    return storage is StorageClass.StorageBuffer or _has(block, Decoration.BufferBlock)


def _descriptor_kind(type: Type, storage: StorageClass) -> str | None:
    """As the names of the capabilities for indexing have it."""
    if storage is not StorageClass.UniformConstant:
        return "StorageBuffer" if is_storage_buffer(type, storage) else "UniformBuffer"
    image = type.image if isinstance(type, spirv.SampledImageType) else type
    if not isinstance(image, spirv.ImageType):
        return "SampledImage" if isinstance(type, spirv.SamplerType) else None
    is_storage = image.sampler_use_info is spirv.ImageSamplerUseInfo.NoSampler
    if image.dim is Dim.SubpassData:
        return "InputAttachment"
    if image.dim is Dim.Buffer:
        return "StorageTexelBuffer" if is_storage else "UniformTexelBuffer"
    return "StorageImage" if is_storage else "SampledImage"


def _has(type: Type, wanted: Decoration) -> bool:
    return isinstance(type, StructType) and any(each is wanted for each, _ in type.decorations)


def constant_in(value: Value) -> int | None:
    op = value.owner
    if isinstance(op, spirv.ConstantOp) and isinstance(op.value, IntegerAttr):
        return op.value.value
    return None


def _numbers_in(type: Type) -> Iterator[IntegerType | FloatType]:
    """Those that lie in a type itself, and not behind a pointer."""
    found, seen = [type], {type}
    for part in found:
        if isinstance(part, IntegerType | FloatType):
            yield part
        elif not isinstance(part, PointerType):
            inside = [each for each in dict.fromkeys(part.parts()) if isinstance(each, Type)]
            found += [each for each in inside if each not in seen]
            seen.update(inside)
