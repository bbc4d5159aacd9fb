"""The rules and syntax of a SPIR-V module, its functions, entry points and variables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Diagnostic, Mismatch
from spvdialect.hooks.spirv.constants import check_constant
from spvdialect.hooks.spirv.memory import parse_binding
from spvdialect.ir.attributes import ArrayAttr, Attribute, StringAttr, SymbolRefAttr, TypeAttr
from spvdialect.ir.core import Op, Operation
from spvdialect.ir.functions import SIGNATURE_KEYS
from spvdialect.ir.memo import memoized
from spvdialect.ir.symbols import find_symbol, symbol_in
from spvdialect.ir.types import Type, i32
from spvdialect.text.bodies import (
    parse_body,
    parse_function_body,
    parse_optional_name,
    parse_signature,
    print_function_body,
    print_optional_name,
    print_signature,
)
from spvdialect.types.builtin_facts import attribute_type
from spvdialect.types.spirv_constants import symbol_type
from spvdialect.types.spirv_facts import as_pointer
from spvdialect.types.spirv_images import check_declared
from spvdialect_generated.spirv.enums import (
    AddressingModel,
    ExecutionMode,
    ExecutionModel,
    FunctionControl,
    MemoryModel,
    StorageClass,
)

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer

_MODULE_KEYS = ("sym_name", "addressing_model", "memory_model", "vce_triple")


def verify_module_level(op: Operation) -> None:
    parent = op.parent_op
    if parent is None or "symbol_table" not in parent.traits:
        raise Mismatch("must appear in a module-like op's block")


def parse_spirv_module(parser: Parser, op_class: type[Op]) -> Op:
    attributes: dict[str, Attribute] = {}
    parse_optional_name(parser, attributes)
    attributes["addressing_model"] = parser.keyword_enum(AddressingModel)
    attributes["memory_model"] = parser.keyword_enum(MemoryModel)
    if parser.accept("requires"):
        attributes["vce_triple"] = parser.property(op_class.signature.properties["vce_triple"].kind)
    parser.attr_dict(attributes, "attributes")
    return op_class.create((), (), attributes, regions=(parse_body(parser, op_class),))


def print_spirv_module(printer: Printer, op: Operation) -> str:
    attributes = op.attributes
    models = f"{attributes['addressing_model'].bare} {attributes['memory_model'].bare}"
    requires = f" requires {attributes['vce_triple']}" if "vce_triple" in attributes else ""
    attr_dict = printer.attr_dict(op, _MODULE_KEYS, "attributes")
    name = print_optional_name(printer, op)
    return f"{name} {models}{requires}{attr_dict} {printer.region(op.regions[0])}"


def verify_spirv_module(module: Operation) -> None:
    outer = module.enclosing("symbol_table")
    if outer and outer.name == module.name:
        raise Mismatch(f"cannot stand inside another '{module.name}'")
    entry_points: set[tuple[Attribute | None, ...]] = set()
    ours: set[type] = set()
    for op in module.regions[0].entry.ops:
        if not op.name.startswith("spirv."):
            raise Diagnostic(op.location, "'spirv.module' can only contain spirv.* ops")
        if "function" in op.traits:
            _check_defined(op, ours)
        elif "interface" in op.signature.properties:
            _check_entry_point(module, op)
            key = tuple(
                map(op.attributes.get, ("fn", "execution_model", "entry_name", "condition"))
            )
            if key in entry_points:
                raise Diagnostic(op.location, "duplicate of a previous EntryPointOp")
            entry_points.add(key)
        elif "execution_mode" in op.signature.properties:
            _check_function_named(module, op)


def _check_defined(function: Operation, ours: set[type]) -> None:
    """`ours` gathers the classes that have been found to be SPIR-V's."""
    body = function.regions[0]
    if not body.blocks and "linkage_attributes" not in function.attributes:
        raise Diagnostic(
            function.location,
            "'spirv.module' cannot contain external functions "
            "without 'Import' linkage_attributes (LinkageAttributes)",
        )
    for block in body.blocks:
        op = block.first
        while op is not None:
            if type(op) not in ours:
                if not op.name.startswith("spirv."):
                    message = "functions in 'spirv.module' can only contain spirv.* ops"
                    raise Diagnostic(op.location, message)
                ours.add(type(op))
            op = op.next


def _check_function_named(module: Operation, op: Operation) -> None:
    name = op.attributes.get("fn")
    function = symbol_in(module, name.name) if isinstance(name, SymbolRefAttr) else None
    if function is None or "function" not in function.traits:
        raise Diagnostic(op.location, f"function '{str(name)[1:]}' not found in 'spirv.module'")


def _check_entry_point(module: Operation, op: Operation) -> None:
    _check_function_named(module, op)
    interface = op.attributes.get("interface")
    for name in interface if isinstance(interface, ArrayAttr) else ():
        variable = find_symbol(op, name)
        if variable is None or "global_variable" not in variable.traits:
            message = f"expected spirv.GlobalVariable symbol reference instead of '{name}'"
            raise Diagnostic(op.location, message)


