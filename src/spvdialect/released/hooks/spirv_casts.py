"""`spvdialect.hooks.spirv_casts`."""

from spvdialect.errors import Mismatch
from spvdialect.hooks.spirv.casts import (
    converts,
    decode_explicit_cast,
    encode_explicit_cast,
    generic_of,
    generic_pointer,
    resizes,
    same_bits,
    specific_of,
)
from spvdialect.ir.core import Operation
from spvdialect.types.spirv import PointerType
from spvdialect.types.spirv_facts import component_of
from spvdialect_generated.spirv.enums import AddressingModel, StorageClass

__all__ = [
    "converts", "resizes", "same_bits", "verify_physical", "generic_pointer", "generic_of",
    "specific_of", "encode_explicit_cast", "decode_explicit_cast",
]  # fmt: skip


def verify_physical(op: Operation) -> None:
    """Only some addressing models give a pointer an address."""
    module = op.enclosing("symbol_table")
    model = module.attributes.get("addressing_model") if module else None
    for noun, value in (("operand", op.operands[0]), ("result", op.results[0])):
        pointer = component_of(value.type)
        if isinstance(pointer, PointerType) and (
            model is AddressingModel.Logical
            or (
                model is AddressingModel.PhysicalStorageBuffer64
                and pointer.storage_class is not StorageClass.PhysicalStorageBuffer
            )
        ):
            raise Mismatch(f"{noun} must be a physical pointer")
