"""The syntax and checks of parallel loops."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.hooks.builtin.directives import parse_dynamic_index_list, print_dynamic_index_list
from spvdialect.hooks.builtin.properties import dense_i64_array
from spvdialect.ir.attributes import ArrayAttr, Attribute, DenseArrayAttr, OpaqueAttr
from spvdialect.ir.checks import as_a
from spvdialect.ir.core import Op, Operation, Value
from spvdialect.ir.types import index

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer

_MASK = "#gpu.mask"
_MAPPINGS = {f"#gpu.{unit}" for unit in "block warpgroup warp thread lane memory_space".split()}


def is_device_mapping(attribute: Attribute) -> bool:
    name = attribute.text.partition("<")[0]
    return name in (*_MAPPINGS, _MASK) or isinstance(attribute, OpaqueAttr)


def masks_in(mapping: ArrayAttr) -> int:
    return sum(each.text.startswith(_MASK) for each in mapping.elements)


def verify_in_parallel(op: Operation) -> None:
    assert op.parent is not None
    shared = {each for each in op.parent.arguments if each.type is not index}
    for inner in op.regions[0].entry.ops:
        if inner.traits.isdisjoint(("combines_in_parallel", "unregistered")):
            raise Mismatch(f"cannot hold '{inner.name}', which writes into no shared output")
        if not shared.issuperset(inner.operands[1:2]):
            raise inner.error("may write only into a shared output of its loop")


def parse_reduce(parser: Parser, op_class: type[Op]) -> Op:
    values, attributes = tuple[Value, ...](), dict[str, Attribute]()
    if parser.accept("("):
        values = parser.typed_operands()
        parser.expect(")")
    regions = tuple(parser.regions(op_class))
    parser.attr_dict(attributes)
    return op_class.create(values, (), attributes, regions=regions)


def print_reduce(printer: Printer, op: Operation) -> str | None:
    if op.attributes and not op.regions:  # the dictionary would be read as a region
        return None
    values = f"({printer.typed_values(op.operands)})" if op.operands else ""
    regions = ", ".join(map(printer.region, op.regions))
    return f"{values}{regions and ' '}{regions}{printer.attr_dict(op)}"


_Numbers = tuple[list[int], Attribute]


def _parse_numbers(parser: Parser, keyword: str) -> _Numbers:
    parser.expect(keyword)
    return parse_dynamic_index_list(parser, "()", False, False)[:2]


def _filled(number: int, like: Attribute) -> Attribute:
    return dense_i64_array([number] * len(as_a(like, DenseArrayAttr).values))


def parse_grid(
    parser: Parser,
) -> tuple[list[int], Attribute, list[int], Attribute, list[int], Attribute]:
    """`= (0, %a) to (4, %b) step (1, 2)`, or from 0 by 1 just `in (4, %b)`."""
    if parser.at("in"):
        values, upper = _parse_numbers(parser, "in")
        return [], _filled(0, upper), values, upper, [], _filled(1, upper)
    lower, upper_bounds, step = (_parse_numbers(parser, word) for word in ("=", "to", "step"))
    return *lower, *upper_bounds, *step


def print_grid(
    printer: Printer,
    lower_values: Sequence[Value],
    lower: Attribute,
    upper_values: Sequence[Value],
    upper: Attribute,
    step_values: Sequence[Value],
    step: Attribute,
) -> str:
    start, end, stride = (
        print_dynamic_index_list(printer, values, numbers, None, None, "()", False, False)
        for values, numbers in ((lower_values, lower), (upper_values, upper), (step_values, step))
    )
    is_plain = lower is _filled(0, upper) and step is _filled(1, upper)
    return f"in {end}" if is_plain else f"= {start} to {end} step {stride}"
