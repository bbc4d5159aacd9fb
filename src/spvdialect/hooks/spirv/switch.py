"""The syntax and encoding of a switch, whose literals are as wide as its selector."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import DenseAttr
from spvdialect.ir.core import Op, Operation
from spvdialect.ir.types import IntegerType, Type
from spvdialect.text.cases import create_switch, parse_cases, print_cases, selector_type
from spvdialect.types.spirv_constants import case_literals

if TYPE_CHECKING:
    from spvdialect.binary.reader import Reader
    from spvdialect.binary.writer import Writer
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def _parse_literal(parser: Parser, type: IntegerType) -> int:
    if not IntegerType(type.width).holds(literal := parser.integer()):
        raise parser.error(f"literal is out of range for '{type}'", parser.position - 1)
    return literal


def parse_switch(parser: Parser, op_class: type[Op]) -> Op:
    return parse_cases(parser, op_class, "literals", _parse_literal)


def print_switch(printer: Printer, op: Operation) -> str:
    _check_literals(op)
    return print_cases(printer, op, "literals", case_literals(op))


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
    type, edges, literals = selector_type(selector.type), [reader.edge()], []
    while reader.has_more():
        literals.append(reader.number(type))
        edges.append(reader.edge())
    return create_switch(op_class, "literals", selector, literals, edges)


def encode_switch(writer: Writer, op: Operation) -> list[int]:
    selector = op.operands[0]
    words = [writer.ids[selector], writer.label()]
    for literal in case_literals(op):
        words += (*writer.number(literal, selector.type), writer.label())
    return words
