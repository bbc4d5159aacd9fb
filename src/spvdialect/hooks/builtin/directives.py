"""The `custom<...>` directives that every dialect's formats can use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir import checks
from spvdialect.ir.attributes import Attribute, DenseArrayAttr, TypeAttr, false, true
from spvdialect.ir.core import Value
from spvdialect.ir.types import (
    DYNAMIC_STRIDE,
    FunctionType,
    Type,
    i1,
    i64,
    spell_results,
    spell_types,
)
from spvdialect.text import bodies

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


def parse_dynamic_index_list(
    parser: Parser, brackets: str, may_scale: bool, has_types: bool
) -> tuple[list[int], Attribute, Attribute, list[Type]]:
    """`[%i, 4]`; with all the options, `[%i : i32, [4]]`."""
    operands, types = list[int](), list[Type]()

    def entry() -> tuple[int, bool]:
        is_scalable, number = may_scale and parser.accept("["), DYNAMIC_STRIDE
        if parser.peek()[:1] == "%":
            operands.append(parser.operand())
            if has_types:
                parser.expect(":")
                types.append(parser.type())
        elif not DYNAMIC_STRIDE < (number := parser.integer()) < -DYNAMIC_STRIDE:
            raise parser.error("integer value too large", parser.position - 1)
        if is_scalable:
            parser.expect("]")
        return number, is_scalable

    entries = (
        parser.delimited(brackets[0], entry, brackets[1]) if brackets else parser.separated(entry)
    )
    numbers = DenseArrayAttr([number for number, _ in entries], i64)
    return operands, numbers, DenseArrayAttr([flag for _, flag in entries], i1), types


def print_dynamic_index_list(
    printer: Printer,
    values: Sequence[Value],
    numbers: Attribute | None,
    scalable: Attribute | None,
    types: Sequence[Type] | None,
    brackets: str,
    may_scale: bool,
    has_types: bool,
) -> str:
    def spell(item: int | Value) -> str:
        if isinstance(item, int):
            return str(item)
        return f"{printer.names[item]} : {item.type}" if has_types else printer.names[item]

    items = [*map(spell, checks.mixed(values, checks.as_a(numbers, DenseArrayAttr).values, ""))]
    flags = checks.as_a(scalable, DenseArrayAttr).values if may_scale else [0] * len(items)
    if len(flags) != len(items) or not (items or brackets):
        raise Mismatch("has a list that its syntax cannot hold")
    text = ", ".join([f"[{item}]" if flag else item for item, flag in zip(items, flags)])
    return f"{brackets[:1]}{text}{brackets[1:]}"


def parse_assignments(parser: Parser) -> tuple[list[int], list[int]]:
    """`(%argument = %operand, ...)`."""

    def assignment() -> tuple[int, int]:
        name = parser.operand()
        parser.argument_location(name)
        parser.expect("=")
        return name, parser.operand()

    pairs = parser.delimited("(", assignment, ")") if parser.at("(") else []
    return [name for name, _ in pairs], [operand for _, operand in pairs]


def print_assignments(
    printer: Printer, arguments: Sequence[Value], operands: Sequence[Value]
) -> str:
    if len(arguments) != len(operands):
        raise Mismatch("needs an operand for each argument")
    names = printer.names
    return f"({', '.join([f'{names[a]} = {names[b]}' for a, b in zip(arguments, operands)])})"


def parse_typed_values(parser: Parser) -> tuple[list[int], list[Type]]:
    """`%a : i32, %b : f32`, or nothing: operands, or a region's arguments."""
    pairs = parser.separated(parser.argument) if parser.peek()[:1] == "%" else []
    return [name for name, _ in pairs], [type for _, type in pairs]


def print_typed_values(printer: Printer, values: Sequence[Value], types: Sequence[Type]) -> str:
    return ", ".join([f"{printer.names[value]} : {value.type}" for value in values])


def parse_either(parser: Parser, yes: str, no: str) -> Attribute:
    """A boolean as one of two keywords."""
    if parser.peek() not in (yes, no):
        raise parser.expected(f"'{yes}' or '{no}'")
    return true if parser.keyword() == yes else false


def print_either(printer: Printer, choice: Attribute, yes: str, no: str) -> str:
    return yes if choice is true else no


def parse_result_types(parser: Parser) -> list[Type]:
    """What follows an arrow: `i32`, or `(i32, f32)`."""
    return parser.result_types()


def print_result_types(printer: Printer, types: Sequence[Type]) -> str:
    return spell_results(types)


def parse_parenthesized_types(parser: Parser) -> list[Type]:
    """The same, but printed with its brackets even for one."""
    return parser.result_types()


def print_parenthesized_types(printer: Printer, types: Sequence[Type]) -> str:
    return f"({spell_types(types)})"


def parse_function_signature(
    parser: Parser,
) -> tuple[list[int], list[Type], Attribute, Attribute | None, Attribute | None]:
    """`(%a: i32 {note}) -> i32`, or without the names."""
    found: dict[str, Attribute] = {}
    named = bodies.parse_sides(parser, found)
    names, types = [name for name, _ in named], [type for _, type in named]
    return names, types, found["function_type"], found.get("arg_attrs"), found.get("res_attrs")


def print_function_signature(
    printer: Printer,
    arguments: Sequence[Value],
    types: Sequence[Type],
    function_type: Attribute,
    argument_notes: Attribute | None,
    result_notes: Attribute | None,
) -> str:
    type = checks.as_a(checks.as_a(function_type, TypeAttr).value, FunctionType)
    if arguments:
        checks.check_types("the arguments", arguments, type.inputs)
    return bodies.print_sides(printer, arguments, type, argument_notes, result_notes)
