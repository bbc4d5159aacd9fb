"""Transfers, loads and stores. A lane that is masked or out of bounds touches no memory."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, product
from typing import NamedTuple, TypeAlias

from spvdialect.dialects import memref, vector
from spvdialect.ir.core import Value
from spvdialect.ir.types import DYNAMIC, BaseVectorType, MemRefType, element_of, index
from spvdialect.passes.lower.vectors.lanes import (
    Lanes,
    Lowered,
    Lowerings,
    Point,
    Unroller,
    picked,
    points,
    shape_of,
)
from spvdialect.rewrite.conversion import Decline

LOWERINGS = Lowerings()
_Transfer: TypeAlias = vector.TransferReadOp | vector.TransferWriteOp


def _type_of(base: Value) -> MemRefType:
    if not isinstance(base.type, MemRefType):
        raise Decline(f"works on '{base.type}', but only memrefs can be lowered; bufferize first")
    return base.type


def _size(u: Unroller, base: Value, axis: int) -> Value:
    size = _type_of(base).shape[axis]
    return u(memref.DimOp(base, u.number(axis))) if size == DYNAMIC else u.number(size)


def _load(u: Unroller, base: Value, indices: Sequence[Value]) -> Sequence[Value]:
    """The lanes of one element, which may be a vector."""
    load = memref.LoadOp.create((base, *indices), (_type_of(base).element,), {})
    return u.lanes(u(load)).values


def _store(u: Unroller, lanes: Sequence[Value], base: Value, indices: Sequence[Value]) -> Lowered:
    (element,) = u.packed(lanes, [_type_of(base).element])
    u.insert(memref.StoreOp.create((element, base, *indices), (), {}))
    return ()


def _outer_shape(value: Value, base: Value) -> Point:
    """The dimensions of a vector that run along a memref, and not within its elements."""
    element, shape = _type_of(base).element, shape_of(value)
    inner = tuple(element.shape) if isinstance(element, BaseVectorType) else ()
    rank = len(shape) - len(inner)
    if element_of(value.type) is not element_of(element) or shape[rank:] != inner:
        raise Decline(f"needs '{value.type}' to be made of the elements of '{base.type}'")
    return shape[:rank]


def _block(
    u: Unroller, corner: Sequence[Value], axes: Sequence[int], shape: Point
) -> list[list[Value]]:
    """For each dimension of a memref, the indices that a block of it takes."""
    sizes = dict(zip(axes, shape))
    return [[u.plus(at, n) for n in range(sizes.get(axis, 1))] for axis, at in enumerate(corner)]


# Transfers.


class _Access(NamedTuple):
    indices: Sequence[Value]
    is_inside: Value
    """Within bounds, and on in the op's own mask."""
    is_active: Value
    """On in the `vector.mask` around the op."""


def _accesses(u: Unroller, op: _Transfer) -> tuple[list[int], dict[Point, _Access]]:
    """The vector's dimensions that are no broadcasts, in the memref's order; and their points."""
    shape, axes = _outer_shape(op.vector, op.base), op.permutation_map.positions
    order = sorted((n for n, axis in enumerate(axes) if axis >= 0), key=axes.__getitem__)
    rows, mask = _block(u, op.indices, axes, shape), op.mask and u.lanes(op.mask)
    checks = {}
    for place, n in enumerate(order):
        if not op.in_bounds[n]:
            size = _size(u, op.base, axes[n])
            checks[place] = [u.compare("ult", at, size) for at in rows[axes[n]]]
    accesses = {}
    for point, indices in zip(points(picked(shape, order)), product(*rows)):
        conditions = [row[point[place]] for place, row in checks.items()]
        conditions += [mask.at(point or (0,))] if mask else []
        accesses[point] = _Access(indices, u.all_of(conditions), u.is_active(point or (0,)))
    return order, accesses


@LOWERINGS.on(vector.TransferReadOp)
def _transfer_read(u: Unroller, op: vector.TransferReadOp) -> Lowered:
    (order, accesses), padding = _accesses(u, op), u.lanes(op.padding).values
    elements = {
        point: u.only_if(u.all_of(conditions), partial(_load, u, op.base, indices), padding)
        for point, (indices, *conditions) in accesses.items()
    }
    for point in points(_outer_shape(op.vector, op.base)):
        place = picked(point, order)
        for inner, lane in zip(points(shape_of(op.padding)), elements[place]):
            other = u.passthru.at(point + inner) if u.passthru else lane
            yield u.choose(accesses[place].is_active, lane, other)


