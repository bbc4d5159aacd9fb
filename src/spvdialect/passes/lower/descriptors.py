"""What a kernel must be told of a memref argument, besides where its buffer is."""

from __future__ import annotations

from typing import Literal, NamedTuple

from spvdialect.ir.types import DYNAMIC, DYNAMIC_STRIDE, MemRefType


class Extent(NamedTuple):
    """Offsets and strides count elements."""

    kind: Literal["offset", "size", "stride"]
    axis: int = 0


def hidden_arguments(type: MemRefType, has_length: bool = True) -> list[Extent]:
    """Each is an `index`. They follow all of a kernel's own arguments, memref by memref.

    Without a layout, strides follow from the sizes, and a lone dynamic first size from the length
    of the buffer, unless the rows are empty or, as in OpenCL, a buffer has no length.
    """
    sizes = [Extent("size", axis) for axis, size in enumerate(type.shape) if size == DYNAMIC]
    if type.layout is None:
        is_implied = has_length and sizes == [Extent("size", 0)] and 0 not in type.shape
        return [] if is_implied else sizes
    return [
        *[Extent("offset")] * (type.offset == DYNAMIC_STRIDE),
        *sizes,
        *[
            Extent("stride", axis)
            for axis, each in enumerate(type.strides)
            if each == DYNAMIC_STRIDE
        ],
    ]
