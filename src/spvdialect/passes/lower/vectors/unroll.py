"""`--convert-vector-to-scf`: which ops are unrolled, and what is left of them afterwards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from spvdialect.dialects import arith, gpu, memref, ub, vector
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import ArrayAttr, DenseAttr, TypeAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.functions import attributes_at, function_type_of
from spvdialect.ir.signature import types_of
from spvdialect.ir.symbol_references import values_defined_by
from spvdialect.ir.types import BaseVectorType, ContainerType, FunctionType
from spvdialect.passes.lower.vectors import arithmetic, memory, shapes
from spvdialect.passes.lower.vectors.buffers import CARRIERS, lower_access, unpack_buffers
from spvdialect.passes.lower.vectors.lanes import (
    Lowered,
    Lowering,
    Lowerings,
    Unroller,
    is_long,
    lane_types,
    sources_of,
)
from spvdialect.passes.shader.abi import ARGUMENT_ABI
from spvdialect.rewrite.conversion import Decline

_LOWERINGS = Lowerings(shapes.LOWERINGS | arithmetic.LOWERINGS | memory.LOWERINGS)
_BY_LANE = (gpu.ShuffleOp, gpu.RotateOp, gpu.SubgroupBroadcastOp, gpu.SubgroupReduceOp)


def lower_vectors(root: Operation) -> None:
    """Unrolls the vector dialect, and long vectors, into scalar ops."""
    ops = [op for op in root.walk() if op is not root]
    if not any(map(_has_vectors, root.walk())):
        return
    u = Unroller()
    for op in ops:
        if op.parent is None:  # it stood in a `vector.mask`
            continue
        if lowering := _lowering_of(op):
            with _at(u, op):
                u.replace(op, lowering(u, op))
        elif isinstance(op, CARRIERS) and any(map(is_long, types_of(_values_of(op)))):
            with _at(u, op):
                _spread(u, op)
    for op in unpack_buffers(root):
        with _at(u, op):
            u.replace(op, lower_access(u, op))
    _cancel_packing(root)
    _remove_dead(root, u.touched)


def spread_arguments(kernel: Operation) -> None:
    """Each lane of a long vector becomes an argument, unless the kernel says where that binds."""
    if not any(map(is_long, function_type_of(kernel).inputs)):
        return
    u, entry, arguments, notes = Unroller(), kernel.regions[0].entry, [], []
    with _at(u, entry.terminator), u.at(entry, entry.first):
        u.source = kernel
        for position, argument in enumerate(entry.arguments):
            note = attributes_at(kernel, "arg_attrs", position)
            lanes = [argument] if ARGUMENT_ABI in note.mapping else _received(u, [argument])
            arguments += lanes
            notes += [note] * len(lanes)
    entry.arguments = arguments
    kernel.attributes["function_type"] = TypeAttr(FunctionType(types_of(arguments), ()))
    kernel.attributes["arg_attrs"] = ArrayAttr(tuple(notes))
    _remove_dead(kernel, u.touched)


def _values_of(op: Operation) -> list[Value]:
    return [*op.operands, *values_defined_by(op)]


def _has_vectors(op: Operation) -> bool:
    return op.name.startswith("vector.") or any(
        isinstance(type, ContainerType)
        and (isinstance(type, BaseVectorType) or isinstance(type.element, BaseVectorType))
        for type in types_of(_values_of(op))
    )


@contextmanager
def _at(u: Unroller, op: Operation) -> Iterator[None]:
    u.move_to(op)
    try:
        for value in _values_of(op):
            lane_types(value.type)
        yield
    except (Decline, Mismatch) as reason:
        raise (u.source or op).error(str(reason)) from None


def _lowering_of(op: Operation) -> Lowering | None:
    if op.__class__ in _LOWERINGS:
        return _LOWERINGS[op.__class__]
    if isinstance(op, arith.ConstantOp | ub.PoisonOp):
        return _constant if is_long(op.result.type) else None
    if op.name.startswith(("arith.", "math.")) or isinstance(op, _BY_LANE):
        # Short vectors stay whole unless they have just been put together.
        is_apart = any(isinstance(each, vector.FromElementsOp) for each in sources_of(op))
        if is_apart or any(map(is_long, types_of(op.operands))):
            return arithmetic.lane_by_lane
    return None


def _constant(u: Unroller, op: Operation) -> Lowered:
    if isinstance(op, arith.ConstantOp) and not isinstance(op.value, DenseAttr):
        raise Decline("has elements that are not dense, which cannot be unrolled")
    return u.lanes(op.result).values


@_LOWERINGS.on(vector.VectorScaleOp, vector.ScalableExtractOp, vector.ScalableInsertOp)
def _scalable(u: Unroller, op: Operation) -> Lowered:
    raise Decline("is about scalable vectors, whose lengths are not known until they run")


@_LOWERINGS.on(vector.MaskOp)
def _mask(u: Unroller, op: vector.MaskOp) -> Lowered:
    *inside, end = op.mask_region.entry.ops
    mask, passthru = u.lanes(op.mask), u.lanes(op.passthru) if op.passthru else None
    for masked in inside:
        u.source, u.mask, u.passthru = masked, mask, passthru
        if (lowering := _lowering_of(masked)) is None:
            raise Decline("has no lowering to scalars")
        return lowering(u, masked)
    lanes = [lane for value in end.operands for lane in u.lanes(value).values]
    if not passthru:
        return lanes
    if types_of(end.operands) != types_of(op.operands[1:]) or mask.shape != passthru.shape:
        raise Decline("needs one result, of the passthru's type and the mask's shape")
    return map(u.choose, mask.values, lanes, passthru.values)


def _spread(u: Unroller, op: Operation) -> None:
    """Makes an op of scf hand on the lanes of long vectors."""
    op.set_operands(lane for each in op.operands for lane in _handed_on(u, each))
    for region in op.regions:
        for entry in region.blocks[:1]:
            with u.at(entry, entry.first):
                entry.arguments = _received(u, entry.arguments)
    with u.at(u.block, op.next):
        op.results = tuple(_received(u, op.results))


def _handed_on(u: Unroller, value: Value) -> Sequence[Value]:
    return u.lanes(value).values if is_long(value.type) else (value,)


def _received(u: Unroller, values: Sequence[Value]) -> list[Value]:
    """New results or arguments. The users of the old ones get those, put together."""
    received = []
    for value in values:
        lanes = [value]
        if is_long(value.type):
            lanes = [Value(type, value.owner) for type in lane_types(value.type)]
            value.replace_all_uses_with(*u.packed(lanes, [value.type]))
        received += lanes
    return received


def _cancel_packing(root: Operation) -> None:
    """Of vectors that were taken apart before the op that makes them was unrolled."""
    lanes: dict[Value, Value] = {}
    for op in root.walk(vector.ToElementsOp):
        if isinstance(packing := op.source.owner, vector.FromElementsOp):
            lanes.update(zip(op.results, packing.operands))

    def origin(value: Value) -> Value:
        while value in lanes:
            value = lanes[value]
        return value

    for user in dict.fromkeys(user for lane in lanes for user in lane.users):
        user.set_operands(map(origin, user.operands))


def _remove_dead(root: Operation, touched: set[Operation]) -> None:
    inside = set(root.walk())
    pending = list(touched)
    while pending:
        op = pending.pop()
        is_idle = "pure" in op.traits or isinstance(op, memref.LoadOp)
        if op.parent and op in inside and is_idle and not any(each.is_used for each in op.results):
            pending += sources_of(op)
            op.discard()
