"""Products, reductions, and the ops that treat each lane alike."""

from __future__ import annotations

from math import inf, nan

from spvdialect.dialects import math, vector
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import BaseVectorType, FloatType, Type, element_of
from spvdialect.passes.lower.vectors.lanes import (
    Lowered,
    Lowerings,
    Unroller,
    picked,
    points,
    shape_of,
)
from spvdialect.rewrite.conversion import Decline
from spvdialect.types.vectors import iteration_space

LOWERINGS = Lowerings()
_Kind = vector.CombiningKind
_OPS = {"add": "add{}", "mul": "mul{}", "and": "andi", "or": "ori", "xor": "xori"}
"""The other kinds have the names of their ops in arith."""


def lane_by_lane(u: Unroller, op: Operation, kind: type[Operation] | None = None) -> Lowered:
    """A scalar operand serves every lane, and a scalar result is the first lane's."""
    columns = [list(u.lanes(each).values) for each in op.operands]
    count = max(map(len, columns))
    rows = list(zip(*[each * (count // len(each)) for each in columns]))
    types = [element_of(each.type) for each in op.results]
    kind = kind or op.__class__
    attributes = kind.signature.defaults | op.attributes
    copies = {
        row: u.insert(kind.create(row, types, attributes, segments=op.segments))
        for row in dict.fromkeys(rows)
    }
    for n, result in enumerate(op.results):
        wanted = rows if isinstance(result.type, BaseVectorType) else rows[:1]
        yield from (copies[row].results[n] for row in wanted)


@LOWERINGS.on(vector.FMAOp)
def _fma(u: Unroller, op: vector.FMAOp) -> Lowered:
    return lane_by_lane(u, op, math.FmaOp)


def _combine(u: Unroller, kind: _Kind, x: Value, y: Value) -> Value:
    suffix = "f" if isinstance(x.type, FloatType) else "i"
    name = _OPS.get(kind.bare, kind.bare).format(suffix)
    if not name.endswith(suffix):
        raise Decline(f"cannot combine '{x.type}' by '{kind.bare}'")
    combined = u.expression(x).apply(name, y).value
    flags = u.source and u.source.attributes.get("fastmath")
    if flags and suffix == "f" and combined.defining_op:
        combined.defining_op.attributes["fastmath"] = flags
    return combined


def _neutral(u: Unroller, kind: _Kind, type: Type) -> Value:
    """What a reduction of no lanes gives."""
    if kind.bare in ("minsi", "maxsi"):
        # Worked out by ops, since only the target knows how wide an index is.
        ones = u.expression(u.number(-1, type))
        largest = ~ones if ones.is_bool else ones.unsigned >> 1
        return (largest if kind.bare == "minsi" else ~largest).value
    numbers = {"mul": 1, "and": -1, "minui": -1, "minimumf": inf, "maximumf": -inf}
    return u.number(nan if kind.bare.endswith("numf") else numbers.get(kind.bare, 0), type)


def _accumulate(
    u: Unroller, kind: _Kind, total: Value, term: Value, point: tuple[int, ...]
) -> Value:
    return u.choose(u.is_active(point), _combine(u, kind, total, term), total)


@LOWERINGS.on(vector.ReductionOp)
def _reduction(u: Unroller, op: vector.ReductionOp) -> Lowered:
    terms = list(u.lanes(op.vector).by_point().items())
    total = op.acc or (_neutral(u, op.kind, op.dest.type) if u.mask else terms.pop(0)[1])
    for point, term in terms:
        total = _accumulate(u, op.kind, total, term, point)
    return [total]


@LOWERINGS.on(vector.MultiDimReductionOp)
def _multi_reduction(u: Unroller, op: vector.MultiDimReductionOp) -> Lowered:
    source, totals = u.lanes(op.source), u.lanes(op.acc).by_point()
    kept = [axis for axis in range(len(source.shape)) if axis not in op.reduction_dims]
    for point, term in source.by_point().items():
        place = picked(point, kept)
        totals[place] = _accumulate(u, op.kind, totals[place], term, point)
    return totals.values()


@LOWERINGS.on(vector.ContractionOp)
def _contract(u: Unroller, op: vector.ContractionOp) -> Lowered:
    if op.acc.type is not op.result.type:
        raise Decline(f"needs a number or a vector to add to, but has '{op.acc.type}'")
    element, totals = element_of(op.result.type), u.lanes(op.acc).by_point()

    def widened(factor: Value) -> dict[tuple[int, ...], Value]:
        lanes = u.lanes(factor).by_point()
        return {at: u.expression(x).to(element, signed=True).value for at, x in lanes.items()}

    lhs, rhs = widened(op.lhs), widened(op.rhs)
    left, right, result = (map.positions for map in op.indexing_maps)
    for point in points(iteration_space(op.lhs.type, op.rhs.type, op.indexing_maps).shape):
        term = _combine(u, _Kind.mul, lhs[picked(point, left)], rhs[picked(point, right)])
        place = picked(point, result)
        totals[place] = _accumulate(u, op.kind, totals[place], term, point)
    return totals.values()


@LOWERINGS.on(vector.OuterProductOp)
def _outer_product(u: Unroller, op: vector.OuterProductOp) -> Lowered:
    lhs, rhs, acc = u.lanes(op.lhs), u.lanes(op.rhs), op.acc and u.lanes(op.acc)
    for point in points(shape_of(op.result)):
        x, y = lhs.at(point[:1]), rhs.at(point[1:])
        if not acc:
            yield _combine(u, _Kind.mul, x, y)
        elif op.kind is _Kind.add and isinstance(x.type, FloatType):
            fused = u.expression(x).apply(math.FmaOp, y, acc.at(point))
            yield u.choose(u.is_active(point), fused.value, acc.at(point))
        else:
            yield _accumulate(u, op.kind, acc.at(point), _combine(u, _Kind.mul, x, y), point)


@LOWERINGS.on(vector.ScanOp)
def _scan(u: Unroller, op: vector.ScanOp) -> Lowered:
    """As in MLIR, an inclusive scan leaves out its initial value."""
    if element_of(op.initial_value.type) is not element_of(op.source.type):
        raise Decline(f"cannot start a scan of '{op.source.type}' at '{op.initial_value.type}'")
    source, totals = u.lanes(op.source), u.lanes(op.initial_value).by_point()
    axis, running = op.reduction_dim, []
    for point, lane in source.by_point().items():
        before, step, after = point[:axis], point[axis], point[axis + 1 :]
        if step:
            term = lane if op.inclusive else source.at((*before, step - 1, *after))
            totals[before + after] = _combine(u, op.kind, totals[before + after], term)
        elif op.inclusive:
            totals[before + after] = lane
        running.append(totals[before + after])
    return [*running, *totals.values()]