@LOWERINGS.on(vector.TransferWriteOp)
def _transfer_write(u: Unroller, op: vector.TransferWriteOp) -> Lowered:
    (order, accesses), shape = _accesses(u, op), _outer_shape(op.vector, op.base)
    for point, lanes in zip(points(shape), u.lanes(op.vector).parts(len(shape))):
        indices, *conditions = accesses[picked(point, order)]
        u.only_if(u.all_of(conditions), partial(_store, u, lanes, op.base, indices))
    return ()


# Blocks along the last dimensions.


def _places(
    u: Unroller, base: Value, corner: Sequence[Value], value: Value
) -> list[Sequence[Value]]:
    shape, rank = _outer_shape(value, base), len(corner)
    if any(size > 1 for size in shape[: max(len(shape) - rank, 0)]):
        raise Decline(f"cannot fit '{value.type}' to '{base.type}', which has fewer dimensions")
    return list(product(*_block(u, corner, range(rank - len(shape), rank), shape)))


@LOWERINGS.on(vector.LoadOp)
def _load_block(u: Unroller, op: vector.LoadOp) -> Lowered:
    for indices in _places(u, op.base, op.indices, op.result):
        yield from _load(u, op.base, indices)


@LOWERINGS.on(vector.StoreOp)
def _store_block(u: Unroller, op: vector.StoreOp) -> Lowered:
    value = op.value_to_store
    parts = u.lanes(value).parts(len(_outer_shape(value, op.base)))
    for lanes, indices in zip(parts, _places(u, op.base, op.indices, value)):
        _store(u, lanes, op.base, indices)
    return ()


# Lanes with a place each.

_Masked: TypeAlias = vector.MaskedLoadOp | vector.MaskedStoreOp
_Packed: TypeAlias = vector.ExpandLoadOp | vector.CompressStoreOp
_Scattered: TypeAlias = vector.GatherOp | vector.ScatterOp


def _lane_places(
    u: Unroller, op: _Masked | _Packed | _Scattered, value: Value, mask: Lanes
) -> Iterable[Sequence[Value]]:
    if isinstance(op, _Scattered):
        return _scattered(u, op)
    if isinstance(op, _Masked):
        return _places(u, op.base, op.indices, value)
    if not op.indices or len(mask.shape) > 1 or shape_of(value) != mask.shape:
        raise Decline("needs a 1-D vector, and a memref of rank 1 or more")
    *row, first = op.indices
    counted = accumulate(mask.values, lambda at, on: u.choose(on, u.plus(at, 1), at), initial=first)
    return [(*row, at) for at in counted]


def _scattered(u: Unroller, op: _Scattered) -> Iterator[Sequence[Value]]:
    """An index counts elements in row-major order, whatever the layout."""
    rank, offsets, one = _type_of(op.base).rank, op.offsets, u.number(1)
    sizes = [_size(u, op.base, axis) for axis in range(1, rank)]
    # An empty memref may be named where all lanes are off.
    sizes = [u.choose(u.compare("ult", size, one), one, size) for size in sizes]
    start = u.expression(offsets[0] if offsets else u.number(0))
    for size, offset in zip(sizes, offsets[1:]):
        start = start * size + offset
    for step in u.lanes(op.indices).values:
        rest, indices = (start + u.expression(step).to(index)).unsigned, []
        for size in reversed(sizes):
            indices.append((rest % size).value)
            rest /= size
        yield [rest.value, *reversed(indices)][:rank]


@LOWERINGS.on(vector.MaskedLoadOp, vector.ExpandLoadOp, vector.GatherOp)
def _load_some(
    u: Unroller, op: vector.MaskedLoadOp | vector.ExpandLoadOp | vector.GatherOp
) -> Lowered:
    mask, others = u.lanes(op.mask), u.lanes(op.pass_thru)
    for point, indices in zip(points(mask.shape), _lane_places(u, op, op.pass_thru, mask)):
        is_on = u.all_of((mask.at(point), u.is_active(point)))
        yield from u.only_if(is_on, partial(_load, u, op.base, indices), [others.at(point)])


@LOWERINGS.on(vector.MaskedStoreOp, vector.CompressStoreOp, vector.ScatterOp)
def _store_some(
    u: Unroller, op: vector.MaskedStoreOp | vector.CompressStoreOp | vector.ScatterOp
) -> Lowered:
    mask, value = u.lanes(op.mask), op.value_to_store
    places = _lane_places(u, op, value, mask)
    for is_on, lane, indices in zip(mask.values, u.lanes(value).values, places):
        u.only_if(is_on, partial(_store, u, [lane], op.base, indices))
    return ()
