"""Remembers the op that an instruction made.

A generated decoder sees nothing but words. So where the same literals come again, with other ids
of values and another type, they make the same op from other operands.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter, length_hint

from spvdialect.binary.reader import Reader
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.mould import Mould
from spvdialect.ir.types import none

PLAIN: dict[int, Layout] = {}
"""By first word, the instructions that hold only values. They mean the same in every module."""


class Layout:
    """Where instructions of one opcode and length have their operands and their literals."""

    __slots__ = ("size", "has_id", "operands", "literals", "pick_literals", "moulds", "plain")

    def __init__(self, size: int, has_id: bool, operands: list[int], literals: list[int]) -> None:
        self.size = size
        self.has_id = has_id
        self.operands = operands
        self.literals = literals
        self.pick_literals = itemgetter(*literals or [0])
        self.moulds: dict[object, Mould] = {}
        self.plain: Mould | None = None
        """The only mould, where there are no literals."""


class StandIns(dict[int, Value]):
    """Gives a decoder a value of its own for each word, to see where each operand comes from."""

    def __init__(self, reader: Reader, find: Callable[[int], Value]) -> None:
        self._reader = reader
        self._find = find
        self.places: dict[Value, int] = {}
        """Counted from the end of the instruction, as negative indices."""
        self.real: dict[Value, Value] = {}

    def __missing__(self, id: int) -> Value:
        value = self._find(id)
        if not self._reader.is_repeatable:  # a hook may look behind its operands
            return value
        stand_in = Value(value.type, value.owner)
        self.places[stand_in], self.real[stand_in] = -1 - length_hint(self._reader.words), value
        return stand_in


def learn(known: dict[int, Layout], op: Operation, words: Sequence[int], places: list[int]) -> None:
    """`words` made `op`, with its operands from `places`."""
    if not Mould.suits(op) or op.successors or op.result_words == 1:
        return
    size, start = len(words), 1 + op.result_words
    operands = [size + place for place in places]
    literals = [place for place in range(start, size) if place not in operands]
    if op.result_words and (not op.results or op.signature.variable_results):
        literals.append(1)  # the type decides whether there is a result
    layout = known.get(words[0]) or Layout(size, start > 1, operands, literals)
    if layout.operands != operands or layout.literals != literals:
        return
    mould = Mould(op)
    mould.result_type = mould.result_type and none  # each instruction has its own
    if literals:
        layout.moulds[layout.pick_literals(words)] = mould
    else:
        layout.plain = mould
        PLAIN[words[0]] = layout
    known[words[0]] = layout
