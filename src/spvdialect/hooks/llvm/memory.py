"""The indices and syntax of `llvm.getelementptr`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, DenseArrayAttr, TypeAttr
from spvdialect.ir.core import Op, Operation, Value
from spvdialect.ir.types import VectorType, i32
from spvdialect.types.llvm import ArrayType, StructType, part_of
from spvdialect.types.llvm_attributes import (
    DYNAMIC_INDEX,
    gep_indices,
    held_llvm_type,
)

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def verify_gep(op: Operation) -> None:
    type = held_llvm_type(op, "elem_type")
    for number, index in enumerate(gep_indices(op)[1:], 1):
        if isinstance(type, ArrayType | VectorType):
            type = type.element
        elif not isinstance(type, StructType):
            raise Mismatch(f"type '{type}' cannot be indexed (index #{number})")
        elif isinstance(index, Value):
            raise Mismatch(f"expected index {number} indexing a struct to be constant")
        else:
            type = part_of(type, index)


def parse_gep(parser: Parser, op_class: type[Op]) -> Op:
    def index() -> int:
        if parser.at_number():
            number = parser.integer()
            if not DYNAMIC_INDEX < number < -DYNAMIC_INDEX:
                raise parser.error("constant index is out of range", parser.position - 1)
            return number
        names.append(parser.operand())
        return DYNAMIC_INDEX

    names = [parser.operand()]
    raw = DenseArrayAttr(tuple(parser.delimited("[", index, "]")), i32)
    attributes: dict[str, Attribute] = {"rawConstantIndices": raw}
    parser.attr_dict(attributes)
    parser.expect(":")
    type = parser.function_type()
    parser.expect(",")
    attributes["elem_type"] = TypeAttr(parser.type())
    return op_class.create(parser.resolve_all(names, type.inputs), type.results, attributes)


def print_gep(printer: Printer, op: Operation) -> str:
    names = printer.names
    indices = ", ".join(names[i] if isinstance(i, Value) else str(i) for i in gep_indices(op))
    attr_dict = printer.attr_dict(op, ("rawConstantIndices", "elem_type"))
    types = f"{printer.functional_type(op.operands, op.results)}, {op.attributes['elem_type']}"
    return f" {names[op.operands[0]]}[{indices}]{attr_dict} : {types}"
