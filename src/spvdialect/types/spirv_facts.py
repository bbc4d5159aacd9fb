"""Facts about SPIR-V types, for constraints and inference."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, TypeAttr
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import IntegerType, Type, VectorType, i1, vector
from spvdialect.types import spirv
from spvdialect.types.spirv import (
    ArrayType,
    CooperativeMatrixType,
    MatrixType,
    PointerType,
    RuntimeArrayType,
    TensorArmType,
    known_size,
)
from spvdialect.types.spirv_struct import StructType
from spvdialect_generated.spirv.definitions import (
    CooperativeMatrixNVType,
    NodePayloadArrayAMDXType,
    UntypedType,
    VectorIdEXTType,
)
from spvdialect_generated.spirv.enums import StorageClass

_OF_SCALARS = VectorType | VectorIdEXTType | CooperativeMatrixType | CooperativeMatrixNVType


def is_spirv_type(type: Type) -> bool:
    return spirv.is_spirv_type(type)


def is_vector(type: Type) -> bool:
    return isinstance(type, VectorType | VectorIdEXTType) and is_spirv_type(type)


def is_cooperative_matrix(type: Type) -> bool:
    return isinstance(type, CooperativeMatrixType | CooperativeMatrixNVType)


def is_composite(type: Type) -> bool:
    containers = ArrayType | RuntimeArrayType | MatrixType | StructType | TensorArmType
    return is_spirv_type(type) and isinstance(
        type, _OF_SCALARS | containers | NodePayloadArrayAMDXType
    )


def part_count(composite: Type) -> int | None:
    """None where it is not known before specialization, or before the shader runs."""
    match composite:
        case StructType():
            return len(composite.members)
        case VectorType() | ArrayType():
            return composite.length
        case MatrixType():
            return composite.columns
        case VectorIdEXTType():
            return known_size(composite.count)
        case TensorArmType() if composite.shape and composite.is_static:
            return composite.shape[0]
    return None


def part_type(composite: Type, index: int = 0) -> Type:
    """The type of a part of a composite. Only for a struct does `index` matter."""
    if not isinstance(composite, StructType):
        if part := _every_part(composite):
            return part
        raise Mismatch(f"cannot extract from non-composite type '{composite}' with index {index}")
    if not 0 <= index < len(composite.members):
        raise Mismatch(f"index {index} out of bounds for '{composite}'")
    return composite.members[index]


@memoized
def _every_part(composite: Type) -> Type | None:
    match composite:
        case MatrixType():
            return composite.column
        case TensorArmType() if composite.rank > 1:
            return TensorArmType(composite.shape[1:], composite.element)
        case NodePayloadArrayAMDXType(payload_type=TypeAttr(value=payload)):
            return payload
    if isinstance(composite, _OF_SCALARS | ArrayType | RuntimeArrayType | TensorArmType):
        return composite.element
    return None


def part_types(composite: Type) -> Iterator[Type]:
    """The type of each part in turn, for as long as one asks."""
    if isinstance(composite, StructType):
        return (part_type(composite, index) for index in itertools.count())
    return itertools.repeat(part_type(composite))


def component_of(type: Type) -> Type:
    """The scalar in a vector or matrix; a scalar is its own."""
    return type.element if isinstance(type, _OF_SCALARS | MatrixType) else type


def with_component(type: Type, component: Type) -> Type:
    """`component`, in the shape of a vector or cooperative matrix."""
    return type.replace(element=component) if isinstance(type, _OF_SCALARS) else component


@memoized
def bool_like(type: Type) -> Type:
    return with_component(type, i1)


@memoized
def any_sign(type: Type, other: Type) -> bool:
    first, second = component_of(type), component_of(other)
    if not (isinstance(first, IntegerType) and isinstance(second, IntegerType)):
        return type is other
    return first.width == second.width and same_length(type, other)


def any_form(type: Type, other: Type) -> bool:
    """`vector<4xf32>` and `!spirv.vector_id_ext<f32, 4 : i32>` are two forms of one vector."""
    return type is other or (
        is_vector(type)
        and is_vector(other)
        and component_of(type) is component_of(other)
        and part_count(type) == part_count(other)
    )


@memoized
def bools_for(type: Type, tested: Type) -> bool:
    return any_form(type, bool_like(tested))


def vector_type(length: int, element: Type) -> Type:
    return vector(length, element)


def component_count(type: Type) -> int | None:
    """1 for a scalar; None where specialization decides."""
    return part_count(type) if isinstance(type, _OF_SCALARS) else 1


@memoized
def same_length(type: Type, other: Type) -> bool:
    if is_vector(type) and is_vector(other):
        counts = {component_count(type), component_count(other)}
        return None in counts or len(counts) == 1
    return bool_like(type) is bool_like(other)


def pair_struct(type: Type) -> Type:
    return StructType((type, type))


def first_member(type: Type) -> Type:
    if not isinstance(type, StructType) or len(type.members) != 2:
        raise Mismatch("expected spirv.struct type with two members")
    return type.members[0]


def as_pointer(type: Type) -> PointerType:
    if not isinstance(type, PointerType):
        raise Mismatch(f"expected spirv.ptr type, but got '{type}'")
    return type


def pointee(pointer: Type) -> Type:
    return as_pointer(pointer).pointee


def stored_in(type: Type, pointer: Type) -> bool:
    """An untyped pointer may point to anything."""
    if pointer.__class__ is PointerType and pointer.pointee is type:  # each load and store asks
        return True
    return pointee(pointer) in (type, UntypedType())


def same_pointee(pointer: Type, other: Type) -> bool:
    return stored_in(pointee(other), pointer) or pointee(other) is UntypedType()


def storage_class_of(pointer: Type) -> StorageClass:
    return (pointer if isinstance(pointer, PointerType) else as_pointer(pointer)).storage_class


@memoized
def pointer_to(type: Type, storage_class: Attribute) -> Type:
    assert isinstance(storage_class, StorageClass)
    if not is_spirv_type(type):
        raise Mismatch(f"cannot use '{type}' to compose SPIR-V types")
    return PointerType(type, storage_class)


def untyped(pointer: Type) -> Type:
    return PointerType(UntypedType(), storage_class_of(pointer))
