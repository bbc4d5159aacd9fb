"""A rule's left side as real ops, in each choice of types and attributes that they admit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from spvdialect.errors import Error
from spvdialect.ir import registry, types
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.ir.enums import Enum, Flags
from spvdialect.ir.types import IntegerType, Type, vector
from spvdialect.meaning.rules import literal_lane
from spvdialect.meaning.values import lane_type
from spvdialect_codegen.model import Literal, Part, Sought, SoughtOp, Variable

_WIDTHS = (8, 16, 32, 64)
SCALARS = [
    types.i1,
    *map(IntegerType, _WIDTHS),
    types.index,
    types.f16,
    types.bf16,
    types.f32,
    types.f64,
]
_SIGNED = [IntegerType(width, signed) for signed in (True, False) for width in _WIDTHS]
_CANDIDATES: list[list[Type]] = [
    SCALARS,
    # A lane has no sign and no neighbours, so these matter only to ops that take nothing else.
    [*SCALARS, *_SIGNED],
    *([*SCALARS, *(vector(length, each) for each in SCALARS)] for length in (2, 3, 4)),
]
_SAMPLES = (0, 1, 2, 3, -1, 7, 31, 32, 255, -128)


@dataclass(frozen=True)
class Instance:
    bound: dict[str, Any] = field(default_factory=dict)
    """The value or attribute that each variable stands for."""
    constants: frozenset[str] = frozenset()
    literals: dict[Value, float] = field(default_factory=dict)
    sampled: str = ""
    """An attribute of which only some values are tried."""


def instances(pattern: SoughtOp) -> list[tuple[Operation, Instance]]:
    for candidates in _CANDIDATES:
        if found := list(_Maker(candidates).ops(pattern, Instance())):
            return found
    return []


class _Maker:
    def __init__(self, candidates: Sequence[Type]) -> None:
        self._candidates = candidates
        self._block = Block()

    def ops(self, pattern: SoughtOp, before: Instance) -> Iterator[tuple[Operation, Instance]]:
        op_class = registry.find_op(pattern.op.name)
        assert op_class is not None
        result_types = self._admitted(op_class.signature.results[0])
        for operands, partial in self._operands(op_class, pattern.operands, (), before):
            for (attributes, instance), type in product(
                _attributes(op_class, pattern, partial), result_types
            ):
                with suppress(Error):
                    op = op_class.create(operands, (type,), op_class.signature.wrap(*attributes))
                    op.verify_self()
                    yield op, instance

    def _admitted(self, part: Any) -> list[Type]:
        return [
            type for type in self._candidates if part.constraint is None or part.constraint[type]
        ]

    def _operands(
        self,
        op_class: type[Operation],
        patterns: Sequence[Sought],
        done: tuple[Value, ...],
        before: Instance,
    ) -> Iterator[tuple[tuple[Value, ...], Instance]]:
        if len(done) == len(patterns):
            yield done, before
            return
        parts = op_class.signature.operands
        admitted = self._admitted(parts[min(len(done), len(parts) - 1)])
        for value, instance in self._values(patterns[len(done)], admitted, before):
            yield from self._operands(op_class, patterns, (*done, value), instance)

    def _values(
        self, pattern: Sought, admitted: list[Type], before: Instance
    ) -> Iterator[tuple[Value, Instance]]:
        if isinstance(pattern, SoughtOp):
            yield from ((op.result, instance) for op, instance in self.ops(pattern, before))
        elif isinstance(pattern, Variable) and pattern.name in before.bound:
            yield before.bound[pattern.name], before
        else:
            for value in (Value(type, self._block) for type in admitted):
                if isinstance(pattern, Variable):
                    constants = (
                        before.constants | {pattern.name} if pattern.lane else before.constants
                    )
                    yield (
                        value,
                        replace(
                            before, bound=before.bound | {pattern.name: value}, constants=constants
                        ),
                    )
                elif not isinstance(pattern.value, str) and _holds(value.type, pattern.value):
                    yield (
                        value,
                        replace(before, literals=before.literals | {value: pattern.value}),
                    )


def _holds(type: Type, number: float) -> bool:
    return literal_lane(number, lane_type(type, types.i64)) is not None


def _attributes(
    op_class: type[Operation], pattern: SoughtOp, before: Instance
) -> list[tuple[list[Any], Instance]]:
    """Each value of those that the rule names or that `computes` reads; one of the others."""
    named, computation = dict(pattern.attributes), pattern.op.computation
    found: list[tuple[list[Any], Instance]] = [([], before)]
    for part in pattern.op.attributes:
        wanted = named.get(part)
        matters = wanted is not None or (computation is not None and part in computation.attributes)
        found = [
            ([*chosen, value], instance)
            for chosen, partial in found
            for value, instance in _choices(op_class, part, wanted, matters, partial)
        ]
    return found


def _choices(
    op_class: type[Operation],
    part: Part,
    wanted: Variable | Literal | None,
    matters: bool,
    before: Instance,
) -> Iterator[tuple[Any, Instance]]:
    assert part.kind is not None
    enum = op_class.signature.properties[part.name].kind.attribute_class
    values: Sequence[Any] = [False, True]
    if isinstance(wanted, Literal):
        values = [enum.named(str(wanted.value)) if issubclass(enum, Enum) else wanted.value]
    elif wanted is not None and wanted.name in before.bound:
        values = [before.bound[wanted.name]]
    elif not matters and (part.default or not part.is_single):
        values = [None]
    elif issubclass(enum, Enum) and not issubclass(enum, Flags):
        values = [*enum.all(), *[None] * (not part.is_single)]
    elif not part.is_flag and part.kind.got != "bool":
        values = enum.all() if issubclass(enum, Flags) else _SAMPLES
        before = replace(before, sampled=str(part.name)) if matters else before
    for value in values if matters else values[:1]:
        bound = {wanted.name: value} if isinstance(wanted, Variable) else {}
        yield value, replace(before, bound=before.bound | bound)
