"""The widths of casts, the names of constants, and `arith.select`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, IntegerAttr
from spvdialect.ir.core import Op, Operation
from spvdialect.ir.types import IntegerType, Type, element_of, i1, index
from spvdialect.types.builtin_facts import bit_width, with_bools

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def wider_than(type: Type, other: Type) -> bool:
    return bit_width(type) > bit_width(other)


def narrower_than(type: Type, other: Type) -> bool:
    return bit_width(type) < bit_width(other)


def as_wide_as(type: Type, other: Type) -> bool:
    return bit_width(type) == bit_width(other)


def index_unless(type: Type, other: Type) -> bool:
    return (element_of(type) is index) != (element_of(other) is index)


def verify_signless(op: Operation) -> None:
    element = element_of(op.results[0].type)
    if isinstance(element, IntegerType) and element.signed is not None:
        raise Mismatch("integer return type must be signless")


def number_name(op: Operation) -> str:
    value = op.attributes.get("value")
    if not isinstance(value, IntegerAttr):
        return "cst"
    if value.type is i1:
        return value.text
    return f"c{value.value}" if value.type is index else f"c{value.value}_{value.type.text}"


def verify_select(op: Operation) -> None:
    condition, wanted = op.operands[0].type, with_bools(op.results[0].type)
    if condition is not i1 and condition is not wanted:
        raise Mismatch(
            "expected condition to be a signless i1 or to have the same shape as the result, "
            f"'{wanted}', but got '{condition}'"
        )


def parse_select(parser: Parser, op_class: type[Op]) -> Op:
    operands, attributes = parser.operands(), dict[str, Attribute]()
    parser.attr_dict(attributes)
    parser.expect(":")
    first = parser.type()
    condition, type = (first, parser.type()) if parser.accept(",") else (i1, first)
    values = parser.resolve_all(operands, (condition, type, type))
    return op_class.create(values, (type,), attributes)


def print_select(printer: Printer, op: Operation) -> str | None:
    (condition, chosen, other), type = op.operands, op.results[0].type
    if chosen.type is not type or other.type is not type:
        return None
    types = type.text if condition.type is i1 else f"{condition.type}, {type}"
    return f" {printer.values(op.operands)}{printer.attr_dict(op)} : {types}"
