"""The syntax of the count, the bounds and the step of `affine.for`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.hooks.affine.maps import parse_applied_map, print_applied_map
from spvdialect.hooks.builtin.properties import index_attr
from spvdialect.ir.affine import AffineMap
from spvdialect.ir.affine_expressions import AffineConstant, AffineSymbol
from spvdialect.ir.attributes import Attribute, IntegerAttr
from spvdialect.ir.checks import as_a
from spvdialect.ir.core import Value

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer

_ONE_SYMBOL = AffineMap(0, 1, (AffineSymbol(0),))


def parse_count(parser: Parser) -> int:
    name = parser.operand()
    parser.argument_location(name)
    return name


def print_count(printer: Printer, count: Value) -> str:
    return printer.names[count] + printer.location_of(count)


def _parse_number(parser: Parser) -> int:
    if parser.at_number():
        return parser.integer()
    start, aliased = parser.position, parser.attribute()
    if not isinstance(aliased, IntegerAttr):
        raise parser.error("expected an integer", start)
    return aliased.value


def parse_bound(parser: Parser, extreme: str) -> tuple[AffineMap, list[int]]:
    """`4`, `%n`, `#map(%i)` or `min #map(%i)`."""
    has_extreme = parser.accept(extreme)
    if parser.peek()[:1] == "%":
        return _ONE_SYMBOL, [parser.operand()]
    is_map = parser.at("affine_map") or (parser.peek()[:1] == "#" and parser.peek(1) == "(")
    if not is_map:
        return AffineMap(0, 0, (AffineConstant(_parse_number(parser)),)), []
    map, inputs = parse_applied_map(parser)
    if len(map.results) > 1 and not has_extreme:
        raise Mismatch(f"needs '{extreme}' before a bound with several results")
    return map, inputs


def print_bound(printer: Printer, bound: Attribute, inputs: Sequence[Value], extreme: str) -> str:
    map, applied = as_a(bound, AffineMap), print_applied_map(printer, bound, inputs)
    if len(map.results) != 1:
        return f"{extreme} {applied}"
    if map is _ONE_SYMBOL:
        return printer.values(inputs)
    return str(map.constants[0]) if map.constants and not inputs else applied


def _step_of(step: Attribute) -> int:
    if (number := as_a(step, IntegerAttr).value) < 0:
        raise Mismatch("cannot have a negative step")
    return number


def parse_step(parser: Parser) -> Attribute:
    step = index_attr(_parse_number(parser) if parser.accept("step") else 1)
    _step_of(step)
    return step


def print_step(printer: Printer, step: Attribute) -> str:
    return "" if (number := _step_of(step)) == 1 else f" step {number}"
