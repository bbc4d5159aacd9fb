"""The syntax and checks of `gpu.func` and `gpu.binary`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.hooks.gpu.attributions import (
    check_attributions,
    parse_attributions,
    print_attributions,
)
from spvdialect.ir import registry
from spvdialect.ir.attributes import Attribute, DenseArrayAttr, unit
from spvdialect.ir.core import Op, Operation
from spvdialect.ir.functions import SIGNATURE_KEYS, function_type_of
from spvdialect.ir.symbols import symbol_name
from spvdialect.text.bodies import parse_signature, print_function_body, print_signature
from spvdialect.types.gpu_attributes import ATTRIBUTION_KEYS, KERNEL

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def has_three_axes(attribute: DenseArrayAttr) -> bool:
    return len(attribute.values) == 3


def axis_name(op: Operation) -> str | None:
    axis = op.attributes.get("dimension")
    return f"{op.name.rpartition('.')[2]}_{axis.bare}" if axis else None


def _first_object() -> Attribute:
    handler: Attribute = registry.find_definition("#gpu.select_object")()
    return handler


def parse_offloading_handler(parser: Parser) -> Attribute | None:
    if not parser.accept("<"):
        return _first_object()
    handler = parser.attribute()
    parser.expect(">")
    return handler


def print_offloading_handler(printer: Printer, handler: Attribute | None) -> str:
    if handler is None:
        raise Mismatch("has no handler, where its syntax implies one")
    return "" if handler is _first_object() else f"<{handler}>"


def verify_gpu_function(op: Operation) -> None:
    if symbol_name(op) is None:
        raise Mismatch("requires string attribute 'sym_name'")
    if op.attributes.get(KERNEL) is unit and function_type_of(op).results:
        raise Mismatch("expected void return type for kernel function")
    check_attributions(op)


def parse_gpu_function(parser: Parser, op_class: type[Op]) -> Op:
    start, attributes = parser.position, dict[str, Attribute]()
    arguments = parse_signature(parser, attributes)
    owned = parse_attributions(parser, op_class, attributes)
    if parser.accept("kernel"):
        attributes[KERNEL] = unit
    parser.attr_dict(attributes, "attributes")
    body = parser.region(op_class, arguments + owned)
    op = op_class.create((), (), attributes, regions=(body,))
    if len(arguments) != len(function_type_of(op).inputs):
        raise parser.error("gpu.func requires named arguments", start)
    return op


def print_gpu_function(printer: Printer, op: Operation) -> str:
    verify_gpu_function(op)
    is_kernel = op.attributes.get(KERNEL) is unit
    text = f" {print_signature(printer, op)}{print_attributions(printer, op)}"
    shown = (*SIGNATURE_KEYS, *ATTRIBUTION_KEYS, *[KERNEL] * is_kernel)
    attr_dict = printer.attr_dict(op, shown, "attributes")
    return f"{text}{' kernel' * is_kernel}{attr_dict}{print_function_body(printer, op)}"
