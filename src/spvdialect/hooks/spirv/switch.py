"""The syntax and encoding of a switch, whose literals are as wide as its selector."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, DenseAttr
from spvdialect.ir.core import Edge, Op, Operation, Value
from spvdialect.ir.signature import join_groups
from spvdialect.ir.types import IntegerType, Type, vector
from spvdialect.types.spirv_constants import case_literals

if TYPE_CHECKING:
    from spvdialect.binary.reader import Reader
    from spvdialect.binary.writer import Writer
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def _selector_type(type: Type) -> IntegerType:
    if not isinstance(type, IntegerType):
        raise Mismatch(f"needs an integer selector, but got '{type}'")
    return type


def _create(
    op_class: type[Op],
    selector: Value,
    literals: Sequence[int],
    edges: Sequence[Edge],
    attributes: dict[str, Attribute],
) -> Op:
    if literals:
        attributes["literals"] = DenseAttr(tuple(literals), vector(len(literals), selector.type))
    operands, successors, segments = join_groups(((selector,),), edges)
    return op_class.create(operands, (), attributes, successors, (), segments)


def parse_switch(parser: Parser, op_class: type[Op]) -> Op:
    name = parser.operand()
    parser.expect(":")
    type = _selector_type(parser.type())
    for token in (",", "[", "default", ":"):
        parser.expect(token)
    edges, literals = [parser.edge()], []
    while parser.accept(","):
        literals.append(parser.integer())
        if not IntegerType(type.width).holds(literals[-1]):
            raise parser.error(f"literal is out of range for '{type}'", parser.position - 1)
        parser.expect(":")
        edges.append(parser.edge())
    parser.expect("]")
    attributes: dict[str, Attribute] = {}
    parser.attr_dict(attributes)
    return _create(op_class, parser.resolve(name, type), literals, edges, attributes)


def print_switch(printer: Printer, op: Operation) -> str:
    _check_literals(op)
    labels = ("default", *case_literals(op))
    cases = ",".join(
        f"\n{printer.indent}  {label}: {printer.edge(edge)}"
        for label, edge in zip(labels, op.edges)
    )
    end = f"\n{printer.indent}" * (len(labels) > 1)
    attr_dict = printer.attr_dict(op, ("literals",))
    return f" {printer.typed_values(op.operands[:1])}, [{cases}{end}]{attr_dict}"


def _check_literals(op: Operation) -> None:
    literals, count = op.attributes.get("literals"), len(op.successors) - 1
    given = literals.type.length if isinstance(literals, DenseAttr) else 0
    if given != count:
        raise Mismatch(f"number of literals ({given}) should match number of targets ({count})")
    if isinstance(literals, DenseAttr) and literals.type.element is not op.operands[0].type:
        raise Mismatch(
            f"'selector' type ('{op.operands[0].type}') should match "
            f"literals type ('{literals.type.element}')"
        )


def decode_switch(reader: Reader, op_class: type[Op], result_types: Sequence[Type]) -> Op:
    selector = reader.value()
    type, edges, literals = _selector_type(selector.type), [reader.edge()], []
    while reader.has_more():
        literals.append(reader.number(type))
        edges.append(reader.edge())
    return _create(op_class, selector, literals, edges, {})


def encode_switch(writer: Writer, op: Operation) -> list[int]:
    selector = op.operands[0]
    words = [writer.ids[selector], writer.label()]
    for literal in case_literals(op):
        words += (*writer.number(literal, selector.type), writer.label())
    return words