def parse_spirv_function(parser: Parser, op_class: type[Op]) -> Op:
    attributes: dict[str, Attribute] = {}
    arguments = parse_signature(parser, attributes)
    attributes["function_control"] = parser.quoted_enum(FunctionControl)
    parser.attr_dict(attributes, "attributes")
    body = parse_function_body(parser, op_class, arguments)
    return op_class.create((), (), attributes, regions=(body,))


def print_spirv_function(printer: Printer, op: Operation) -> str:
    signature, control = print_signature(printer, op), op.attributes["function_control"]
    attr_dict = printer.attr_dict(op, (*SIGNATURE_KEYS, "function_control"), "attributes")
    return f' {signature} "{control.bare}"{attr_dict}{print_function_body(printer, op)}'


@memoized
def may_be_declared(type: Type) -> bool:
    """Raises Mismatch with the reason, rather than return False."""
    check_declared(type)
    return True


def parse_entry_point(parser: Parser, op_class: type[Op]) -> Op:
    """`"GLCompute" @function as "name", @variable`. A graph has no model."""
    attributes: dict[str, Attribute] = {}
    if "execution_model" in op_class.signature.properties:
        attributes["execution_model"] = parser.quoted_enum(ExecutionModel)
    attributes["fn"] = SymbolRefAttr(parser.symbol_name())
    if parser.accept("as"):
        attributes["entry_name"] = StringAttr(parser.string())
    names = parser.separated(parser.symbol_name) if parser.accept(",") else ()
    attributes["interface"] = ArrayAttr(tuple(map(SymbolRefAttr, names)))
    return op_class.create((), (), attributes)


def _listed(values: Attribute) -> str:
    return "".join(f", {value.bare}" for value in values) if isinstance(values, ArrayAttr) else ""


def print_entry_point(printer: Printer, op: Operation) -> str | None:
    attributes = op.attributes
    if printer.attr_dict(op, op.signature.properties):
        return None
    name = f" as {attributes['entry_name']}" if "entry_name" in attributes else ""
    model = f' "{attributes["execution_model"].bare}"' if "execution_model" in attributes else ""
    return f"{model} {attributes['fn']}{name}{_listed(attributes['interface'])}"


def parse_execution_mode(parser: Parser, op_class: type[Op]) -> Op:
    attributes: dict[str, Attribute] = {"fn": SymbolRefAttr(parser.symbol_name())}
    attributes["execution_mode"] = parser.quoted_enum(ExecutionMode)
    values = parser.separated(lambda: parser.number(i32)) if parser.accept(",") else ()
    attributes["values"] = ArrayAttr(tuple(values))
    return op_class.create((), (), attributes)


def print_execution_mode(printer: Printer, op: Operation) -> str | None:
    attributes = op.attributes
    if printer.attr_dict(op, op.signature.properties):
        return None
    mode = attributes["execution_mode"].bare
    return f' {attributes["fn"]} "{mode}"{_listed(attributes["values"])}'


def parse_global_variable(parser: Parser, op_class: type[Op]) -> Op:
    attributes: dict[str, Attribute] = {"sym_name": StringAttr(parser.symbol_name())}
    if parser.accept("initializer"):
        parser.expect("(")
        attributes["initializer"] = parser.attribute()
        parser.expect(")")
    parse_binding(parser, attributes)
    parser.attr_dict(attributes)
    parser.expect(":")
    attributes["type"] = TypeAttr(as_pointer(parser.type()))
    return op_class.create((), (), attributes)


def print_global_variable(printer: Printer, op: Operation) -> str:
    attributes, shown = op.attributes, ["sym_name", "type", "initializer", "built_in"]
    text = f" {printer.symbol(attributes['sym_name'])}"
    if "initializer" in attributes:
        text += f" initializer({attributes['initializer']})"
    if "descriptor_set" in attributes and "binding" in attributes:
        text += f" bind({attributes['descriptor_set'].bare}, {attributes['binding'].bare})"
        shown += ("descriptor_set", "binding")
    if "built_in" in attributes:
        text += f" built_in({attributes['built_in']})"
    return f"{text}{printer.attr_dict(op, shown)} : {as_pointer(symbol_type(op)).text}"


def verify_global_variable(op: Operation) -> None:
    pointer = as_pointer(symbol_type(op))
    if pointer.storage_class in (StorageClass.Generic, StorageClass.Function):
        raise Mismatch(f"storage class cannot be '{pointer.storage_class.name}'")
    check_declared(pointer)
    initializer, data_type = op.attributes.get("initializer"), op.attributes.get("data_type")
    if initializer is not None:
        check_constant(op, attribute_type(data_type) if data_type else pointer.pointee, initializer)


def address_name(op: Operation) -> str | None:
    variable = op.attributes.get("variable")
    return f"{variable.name}_addr" if isinstance(variable, SymbolRefAttr) else None


def verify_global(op: Operation) -> None:
    *steps, last = op.regions[0].entry.ops or [op]
    if not steps or len(last.operands) != 1 or last.operands != steps[-1].results:
        raise Mismatch("must end by yielding the result of the op before")
    if last.operands[0].type is not symbol_type(op):
        raise Mismatch(f"yields '{last.operands[0].type}', but has type '{symbol_type(op)}'")
    for step in steps:
        if "declaration" not in step.traits:
            raise Mismatch(f"can hold only constants and declarations, not '{step.name}'")
