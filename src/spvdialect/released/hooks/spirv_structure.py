"""`spvdialect.hooks.spirv_structure`."""

from spvdialect.errors import Mismatch
from spvdialect.hooks.spirv.structure import (
    address_name,
    parse_entry_point,
    parse_execution_mode,
    parse_global_variable,
    parse_spirv_function,
    parse_spirv_module,
    print_entry_point,
    print_execution_mode,
    print_global_variable,
    print_spirv_function,
    print_spirv_module,
    verify_global,
    verify_global_variable,
    verify_module_level,
    verify_spirv_module,
)
from spvdialect.ir.attributes import ArrayAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.functions import function_type_of
from spvdialect.ir.symbols import find_symbol
from spvdialect.types.spirv_constants import symbol_type
from spvdialect.types.spirv_images import check_declared
from spvdialect_generated.spirv.enums import ExecutionMode

__all__ = [
    "verify_module_level", "parse_spirv_module", "print_spirv_module", "verify_spirv_module",
    "parse_spirv_function", "print_spirv_function", "verify_spirv_function", "parse_entry_point",
    "print_entry_point", "parse_execution_mode", "print_execution_mode", "verify_execution_mode",
    "parse_global_variable", "print_global_variable", "verify_global_variable", "address_name",
    "verify_address_of", "verify_reference_of", "verify_global",
]  # fmt: skip

_NUMBERS = ("no values", "one value", "two values", "three values")


def verify_spirv_function(op: Operation) -> None:
    type = function_type_of(op)
    if len(type.results) > 1:
        raise Mismatch("cannot have more than one result")
    for each in (*type.inputs, *type.results):
        check_declared(each)


def verify_execution_mode(op: Operation) -> None:
    mode, values = op.attributes["execution_mode"], op.attributes["values"]
    assert isinstance(mode, ExecutionMode) and isinstance(values, ArrayAttr)
    wanted = len(mode.parameters)
    if len(values.elements) != wanted:
        count = _NUMBERS[wanted] if wanted < len(_NUMBERS) else f"{wanted} values"
        raise Mismatch(f"{mode.name} takes {count}, but has {len(values.elements)}")
    takes_ids = "id" in mode.parameters
    if wanted and takes_ids != ("takes_ids" in op.traits):
        raise Mismatch(f"cannot set {mode.name}, which takes {'ids' if takes_ids else 'literals'}")


def verify_address_of(op: Operation) -> None:
    variable = find_symbol(op, op.attributes["variable"])
    if variable is None or "global_variable" not in variable.traits:
        raise Mismatch("expected spirv.GlobalVariable symbol")
    if symbol_type(variable) is not op.results[0].type:
        raise Mismatch("result type mismatch with the referenced global variable's type")


def verify_reference_of(op: Operation) -> None:
    symbol = find_symbol(op, op.attributes["spec_const"])
    if symbol is None or symbol.traits.isdisjoint(("global_value", "function")):
        raise Mismatch("expected spirv.SpecConstant or spirv.SpecConstantComposite symbol")
    if symbol_type(symbol) is not op.results[0].type:
        raise Mismatch("result type mismatch with the referenced specialization constant's type")
