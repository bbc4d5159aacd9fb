"""The syntax that functions and modules share across dialects: names, signatures and bodies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    StringAttr,
    TypeAttr,
)
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.functions import (
    NO_ATTRIBUTES,
    check_entry,
    function_type_of,
)
from spvdialect.ir.types import (
    FunctionType,
    Type,
    spell_results,
)

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def parse_signature(parser: Parser, attributes: dict[str, Attribute]) -> list[tuple[int, Type]]:
    """`@name(%a: i32 {...}) -> i32`. Returns the arguments, where they have names."""
    attributes["sym_name"] = StringAttr(parser.symbol_name())
    return parse_sides(parser, attributes)


def parse_sides(parser: Parser, attributes: dict[str, Attribute]) -> list[tuple[int, Type]]:
    """What follows the name."""
    names: list[int] | None = [] if parser.peek(1)[:1] == "%" else None
    inputs = _parse_side(parser, attributes, "arg_attrs", names)
    results: tuple[Type, ...] = ()
    if parser.accept("->"):
        is_list = parser.at("(")
        results = (
            _parse_side(parser, attributes, "res_attrs", None) if is_list else (parser.type(),)
        )
    attributes["function_type"] = TypeAttr(FunctionType(inputs, results))
    return list(zip(names or (), inputs))


def _parse_side(
    parser: Parser, attributes: dict[str, Attribute], key: str, names: list[int] | None
) -> tuple[Type, ...]:
    """The arguments or the results. Their attributes go under `key`, and their names in `names`."""
    notes: list[DictionaryAttr] = []

    def item() -> Type:
        if names is not None:
            names.append(parser.operand())
            parser.expect(":")
        type = parser.type()
        notes.append(DictionaryAttr.of(parser.dictionary()) if parser.at("{") else NO_ATTRIBUTES)
        if key == "arg_attrs":
            parser.argument_location(names[-1] if names else None)
        return type

    types = parser.delimited("(", item, ")")
    if notes.count(NO_ATTRIBUTES) < len(notes):
        attributes[key] = ArrayAttr(tuple(notes))
    return tuple(types)


def parse_function_body(
    parser: Parser, op_class: type[Operation], arguments: Sequence[tuple[int, Type]]
) -> Region:
    if not parser.at("{"):
        return Region()
    start, region = parser.position, parser.region(op_class, arguments)
    if not region.blocks:
        raise parser.error("expected non-empty function body", start)
    return region


def _annotated(notes: Attribute | None, items: list[str], locations: Sequence[str] = ()) -> str:
    if notes is not None:
        if not (isinstance(notes, ArrayAttr) and len(notes.elements) == len(items)):
            raise Mismatch("needs a dictionary for each argument or result")
        pairs = zip(items, notes.elements)
        items = [item if note is NO_ATTRIBUTES else f"{item} {note}" for item, note in pairs]
    return ", ".join(map(str.__add__, items, locations) if locations else items)


def print_signature(printer: Printer, op: Operation) -> str:
    type, blocks, get = function_type_of(op), op.regions[0].blocks, op.attributes.get
    check_entry(op, type)
    named = blocks[0].arguments[: len(type.inputs)] if blocks else ()
    sides = print_sides(printer, named, type, get("arg_attrs"), get("res_attrs"))
    return f"{printer.symbol(op.attributes['sym_name'])}{sides}"


def print_sides(
    printer: Printer,
    named: Sequence[Value],
    type: FunctionType,
    argument_notes: Attribute | None,
    result_notes: Attribute | None,
) -> str:
    inputs = [f"{printer.names[each]}: {each.type}" for each in named] or [*map(str, type.inputs)]
    text = f"({_annotated(argument_notes, inputs, [*map(printer.location_of, named)])})"
    if result_notes is not None:
        return f"{text} -> ({_annotated(result_notes, [*map(str, type.results)])})"
    return f"{text} -> {spell_results(type.results)}" if type.results else text


def print_function_body(printer: Printer, op: Operation) -> str:
    body = op.regions[0]
    return f" {printer.region(body, arguments=False)}" if body.blocks else ""


def parse_optional_name(parser: Parser, attributes: dict[str, Attribute]) -> None:
    if parser.peek()[:1] == "@":
        attributes["sym_name"] = StringAttr(parser.symbol_name())


def print_optional_name(printer: Printer, op: Operation) -> str:
    name = op.attributes.get("sym_name")
    return f" {printer.symbol(name)}" if name else ""


def parse_body(parser: Parser, op_class: type[Operation]) -> Region:
    """A region that has a block even where nothing is written in it."""
    region = parser.region(op_class)
    if not region.blocks:
        region.append(Block())
    return region
