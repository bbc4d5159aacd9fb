"""The syntax of subscripts, `%m[%i + 1, symbol(%n)]`, and the checks of DMA ops."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.hooks.affine.inputs import is_dim
from spvdialect.hooks.affine.maps import check_indices, resolve_indices
from spvdialect.ir.affine import AffineMap
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.checks import as_a
from spvdialect.ir.core import Op, Operation, Value
from spvdialect.ir.types import MemRefType
from spvdialect.text.affine import parse_map_of_values, print_map_of_values

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def parse_subscripts(parser: Parser) -> tuple[AffineMap, list[int]]:
    return parse_map_of_values(parser)


def print_subscripts(printer: Printer, map: Attribute, inputs: Sequence[Value]) -> str:
    return f"[{print_map_of_values(printer, as_a(map, AffineMap), inputs)}]"


# A DMA op has a place for each of its maps, and then its sizes.

_Place = tuple[Value, AffineMap, Sequence[Value]]


def _places_and_sizes(op: Operation) -> tuple[list[_Place], Sequence[Value]]:
    maps = [getattr(op, key) for key in op.signature.properties]
    least = sum(1 + map.inputs for map in maps) + 1
    counts = (least, least + 2) if maps[1:] else (least,)
    if len(op.operands) not in counts:
        wanted = " or ".join([str(count) for count in counts])
        raise Mismatch(f"needs {wanted} operands, but has {len(op.operands)}")
    places: list[_Place] = []
    rest = op.operands
    for map in maps:
        places.append((rest[0], map, rest[1 : 1 + map.inputs]))
        rest = rest[1 + map.inputs :]
    return places, rest


def verify_transfer(op: Operation) -> None:
    for memref, _, inputs in _places_and_sizes(op)[0]:
        if not isinstance(memref.type, MemRefType):
            raise Mismatch(f"expects a memref, but got '{memref.type}'")
        if not all(is_dim(value, op) for value in inputs):
            raise Mismatch("has an operand that is no valid dim")


def parse_transfer(parser: Parser, op_class: type[Op]) -> Op:
    attributes, places = dict[str, Attribute](), []
    for key in op_class.signature.properties:
        memref = parser.operand()
        attributes[key], inputs = parse_map_of_values(parser)
        places.append((memref, inputs))
        parser.expect(",")
    sizes = [parser.operand()]
    if parser.accept(","):  # even with no stride after it
        sizes += parser.operands()
    parser.expect(":")
    operands: list[Value] = []
    for (memref, inputs), type in zip(places, parser.types(len(places))):
        operands += parser.resolve(memref, type), *resolve_indices(parser, inputs)
    return op_class.create((*operands, *resolve_indices(parser, sizes)), (), attributes)


def print_transfer(printer: Printer, op: Operation) -> str | None:
    places, sizes = _places_and_sizes(op)
    if len(op.attributes) > len(places):  # its syntax has no dictionary
        return None
    check_indices([*sizes, *[each for _, _, inputs in places for each in inputs]])
    shown = ", ".join(
        [printer.names[at] + print_subscripts(printer, map, inputs) for at, map, inputs in places]
    )
    return f" {shown}, {printer.values(sizes)} : {printer.types([place[0] for place in places])}"
