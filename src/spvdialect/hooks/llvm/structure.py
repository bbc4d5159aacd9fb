"""The rules and syntax of LLVM's functions, globals and switches."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.hooks.builtin.functions import verify_return
from spvdialect.ir.attributes import Attribute, DenseAttr, IntegerAttr, StringAttr, TypeAttr
from spvdialect.ir.core import Edge, Op, Operation, Region
from spvdialect.ir.functions import SIGNATURE_KEYS, function_type_of
from spvdialect.ir.signature import join_groups, types_of
from spvdialect.ir.types import IntegerType, i32, vector
from spvdialect.text.bodies import (
    parse_function_body,
    parse_signature,
    print_function_body,
    print_signature,
)
from spvdialect.types.builtin_facts import attribute_type
from spvdialect.types.llvm import SignatureType
from spvdialect.types.llvm_attributes import case_values
from spvdialect_generated.llvm.enums import Linkage

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer

_GLOBAL_KEYS = ("sym_name", "global_type", "linkage", "constant", "value")


def _parse_linkage(parser: Parser) -> dict[str, Attribute]:
    is_given = parser.at_case(Linkage)
    return {"linkage": parser.keyword_enum(Linkage) if is_given else Linkage.external}


def parse_llvm_function(parser: Parser, op_class: type[Op]) -> Op:
    attributes = _parse_linkage(parser)
    arguments = parse_signature(parser, attributes)
    parser.attr_dict(attributes, "attributes")
    body = parse_function_body(parser, op_class, arguments)
    op = op_class.create((), (), attributes, regions=(body,))
    type = function_type_of(op)
    op.attributes["function_type"] = TypeAttr(SignatureType(type.inputs, type.results))
    return op


def print_llvm_function(printer: Printer, op: Operation) -> str:
    linkage = op.attributes["linkage"]
    keyword = "" if linkage is Linkage.external else f" {linkage.bare}"
    attr_dict = printer.attr_dict(op, (*SIGNATURE_KEYS, "linkage"), "attributes")
    signature = print_signature(printer, op)
    return f"{keyword} {signature}{attr_dict}{print_function_body(printer, op)}"


def parse_llvm_global(parser: Parser, op_class: type[Op]) -> Op:
    attributes = _parse_linkage(parser)
    op_class.signature.properties["constant"].store(attributes, parser.accept("constant"))
    attributes["sym_name"] = StringAttr(parser.symbol_name())
    parser.expect("(")
    if not parser.at(")"):
        attributes["value"] = parser.property(op_class.signature.properties["value"].kind)
    parser.expect(")")
    parser.attr_dict(attributes)
    attributes.setdefault("addr_space", IntegerAttr(0, i32))
    parser.expect(":")
    attributes["global_type"] = TypeAttr(parser.type())
    region = parser.region(op_class) if parser.at("{") else Region()
    return op_class.create((), (), attributes, regions=(region,))


def print_llvm_global(printer: Printer, op: Operation) -> str:
    attributes, region = op.attributes, op.regions[0]
    keywords = attributes["linkage"].bare + " constant" * ("constant" in attributes)
    head = f" {keywords} {printer.symbol(attributes['sym_name'])}({attributes.get('value', '')})"
    body = f" {printer.region(region)}" if region.blocks else ""
    return f"{head}{printer.attr_dict(op, _GLOBAL_KEYS)} : {attributes['global_type']}{body}"


def verify_llvm_return(op: Operation) -> None:
    parent = op.parent_op
    if parent is None or "global_type" not in parent.signature.properties:
        verify_return(op)
    elif types_of(op.operands) != (attribute_type(parent.attributes["global_type"]),):
        raise Mismatch(f"must give the global's type '{parent.attributes['global_type']}'")


def parse_llvm_switch(parser: Parser, op_class: type[Op]) -> Op:
    def case() -> tuple[int, Edge]:
        value = parser.integer()
        parser.expect(":")
        return value, parser.edge()

    name = parser.operand()
    parser.expect(":")
    type = parser.type()
    if not isinstance(type, IntegerType):
        raise Mismatch(f"needs an integer, but got '{type}'")
    parser.expect(",")
    default, cases = parser.edge(), parser.delimited("[", case, "]")
    attributes: dict[str, Attribute] = {}
    if cases:
        values = tuple([value for value, _ in cases])
        attributes["case_values"] = DenseAttr(values, vector(len(values), type))
    parser.attr_dict(attributes)
    edges = [default, *[edge for _, edge in cases]]
    operands, successors, segments = join_groups(((parser.resolve(name, type),),), edges)
    return op_class.create(operands, (), attributes, successors, (), segments)


def print_llvm_switch(printer: Printer, op: Operation) -> str:
    default, *edges = op.edges
    cases = ",".join(
        f"\n{printer.indent}  {value}: {printer.edge(edge)}"
        for value, edge in zip(case_values(op), edges)
    )
    head = f" {printer.typed_values(op.operands[:1])}, {printer.edge(default)}"
    return f"{head} [{cases}\n{printer.indent}]{printer.attr_dict(op, ('case_values',))}"
