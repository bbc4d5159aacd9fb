"""The types that LLVM's arithmetic, constants and aggregates take and give."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, DenseArrayAttr, DenseAttr, type_of
from spvdialect.ir.core import Op, Operation
from spvdialect.ir.types import Type, VectorType, i1, vector, with_element
from spvdialect.types import llvm
from spvdialect.types.llvm import ArrayType, StructType, part_of

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def is_compatible(type: Type) -> bool:
    return llvm.is_compatible(type)


def chooses(condition: Type, value: Type) -> bool:
    return condition is i1 or condition is with_element(value, i1)


def constant_of(type: Type, value: Attribute) -> bool:
    """Dense elements of one dimension may also fill an array."""
    if isinstance(type, ArrayType) and isinstance(value, DenseAttr):
        return value.type.shape == (type.length,) and value.type.element is type.element
    return type_of(value) is type and is_compatible(type)


def with_flag(type: Type) -> Type:
    return StructType((type, i1))


def part_at(container: Type, position: Attribute) -> Type:
    if not (isinstance(position, DenseArrayAttr) and position.values):
        raise Mismatch("needs a position")
    for index in position.values:
        if not isinstance(container, ArrayType | StructType):
            raise Mismatch(f"expected LLVM IR structure/array type, got '{container}'")
        container = part_of(container, index)
    return container


def shuffled(type: Type, mask: Attribute) -> Type:
    if not (isinstance(type, VectorType) and isinstance(mask, DenseArrayAttr) and mask.values):
        raise Mismatch("needs vectors and a mask")
    if not all(-1 <= index < 2 * type.length for index in mask.values):
        raise Mismatch(f"mask {mask.bare} is out of bounds for two of '{type}'")
    return vector(len(mask.values), type.element)


def parse_generic_only(parser: Parser, op_class: type[Op]) -> Op:
    raise Mismatch("has no custom syntax")


def print_generic_only(printer: Printer, op: Operation) -> str | None:
    return None
