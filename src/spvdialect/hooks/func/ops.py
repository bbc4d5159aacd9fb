"""What the conditions on functions ask about, and the syntax of an indirect call."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, DictionaryAttr
from spvdialect.ir.core import Op, Operation
from spvdialect.ir.functions import function_type_of
from spvdialect.ir.signature import types_of
from spvdialect.ir.types import FunctionType, Type

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def has_plain_name(attributes: Attribute) -> bool:
    """Whether a dictionary has a key that names no dialect."""
    return isinstance(attributes, DictionaryAttr) and any(
        "." not in key for key in attributes.mapping
    )


def signature_of(function: Operation) -> Type:
    return function_type_of(function)


def parse_call_indirect(parser: Parser, op_class: type[Op]) -> Op:
    names = [parser.operand(), *parser.delimited("(", parser.operand, ")")]
    attributes: dict[str, Attribute] = {}
    parser.attr_dict(attributes)
    parser.expect(":")
    if not isinstance(type := parser.type(), FunctionType):
        raise Mismatch(f"expected a function type, but got '{type}'")
    return op_class.create(
        parser.resolve_all(names, (type, *type.inputs)), type.results, attributes
    )


def print_call_indirect(printer: Printer, op: Operation) -> str | None:
    callee, *arguments = op.operands
    if callee.type is not FunctionType(types_of(arguments), types_of(op.results)):
        return None
    call = f"{printer.values([callee])}({printer.values(arguments)})"
    return f" {call}{printer.attr_dict(op)} : {callee.type}"
