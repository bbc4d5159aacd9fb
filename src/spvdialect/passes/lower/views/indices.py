"""Arithmetic on offsets, sizes and strides, which inserts ops only for what it cannot fold."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import TypeAlias

from spvdialect.dialects import arith
from spvdialect.ir.attributes import IntegerAttr
from spvdialect.ir.checks import fill_holes
from spvdialect.ir.core import Block, Op, Operation, Value
from spvdialect.ir.types import DYNAMIC_STRIDE, index
from spvdialect.meaning.effects import is_pure
from spvdialect.meaning.lanes import known_integer
from spvdialect.rewrite.builder import Builder

Index: TypeAlias = int | Value


def folded(value: Value) -> Index:
    number = known_integer(value)
    return value if number is None else number


def mixed(
    numbers: Iterable[int], values: Iterable[Value], unknown: int = DYNAMIC_STRIDE
) -> list[Index]:
    """The values take the places of the unknown numbers."""
    return fill_holes(numbers, map(folded, values), unknown)


class Indices(Builder):
    """Works out whatever might be needed; `sweep` takes back what was not."""

    def __init__(self) -> None:
        super().__init__(Block())
        self._inserted: list[Operation] = []

    def move(self, block: Block, before: Operation | None, source: Operation) -> None:
        self.block, self.before, self.source = block, before, source

    def move_before(self, op: Operation) -> None:
        assert op.parent is not None
        self.move(op.parent, op, op)

    def move_after(self, value: Value) -> None:
        if isinstance(value.owner, Block):
            assert value.owner.parent_op is not None
            self.move(value.owner, value.owner.first, value.owner.parent_op)
        else:
            assert value.owner.parent is not None
            self.move(value.owner.parent, value.owner.next, value.owner)

    def insert(self, op: Op) -> Op:
        self._inserted.append(op)
        return super().insert(op)

    def sweep(self) -> None:
        for op in reversed(self._inserted):
            if op.results and not any(each.is_used for each in op.results) and is_pure(op):
                op.discard()

    def value(self, x: Index) -> Value:
        return x if isinstance(x, Value) else self(arith.ConstantOp(IntegerAttr(x, index)))

    def add(self, x: Index, y: Index) -> Index:
        if isinstance(x, int) and isinstance(y, int):
            return x + y
        return y if x == 0 else x if y == 0 else self._apply(arith.AddIOp, x, y)

    def multiply(self, x: Index, y: Index) -> Index:
        if isinstance(x, int) and isinstance(y, int):
            return x * y
        if 0 in (x, y):
            return 0
        return y if x == 1 else x if y == 1 else self._apply(arith.MulIOp, x, y)

    def divide(self, x: Index, divisor: int) -> Index:
        """For an `x` that is not negative."""
        if isinstance(x, int):
            return x // divisor
        return x if divisor == 1 else self._apply(arith.DivUIOp, x, divisor)

    def larger(self, x: Index, y: Index) -> Index:
        if isinstance(x, int) and isinstance(y, int):
            return max(x, y)
        return self._apply(arith.MaxSIOp, x, y)

    def product(self, factors: Iterable[Index]) -> Index:
        return reduce(self.multiply, [1, *factors])

    def dot(self, start: Index, xs: Iterable[Index], ys: Iterable[Index]) -> Index:
        return reduce(self.add, map(self.multiply, xs, ys), start)

    def strides(self, sizes: Sequence[Index], last: Index = 1) -> list[Index]:
        """Those of row-major order."""
        strides = [last]
        for size in sizes[:0:-1]:
            strides.append(self.multiply(strides[-1], size))
        return strides[::-1] if sizes else []

    def choose(self, condition: Value, yes: Index, no: Index) -> Index:
        if yes == no:
            return yes
        return self(arith.SelectOp(condition, self.value(yes), self.value(no)))

    def if_equal(self, x: Index, number: int, yes: Index, no: Index) -> Index:
        if isinstance(x, int):
            return yes if x == number else no
        is_equal = self(arith.CmpIOp(x, self.value(number), predicate=arith.CmpIPredicate.eq))
        return self.choose(is_equal, yes, no)

    def pick(self, number: Index, options: Sequence[Index]) -> Index:
        picked = options[0] if options else 0
        for position, option in enumerate(options[1:], 1):
            picked = self.if_equal(number, position, option, picked)
        return picked

    def _apply(self, kind: type[Operation], x: Index, y: Index) -> Value:
        operands = (self.value(x), self.value(y))
        return self(kind.create(operands, (index,), kind.signature.defaults.copy()))
