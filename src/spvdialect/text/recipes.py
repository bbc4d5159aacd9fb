"""Remembers how ops were parsed, since most of a file's ops repeat another's but for the names.

An op's parser sees nothing but tokens. So where the same tokens come again, with other names of
values and blocks, they make the same op from other operands, whose types are still checked.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import TypeAlias

from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.ir.types import Type

_MAX_TOKENS = 48
_MAX_SHAPES = 6

Recipe: TypeAlias = tuple[
    tuple[tuple[int, Type], ...],
    tuple[int, ...],
    tuple[Type, ...],
    dict[str, Attribute],
    tuple[int, ...],
]
"""Each operand's token and type, each successor's token, result types, attributes and segments."""

Shape: TypeAlias = tuple[int, Callable[[Sequence[str]], object], dict[object, Recipe]]
"""For ops with names in the same places: their length, what picks the other tokens, and the
recipe for each choice of those. Tokens are counted from the op's name."""


class Recipes:
    def __init__(self, op_class: type[Operation]) -> None:
        self.op_class = op_class
        self.shapes: list[Shape] = []
        self._by_names: dict[tuple[int, ...], Shape] = {}

    def learn(
        self,
        op: Operation,
        tokens: Sequence[str],
        values: Mapping[str, Value],
        blocks: Mapping[str, Block],
    ) -> None:
        """`tokens` made `op`. Nothing is learnt unless each name has one clear place in it."""
        if len(tokens) > _MAX_TOKENS:
            return
        names = [n for n, token in enumerate(tokens) if token[0] in "%^"]
        places = {values.get(tokens[n]) or blocks.get(tokens[n]): n for n in names}
        parts = (*op.operands, *op.successors)
        if not len(parts) == len(names) == len(places) or places.keys() != set(parts):
            return
        key = (len(tokens), *names)
        shape = self._by_names.get(key)
        if shape is None:
            if len(self.shapes) == _MAX_SHAPES:
                return
            others = itemgetter(*[n for n in range(len(tokens)) if n not in names])
            shape = self._by_names[key] = (len(tokens), others, {})
            self.shapes.append(shape)
        shape[2][shape[1](tokens)] = (
            tuple([(places[operand], operand.type) for operand in op.operands]),
            tuple([places[block] for block in op.successors]),
            tuple([result.type for result in op.results]),
            op.attributes.copy(),
            op.segments,
        )
