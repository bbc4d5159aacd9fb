"""The ops that make lanes or move them around. Most leave no op behind."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from operator import add, sub

from spvdialect.dialects import vector
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import DYNAMIC_STRIDE, IntegerType, element_of, index
from spvdialect.passes.lower.vectors.lanes import (
    Lanes,
    Lowered,
    Lowerings,
    Unroller,
    picked,
    points,
    shape_of,
)
from spvdialect.rewrite.conversion import Decline
from spvdialect.types.builtin_facts import bit_width

LOWERINGS = Lowerings()
_POISON = -1


@LOWERINGS.on(vector.ShapeCastOp, vector.ToElementsOp)
def _same_lanes(u: Unroller, op: Operation) -> Lowered:
    return u.lanes(op.operands[0]).values


@LOWERINGS.on(vector.BroadcastOp)
def _broadcast(u: Unroller, op: vector.BroadcastOp) -> Lowered:
    source, shape = u.lanes(op.source), shape_of(op.vector)
    new = len(shape) - len(source.shape)
    for point in points(shape):
        yield source.at(at % size for at, size in zip(point[new:], source.shape))


@LOWERINGS.on(vector.TransposeOp)
def _transpose(u: Unroller, op: vector.TransposeOp) -> Lowered:
    source, order = u.lanes(op.vector), list(op.permutation)
    inverse = [order.index(axis) for axis in range(len(order))]
    return [source.at(picked(point, inverse)) for point in points(shape_of(op.result))]


@LOWERINGS.on(vector.ShuffleOp)
def _shuffle(u: Unroller, op: vector.ShuffleOp) -> Lowered:
    rows = u.lanes(op.v1).parts(1) + u.lanes(op.v2).parts(1)
    poison = [u.anything(element_of(op.v1.type))] * len(rows[0])
    return chain.from_iterable(poison if at == _POISON else rows[at] for at in op.mask)


@LOWERINGS.on(vector.InterleaveOp)
def _interleave(u: Unroller, op: vector.InterleaveOp) -> Lowered:
    return chain.from_iterable(zip(u.lanes(op.lhs).values, u.lanes(op.rhs).values))


@LOWERINGS.on(vector.DeinterleaveOp)
def _deinterleave(u: Unroller, op: vector.DeinterleaveOp) -> Lowered:
    lanes = u.lanes(op.source).values
    return [*lanes[::2], *lanes[1::2]]


@LOWERINGS.on(vector.BitCastOp)
def _bitcast(u: Unroller, op: vector.BitCastOp) -> Lowered:
    """The first lane has the lowest bits."""
    lanes, old, new = u.lanes(op.source).values, *map(element_of, (op.source.type, op.result.type))
    if old is new:
        return lanes
    if index in (old, new):
        raise Decline("takes the bits of an index, whose width is up to the target")
    have, want = bit_width(old), bit_width(new)
    bits = [u.expression(lane).bitcast(IntegerType(have)).unsigned for lane in lanes]
    results = []
    for start in range(0, len(lanes) * have, want):
        first, skipped = divmod(start, have)
        whole = (bits[first] >> skipped if skipped else bits[first]).to(IntegerType(want))
        for lane, shift in enumerate(range(have - skipped, want, have), first + 1):
            whole |= bits[lane].to(IntegerType(want)) << shift
        results.append(whole.bitcast(new).value)
    return results


# Parts.


def _choices(
    u: Unroller, op: vector.ExtractOp | vector.InsertOp, whole: Lanes
) -> list[tuple[Value, Sequence[Value]]]:
    """Each part that a position may mean, after the condition on which it does."""
    if list(op.static_position).count(DYNAMIC_STRIDE) != len(op.dynamic_position):
        raise Decline("needs an operand for each dynamic index")
    dynamic, rank = iter(op.dynamic_position), len(op.static_position)
    position = [
        next(dynamic) if at == DYNAMIC_STRIDE else u.number(max(at, 0)) for at in op.static_position
    ]
    hits = [
        [u.compare("eq", at, u.number(n)) for n in range(size)]
        for at, size in zip(position, whole.shape)
    ]
    return [
        (u.all_of(row[n] for row, n in zip(hits, point)), part)
        for point, part in zip(points(whole.shape[:rank]), whole.parts(rank))
    ]


@LOWERINGS.on(vector.ExtractOp)
def _extract(u: Unroller, op: vector.ExtractOp) -> Lowered:
    (_, found), *others = _choices(u, op, u.lanes(op.source))
    for is_meant, part in others:
        found = [u.choose(is_meant, new, old) for new, old in zip(part, found)]
    return found


@LOWERINGS.on(vector.InsertOp)
def _insert(u: Unroller, op: vector.InsertOp) -> Lowered:
    value, dest = u.lanes(op.value_to_store), u.lanes(op.dest)
    if value.shape != dest.shape[len(op.static_position) :]:
        raise Decline(f"cannot put '{op.value_to_store.type}' into '{op.dest.type}'")
    return [
        u.choose(is_meant, new, old)
        for is_meant, part in _choices(u, op, dest)
        for new, old in zip(value.values, part)
    ]


@LOWERINGS.on(vector.ExtractStridedSliceOp)
def _extract_slice(u: Unroller, op: vector.ExtractStridedSliceOp) -> Lowered:
    source = u.lanes(op.source)
    corner = (*op.offsets, *[0] * len(source.shape))
    return [source.at(map(add, point, corner)) for point in points(shape_of(op.result))]


@LOWERINGS.on(vector.InsertStridedSliceOp)
def _insert_slice(u: Unroller, op: vector.InsertStridedSliceOp) -> Lowered:
    value, dest, corner = u.lanes(op.value_to_store), u.lanes(op.dest), op.offsets
    units = (1,) * (len(dest.shape) - len(value.shape))
    window = Lanes(units + value.shape, value.values).by_point()
    return [window.get(tuple(map(sub, at, corner)), old) for at, old in dest.by_point().items()]


# Counts and masks.


@LOWERINGS.on(vector.StepOp)
def _step(u: Unroller, op: vector.StepOp) -> Lowered:
    return [u.number(lane) for (lane,) in points(shape_of(op.result))]


def _below(u: Unroller, bounds: Sequence[Value], mask: Value) -> Lowered:
    shape = shape_of(mask) or (1,)
    inside = [
        [u.compare("slt", u.number(n), bound) for n in range(size)]
        for bound, size in zip(bounds, shape)
    ]
    return [u.all_of(row[n] for row, n in zip(inside, point)) for point in points(shape)]


@LOWERINGS.on(vector.CreateMaskOp)
def _create_mask(u: Unroller, op: vector.CreateMaskOp) -> Lowered:
    return _below(u, op.bounds, op.result)


@LOWERINGS.on(vector.ConstantMaskOp)
def _constant_mask(u: Unroller, op: vector.ConstantMaskOp) -> Lowered:
    return _below(u, [u.number(bound) for bound in op.mask_dim_sizes], op.result)
