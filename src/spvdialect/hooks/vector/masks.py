"""The syntax of `vector.mask`, whose terminator passes on the results of the op before it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Op, Operation
from spvdialect.ir.signature import types_of
from spvdialect.ir.types import spell_results

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def parse_mask(parser: Parser, op_class: type[Op]) -> Op:
    mask, passthru = parser.operand(), [parser.operand()] if parser.accept(",") else []
    region = parser.filled_region(op_class)
    block = region.blocks[0]
    if block.last is None or "terminator" not in block.last.traits:
        values = block.last.results if block.last else ()
        parser.imply_terminator("vector.yield", [region])
        block.ops[-1].set_operands(values)
    attributes: dict[str, Attribute] = {}
    parser.attr_dict(attributes)
    parser.expect(":")
    mask_type = parser.type()
    results = parser.result_types() if parser.accept("->") else []
    if passthru and not results:
        raise Mismatch("needs a result for its passthru")
    operands = parser.resolve_all([mask, *passthru], [mask_type, *results[: len(passthru)]])
    return op_class.create(operands, results, attributes, regions=(region,))


def print_mask(printer: Printer, op: Operation) -> str:
    op.verify_self()
    (mask, *passthru), results = op.operands, types_of(op.results)
    if types_of(passthru) != results[: len(passthru)]:
        raise Mismatch("has a passthru that its syntax cannot hold")
    arrow = f" -> {spell_results(results)}" if results else ""
    region = printer.one_line_region(op.regions[0])
    return f" {printer.values(op.operands)} {region}{printer.attr_dict(op)} : {mask.type}{arrow}"
