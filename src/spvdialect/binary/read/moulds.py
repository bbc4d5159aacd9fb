"""Remembers the op that an instruction made.

A generated decoder sees nothing but words. So where the same words come again, with other ids of
values and blocks, they make the same op from other operands.
"""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from operator import itemgetter

from spvdialect.ir.core import Operation, Value
from spvdialect.ir.mould import Mould

MIN_WORDS = 4096
"""In a smaller binary, too little repeats to pay for the learning."""


class InstructionMould:
    """Instructions with their ids in the same places. `id_place` is the result's, or else 0."""

    __slots__ = ("size", "id_place", "operand_places", "others", "pick_others", "ops")

    def __init__(
        self, size: int, id_place: int, operand_places: list[int], others: list[int]
    ) -> None:
        self.size = size
        self.id_place = id_place
        self.operand_places = operand_places
        self.others = others
        self.pick_others = itemgetter(*others)
        self.ops: dict[object, Mould] = {}


def learn(
    moulds: dict[int, InstructionMould],
    op: Operation,
    words: Sequence[int],
    values: Mapping[int, Value],
    labels: Container[int],
) -> None:
    """`words` made `op`. Nothing is learnt unless each id has one clear place in it."""
    if not Mould.suits(op):
        return
    id_place, inputs = op.result_words, range(op.result_words + 1, len(words))
    found = [n for n in inputs if values.get(words[n]) in op.operands]
    places = {values[words[n]]: n for n in found}
    targets = [n for n in inputs if words[n] in labels] if op.successors else []
    # A literal may equal an id, and two operands may be one value.
    is_each_operand_once = len(found) == len(places) == len(op.operands)
    if not is_each_operand_once or len(targets) != len(op.successors):
        return
    operand_places = [places[operand] for operand in op.operands]
    others = [0, *range(1, id_place), *[n for n in inputs if n not in found + targets]]
    mould = moulds.setdefault(
        words[0], InstructionMould(len(words), id_place, operand_places, others)
    )
    if (mould.operand_places, mould.others) == (operand_places, others):
        mould.ops[mould.pick_others(words)] = Mould(op)
