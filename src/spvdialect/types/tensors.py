"""The types that tensor ops give. Each function raises Mismatch where there is no such type."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from spvdialect.errors import Mismatch
from spvdialect.ir.types import DYNAMIC, DYNAMIC_STRIDE, TensorType, Type
from spvdialect.types.shapes import collapsed_shape, sliced_shape

__all__ = [
    "collapsed_tensor",
    "concatenated_tensor",
    "gathered_tensor",
    "padded_tensor",
    "sliced_tensor",
]


def sliced_tensor(whole: TensorType, sizes: Sequence[int]) -> TensorType:
    """With all its dimensions; an op may drop those of size 1."""
    return whole.replace(shape=sliced_shape(sizes))


def collapsed_tensor(source: TensorType, groups: Sequence[Sequence[int]]) -> TensorType:
    return TensorType(collapsed_shape(source.shape, groups), source.element)


def padded_tensor(source: TensorType, low: Sequence[int], high: Sequence[int]) -> TensorType:
    """An op may know a size that is dynamic here."""
    if not len(low) == len(high) == source.rank:
        raise Mismatch(f"expected {source.rank} low and high paddings for '{source}'")
    shape = []
    for size, *padding in zip(source.shape, low, high):
        is_known = size != DYNAMIC and DYNAMIC_STRIDE not in padding
        if is_known and size + sum(padding) < 0:
            raise Mismatch(f"the padding {padding} takes away more than a size of {size}")
        shape.append(size + sum(padding) if is_known else DYNAMIC)
    return source.replace(shape=shape)


def concatenated_tensor(inputs: Sequence[Type], dimension: int) -> TensorType:
    """An op may know more or fewer sizes than this."""
    tensors = [each for each in inputs if isinstance(each, TensorType)]
    if not inputs or len(tensors) < len(inputs):
        raise Mismatch("requires one or more ranked tensors")
    first = tensors[0]
    if any(each.rank != first.rank or each.element is not first.element for each in tensors):
        raise Mismatch("requires inputs of one rank and one element type")
    if not 0 <= dimension < first.rank:
        raise Mismatch(f"cannot join along dimension {dimension} of '{first}'")
    shape = []
    for number, sizes in enumerate(zip(*(each.shape for each in tensors))):
        if number == dimension:
            shape.append(DYNAMIC if DYNAMIC in sizes else sum(sizes))
        elif len(set(sizes) - {DYNAMIC}) > 1:
            raise Mismatch(f"the inputs differ in size along dimension {number}")
        else:
            shape.append(max(sizes))
    return TensorType(shape, first.element)


def gathered_tensor(
    source: TensorType, indices: TensorType, dimensions: Sequence[int], drops: bool
) -> TensorType:
    """The gathered `dimensions` have size 1, unless it `drops` them."""
    if not dimensions or any(a >= b for a, b in pairwise((-1, *dimensions, source.rank))):
        raise Mismatch(
            f"expected one or more dimensions of '{source}' in rising order, "
            f"but got {list(dimensions)}"
        )
    if tuple(indices.shape[-1:]) != (len(dimensions),):
        raise Mismatch(f"expected the last size of '{indices}' to be {len(dimensions)}")
    picked = set(dimensions)
    sizes = enumerate(source.shape)
    rest = [1 if n in picked else size for n, size in sizes if not (drops and n in picked)]
    return source.replace(shape=(*indices.shape[:-1], *rest))
