"""Checks for instructions that are kept word for word."""

from __future__ import annotations

from spvdialect.binary.reader import word_kinds
from spvdialect.binary.words import WORD
from spvdialect.errors import Mismatch
from spvdialect.ir import registry
from spvdialect.ir.attributes import ArrayAttr, IntegerAttr, StringAttr, SymbolRefAttr, unit
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import find_symbol
from spvdialect_generated.spirv.definitions import LiteralAttr

_PLACED_SPECIALLY = {"terminator", "module_level", "declaration", "variable"}


def verify_words(op: Operation) -> None:
    words = op.attributes.get("words")
    if not isinstance(words, ArrayAttr):
        return
    places = words.elements.count(unit)
    if places != len(op.operands):
        raise Mismatch(f"has {len(op.operands)} operands for the {places} `unit`s of its words")
    for word in words:
        if isinstance(word, SymbolRefAttr) and find_symbol(op, word) is None:
            raise Mismatch(f"refers to {word}, which the module does not have")


def verify_instruction(op: Operation) -> None:
    number = _number(op, "number")
    kind = registry.find_opcode(number)
    is_op = kind is not None and issubclass(kind, Operation)
    if not is_op or kind.traits & _PLACED_SPECIALLY:
        raise Mismatch(f"cannot stand for opcode {number}, which is no plain instruction")
    if len(op.results) != bool(kind.result_words):
        raise Mismatch(f"has {len(op.results)} results, unlike '{kind.name}'")
    _check_layout(op, kind)


def verify_extended(op: Operation) -> None:
    name = op.attributes["set"]
    assert isinstance(name, StringAttr)
    if name.value and (kind := registry.find_opcode(_number(op, "instruction"), name.value)):
        _check_layout(op, kind)


def _number(op: Operation, key: str) -> int:
    number = op.attributes[key]
    assert isinstance(number, IntegerAttr)
    return number.bits


def _check_layout(op: Operation, kind: type[Operation]) -> None:
    given = op.attributes.get("words")
    words = given.elements if isinstance(given, ArrayAttr) else [unit] * len(op.operands)
    numbers = [word.value & WORD if isinstance(word, LiteralAttr) else 0 for word in words]
    kinds = word_kinds(kind, numbers, [result.type for result in op.results])
    for place, (word, wanted) in enumerate(zip(words, kinds)):
        if isinstance(word, LiteralAttr) != (wanted == "l"):
            what = "a literal" if wanted == "l" else "an id"
            raise Mismatch(f"needs {what} as word #{place} of '{kind.name}'")
