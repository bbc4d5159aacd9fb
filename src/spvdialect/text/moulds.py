"""Remembers the op that a line made.

An op's parser sees nothing but tokens. So where the same line comes again, with other names of
values, it makes the same op from other operands, whose types are still checked.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from spvdialect.ir.core import Block, Operation, Value
from spvdialect.ir.mould import Mould

NAME_AFTER_RESULT = 2
"""`%result = name`."""


class LineMould:
    """Places count the tokens from the start of the line."""

    __slots__ = ("op", "name_place", "operands", "successor_places")

    def __init__(self, op: Operation, places: Mapping[Value | Block | None, int]) -> None:
        self.op = Mould(op)
        self.name_place = NAME_AFTER_RESULT * len(op.results)
        self.operands = [(places[operand], operand.type) for operand in op.operands]
        self.successor_places = [places[block] for block in op.successors]


def learn(
    op: Operation, tokens: Sequence[str], values: Mapping[str, Value], blocks: Mapping[str, Block]
) -> LineMould | None:
    """`tokens` made `op`. Nothing is learnt unless each name has one clear place in it."""
    names = [n for n, token in enumerate(tokens) if token[0] in "%^"]
    places = {values.get(tokens[n]) or blocks.get(tokens[n]): n for n in names}
    parts = (*op.results, *op.operands, *op.successors)
    names_differ = len(places) == len(names)
    names_are_parts = len(parts) == len(names) and places.keys() == set(parts)
    if not (names_differ and names_are_parts and Mould.suits(op)):
        return None
    if op.results and tokens[1] != "=":
        return None
    # A name without a dialect may mean another op in another region.
    return LineMould(op, places) if "." in tokens[NAME_AFTER_RESULT * len(op.results)] else None
