"""`spvdialect.hooks.spirv_constants`."""

from spvdialect.errors import Mismatch
from spvdialect.hooks.spirv.constants import (
    check_constant,
    constant_name,
    constant_of,
    constant_type,
    parse_constant,
    parse_constituents,
    parse_spec_constant,
    parse_spec_operation,
    print_constant,
    print_constituents,
    print_spec_constant,
    print_spec_operation,
    verify_constant,
    verify_replicated,
    verify_spec_composite,
    verify_spec_operation,
)
from spvdialect.ir.attributes import DenseAttr, IntegerAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.types import i32
from spvdialect.released.hooks.builtin import attribute_type
from spvdialect.released.hooks.spirv_types import is_spirv_type
from spvdialect.types.spirv_constants import replicated_part, symbol_type, wrapped_op

__all__ = [
    "constant_type", "constant_of", "symbol_type", "check_constant", "verify_constant",
    "constant_name", "parse_constant", "print_constant", "replicated_part", "verify_replicated",
    "parse_spec_constant", "print_spec_constant", "verify_spec_constant", "parse_constituents",
    "print_constituents", "verify_spec_composite", "parse_spec_operation", "wrapped_op",
    "print_spec_operation", "verify_spec_operation",
]  # fmt: skip


def verify_spec_constant(op: Operation) -> None:
    value, number = op.attributes["default_value"], op.attributes.get("spec_id")
    if isinstance(number, IntegerAttr) and number.value < 0 and number.type is not i32:
        raise Mismatch("SpecId cannot be negative")
    if isinstance(value, DenseAttr) or not is_spirv_type(attribute_type(value)):
        raise Mismatch("default value can only be a bool, integer, or float scalar")
