"""What a SPIR-V op needs of its module: by the specs, and by the types that it touches."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from spvdialect.dialects import spirv
from spvdialect.hooks.arith import bit_width
from spvdialect.ir.attributes import Attribute, StringAttr, TypeAttr, type_of
from spvdialect.ir.availability import Availability
from spvdialect.ir.core import Operation
from spvdialect.ir.enums import Enum
from spvdialect.ir.interned import Interned
from spvdialect.ir.parametric import ParametricType
from spvdialect.ir.types import FloatType, IntegerType, Type, VectorType, element_of
from spvdialect.types.spirv import (
    ArrayType,
    CooperativeMatrixType,
    MatrixType,
    PointerType,
    RuntimeArrayType,
    TensorArmType,
)

_Storage = spirv.StorageClass

_COMPUTED = {
    "i8": "Int8", "i16": "Int16", "i64": "Int64", "f16": "Float16", "f64": "Float64",
    "bf16": "BFloat16TypeKHR", "f8E4M3FN": "Float8EXT", "f8E5M2": "Float8EXT",
}  # fmt: skip
_STORED: dict[tuple[Attribute | None, int], str] = {
    (_Storage.StorageBuffer, 8): "StorageBuffer8BitAccess",
    (_Storage.StorageBuffer, 16): "StorageBuffer16BitAccess",
    (_Storage.PhysicalStorageBuffer, 8): "StorageBuffer8BitAccess",
    (_Storage.PhysicalStorageBuffer, 16): "StorageBuffer16BitAccess",
    (_Storage.Uniform, 8): "UniformAndStorageBuffer8BitAccess",
    (_Storage.Uniform, 16): "StorageBuffer16BitAccess",  # see `_uniform_needs`
    (_Storage.PushConstant, 8): "StoragePushConstant8",
    (_Storage.PushConstant, 16): "StoragePushConstant16",
    (_Storage.Input, 16): "StorageInputOutput16",
    (_Storage.Output, 16): "StorageInputOutput16",
}
_OF_CLASS: dict[type, str] = {
    MatrixType: "Matrix",
    CooperativeMatrixType: "CooperativeMatrixKHR",
    TensorArmType: "TensorsARM",
}
_MOVERS = (spirv.LoadOp, spirv.StoreOp, spirv.SConvertOp, spirv.UConvertOp, spirv.FConvertOp)
"""The ops that can handle a narrow number on a device that only stores such numbers."""


@cache
def _one_of(*capabilities: str) -> Availability:
    return Availability(capabilities=capabilities)


def needs_of(op: Operation) -> Iterator[Availability]:
    yield op.availability
    for key, attribute in op.attributes.items():
        if isinstance(attribute, Enum):
            yield from attribute.availability
        elif isinstance(attribute, TypeAttr):
            yield from _type_needs(attribute.value)
        elif key == "built_in" and isinstance(attribute, StringAttr):
            known = (case for case in spirv.BuiltIn.all() if case.name == attribute.value)
            yield from (need for case in known for need in case.availability)
        elif key == "default_value" and (type := type_of(attribute)):
            yield from _type_needs(type)
        elif key == "linkage_attributes":
            yield _one_of("Linkage")
    for value in (*op.operands, *op.results):
        yield from _type_needs(value.type, isinstance(op, _MOVERS))
    if op.name.startswith(("spirv.Atomic", "spirv.EXT.Atomic")):
        yield from _atomic_needs(op)
    if isinstance(op, spirv.GlobalVariableOp):
        yield from _uniform_needs(op.type)
    yield from _pointer_needs(op)


def _uniform_needs(type: Type) -> Iterator[Availability]:
    """Only its variable tells a uniform buffer from a storage buffer in the old spelling."""
    if isinstance(type, PointerType) and type.storage_class is _Storage.Uniform:
        block = type.pointee
        while isinstance(block, ArrayType | RuntimeArrayType):
            block = block.element
        is_storage = spirv.Decoration.BufferBlock in block.parts()
        if not is_storage and _one_of("StorageBuffer16BitAccess") in _type_needs(type):
            yield _one_of("UniformAndStorageBuffer16BitAccess")


def _atomic_needs(op: Operation) -> Iterator[Availability]:
    type = op.results[0].type if op.results else op.operands[-1].type
    if isinstance(type, IntegerType) and type.width == 64:
        yield _one_of("Int64Atomics")
    elif isinstance(type, FloatType) and op.availability.capabilities:
        # The grammar lists a capability for each width, as if any would do.
        yield _one_of(*[name for name in op.availability.capabilities if str(type.width) in name])


def _pointer_needs(op: Operation) -> Iterator[Availability]:
    """A logical pointer that is stored, chosen or returned is a variable pointer."""
    chosen: list[Type] = []
    if isinstance(op, spirv.LoadOp | spirv.SelectOp | spirv.FunctionCallOp):
        chosen = [result.type for result in op.results]
    elif isinstance(op, spirv.VariableOp) and isinstance(op.result.type, PointerType):
        chosen = [op.result.type.pointee]
    for type in chosen:
        if isinstance(type, PointerType) and type.storage_class is _Storage.Workgroup:
            yield _one_of("VariablePointers")
    if isinstance(op, spirv.FunctionCallOp):
        chosen += [operand.type for operand in op.operands]
    for type in chosen:
        if isinstance(type, PointerType) and type.storage_class is _Storage.StorageBuffer:
            yield _one_of("VariablePointersStorageBuffer")


@cache
def _type_needs(type: Type, is_only_moved: bool = False) -> list[Availability]:
    if is_only_moved and bit_width(type) in (8, 16):
        stores = [name for (_, width), name in _STORED.items() if width == bit_width(type)]
        return [_one_of(*_number_needs(element_of(type), None), *stores)]
    needs: list[Availability] = []
    parts: list[tuple[Interned, Attribute | None]] = [(type, None)]
    seen = set(parts)
    for part, storage in parts:
        if isinstance(part, Enum):
            needs += part.availability
        elif isinstance(part, ParametricType):
            needs.append(part.availability)
        elif isinstance(part, PointerType):
            storage = part.storage_class
        elif isinstance(part, VectorType) and part.length > 4:
            needs.append(_one_of("Vector16"))
        elif part.__class__ in _OF_CLASS:
            needs.append(_one_of(_OF_CLASS[part.__class__]))
        if isinstance(part, Type):
            needs += map(_one_of, _number_needs(part, storage))
            inside = [(each, storage) for each in part.parts() if (each, storage) not in seen]
            seen.update(inside)
            parts += inside
    return needs


def _number_needs(type: Type, storage: Attribute | None) -> list[str]:
    if not isinstance(type, IntegerType | FloatType):
        return []
    name = type.name if isinstance(type, FloatType) else f"i{type.width}"
    needed = _STORED.get((storage, type.width)) or _COMPUTED.get(name)
    return [needed] if needed else []
