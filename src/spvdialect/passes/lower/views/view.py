"""Where the elements of a memref lie, and what each op that makes a view does to that."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from spvdialect.dialects import arith, memref
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import (
    DYNAMIC,
    DYNAMIC_STRIDE,
    BaseMemRefType,
    ComplexType,
    MemRefType,
    Type,
    index,
)
from spvdialect.passes.lower.views.indices import Index, Indices, folded, mixed
from spvdialect.passes.shader.storage import lanes
from spvdialect.types.builtin_facts import bit_width
from spvdialect.types.shapes import dropped_dimensions, sliced_shape

VIEW_OPS = (
    *(memref.CastOp, memref.MemorySpaceCastOp, memref.AssumeAlignmentOp, memref.SubViewOp),
    *(memref.ReinterpretCastOp, memref.ViewOp, memref.TransposeOp, memref.ReshapeOp),
    *(memref.ExpandShapeOp, memref.CollapseShapeOp, memref.ExtractStridedMetadataOp),
)
"""Their first result is a view of their first operand."""


class View(NamedTuple):
    """A memref of `type`, in the buffer that has the number `choice` among `buffers`.

    Its offset counts from `start`, where `memref.view` has moved the buffer's beginning. That
    counts the buffer's elements, and all else the view's own.
    """

    type: BaseMemRefType
    buffers: dict[int, Value]
    choice: Index
    start: Index
    offset: Index
    sizes: Sequence[Index]
    strides: Sequence[Index]

    @property
    def extents(self) -> tuple[Index, ...]:
        return self.offset, *self.sizes, *self.strides

    def with_extents(self, extents: Sequence[Index]) -> View:
        offset, *rest = extents
        rank = len(rest) // 2
        return self._replace(offset=offset, sizes=rest[:rank], strides=rest[rank:])

    def seen_as(self, type: Type) -> View:
        """What the type knows need not be computed."""
        assert isinstance(type, BaseMemRefType)
        if not isinstance(type, MemRefType):
            return self._replace(type=type)
        pairs = zip(stated_extents(type), self.extents)
        extents = [own if stated is None else stated for stated, own in pairs]
        return self._replace(type=type).with_extents(extents)

    def span(self, b: Indices) -> Index:
        """How many elements its buffer has at least."""
        if isinstance(self.type, MemRefType) and self.type.layout is None:
            return b.product(self.sizes)
        steps = [b.add(size, -1) for size in self.sizes]
        last = b.dot(self.offset, steps, [b.larger(stride, 0) for stride in self.strides])
        return 0 if 0 in self.sizes else b.larger(b.add(last, 1), 0)


def stated_extents(type: MemRefType) -> list[int | None]:
    """Its offset, sizes and strides; None for each that is dynamic."""
    sizes = [None if size == DYNAMIC else size for size in type.shape]
    offset, *strides = [None if n == DYNAMIC_STRIDE else n for n in (type.offset, *type.strides)]
    return [offset, *sizes, *strides]


def derived(b: Indices, op: Operation, source: View) -> View:
    """The view that one of `VIEW_OPS` gives."""
    return _moved(b, op, source).seen_as(op.results[0].type)


def _moved(b: Indices, op: Operation, view: View) -> View:
    type = op.results[0].type
    match op:
        case memref.SubViewOp():
            assert isinstance(type, MemRefType)
            offsets, sizes, steps = _window(op)
            dropped = dropped_dimensions(sliced_shape(op.static_sizes), type.shape) or ()
            kept = [axis for axis in range(len(sizes)) if axis not in dropped]
            return view._replace(
                offset=b.dot(view.offset, offsets, view.strides),
                sizes=[sizes[axis] for axis in kept],
                strides=[b.multiply(view.strides[axis], steps[axis]) for axis in kept],
            )
        case memref.ReinterpretCastOp():
            (offset,), sizes, strides = _window(op)
            return view._replace(offset=offset, sizes=sizes, strides=strides)
        case memref.ExtractStridedMetadataOp():
            return view._replace(offset=0, sizes=(), strides=())
        case memref.TransposeOp():
            order = op.permutation.positions
            return view._replace(
                sizes=[view.sizes[axis] for axis in order],
                strides=[view.strides[axis] for axis in order],
            )
        case memref.ExpandShapeOp():
            sizes, strides = mixed(op.static_output_shape, op.output_shape), []
            for group, stride in zip(op.reassociation, view.strides):
                strides += b.strides([sizes[axis] for axis in group], stride)
            return view._replace(sizes=sizes, strides=strides or [1] * len(sizes))
        case memref.CollapseShapeOp():
            groups = op.reassociation
            return view._replace(
                sizes=[b.product(view.sizes[axis] for axis in group) for group in groups],
                strides=[_joint_stride(b, view, group) for group in groups],
            )
        case memref.ViewOp():
            assert isinstance(type, MemRefType)
            sizes = mixed(type.shape, op.sizes, DYNAMIC)
            units = (element_bytes(element_in(each)) for each in view.buffers.values())
            start = b.add(view.start, b.divide(folded(op.byte_shift), next(units, 0) or 1))
            return view._replace(start=start, offset=0, sizes=sizes, strides=b.strides(sizes))
        case memref.CastOp() if isinstance(type, MemRefType) and type.rank != len(view.sizes):
            raise op.error(f"casts a memref of rank {len(view.sizes)} to '{type}'")
    return view


def reshaped(b: Indices, view: View, sizes: Sequence[Value], type: Type) -> View:
    extents = [each if each.type is index else b(arith.IndexCastOp(each, index)) for each in sizes]
    view = view._replace(sizes=extents, strides=[1] * len(extents)).seen_as(type)
    return view._replace(strides=b.strides(view.sizes))


def element_in(buffer: Value) -> Type:
    assert isinstance(buffer.type, BaseMemRefType)
    return buffer.type.element


def element_bytes(element: Type) -> int:
    """0 where the type does not tell, as for an `index`."""
    if isinstance(element, ComplexType):
        return 2 * element_bytes(element.element)
    return -(-bit_width(element) // 8) * lanes(element)


def _window(op: memref.SubViewOp | memref.ReinterpretCastOp) -> list[list[Index]]:
    return [
        mixed(op.static_offsets, op.offsets),
        mixed(op.static_sizes, op.sizes),
        mixed(op.static_strides, op.strides),
    ]


def _joint_stride(b: Indices, view: View, group: Sequence[int]) -> Index:
    """That of the last dimension which is longer than 1: the stride of any other says nothing."""
    stride = view.strides[group[0]]
    if isinstance(view.type, MemRefType) and view.type.layout is None:
        return view.strides[group[-1]]
    for axis in group[1:]:
        stride = b.if_equal(view.sizes[axis], 1, stride, view.strides[axis])
    return stride
