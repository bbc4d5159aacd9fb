"""What functions, calls and returns have in common across dialects."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.hooks.builtin.traits import verify_symbol
from spvdialect.ir.attributes import ArrayAttr, Attribute, StringAttr
from spvdialect.ir.core import Op, Operation, Value
from spvdialect.ir.dialect_attributes import check_on_value
from spvdialect.ir.functions import (
    SIGNATURE_KEYS,
    attributes_at,
    check_entry,
    function_type_of,
)
from spvdialect.ir.symbols import find_symbol, symbol_name
from spvdialect.ir.types import Type
from spvdialect.text.bodies import (
    parse_function_body,
    parse_signature,
    print_function_body,
    print_signature,
)

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer

_VISIBILITIES = ("public", "private", "nested")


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


def verify_function(op: Operation) -> None:
    type = function_type_of(op)
    check_entry(op, type)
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
    if "in_function" in op.traits and not function.name.startswith("spirv."):
        return  # a partial conversion leaves SPIR-V's returns in functions of the old types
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
