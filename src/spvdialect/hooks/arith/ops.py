"""The names of constants, shapes that go together, and the syntax of `arith.select`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.ir.attributes import Attribute, IntegerAttr
from spvdialect.ir.core import Op, Operation
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import Type, i1, index, may_have_one_shape

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def number_name(op: Operation) -> str:
    value = op.attributes.get("value")
    if not isinstance(value, IntegerAttr):
        return "cst"
    if value.type is i1:
        return value.text
    return f"c{value.value}" if value.type is index else f"c{value.value}_{value.type.text}"


@memoized
def lanes_like(type: Type, other: Type) -> bool:
    return may_have_one_shape(type, other)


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
