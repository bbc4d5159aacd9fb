"""The syntax and checks of `gpu.module` and `gpu.func`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.hooks.builtin.properties import fitting
from spvdialect.hooks.memref.memory import own_name
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    StringAttr,
    unit,
)
from spvdialect.ir.core import Op, Operation
from spvdialect.ir.functions import SIGNATURE_KEYS, attributes_at, function_type_of
from spvdialect.ir.symbols import symbol_name
from spvdialect.ir.types import MemRefType, Type, i64, index
from spvdialect.text.bodies import parse_body, parse_signature, print_function_body, print_signature
from spvdialect.types.gpu_attributes import ATTRIBUTION_KEYS, KERNEL, WORKGROUP_COUNT, attributions
from spvdialect_generated.gpu.enums import AddressSpace

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def index_attr(value: int) -> IntegerAttr:
    return IntegerAttr(fitting(value, i64), index)


def has_three_axes(attribute: DenseArrayAttr) -> bool:
    return len(attribute.values) == 3


def axis_name(op: Operation) -> str | None:
    axis = op.attributes.get("dimension")
    return f"{own_name(op)}_{axis.bare}" if axis else None


def parse_gpu_module(parser: Parser, op_class: type[Op]) -> Op:
    attributes: dict[str, Attribute] = {"sym_name": StringAttr(parser.symbol_name())}
    if parser.at("["):
        attributes["targets"] = parser.attribute()
    parser.attr_dict(attributes, "attributes")
    return op_class.create((), (), attributes, regions=(parse_body(parser, op_class),))


def print_gpu_module(printer: Printer, op: Operation) -> str:
    targets = f" {op.attributes['targets']}" if "targets" in op.attributes else ""
    attr_dict = printer.attr_dict(op, ("sym_name", "targets"), "attributes")
    name = printer.symbol(op.attributes["sym_name"])
    return f" {name}{targets}{attr_dict} {printer.region(op.regions[0])}"


def verify_gpu_function(op: Operation) -> None:
    if symbol_name(op) is None:
        raise Mismatch("requires string attribute 'sym_name'")
    if KERNEL in op.attributes and function_type_of(op).results:
        raise Mismatch("expected void return type for kernel function")
    for space, values in attributions(op).items():
        for value in values:
            if not isinstance(value.type, MemRefType):
                raise Mismatch("expected memref type in attribution")
            stated = value.type.memory_space
            if isinstance(stated, AddressSpace) and stated is not space:
                raise Mismatch(f"expected memory space {space.name} in attribution")


def _parse_attributions(
    parser: Parser, space: AddressSpace, attributes: dict[str, Attribute]
) -> list[tuple[int, Type]]:
    notes: list[DictionaryAttr] = []

    def attribution() -> tuple[int, Type]:
        argument = parser.argument()
        notes.append(DictionaryAttr.of(parser.dictionary() if parser.at("{") else {}))
        parser.skip_location()
        return argument

    arguments = parser.delimited("(", attribution, ")") if parser.accept(space.name) else []
    if any(note.entries for note in notes):
        attributes[f"{space.name}_attrib_attrs"] = ArrayAttr(tuple(notes))
    return arguments


def parse_gpu_function(parser: Parser, op_class: type[Op]) -> Op:
    start, attributes = parser.position, dict[str, Attribute]()
    arguments = parse_signature(parser, attributes)
    shared = _parse_attributions(parser, AddressSpace.workgroup, attributes)
    private = _parse_attributions(parser, AddressSpace.private, attributes)
    attributes[WORKGROUP_COUNT] = IntegerAttr(len(shared), i64)
    if parser.accept("kernel"):
        attributes[KERNEL] = unit
    parser.attr_dict(attributes, "attributes")
    body = parser.region(op_class, [*arguments, *shared, *private])
    op = op_class.create((), (), attributes, regions=(body,))
    if len(arguments) != len(function_type_of(op).inputs):
        raise parser.error("gpu.func requires named arguments", start)
    return op


def print_gpu_function(printer: Printer, op: Operation) -> str:
    verify_gpu_function(op)
    text = f" {print_signature(printer, op)}"
    for space, values in attributions(op).items():
        items = []
        for number, value in enumerate(values):
            note = attributes_at(op, f"{space.name}_attrib_attrs", number)
            items.append(f"{printer.names[value]} : {value.type}" + f" {note}" * bool(note.entries))
        text += f" {space.name}({', '.join(items)})" * bool(items)
    text += " kernel" * (KERNEL in op.attributes)
    shown = (*SIGNATURE_KEYS, *ATTRIBUTION_KEYS, KERNEL)
    attr_dict = printer.attr_dict(op, shown, "attributes")
    return f"{text}{attr_dict}{print_function_body(printer, op)}"
