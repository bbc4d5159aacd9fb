"""The initial value of a `memref.global`, which takes its type from the buffer's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, ElementsAttr, TypeAttr, unit
from spvdialect.ir.types import MemRefType, TensorType

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def _contents(buffer: Attribute) -> TensorType:
    type = buffer.value if isinstance(buffer, TypeAttr) else None
    if not (isinstance(type, MemRefType) and type.is_static):
        raise Mismatch(f"expected a memref with a static shape, but got '{buffer}'")
    return TensorType(type.shape, type.element)


def parse_initial_value(parser: Parser, buffer: Attribute) -> Attribute:
    return unit if parser.accept("uninitialized") else parser.elements_of(_contents(buffer))


def print_initial_value(printer: Printer, buffer: Attribute, value: Attribute | None) -> str:
    if value is unit:
        return "uninitialized"
    if not isinstance(value, ElementsAttr) or value.type is not _contents(buffer):
        raise Mismatch("the initial value's type does not follow from the buffer's")
    return value.text.removesuffix(f" : {value.type}")
