"""The syntax of transfers, which leaves out the usual map, and flags that are all false."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.hooks.builtin.properties import bool_attr, integers
from spvdialect.ir.affine import AffineMap
from spvdialect.ir.attributes import ArrayAttr, Attribute
from spvdialect.ir.checks import as_a
from spvdialect.ir.core import Op, Operation, Value
from spvdialect.ir.fields import to_tuple
from spvdialect.ir.types import BaseVectorType, MemRefType, TensorType, Type, index
from spvdialect.types.vectors import transfer_mask

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer

_MAP, _IN_BOUNDS = "permutation_map", "in_bounds"


def bool_array(values: Sequence[bool]) -> ArrayAttr:
    return ArrayAttr(tuple(map(bool_attr, to_tuple(values))))


def booleans(attribute: ArrayAttr) -> tuple[bool, ...]:
    return tuple(map(bool, integers(attribute)))


def _buffer(type: Type) -> MemRefType | TensorType:
    if not isinstance(type, MemRefType | TensorType):
        raise Mismatch(f"expected a ranked memref or tensor, but got '{type}'")
    return type


def _usual_map(base: Type, vector: Type) -> AffineMap:
    """The vector runs along the last dimensions."""
    buffer, rank = _buffer(base), as_a(vector, BaseVectorType).rank
    rank -= buffer.element.rank if isinstance(buffer.element, BaseVectorType) else 0
    if not 0 <= rank <= buffer.rank:
        raise Mismatch(f"needs a '{_MAP}' to fit '{vector}' to '{base}'")
    return AffineMap.minor_identity(buffer.rank, rank)


def _no_promises(map: AffineMap) -> ArrayAttr:
    return bool_array([False] * len(map.results))


# Parsing.


def _parse_indices(parser: Parser) -> list[Value]:
    return [parser.resolve(each, index) for each in parser.delimited("[", parser.operand, "]")]


def _parse_rest(
    parser: Parser, is_read: bool
) -> tuple[list[Value], dict[str, Attribute], Type, Type]:
    """The mask if there is one, the attributes, and the types of the base and the vector."""
    masks, attributes = [parser.operand()] if parser.accept(",") else [], dict[str, Attribute]()
    parser.attr_dict(attributes)
    parser.expect(":")
    base, vector = parser.types(2)[:: 1 if is_read else -1]
    if _MAP not in attributes:
        attributes[_MAP] = _usual_map(base, vector)
    map = as_a(attributes[_MAP], AffineMap)
    attributes.setdefault(_IN_BOUNDS, _no_promises(map))
    mask = [parser.resolve(each, transfer_mask(vector, map)) for each in masks]
    return mask, attributes, base, vector


def parse_transfer_read(parser: Parser, op_class: type[Op]) -> Op:
    base, indices = parser.operand(), _parse_indices(parser)
    parser.expect(",")
    padding = parser.operand()
    mask, attributes, base_type, vector = _parse_rest(parser, is_read=True)
    element = _buffer(base_type).element
    operands = (parser.resolve(base, base_type), *indices, parser.resolve(padding, element), *mask)
    return op_class.create(
        operands, (vector,), attributes, segments=(1, len(indices), 1, len(mask))
    )


def parse_transfer_write(parser: Parser, op_class: type[Op]) -> Op:
    value = parser.operand()
    parser.expect(",")
    base, indices = parser.operand(), _parse_indices(parser)
    mask, attributes, base_type, vector = _parse_rest(parser, is_read=False)
    operands = (parser.resolve(value, vector), parser.resolve(base, base_type), *indices, *mask)
    segments = (1, 1, len(indices), len(mask))
    results = (base_type,) if isinstance(base_type, TensorType) else ()
    return op_class.create(operands, results, attributes, segments=segments)


# Printing. The syntax implies most types, so it holds only ops that verify.


def _print_rest(printer: Printer, op: Operation) -> str:
    map, implied = as_a(op.attributes[_MAP], AffineMap), []
    if map.is_minor_identity:
        implied.append(_MAP)
    if op.attributes[_IN_BOUNDS] is _no_promises(map):
        implied.append(_IN_BOUNDS)
    mask = f", {printer.names[op.operands[-1]]}" if op.segments[-1] else ""
    return f"{mask}{printer.attr_dict(op, implied)}"


def print_transfer_read(printer: Printer, op: Operation) -> str:
    op.verify_self()
    base, *indices, padding = op.operands[: op.segments[1] + 2]
    place = f"{printer.names[base]}[{printer.values(indices)}], {printer.names[padding]}"
    return f" {place}{_print_rest(printer, op)} : {base.type}, {op.results[0].type}"


def print_transfer_write(printer: Printer, op: Operation) -> str:
    op.verify_self()
    vector, base, *indices = op.operands[: op.segments[2] + 2]
    place = f"{printer.values((vector, base))}[{printer.values(indices)}]"
    return f" {place}{_print_rest(printer, op)} : {vector.type}, {base.type}"
