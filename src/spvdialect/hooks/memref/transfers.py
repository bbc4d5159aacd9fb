"""The operands of `memref.dma_start`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Op, Operation, Value
from spvdialect.ir.types import MemRefType, index

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def _dma_groups(op: Operation) -> list[Sequence[Value]]:
    """The source, the target and the tag each come with their indices; then each lone number."""
    groups, rest = [], op.operands
    for role in ("source", "destination", "number of elements", "tag"):
        type = rest[0].type if rest else None
        if role == "number of elements":
            count, indices = 1, rest[:1]
        elif isinstance(type, MemRefType):
            count, indices = 1 + type.rank, rest[1 : 1 + type.rank]
        else:
            raise Mismatch(f"expected a memref as the {role}")
        if len(rest) < count or any(each.type is not index for each in indices):
            raise Mismatch(f"expected {count - 1 or 1} operands of type index for the {role}")
        groups.append(rest[:count])
        rest = rest[count:]
    if [each.type for each in rest] not in ([], [index, index]):
        raise Mismatch("expected nothing after the tag, or a stride and its length of type index")
    return [*groups, *([each] for each in rest)]


def verify_dma_start(op: Operation) -> None:
    _dma_groups(op)


def parse_dma_start(parser: Parser, op_class: type[Op]) -> Op:
    def group() -> list[int]:
        first = parser.operand()
        return [first, *parser.delimited("[", parser.operand, "]")] if parser.at("[") else [first]

    attributes: dict[str, Attribute] = {}
    groups = parser.separated(group)
    parser.attr_dict(attributes)
    parser.expect(":")
    types = dict(zip((0, 1, 3), parser.types(3)))
    operands: list[Value] = []
    for number, (first, *indices) in enumerate(groups):
        type = types.get(number, index)
        if len(indices) != (type.rank if isinstance(type, MemRefType) else 0):
            raise parser.error(f"incorrect number of indices for '{type}'", first)
        operands += parser.resolve_all([first, *indices], [type, *[index] * len(indices)])
    return op_class.create(tuple(operands), (), attributes)


def print_dma_start(printer: Printer, op: Operation) -> str | None:
    groups = _dma_groups(op)
    shown = (
        printer.names[first] + f"[{printer.values(indices)}]" * (first.type is not index)
        for first, *indices in groups
    )
    types = printer.types(groups[number][0] for number in (0, 1, 3))
    # MLIR's parser takes no attributes here.
    return None if op.attributes else f" {', '.join(shown)} : {types}"
