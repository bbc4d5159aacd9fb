"""Gives a raw instruction its own op, once its scope and semantics are plain constants."""

from __future__ import annotations

from spvdialect.binary.reader import NeedsOperands, Reader
from spvdialect.binary.words import WORD
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import Attribute, IntegerAttr, SymbolRefAttr, type_of, unit
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.registry import find_opcode
from spvdialect.ir.symbols import find_symbol
from spvdialect.types.spirv_constants import symbol_type


def own_ops(raw: spirv.InstructionOp) -> list[Operation]:
    """The ops for its constant operands, then its own; nothing if it has to stay raw."""
    kind = find_opcode(raw.number)
    if kind is None or raw.words is None:
        return []
    try:
        reader = _Words(raw, list(raw.words))
        op = kind.decode(reader, [result.type for result in raw.results])
    except NeedsOperands:
        return []
    own = raw.signature.properties
    op.attributes.update({key: value for key, value in raw.attributes.items() if key not in own})
    return [*(each for each in reader.made if each.result.is_used), op]


class _Words(Reader):
    """An id is a word's place."""

    def __init__(self, raw: Operation, words: list[Attribute]) -> None:
        self.made: list[Operation] = []
        self._given = words
        operands, numbers, values = iter(raw.operands), list[int](), dict[int, Value]()
        for place, word in enumerate(words):
            numbers.append(word.value & WORD if isinstance(word, spirv.LiteralAttr) else place)
            if word is unit:
                values[place] = next(operands)
            elif not isinstance(word, spirv.LiteralAttr):
                self.made.append(op_for(word, raw))
                values[place] = self.made[-1].result
        self.words, self.value_of = iter(numbers), values

    def static_of(self, id: int) -> Attribute:
        return self._given[id]

    def number_of(self, id: int) -> IntegerAttr | None:
        word = self._given[id]
        return word if isinstance(word, IntegerAttr) else None


def op_for(word: Attribute, user: Operation) -> Operation:
    """The op that gives the constant or the symbol which a word names."""
    if type := type_of(word):
        return spirv.ConstantOp(word, type)
    if isinstance(word, SymbolRefAttr) and (symbol := find_symbol(user, word)):
        kind = spirv.AddressOfOp if "global_variable" in symbol.traits else spirv.ReferenceOfOp
        return kind(word.name, symbol_type(symbol))
    raise NeedsOperands
