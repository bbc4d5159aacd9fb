"""`spvdialect.hooks.spirv_memory`."""

from spvdialect.errors import Mismatch
from spvdialect.hooks.spirv.memory import (
    chain_pointer,
    constant_integer,
    parse_binding,
    parse_copy_memory,
    parse_variable,
    print_copy_memory,
    print_variable,
    reaches,
)
from spvdialect.ir.attributes import IntegerAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.types import i32
from spvdialect.released.hooks.spirv_types import as_pointer, pointee, same_pointee
from spvdialect.types.spirv import RuntimeArrayType
from spvdialect.types.spirv_struct import StructType
from spvdialect_generated.spirv.enums import StorageClass

__all__ = [
    "constant_integer", "chain_pointer", "reaches", "verify_variable", "verify_untyped_variable",
    "parse_variable", "print_variable", "parse_binding", "verify_copy", "parse_copy_memory",
    "print_copy_memory", "verify_array_length",
]  # fmt: skip


_ONLY_ON_GLOBALS = ("descriptor_set", "binding", "built_in")


def verify_variable(op: Operation) -> None:
    pointer = as_pointer(op.results[0].type)
    if op.attributes["storage_class"] is not StorageClass.Function:
        raise Mismatch(
            "can only be used to model function-level variables. "
            "Use spirv.GlobalVariable for module-level variables."
        )
    if pointer.storage_class is not StorageClass.Function:
        raise Mismatch("storage class must match result pointer's storage class")
    for initializer in op.operands:
        source = initializer.defining_op
        if source is None or "declaration" not in source.traits:
            raise Mismatch(
                "initializer must be the result of a constant or spirv.GlobalVariable op"
            )
        if initializer.type is not pointer.pointee:
            raise Mismatch(f"initializer must be '{pointer.pointee}', not '{initializer.type}'")
    for key in _ONLY_ON_GLOBALS:
        if key in op.attributes:
            raise Mismatch(f"cannot have '{key}' attribute (only allowed in spirv.GlobalVariable)")


def verify_untyped_variable(op: Operation) -> None:
    if op.attributes["storage_class"] is not as_pointer(op.results[0].type).storage_class:
        raise Mismatch("storage class must match result pointer's storage class")


def verify_copy(op: Operation) -> None:
    target, source = (operand.type for operand in op.operands[:2])
    if not same_pointee(target, source):
        raise Mismatch("both operands must be pointers to the same type")


def verify_array_length(op: Operation) -> None:
    struct, member = pointee(op.operands[0].type), op.attributes["array_member"]
    if not isinstance(struct, StructType) or not struct.members:
        raise Mismatch(f"expected a pointer to a struct, but got '{op.operands[0].type}'")
    is_last = member is IntegerAttr(len(struct.members) - 1, i32)
    if not (is_last and isinstance(struct.members[-1], RuntimeArrayType)):
        raise Mismatch(f"member {member.bare} must be the struct's last, and a runtime array")
