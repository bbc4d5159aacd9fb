"""A map or a set with its inputs after it: `#map(%i, %j)[%n]`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from spvdialect.errors import Mismatch
from spvdialect.ir.affine import AffineMap, IntegerSet
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Value
from spvdialect.ir.types import index

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer

Applied = TypeVar("Applied", AffineMap, IntegerSet)


def resolve_indices(parser: Parser, operands: Sequence[int]) -> tuple[Value, ...]:
    return parser.resolve_all(operands, [index] * len(operands))


def check_indices(values: Sequence[Value]) -> None:
    for value in values:
        if value.type is not index:
            raise Mismatch(f"expects an index, but got '{value.type}'")


def _parse_applied(parser: Parser, kind: type[Applied]) -> tuple[Applied, list[int], list[int]]:
    start, found = parser.position, parser.attribute()
    if not isinstance(found, kind):
        raise parser.error(f"expected an affine {'map' if kind is AffineMap else 'set'}", start)
    dims = parser.delimited("(", parser.operand, ")")
    return found, dims, parser.delimited("[", parser.operand, "]") if parser.at("[") else []


def _exact(applied: Applied, dims: list[int], symbols: list[int]) -> tuple[Applied, list[int]]:
    if (len(dims), len(symbols)) != (applied.dims, applied.symbols):
        raise Mismatch(
            f"needs {applied.dims} dims and {applied.symbols} symbols, "
            f"but has {len(dims)} and {len(symbols)}"
        )
    return applied, dims + symbols


def parse_applied_map(parser: Parser) -> tuple[AffineMap, list[int]]:
    return _exact(*_parse_applied(parser, AffineMap))


def parse_applied_set(parser: Parser) -> tuple[IntegerSet, list[int]]:
    return _exact(*_parse_applied(parser, IntegerSet))


def parse_loose_map(parser: Parser) -> tuple[AffineMap, list[int]]:
    """It does not matter which inputs stand in which brackets."""
    map, dims, symbols = _parse_applied(parser, AffineMap)
    return map, dims + symbols


def print_applied_map(printer: Printer, applied: Attribute, inputs: Sequence[Value]) -> str:
    if not isinstance(applied, AffineMap | IntegerSet) or len(inputs) != applied.inputs:
        raise Mismatch(f"has {len(inputs)} operands for {applied}")
    text = f"{applied}({printer.values(inputs[: applied.dims])})"
    return f"{text}[{printer.values(inputs[applied.dims :])}]" if applied.symbols else text


def print_applied_set(printer: Printer, set: Attribute, inputs: Sequence[Value]) -> str:
    return print_applied_map(printer, set, inputs)


def print_loose_map(printer: Printer, map: Attribute, inputs: Sequence[Value]) -> str:
    return print_applied_map(printer, map, inputs)
