"""Which types a conversion may go between."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.core import Op, Operation, Value
from spvdialect.ir.enums import Enum
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import FloatType, IntegerType, Type
from spvdialect.types.spirv import CooperativeMatrixType
from spvdialect.types.spirv_facts import (
    as_pointer,
    component_count,
    component_of,
    is_cooperative_matrix,
    pointer_to,
    same_length,
    same_pointee,
    storage_class_of,
    with_component,
)
from spvdialect_generated.spirv.enums import AddressingModel, CooperativeMatrixUse, StorageClass

if TYPE_CHECKING:
    from spvdialect.binary.reader import Reader
    from spvdialect.binary.writer import Writer

_WITHIN_GENERIC = (StorageClass.Workgroup, StorageClass.CrossWorkgroup, StorageClass.Function)


@memoized
def converts(type: Type, source: Type) -> bool:
    if isinstance(type, CooperativeMatrixType) and isinstance(source, CooperativeMatrixType):
        is_alike = _converts_matrix(type, source)
    else:
        are_matrices = is_cooperative_matrix(type) and is_cooperative_matrix(source)
        is_alike = are_matrices or same_length(type, source)
    if not is_alike:
        raise Mismatch("requires the same shape for all operands and results")
    return True


def _converts_matrix(new: CooperativeMatrixType, old: CooperativeMatrixType) -> bool:
    """An accumulator may become a factor. What specialization decides may turn out alike."""
    pairs = [(new.scope, old.scope), (new.rows, old.rows), (new.columns, old.columns)]
    pairs += [(new.use, old.use)] * (old.use is not CooperativeMatrixUse.MatrixAcc)
    return all(a == b for a, b in pairs if isinstance(a, int | Enum) and isinstance(b, int | Enum))


@memoized
def resizes(type: Type, source: Type) -> bool:
    """Floats of one width may differ in format."""
    new, old = component_of(type), component_of(source)
    are_integers = isinstance(new, IntegerType) and isinstance(old, IntegerType)
    if new is old or (are_integers and _width(new) == _width(old)):
        raise Mismatch(
            "expected the different bit widths for operand type and result type, "
            f"but provided '{old}' and '{new}'"
        )
    return True


def _width(type: Type) -> int | None:
    """None where the addressing model or specialization decides."""
    component, count = component_of(type), component_count(type)
    if not isinstance(component, IntegerType | FloatType):
        return None
    return component.width if is_cooperative_matrix(type) else count and count * component.width


@memoized
def same_bits(type: Type, source: Type) -> bool:
    if is_cooperative_matrix(type) != is_cooperative_matrix(source):
        raise Mismatch("can cast a cooperative matrix only to another")
    new, old = _width(type), _width(source)
    if new and old and new != old:
        raise Mismatch(f"mismatch in result type bitwidth {new} and operand type bitwidth {old}")
    return True


def addressing_model(result: Value) -> AddressingModel | None:
    """That of the module around an op's result."""
    module = result.owner.enclosing("symbol_table") if isinstance(result.owner, Operation) else None
    model = module.attributes.get("addressing_model") if module else None
    return model if isinstance(model, AddressingModel) else None


def generic_pointer(source: Type) -> Type:
    pointee = as_pointer(component_of(source)).pointee
    return with_component(source, pointer_to(pointee, StorageClass.Generic))


def _check_pointees(type: Type, source: Type) -> bool:
    if not same_pointee(component_of(type), component_of(source)):
        raise Mismatch(
            "pointer operand's pointee type must have the same as the op result type, "
            f"but found '{source}' vs '{type}'"
        )
    return same_length(type, source)


def generic_of(type: Type, source: Type) -> bool:
    if storage_class_of(component_of(source)) not in _WITHIN_GENERIC:
        raise Mismatch(
            "pointer must point to the Workgroup, CrossWorkgroup, or Function Storage Class"
        )
    if storage_class_of(component_of(type)) is not StorageClass.Generic:
        raise Mismatch("result type must be of storage class Generic")
    return _check_pointees(type, source)


def specific_of(type: Type, source: Type) -> bool:
    if storage_class_of(component_of(source)) is not StorageClass.Generic:
        raise Mismatch("pointer type must be of storage class Generic")
    if storage_class_of(component_of(type)) not in _WITHIN_GENERIC:
        raise Mismatch(
            "result must point to the Workgroup, CrossWorkgroup, or Function Storage Class"
        )
    return _check_pointees(type, source)


def encode_explicit_cast(writer: Writer, op: Operation) -> list[int]:
    return [writer.ids[op.operands[0]], storage_class_of(component_of(op.results[0].type)).value]


def decode_explicit_cast(reader: Reader, op_class: type[Op], result_types: Sequence[Type]) -> Op:
    """The instruction repeats its result's storage class."""
    pointer, storage_class = reader.value(), reader.enum(StorageClass)
    if storage_class is not storage_class_of(component_of(result_types[0])):
        raise Mismatch(f"casts to {storage_class.name}, but gives '{result_types[0]}'")
    return op_class.create((pointer,), result_types, {})
