"""`spvdialect.hooks.llvm_structure`."""

from spvdialect.errors import Mismatch
from spvdialect.hooks.llvm.structure import (
    parse_llvm_function,
    parse_llvm_global,
    parse_llvm_switch,
    print_llvm_function,
    print_llvm_global,
    print_llvm_switch,
    verify_llvm_return,
)
from spvdialect.hooks.llvm.values import constant_of
from spvdialect.ir.attributes import IntegerAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.functions import function_type_of
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import i32
from spvdialect.released.hooks.llvm_memory import check_alignment
from spvdialect.types.llvm import is_compatible
from spvdialect.types.llvm_attributes import case_values, held_llvm_type
from spvdialect_generated.llvm.enums import Linkage

__all__ = [
    "parse_llvm_function", "print_llvm_function", "verify_llvm_function", "parse_llvm_global",
    "print_llvm_global", "verify_llvm_global", "verify_llvm_address", "verify_llvm_return",
    "case_values", "verify_llvm_switch", "parse_llvm_switch", "print_llvm_switch",
]  # fmt: skip


def verify_llvm_function(op: Operation) -> None:
    type = function_type_of(op)
    if len(type.results) > 1:
        raise Mismatch("cannot have more than one result")
    for each in (*type.inputs, *type.results):
        if not is_compatible(each):
            raise Mismatch(f"expects LLVM dialect-compatible types, but got '{each}'")
    if not op.regions[0].blocks and op.attributes["linkage"] is not Linkage.external:
        raise Mismatch("external functions must have 'external' linkage")


def verify_llvm_global(op: Operation) -> None:
    check_alignment(op)
    type, value = held_llvm_type(op, "global_type"), op.attributes.get("value")
    if op.attributes["addr_space"] is not IntegerAttr(0, i32):
        raise Mismatch("must be in address space 0")
    if value is not None and op.regions[0].blocks:
        raise Mismatch("cannot have both initializer value and region")
    if value is not None and not constant_of(type, value):
        raise Mismatch(f"cannot have the value {value} with type '{type}'")


def verify_llvm_address(op: Operation) -> None:
    symbol = find_symbol(op, op.attributes["global_name"])
    if symbol is None or not symbol.name.startswith("llvm."):
        raise Mismatch("must reference a global defined by 'llvm.mlir.global' or 'llvm.func'")


def verify_llvm_switch(op: Operation) -> None:
    values = case_values(op)
    if len(set(values)) != len(values):
        raise Mismatch("has a case value twice")
