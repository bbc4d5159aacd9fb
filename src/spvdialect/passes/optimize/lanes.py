"""`--spirv-simplify-lanes`: builds each vector in one step, from the lanes that are read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spvdialect.analysis.wanted_lanes import picks_of, wanted_lanes
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import DenseAttr, scalar_from_bits
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import VectorType, element_of, vector
from spvdialect.meaning.lanes import constant_bits, lane_count
from spvdialect.passes.optimize.function import Function, function_pass

_Builder = spirv.CompositeConstructOp | spirv.CompositeInsertOp | spirv.VectorShuffleOp
_MAX_LANES = 16


class _Lane(NamedTuple):
    """Lane number `at` of `source`; or where that is None, a constant's bits."""

    source: Value | None
    at: int


@function_pass
def simplify_lanes(function: Function) -> None:
    """Drops the inserts and shuffles of lanes that nothing reads, and joins the rest."""
    ops = function.graph.ops(_Builder | spirv.FMulOp)
    may_change = function.module.permissions.is_undecorated
    builders = {op for op in ops if _builds_vector(op) and may_change(op)}
    if builders:
        wanted, rebuilding = wanted_lanes(function.graph, builders), _Rebuilding(function)
        for op in ops:
            function.substitute(op)
            if op in builders:
                rebuilding.visit(op, wanted[op.results[0]])
            elif isinstance(op, spirv.FMulOp):
                rebuilding.scale(op)


def _builds_vector(op: Operation) -> bool:
    if not isinstance(op, _Builder):
        return False
    type = op.results[0].type
    if not isinstance(type, VectorType) or type.length > _MAX_LANES:
        return False
    return all(isinstance(v.type, VectorType) or v.type is type.element for v in op.operands)


