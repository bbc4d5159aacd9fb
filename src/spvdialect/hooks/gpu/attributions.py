"""The memory that a function or a launch owns: `workgroup(%a : memref<4xf32>) private(...)`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import ArrayAttr, Attribute, DictionaryAttr, IntegerAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.functions import attributes_at
from spvdialect.ir.types import MemRefType, Type, i64
from spvdialect.types.gpu_attributes import WORKGROUP_COUNT, attributions
from spvdialect_generated.gpu.enums import AddressSpace

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def check_attributions(op: Operation) -> None:
    for space, values in attributions(op).items():
        for value in values:
            if not isinstance(value.type, MemRefType):
                raise Mismatch("expected memref type in attribution")
            stated = value.type.memory_space
            if isinstance(stated, AddressSpace) and stated is not space:
                raise Mismatch(f"expected memory space {space.name} in attribution")


def parse_attributions(
    parser: Parser, owner: type[Operation], attributes: dict[str, Attribute]
) -> list[tuple[int, Type]]:
    shared = _parse_space(parser, owner, "workgroup", attributes)
    attributes[WORKGROUP_COUNT] = IntegerAttr(len(shared), i64)
    return shared + _parse_space(parser, owner, "private", attributes)


def _parse_space(
    parser: Parser, owner: type[Operation], space: str, attributes: dict[str, Attribute]
) -> list[tuple[int, Type]]:
    key, notes = f"{space}_attrib_attrs", list[DictionaryAttr]()

    def attribution() -> tuple[int, Type]:
        argument = parser.argument()
        has_note = parser.at("{") and key in owner.signature.properties
        notes.append(DictionaryAttr.of(parser.dictionary() if has_note else {}))
        parser.argument_location(argument[0])
        return argument

    arguments = parser.delimited("(", attribution, ")") if parser.accept(space) else []
    if any(note.entries for note in notes):
        attributes[key] = ArrayAttr(tuple(notes))
    return arguments


def print_attributions(printer: Printer, op: Operation) -> str:
    text = ""
    for space, values in attributions(op).items():
        key, items = f"{space.name}_attrib_attrs", []
        for number, value in enumerate(values):
            note = attributes_at(op, key, number)
            has_note = bool(note.entries) and key in op.signature.properties
            items.append(f"{printer.names[value]} : {value.type}" + f" {note}" * has_note)
        text += f" {space.name}({', '.join(items)})" * bool(items)
    return text
