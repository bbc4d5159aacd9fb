"""Relations between builtin types, and the syntax of modules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Op, Operation
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import (
    ContainerType,
    Type,
    i1,
    with_element,
)
from spvdialect.text.bodies import parse_body, parse_optional_name, print_optional_name

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


@memoized
def same_shape(type: Type, other: Type) -> bool:
    return with_element(type, i1) is with_element(other, i1)


def element_type(type: Type) -> Type:
    """The element of a vector, tensor or memref; a scalar is its own."""
    return type.element if isinstance(type, ContainerType) else type


def parse_module(parser: Parser, op_class: type[Op]) -> Op:
    attributes: dict[str, Attribute] = {}
    parse_optional_name(parser, attributes)
    parser.attr_dict(attributes, "attributes")
    return op_class.create((), (), attributes, regions=(parse_body(parser, op_class),))


def print_module(printer: Printer, op: Operation) -> str:
    attr_dict = printer.attr_dict(op, ("sym_name",), "attributes")
    return f"{print_optional_name(printer, op)}{attr_dict} {printer.region(op.regions[0])}"


def parse_generic(parser: Parser, op_class: type[Op]) -> Op:
    raise parser.error(f"'{op_class.name}' has only the generic syntax, with its name in quotes")


def print_generic(printer: Printer, op: Operation) -> str:
    raise Mismatch("has only the generic syntax")
