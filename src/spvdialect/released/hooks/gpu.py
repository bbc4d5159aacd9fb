"""`spvdialect.hooks.gpu`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.hooks.builtin.properties import index_attr
from spvdialect.hooks.gpu.kernels import (
    axis_name,
    has_three_axes,
    parse_gpu_function,
    print_gpu_function,
    verify_gpu_function,
)
from spvdialect.ir.attributes import Attribute, StringAttr
from spvdialect.ir.core import Op, Operation
from spvdialect.text.bodies import parse_body
from spvdialect.types.gpu_attributes import ATTRIBUTION_KEYS, KERNEL, attributions

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer

__all__ = [
    "KERNEL", "ATTRIBUTION_KEYS", "index_attr", "has_three_axes", "axis_name", "parse_gpu_module",
    "print_gpu_module", "attributions", "verify_gpu_function", "parse_gpu_function",
    "print_gpu_function",
]  # fmt: skip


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
