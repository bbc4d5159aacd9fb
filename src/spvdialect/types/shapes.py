"""The shapes that slices and reshapes give, of tensors and memrefs alike.

A shape has DYNAMIC for `?`. An op's static offsets, sizes and strides have DYNAMIC_STRIDE where an
operand stands. `groups` lists, for each collapsed dimension, the expanded ones that make it up.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from spvdialect.errors import Mismatch
from spvdialect.ir.types import DYNAMIC, DYNAMIC_STRIDE

__all__ = ["collapsed_shape", "dropped_dimensions", "sliced_shape"]


def sliced_shape(sizes: Sequence[int]) -> tuple[int, ...]:
    """The shape that static sizes stand for."""
    if any(DYNAMIC_STRIDE < size < 0 for size in sizes):
        raise Mismatch("expected sizes to be non-negative")
    return tuple([max(size, DYNAMIC) for size in sizes])


def dropped_dimensions(shape: Sequence[int], reduced: Sequence[int]) -> tuple[int, ...] | None:
    """The dimensions of size 1 without which `shape` is `reduced`; None if there are no such."""
    dropped: list[int] = []
    for dimension, size in enumerate(shape):
        kept = dimension - len(dropped)
        if kept == len(reduced) or size != reduced[kept]:
            if size != 1:
                return None
            dropped.append(dimension)
    return tuple(dropped) if len(shape) - len(dropped) == len(reduced) else None


def collapsed_shape(shape: Sequence[int], groups: Sequence[Sequence[int]]) -> tuple[int, ...]:
    if groups and [n for group in groups for n in group] != list(range(len(shape))):
        raise Mismatch(
            f"expected the reassociation to list each of {len(shape)} dimensions once and in "
            f"order, but got {list(map(list, groups))}"
        )
    sizes = ([shape[n] for n in group] for group in groups)
    return tuple([DYNAMIC if DYNAMIC in each else prod(each) for each in sizes])
