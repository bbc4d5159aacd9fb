"""The syntax of a switch: `%x : i32, [default: ^a, 1: ^b]`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, DenseAttr
from spvdialect.ir.core import Edge, Op, Operation, Value
from spvdialect.ir.signature import join_groups
from spvdialect.ir.types import IntegerType, Type, vector

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def selector_type(type: Type) -> IntegerType:
    if not isinstance(type, IntegerType):
        raise Mismatch(f"needs an integer selector, but got '{type}'")
    return type


def create_switch(
    op_class: type[Op], key: str, selector: Value, numbers: Sequence[int], edges: Sequence[Edge]
) -> Op:
    """The attribute `key` holds the cases' numbers."""
    attributes: dict[str, Attribute] = {}
    if numbers:
        attributes[key] = DenseAttr(tuple(numbers), vector(len(numbers), selector.type))
    operands, successors, segments = join_groups(((selector,),), edges)
    return op_class.create(operands, (), attributes, successors, (), segments)


def parse_cases(
    parser: Parser, op_class: type[Op], key: str, number: Callable[[Parser, IntegerType], int]
) -> Op:
    name = parser.operand()
    parser.expect(":")
    type = selector_type(parser.type())
    for token in (",", "[", "default", ":"):
        parser.expect(token)
    edges, numbers = [parser.edge()], []
    while parser.accept(","):
        numbers.append(number(parser, type))
        parser.expect(":")
        edges.append(parser.edge())
    parser.expect("]")
    attributes: dict[str, Attribute] = {}
    parser.attr_dict(attributes)
    op = create_switch(op_class, key, parser.resolve(name, type), numbers, edges)
    op.attributes.update(attributes | op.attributes)
    return op


def print_cases(printer: Printer, op: Operation, key: str, numbers: Sequence[int]) -> str:
    cases = ",".join(
        f"\n{printer.indent}  {label}: {printer.edge(edge)}"
        for label, edge in zip(("default", *numbers), op.edges)
    )
    end = f"\n{printer.indent}" * bool(numbers)
    attr_dict = printer.attr_dict(op, (key,))
    return f" {printer.typed_values(op.operands[:1])}, [{cases}{end}]{attr_dict}"
