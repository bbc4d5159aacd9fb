"""Relations between builtin types, and the syntax of modules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, StringAttr, TypeAttr, type_of
from spvdialect.ir.core import Block, Op, Operation, Region, Value
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import (
    FloatType,
    IntegerType,
    ShapedType,
    Type,
    element_of,
    i1,
    with_element,
)
from spvdialect.meaning.bits import Bits
from spvdialect.meaning.lanes import constant_bits

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


@memoized
def same_shape(type: Type, other: Type) -> bool:
    return with_element(type, i1) is with_element(other, i1)


@memoized
def with_bools(type: Type) -> Type:
    """`i1`, in the shape of `type`."""
    return with_element(type, i1)


def element_type(type: Type) -> Type:
    """The element of a vector, tensor or memref; a scalar is its own."""
    return type.element if isinstance(type, ShapedType) else type


@memoized
def attribute_type(attribute: Attribute) -> Type:
    """The type of a number or of dense elements, or the one that a type attribute holds."""
    type = attribute.value if isinstance(attribute, TypeAttr) else type_of(attribute)
    if type is None:
        raise Mismatch(f"expected an attribute with a type, but got {attribute}")
    return type


def constant(value: Value) -> int | None:
    """The signed number in every lane of an integer constant."""
    bits, element = constant_bits(value), element_of(value.type)
    if bits is None or len(set(bits)) > 1 or isinstance(element, FloatType):
        return None
    return Bits(bits[0], element.width if isinstance(element, IntegerType) else 64).signed


def parse_optional_name(parser: Parser, attributes: dict[str, Attribute]) -> None:
    if parser.peek()[:1] == "@":
        attributes["sym_name"] = StringAttr(parser.symbol_name())


def print_optional_name(printer: Printer, op: Operation) -> str:
    name = op.attributes.get("sym_name")
    return f" {printer.symbol(name)}" if name else ""


def parse_body(parser: Parser, op_class: type[Operation]) -> Region:
    """A region that has a block even where nothing is written in it."""
    region = parser.region(op_class)
    if not region.blocks:
        region.append(Block())
    return region


def parse_module(parser: Parser, op_class: type[Op]) -> Op:
    attributes: dict[str, Attribute] = {}
    parse_optional_name(parser, attributes)
    parser.attr_dict(attributes, "attributes")
    return op_class.create((), (), attributes, regions=(parse_body(parser, op_class),))


def print_module(printer: Printer, op: Operation) -> str:
    attr_dict = printer.attr_dict(op, ("sym_name",), "attributes")
    return f"{print_optional_name(printer, op)}{attr_dict} {printer.region(op.regions[0])}"
