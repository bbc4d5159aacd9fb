"""Other ways to see a memref's memory, on the host."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from spvdialect.dialects import memref
from spvdialect.errors import Error
from spvdialect.ir.core import Operation
from spvdialect.ir.types import DYNAMIC, DYNAMIC_STRIDE, MemRefType
from spvdialect.runner.host.elements import element_for
from spvdialect.runner.host.interpreter import Frame, Handlers, Values, as_index
from spvdialect.runner.host.memrefs import MemRef, has_strides, row_major
from spvdialect.types.views import subview

HANDLERS = Handlers()


@HANDLERS.on(memref.MemorySpaceCastOp, memref.AssumeAlignmentOp, memref.DistinctObjectsOp)
def _same(op: Operation, frame: Frame) -> Values:
    return frame.all(op.operands)


@HANDLERS.on(memref.CastOp)
def _cast(op: memref.CastOp, frame: Frame) -> Values:
    frame[op.source].check_is(op.dest.type)
    return [frame[op.source]]


def _window(op: memref.SubViewOp | memref.ReinterpretCastOp, frame: Frame) -> list[list[int]]:
    return [
        frame.mixed(op.static_offsets, op.offsets),
        frame.mixed(op.static_sizes, op.sizes),
        frame.mixed(op.static_strides, op.strides),
    ]


@HANDLERS.on(memref.SubViewOp)
def _subview(op: memref.SubViewOp, frame: Frame) -> Values:
    source, (offsets, sizes, steps) = frame[op.source], _window(op, frame)
    for start, size, step, length in zip(offsets, sizes, steps, source.sizes):
        if min(sizes) > 0 and not (0 <= start < length and 0 <= start + (size - 1) * step < length):
            raise Error(
                f"is out of bounds: {offsets} {sizes} {steps} in the sizes {list(source.sizes)}"
            )
    offset = source.offset + sum(start * stride for start, stride in zip(offsets, source.strides))
    kept = _kept_axes(op)
    strides = [steps[axis] * source.strides[axis] for axis in kept]
    return [source.viewed(offset, [sizes[axis] for axis in kept], strides)]


def _kept_axes(op: memref.SubViewOp) -> Sequence[int]:
    """Where several sizes are 1, the strides tell which are left."""
    source, result = op.source.type, op.result.type
    assert isinstance(source, MemRefType) and isinstance(result, MemRefType)
    if source.rank == result.rank:
        return range(source.rank)
    full = subview(source, op.static_offsets, op.static_sizes, op.static_strides)
    assert isinstance(full, MemRefType)
    kept: list[int] = []
    for axis, size in enumerate(full.shape):
        n = len(kept)
        is_spare = size == 1 and source.rank - axis > result.rank - n
        is_next = n < result.rank and (size, full.strides[axis]) == (
            result.shape[n],
            result.strides[n],
        )
        if is_next or not is_spare:
            kept.append(axis)
    return kept


@HANDLERS.on(memref.ReinterpretCastOp)
def _reinterpret(op: memref.ReinterpretCastOp, frame: Frame) -> Values:
    [offset], sizes, strides = _window(op, frame)
    return [frame[op.source].viewed(offset, sizes, strides)]


@HANDLERS.on(memref.ViewOp)
def _view(op: memref.ViewOp, frame: Frame) -> Values:
    source, shift, type = frame[op.source], frame[op.byte_shift].signed, op.result.type
    assert isinstance(type, MemRefType)
    element, sizes = element_for(type.element), frame.mixed(type.shape, op.sizes, DYNAMIC)
    if not 0 <= shift <= source.sizes[0] - prod(sizes) * element.size:
        raise Error(f"is out of bounds: the sizes {sizes} from byte {shift} of {source.sizes[0]}")
    view = MemRef(source.storage, element, source.base + shift, 0, (), ())
    return [view.viewed(0, sizes, row_major(sizes))]


@HANDLERS.on(memref.TransposeOp)
def _transpose(op: memref.TransposeOp, frame: Frame) -> Values:
    source, axes = frame[op.source], op.permutation.positions
    sizes, strides = ([old[axis] for axis in axes] for old in (source.sizes, source.strides))
    return [source.viewed(source.offset, sizes, strides)]


@HANDLERS.on(memref.ReshapeOp)
def _reshape(op: memref.ReshapeOp, frame: Frame) -> Values:
    source, shape = frame[op.source], frame[op.shape]
    sizes = [shape.load([axis]).signed for axis in range(shape.sizes[0])]
    if prod(sizes) != prod(source.sizes):
        raise Error(f"cannot give {prod(source.sizes)} elements the sizes {sizes}")
    view = source.viewed(source.offset, sizes, row_major(sizes))
    view.check_is(op.result.type)
    return [view]


@HANDLERS.on(memref.ExpandShapeOp)
def _expand(op: memref.ExpandShapeOp, frame: Frame) -> Values:
    source, sizes = frame[op.src], frame.mixed(op.static_output_shape, op.output_shape)
    strides: list[int] = []
    for group, size, stride in zip(op.reassociation, source.sizes, source.strides):
        parts = [sizes[axis] for axis in group]
        if prod(parts) != size:
            raise Error(f"cannot split the size {size} into {parts}")
        strides += [stride * each for each in row_major(parts)]
    return [source.viewed(source.offset, sizes, strides or row_major(sizes))]


@HANDLERS.on(memref.CollapseShapeOp)
def _collapse(op: memref.CollapseShapeOp, frame: Frame) -> Values:
    source, sizes, strides = frame[op.src], [], []
    for group in op.reassociation:
        parts, steps = ([old[axis] for axis in group] for old in (source.sizes, source.strides))
        stride = next(
            (step for part, step in zip(parts[::-1], steps[::-1]) if part != 1), steps[-1]
        )
        due = [stride * each for each in row_major(parts)]
        if 0 not in source.sizes and not has_strides(parts, steps, due):
            raise Error(f"cannot join the sizes {parts}, whose strides {steps} leave gaps")
        sizes.append(prod(parts))
        strides.append(stride)
    return [source.viewed(source.offset, sizes, strides)]


@HANDLERS.on(memref.ExtractStridedMetadataOp)
def _metadata(op: memref.ExtractStridedMetadataOp, frame: Frame) -> Values:
    source, type = frame[op.source], op.source.type
    assert isinstance(type, MemRefType)
    # A stride that is never taken may differ from the one that the type states.
    strides = [a if b == DYNAMIC_STRIDE else b for a, b in zip(source.strides, type.strides)]
    return [source.viewed(0, (), ()), *map(as_index, (source.offset, *source.sizes, *strides))]