class _Rebuilding:
    """Each builder gives way to at most one op. What that skips dies, if nothing else uses it."""

    def __init__(self, function: Function) -> None:
        self._function = function
        self._lanes: dict[Value, Sequence[_Lane | None]] = {}
        """None for a lane that is undefined, or that nothing reads."""

    def visit(self, op: Operation, wanted: int) -> None:
        if not wanted:
            return
        picks = [pick if wanted >> n & 1 else None for n, pick in enumerate(picks_of(op))]
        lanes = [pick and self._lanes_of(pick[0])[pick[1]] for pick in picks]
        scalars = {
            lane: pick[0] for lane, pick in zip(lanes, picks) if pick and _is_scalar(pick[0])
        }
        found = next(self._ways_to_build(op, lanes, scalars), None)
        if isinstance(found, Value):
            self._function.replace(op.results[0], found)
            return
        if found is not None and _is_same(found, op):
            found.discard()
        elif found is not None:
            self._function.swap(op, found)
            op = found
        self._lanes[op.results[0]] = lanes

    def scale(self, product: spirv.FMulOp) -> None:
        """A product with a splat needs no splat."""
        for factor, other in (product.operands, product.operands[::-1]):
            splat = factor.defining_op
            if isinstance(splat, spirv.CompositeConstructOp) and factor in self._lanes:
                scalar, *rest = splat.operands
                is_splat = _is_scalar(scalar) and all(each is scalar for each in rest)
                if is_splat and self._function.module.permissions.is_undecorated(product):
                    self._function.swap(product, spirv.VectorTimesScalarOp(other, scalar))
                    return

    def _lanes_of(self, value: Value) -> Sequence[_Lane | None]:
        if value in self._lanes:
            return self._lanes[value]
        op, count = value.defining_op, lane_count(value.type)
        if bits := constant_bits(value):
            return [_Lane(None, bits[n % len(bits)]) for n in range(count)]
        if op is not None and "undefined" in op.traits:
            return [None] * count
        is_plain = op is not None and self._function.module.permissions.is_undecorated(op)
        if is_plain and isinstance(op, spirv.CompositeExtractOp) and not _is_scalar(op.composite):
            return [self._lanes_of(op.composite)[op.indices[0]]]
        return [_Lane(value, n) for n in range(count)]

    def _ways_to_build(
        self, op: Operation, lanes: list[_Lane | None], scalars: dict[_Lane | None, Value]
    ) -> Iterator[Value | Operation]:
        """The best first."""
        type = op.results[0].type
        assert isinstance(type, VectorType)
        sources = list(dict.fromkeys(lane.source for lane in lanes if lane))
        if sources in ([], [None]):
            yield from self._constant([lane.at if lane else 0 for lane in lanes], op)
        # The vectors at hand, each with the lanes in which it differs from what is wanted.
        misses = {
            each: [n for n, had in enumerate(self._lanes_of(each)) if lanes[n] not in (None, had)]
            for each in (*sources, *op.operands)
            if each and each.type is type
        }
        yield from (each for each, places in misses.items() if not places)
        if len(sources) <= 2 and not any(each and _is_scalar(each) for each in sources):
            yield from self._shuffle(op, lanes, sources)
        yield from self._construct(op, lanes, scalars)
        for each, places in misses.items():
            if not places[1:] and (scalar := self._scalar(lanes[places[0]], scalars, op)):
                yield spirv.CompositeInsertOp(scalar, each, places)

    def _constant(self, bits: Sequence[int], op: Operation) -> Iterator[Value]:
        element = element_of(op.results[0].type)
        type = vector(len(bits), element)
        if constant := self._function.constant(DenseAttr(tuple(bits), type), type, op):
            yield constant

    def _shuffle(
        self, op: Operation, lanes: Sequence[_Lane | None], sources: list[Value | None]
    ) -> Iterator[Operation]:
        first = next((each for each in sources if each), None)
        if first is None:
            return
        bits = [lane.at if lane and not lane.source else 0 for lane in lanes]
        others = [each for each in sources if each is not first]
        for second in self._constant(bits, op) if others == [None] else others or [first]:
            assert second is not None
            picks = [0] * len(lanes)
            for place, lane in enumerate(lanes):
                if lane is not None:
                    start = 0 if lane.source is first else lane_count(first.type)
                    picks[place] = start + (lane.at if lane.source else place)
            yield spirv.VectorShuffleOp(first, second, picks)

    def _construct(
        self, op: Operation, lanes: list[_Lane | None], scalars: dict[_Lane | None, Value]
    ) -> Iterator[Operation]:
        parts: list[Value | None] = []
        while (done := sum(lane_count(each.type) for each in parts if each)) < len(lanes):
            lane = lanes[done]
            whole = next(self._wholes(op, lanes[done:], len(lanes)), None) if lane else None
            parts.append(whole or self._scalar(lane, scalars, op))
            if parts[-1] is None:
                return
        yield spirv.CompositeConstructOp([each for each in parts if each], op.results[0].type)

    def _wholes(self, op: Operation, lanes: Sequence[_Lane | None], most: int) -> Iterator[Value]:
        """The shorter vectors at hand with which these lanes begin."""
        for each in (lanes[0] and lanes[0].source, *op.operands):
            if each and not _is_scalar(each) and lane_count(each.type) <= min(len(lanes), most - 1):
                pairs = zip(lanes, self._lanes_of(each))
                if all(lane in (None, had) for lane, had in pairs) and not constant_bits(each):
                    yield each

    def _scalar(
        self, lane: _Lane | None, scalars: dict[_Lane | None, Value], op: Operation
    ) -> Value | None:
        element = element_of(op.results[0].type)
        if lane is None or lane.source is None:
            return self._function.constant(
                scalar_from_bits(lane.at if lane else 0, element), element, op
            )
        return lane.source if _is_scalar(lane.source) else scalars.get(lane)


def _is_scalar(value: Value) -> bool:
    return not isinstance(value.type, VectorType)


def _is_same(new: Operation, old: Operation) -> bool:
    is_alike = new.__class__ is old.__class__ and new.operands == old.operands
    return is_alike and all(old.attributes[key] is value for key, value in new.attributes.items())
