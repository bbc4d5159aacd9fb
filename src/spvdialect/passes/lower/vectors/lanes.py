"""A vector as the scalar values of its lanes, and a builder that works on those."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple, TypeAlias

from spvdialect.dialects import arith, scf, ub, vector
from spvdialect.ir.attributes import Attribute, DenseAttr, number
from spvdialect.ir.core import Block, Op, Operation, Region, Value
from spvdialect.ir.signature import types_of
from spvdialect.ir.types import BaseVectorType, FloatType, IntegerType, Type, i1, index
from spvdialect.meaning.lanes import known_integer
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.conversion import Decline
from spvdialect.rewrite.expression import Expression
from spvdialect.rewrite.op_table import OpTable

Point: TypeAlias = tuple[int, ...]
Lowered: TypeAlias = Iterable[Value]
"""The lanes of each result of an op in turn. A scalar is one lane."""

MAX_UNROLLED_OPS = 250_000
"""Ops that unrolling adds to one function, and lanes of one vector."""
_LONGEST_KEPT = 4

Lowering: TypeAlias = Callable[["Unroller", Any], Lowered]
Lowerings: TypeAlias = OpTable[Lowering]


def is_long(type: Type) -> bool:
    """Whether it is a vector that Vulkan has no type for."""
    if not isinstance(type, BaseVectorType):
        return False
    return type.is_scalable or type.length > (_LONGEST_KEPT if type.rank == 1 else 1)


def is_number(type: Type) -> bool:
    """Whether arith computes with it."""
    is_signless = isinstance(type, IntegerType) and type.signed is None
    return is_signless or type is index or isinstance(type, FloatType)


def shape_of(value: Value) -> Point:
    return tuple(value.type.shape) if isinstance(value.type, BaseVectorType) else ()


def lane_types(type: Type) -> list[Type]:
    if not isinstance(type, BaseVectorType):
        return [type]
    if type.is_scalable:
        raise Decline(f"uses '{type}', whose length is not known until it runs")
    if type.length > MAX_UNROLLED_OPS:
        raise Decline(f"uses '{type}', which exceeds the limit of {MAX_UNROLLED_OPS} lanes")
    return [type.element] * type.length


def points(shape: Sequence[int]) -> Iterator[Point]:
    """In row-major order."""
    return product(*map(range, shape))


def picked(point: Point, axes: Iterable[int]) -> Point:
    return tuple([point[axis] for axis in axes])


def sources_of(op: Operation) -> list[Operation]:
    return [each.owner for each in op.operands if isinstance(each.owner, Operation)]


class Lanes(NamedTuple):
    """A scalar has the shape `()`."""

    shape: Point
    values: Sequence[Value]

    def at(self, point: Iterable[int]) -> Value:
        place = 0
        for size, coordinate in zip(self.shape, point, strict=True):
            place = place * size + coordinate
        return self.values[place]

    def parts(self, rank: int) -> list[Sequence[Value]]:
        """What each point of the first `rank` dimensions picks."""
        step = prod(self.shape[rank:])
        return [self.values[start : start + step] for start in range(0, len(self.values), step)]

    def by_point(self) -> dict[Point, Value]:
        return dict(zip(points(self.shape), self.values))


class Unroller(Builder):
    """Builds scalar ops, and folds conditions and indices that are known.

    `vector.from_elements` and `vector.to_elements` join lanes to whatever has not been unrolled.
    """

    def __init__(self) -> None:
        super().__init__(Block())
        self.touched: set[Operation] = set()
        """What is new or has lost a user, and so may be dead."""
        self.mask: Lanes | None = None
        self.passthru: Lanes | None = None
        """The operands of the `vector.mask` around the op at hand."""
        self._entry = self.block
        self._constants: dict[tuple[Block, Attribute], Value] = {}
        self._added: dict[Block, int] = {}

    def move_to(self, op: Operation) -> None:
        assert op.parent is not None
        self.block, self.before, self.source = op.parent, op, op
        self.mask = self.passthru = None
        home = op
        while home.parent_op and home.parent_op.parent and "isolated" not in home.parent_op.traits:
            home = home.parent_op
        assert home.parent is not None
        self._entry = home.parent.parent.entry if home.parent.parent else home.parent

    def insert(self, op: Op) -> Op:
        added = self._added[self._entry] = self._added.get(self._entry, 0) + 1
        if added > MAX_UNROLLED_OPS:
            raise Decline(f"exceeds the limit of {MAX_UNROLLED_OPS} unrolled ops in one function")
        self.touched.add(op)
        return super().insert(op)

    def replace(self, op: Operation, lowered: Lowered) -> None:
        op.replace_all_uses_with(self.packed(list(lowered), types_of(op.results)))
        self.touched.update(*map(sources_of, op.walk()))
        op.discard()

    # Between vectors and lanes.

    def lanes(self, value: Value) -> Lanes:
        return Lanes(shape_of(value), self._lanes(value))

    def _lanes(self, value: Value) -> Sequence[Value]:
        types = lane_types(value.type)
        match value.defining_op:
            case ub.PoisonOp():
                return [self.anything(types[0])] * len(types)
            case _ if not isinstance(value.type, BaseVectorType):
                return (value,)
            case vector.FromElementsOp() as op:
                return op.operands
            case arith.ConstantOp(value=DenseAttr() as dense):
                return [self.constant(each) for each in dense.elements]
        return self.insert(vector.ToElementsOp.create((value,), types, {})).results

    def packed(self, lanes: Sequence[Value], types: Iterable[Type]) -> list[Value]:
        """A value of each type, from as many lanes as that has."""
        values, end = list[Value](), 0
        for type in types:
            start, end = end, end + len(lane_types(type))
            parts = tuple(lanes[start:end])
            is_vector = isinstance(type, BaseVectorType)
            values += (
                [self(vector.FromElementsOp.create(parts, (type,), {}))] if is_vector else parts
            )
        assert end == len(lanes)
        return values

    # Scalars.

    def expression(self, value: Value) -> Expression:
        if not is_number(value.type):
            raise Decline(f"computes with '{value.type}', but integers must be signless")
        return Expression(self, value, "arith")

    def constant(self, value: Attribute) -> Value:
        key = self._entry, value
        if key not in self._constants:
            with self.at(self._entry, self._entry.first):
                self._constants[key] = self(arith.ConstantOp(value))
        return self._constants[key]

    def number(self, value: float, type: Type = index) -> Value:
        return self.constant(number(value, type))

    def anything(self, type: Type) -> Value:
        """For poison. Zero keeps the lanes that nobody wants from doing harm."""
        return self.number(0, type) if is_number(type) else self(ub.PoisonOp(type))

    def plus(self, start: Value, step: int) -> Value:
        if (first := known_integer(start)) is not None:
            return self.number(first + step)
        return (self.expression(start) + self.number(step)).value if step else start

    def compare(self, predicate: str, x: Value, y: Value) -> Value:
        """By `eq`, `slt` or `ult`."""
        m, n = known_integer(x), known_integer(y)
        if m is not None and n is not None and min(m, n) >= 0:
            return self.number(m == n if predicate == "eq" else m < n, i1)
        return self.expression(x).apply(f"cmpi predicate={predicate}", y, type=i1).value

    # Conditions.

    def all_of(self, conditions: Iterable[Value]) -> Value:
        unsure = []
        for condition in conditions:
            if known_integer(condition) == 0:
                return condition
            if known_integer(condition) is None:
                unsure.append(condition)
        result = unsure.pop() if unsure else self.number(True, i1)
        for condition in unsure:
            result = (self.expression(result) & condition).value
        return result

    def is_active(self, point: Point) -> Value:
        return self.mask.at(point) if self.mask else self.number(True, i1)

    def choose(self, condition: Value, yes: Value, no: Value) -> Value:
        if known_integer(condition) is None and yes is not no:
            return self(arith.SelectOp.create((condition, yes, no), (yes.type,), {}))
        return no if known_integer(condition) == 0 else yes

    def only_if(
        self, condition: Value, build: Callable[[], Lowered], otherwise: Sequence[Value] = ()
    ) -> Sequence[Value]:
        """For what must not even run where the condition is false."""
        if known_integer(condition) is not None:
            return list(build()) if known_integer(condition) else otherwise
        yes, no = Block(), Block()
        regions = Region([yes]), Region([no] if otherwise else [])
        types = [each.type for each in otherwise]
        choice = self.insert(scf.IfOp.create((condition,), types, {}, regions=regions))
        with self.at(yes):
            self.insert(scf.YieldOp(list(build())))
        if otherwise:
            with self.at(no):
                self.insert(scf.YieldOp(otherwise))
        return choice.results
