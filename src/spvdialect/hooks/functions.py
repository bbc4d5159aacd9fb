"""What functions, calls and returns have in common across dialects."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.hooks.traits import verify_symbol
from spvdialect.ir.attributes import ArrayAttr, Attribute, DictionaryAttr, StringAttr, TypeAttr
from spvdialect.ir.core import Op, Operation, Region, Value
from spvdialect.ir.dialect_attributes import check_on_value
from spvdialect.ir.symbols import find_symbol, symbol_name
from spvdialect.ir.types import FunctionType, Type, spell_results

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer

SIGNATURE_KEYS = ("sym_name", "function_type", "arg_attrs", "res_attrs")
_VISIBILITIES = ("public", "private", "nested")
_EMPTY = DictionaryAttr()


def function_type_of(function: Operation) -> FunctionType:
    type = function.attributes.get("function_type")
    if not (isinstance(type, TypeAttr) and isinstance(type.value, FunctionType)):
        raise Mismatch(f"needs '{function.name}' to have a function type")
    return type.value


def attributes_at(function: Operation, key: str, index: int) -> DictionaryAttr:
    """The attributes of an argument (`arg_attrs`) or a result (`res_attrs`)."""
    every = function.attributes.get(key)
    found = every.elements[index : index + 1] if isinstance(every, ArrayAttr) else ()
    return found[0] if found and isinstance(found[0], DictionaryAttr) else _EMPTY


def parse_signature(parser: Parser, attributes: dict[str, Attribute]) -> list[tuple[int, Type]]:
    """`@name(%a: i32 {...}) -> i32`. Returns the arguments, where they have names."""
    attributes["sym_name"] = StringAttr(parser.symbol_name())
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
        notes.append(DictionaryAttr.of(parser.dictionary()) if parser.at("{") else _EMPTY)
        if key == "arg_attrs":
            parser.skip_location()
        return type

    types = parser.delimited("(", item, ")")
    if notes.count(_EMPTY) < len(notes):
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


def _annotated(op: Operation, key: str, items: Iterable[str]) -> str:
    if key not in op.attributes:
        return ", ".join(items)
    notes = ((item, attributes_at(op, key, n)) for n, item in enumerate(items))
    return ", ".join(f"{item} {note}" if note.entries else item for item, note in notes)


def print_signature(printer: Printer, op: Operation) -> str:
    type, blocks = function_type_of(op), op.regions[0].blocks
    _check_entry(op, type)
    named = blocks[0].arguments[: len(type.inputs)] if blocks else ()
    inputs = map(printer.argument, named) if blocks else map(str, type.inputs)
    text = f"{printer.symbol(op.attributes['sym_name'])}({_annotated(op, 'arg_attrs', inputs)})"
    if "res_attrs" in op.attributes:
        return f"{text} -> ({_annotated(op, 'res_attrs', map(str, type.results))})"
    return f"{text} -> {spell_results(type.results)}" if type.results else text


def print_function_body(printer: Printer, op: Operation) -> str:
    body = op.regions[0]
    return f" {printer.region(body, arguments=False)}" if body.blocks else ""


def parse_function(parser: Parser, op_class: type[Op]) -> Op:
    attributes: dict[str, Attribute] = {}
    if parser.peek() in _VISIBILITIES:
        attributes["sym_visibility"] = StringAttr(parser.keyword())
    arguments = parse_signature(parser, attributes)
    parser.attr_dict(attributes, "attributes")
    body = parse_function_body(parser, op_class, arguments)
    return op_class.create((), (), attributes, regions=(body,))


def print_function(printer: Printer, op: Operation) -> str | None:
    visibility = op.attributes.get("sym_visibility")
    keyword = visibility.value if isinstance(visibility, StringAttr) else ""
    if visibility and keyword not in _VISIBILITIES:
        return None
    attr_dict = printer.attr_dict(op, (*SIGNATURE_KEYS, "sym_visibility"), "attributes")
    signature = print_signature(printer, op)
    return f"{keyword and ' '}{keyword} {signature}{attr_dict}{print_function_body(printer, op)}"


def _check_entry(op: Operation, type: FunctionType) -> None:
    for block in op.regions[0].blocks[:1]:
        # Some functions take further arguments, for memory that they own.
        may_have_more = "attributions" in op.traits and len(block.arguments) > len(type.inputs)
        if len(block.arguments) != len(type.inputs) and not may_have_more:
            raise Mismatch(
                f"entry block must have {len(type.inputs)} arguments to match function signature"
            )
        for number, wanted in enumerate(type.inputs):
            argument = block.arguments[number]
            if argument.type is not wanted:
                raise Mismatch(
                    f"type of entry block argument #{number}('{argument.type}') must match the "
                    f"type of the corresponding argument in function signature('{wanted}')"
                )


def verify_function(op: Operation) -> None:
    type = function_type_of(op)
    _check_entry(op, type)
    verify_symbol(op)
    for key, types in (("arg_attrs", type.inputs), ("res_attrs", type.results)):
        every = op.attributes.get(key)
        if isinstance(every, ArrayAttr) and len(every.elements) != len(types):
            raise Mismatch(f"expects {key} to have {len(types)} elements")
        for number, annotated in enumerate(types if every else ()):
            check_on_value(op, key, annotated, attributes_at(op, key, number))


def verify_return(op: Operation) -> None:
    function = op.enclosing("function")
    if function is None:
        raise Mismatch("must appear in a function-like op's block")
    results = function_type_of(function).results
    if len(op.operands) != len(results):
        raise Mismatch(_wrong_count(op, symbol_name(function), len(results)))
    for value, wanted in zip(op.operands, results):
        if value.type is not wanted:
            raise Mismatch(
                f"return value's type ('{value.type}') mismatch with "
                f"function's result type ('{wanted}')"
            )


def _wrong_count(op: Operation, function: str | None, wanted: int) -> str:
    given = len(op.operands)
    if any(part.arity == "variadic" for part in op.signature.operands):
        return f"has {given} operands, but enclosing function (@{function}) returns {wanted}"
    if given:
        return f"returns {given} value but enclosing function requires {wanted} results"
    return "cannot be used in functions returning value"


def verify_call(op: Operation) -> None:
    name = op.attributes["callee"]
    callee = find_symbol(op, name)
    if callee is None or "function" not in callee.traits:
        raise Mismatch(f"callee function '{name.text[1:]}' not found in nearest symbol table")
    type = function_type_of(callee)
    _check_passed("operand", op.operands, type.inputs)
    _check_passed("result", op.results, type.results)


def _check_passed(noun: str, values: Sequence[Value], types: Sequence[Type]) -> None:
    if len(values) != len(types):
        raise Mismatch(
            f"has incorrect number of {noun}s for callee: "
            f"expected {len(types)}, but provided {len(values)}"
        )
    for number, (value, wanted) in enumerate(zip(values, types)):
        if value.type is not wanted:
            raise Mismatch(
                f"{noun} type mismatch: expected {noun} type '{wanted}', "
                f"but provided '{value.type}' for {noun} number {number}"
            )
