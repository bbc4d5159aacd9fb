"""The types of views of a memref. Each function raises Mismatch where there is no such view."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from spvdialect.errors import Mismatch
from spvdialect.ir.affine import AffineMap
from spvdialect.ir.layouts import StridedLayout
from spvdialect.ir.types import DYNAMIC, DYNAMIC_STRIDE, MemRefType, Type
from spvdialect.types.shapes import collapsed_shape, dropped_dimensions, sliced_shape

__all__ = [
    "base_of",
    "collapsed_view",
    "expanded_view",
    "is_reduced_view",
    "subview",
    "transposed_view",
]


def _known(number: int) -> int:
    return number if abs(number) < -DYNAMIC_STRIDE else DYNAMIC_STRIDE


def _times(a: int, b: int) -> int:
    """Zero times what is unknown is zero; any other such product is out of range."""
    return _known(a * b)


def _step_over(size: int, stride: int) -> int:
    return _times(DYNAMIC_STRIDE if size == DYNAMIC else size, stride)


def _strides(source: MemRefType) -> Sequence[int]:
    if not source.is_strided:
        raise Mismatch(f"expected a strided memref, but got '{source}'")
    return source.strides


def is_plain(type: Type) -> bool:
    """Whether it has no layout, or the one set of strides that is the identity map."""
    return not isinstance(type, MemRefType) or type.layout in (None, StridedLayout((1,)))


def base_of(source: Type) -> Type:
    """The memory that a view lies in, as a memref of rank 0."""
    if not isinstance(source, MemRefType):
        raise Mismatch(f"expected a ranked memref, but got '{source}'")
    return source.replace(shape=(), layout=None)


def subview(
    source: MemRefType, offsets: Sequence[int], sizes: Sequence[int], strides: Sequence[int]
) -> MemRefType:
    """With all its dimensions; see `is_reduced_view`."""
    if not len(offsets) == len(sizes) == len(strides) == source.rank:
        raise Mismatch(f"expected {source.rank} offsets, sizes and strides for '{source}'")
    terms = [source.offset, *map(_times, offsets, _strides(source))]
    offset = DYNAMIC_STRIDE if DYNAMIC_STRIDE in terms else _known(sum(terms))
    layout = StridedLayout(tuple(map(_times, strides, source.strides)), offset)
    return source.replace(shape=sliced_shape(sizes), layout=layout)


def is_reduced_view(view: MemRefType, full: MemRefType) -> bool:
    """Whether `view` is `full`, but for dimensions of size 1 and the spelling of its layout."""
    if not view.is_strided or dropped_dimensions(full.shape, view.shape) is None:
        return False
    # Either of two sizes of 1 may be the dropped one; the strides tell which.
    surplus, kept = Counter(full.strides) - Counter(view.strides), []
    for size, stride in zip(full.shape, full.strides):
        if size == 1 and surplus[stride]:
            surplus[stride] -= 1
        else:
            kept.append(stride)
    return (view.element, view.memory_space, view.offset, list(view.strides)) == (
        full.element, full.memory_space, full.offset, kept
    )  # fmt: skip


def transposed_view(source: MemRefType, permutation: AffineMap) -> MemRefType:
    if not permutation.is_permutation or permutation.dims != source.rank:
        raise Mismatch(f"expected a permutation of {source.rank} dimensions, but got {permutation}")
    order, strides = permutation.positions, _strides(source)
    layout = StridedLayout([strides[n] for n in order], source.offset)
    return source.replace(shape=[source.shape[n] for n in order], layout=layout)


def _collapsed_shape(shape: Sequence[int], groups: Sequence[Sequence[int]]) -> tuple[int, ...]:
    if not groups and set(shape) - {1}:
        raise Mismatch("only dimensions of size 1 can be reshaped to or from rank 0")
    return collapsed_shape(shape, groups)


def expanded_view(
    source: MemRefType, groups: Sequence[Sequence[int]], shape: Sequence[int]
) -> MemRefType:
    if _collapsed_shape(shape, groups) != tuple(source.shape):
        raise Mismatch(
            f"the result's dimensions do not multiply, by groups, to those of '{source}'"
        )
    if is_plain(source):
        return source.replace(shape=shape, layout=None)
    strides = [1] * len(shape)
    for group, stride in zip(groups, _strides(source)):
        for dimension in reversed(group):
            strides[dimension], stride = stride, _step_over(shape[dimension], stride)
    return source.replace(shape=shape, layout=StridedLayout(strides, source.offset))


def collapsed_view(source: MemRefType, groups: Sequence[Sequence[int]]) -> MemRefType:
    """Where a size or stride is dynamic, the dimensions of a group are taken to be contiguous."""
    shape = _collapsed_shape(source.shape, groups)
    if is_plain(source):
        return source.replace(shape=shape, layout=None)
    pairs = list(zip(source.shape, _strides(source)))
    strides = [_joint_stride([pairs[n] for n in group]) for group in groups]
    return source.replace(shape=shape, layout=StridedLayout(strides, source.offset))


def _joint_stride(group: list[tuple[int, int]]) -> int:
    """Of dimensions, each a size and a stride, that become one."""
    if not group:
        raise Mismatch("expected no empty group in the reassociation")
    # A size of 1 says nothing by its stride, and a dynamic size may turn out to be 1.
    last = max((n for n, (size, _) in enumerate(group) if size != 1), default=0)
    joint = reach = DYNAMIC_STRIDE if last and group[last][0] == DYNAMIC else group[last][1]
    for size, stride in reversed(group):
        if size != 1 and stride != reach and DYNAMIC_STRIDE not in (stride, reach):
            raise Mismatch("cannot collapse dimensions that are not contiguous")
        reach = _step_over(size, reach)
    return joint
