"""Checks for instructions that are kept word for word."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from spvdialect.binary.reader import NeedsOperands, Reader, word_kinds
from spvdialect.binary.words import WORD
from spvdialect.errors import Mismatch
from spvdialect.ir import registry
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    type_of,
    unit,
)
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.enums import Enum
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import IntegerType, none
from spvdialect.types.spirv_constants import symbol_type
from spvdialect_generated.spirv.definitions import LiteralAttr
from spvdialect_generated.spirv.enums import MemorySemantics, Scope

_PLACED_SPECIALLY = {"terminator", "module_level", "declaration", "variable"}
_SUITS_EVERY_OP: dict[type[Enum], Enum] = {
    Scope: Scope.Subgroup,
    MemorySemantics: MemorySemantics.None_,
}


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
    _StandIn(op).check_as(kind)


def verify_extended(op: Operation) -> None:
    name = op.attributes["set"]
    assert isinstance(name, StringAttr)
    if name.value and (kind := registry.find_opcode(_number(op, "instruction"), name.value)):
        _check_layout(op, kind)


def _number(op: Operation, key: str) -> int:
    number = op.attributes[key]
    assert isinstance(number, IntegerAttr)
    return number.bits


def _words(op: Operation) -> Sequence[Attribute]:
    given = op.attributes.get("words")
    return given.elements if isinstance(given, ArrayAttr) else [unit] * len(op.operands)


def _check_layout(op: Operation, kind: type[Operation]) -> None:
    words = _words(op)
    numbers = [word.value & WORD if isinstance(word, LiteralAttr) else 0 for word in words]
    kinds = word_kinds(kind, numbers, [result.type for result in op.results])
    for place, (word, wanted) in enumerate(zip(words, kinds)):
        if isinstance(word, LiteralAttr) != (wanted == "l"):
            what = "a literal" if wanted == "l" else "an id"
            raise Mismatch(f"needs {what} as word #{place} of '{kind.name}'")


class _StandIn(Reader):
    """Reads an instruction as its own op, whatever its scope and semantics. Ids are places."""

    def __init__(self, op: Operation) -> None:
        self._op, self._words, self._has_enums = op, _words(op), False
        operands = iter(op.operands)
        self.value_of = {
            place: self._copy(next(operands)) if word is unit else self._constant(word)
            for place, word in enumerate(self._words)
        }
        self.words = iter(
            [
                word.value & WORD if isinstance(word, LiteralAttr) else place
                for place, word in enumerate(self._words)
            ]
        )

    @staticmethod
    def _copy(value: Value) -> Value:
        """The value itself must not gain a user."""
        return Value(value.type, value.owner)

    def _constant(self, word: Attribute) -> Value:
        symbol = find_symbol(self._op, word) if isinstance(word, SymbolRefAttr) else None
        type = symbol_type(symbol) if symbol else type_of(word) or none
        kind = registry.find_op("spirv.Constant")
        assert kind is not None
        return kind.create((), (type,), {"value": word}).result

    def static_of(self, id: int) -> Attribute:
        return self._words[id]

    def constant(self, kind: type[Enum], attributes: dict[str, Attribute], key: str) -> None:
        place = next(self.words)
        word, type = self._words[place], self.value_of[place].type
        if not (isinstance(type, IntegerType) and type.width == 32):
            raise Mismatch(f"needs a 32-bit integer as its {key}, but got '{type}'")
        if kind is Scope and isinstance(word, IntegerAttr):
            Scope(word.bits)
        if kind not in _SUITS_EVERY_OP:
            raise NeedsOperands
        attributes[key], self._has_enums = _SUITS_EVERY_OP[kind], True

    def check_as(self, kind: type[Operation]) -> None:
        with suppress(NeedsOperands):
            op = kind.decode(self, [result.type for result in self._op.results])
            if self._has_enums:
                op.verify_self()
