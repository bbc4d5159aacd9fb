"""The syntax of `cf.switch`, whose cases MLIR reads as 64 bits and then cuts to size."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.ir.attributes import DenseAttr
from spvdialect.ir.core import Op, Operation
from spvdialect.ir.types import IntegerType, i64, vector
from spvdialect.text.cases import parse_cases, print_cases

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer

_KEY = "case_values"


def _is_readable(number: int) -> bool:
    return i64.wrap(number) == number


def _parse_number(parser: Parser, type: IntegerType) -> int:
    if parser.peek() in ("true", "false"):
        return int(parser.boolean())
    if not _is_readable(number := parser.integer()):
        raise parser.error("a case must be a signed 64-bit number", parser.position - 1)
    return number


def parse_cf_switch(parser: Parser, op_class: type[Op]) -> Op:
    return parse_cases(parser, op_class, _KEY, _parse_number)


def print_cf_switch(printer: Printer, op: Operation) -> str | None:
    values, type, count = op.attributes.get(_KEY), op.operands[0].type, len(op.successors) - 1
    if not (values or count):
        return print_cases(printer, op, _KEY, ())
    if not (isinstance(values, DenseAttr) and count and values.type is vector(count, type)):
        return None
    if not isinstance(type, IntegerType):
        return None
    bits = [each.bits for each in values.elements]
    numbers = bits if type.width < 64 else [IntegerType(type.width).wrap(each) for each in bits]
    return print_cases(printer, op, _KEY, numbers) if all(map(_is_readable, numbers)) else None
