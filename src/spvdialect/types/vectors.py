"""The types that ops on vectors give. A size keeps its flag of being scalable wherever it goes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from spvdialect.errors import Mismatch
from spvdialect.ir.affine import AffineMap
from spvdialect.ir.checks import as_a
from spvdialect.ir.layouts import StridedLayout
from spvdialect.ir.types import BaseVectorType, MemRefType, Type, i1, vector_type
from spvdialect.limits import MAX_ELEMENTS

_Size = tuple[int, bool]
"""A number, and whether it is scalable."""
_ONE = (1, False)


def _sizes(vector: Type) -> list[_Size]:
    if not isinstance(vector, BaseVectorType):
        raise Mismatch(f"expected a vector, but got '{vector}'")
    return list(zip(vector.shape, vector.scalable))


def _vector(sizes: Iterable[_Size], element: Type) -> BaseVectorType:
    sizes = list(sizes)
    return vector_type([n for n, _ in sizes], element, [flag for _, flag in sizes])


def _with_sizes(sizes: Iterable[_Size], vector: Type) -> BaseVectorType:
    return _vector(sizes, as_a(vector, BaseVectorType).element)


def element_types(vector: Type) -> list[Type]:
    """One for each element."""
    whole = _with_sizes(_sizes(vector), vector)
    if whole.length > MAX_ELEMENTS:
        raise Mismatch(f"cannot list the {whole.length} elements of '{vector}'")
    return [whole.element] * whole.length


def with_rank(vector: Type, rank: int) -> BaseVectorType:
    """With leading sizes of 1, if it has a lower rank."""
    sizes = _sizes(vector)
    return _with_sizes([_ONE] * (rank - len(sizes)) + sizes, vector)


def reduced(vector: Type, dimensions: Sequence[int]) -> Type:
    """Without these dimensions; a scalar if none is left."""
    dropped = set(dimensions)
    rest = _with_sizes((size for n, size in enumerate(_sizes(vector)) if n not in dropped), vector)
    return rest if rest.rank else rest.element


def part_at(vector: Type, position: Sequence[int]) -> Type:
    return reduced(vector, range(len(position)))


def resized(vector: Type, leading: Sequence[int]) -> BaseVectorType:
    """With other numbers for its first sizes."""
    sizes = _sizes(vector)
    if len(leading) > len(sizes):
        raise Mismatch(f"has {len(leading)} sizes, which is too many for '{vector}'")
    sizes[: len(leading)] = [(n, flag) for n, (_, flag) in zip(leading, sizes)]
    return _with_sizes(sizes, vector)


def shuffled(vector: Type, mask: Sequence[int]) -> BaseVectorType:
    if not mask:
        raise Mismatch("needs at least one index")
    return resized(with_rank(vector, 1), [len(mask)])


def interleaved(vector: Type) -> BaseVectorType:
    *leading, (last, flag) = _sizes(vector) or [_ONE]
    return _with_sizes([*leading, (2 * last, flag)], vector)


def deinterleaved(vector: Type) -> BaseVectorType:
    *leading, (last, flag) = _sizes(vector) or [_ONE]
    if last % 2:
        raise Mismatch(f"needs an even last size, but got '{vector}'")
    return _with_sizes([*leading, (last // 2, flag)], vector)


def transposed(vector: Type, permutation: Sequence[int]) -> BaseVectorType:
    sizes = _sizes(vector)
    if sorted(permutation) != list(range(len(sizes))):
        raise Mismatch(f"must list each dimension of '{vector}' once, but has {list(permutation)}")
    return _with_sizes((sizes[n] for n in permutation), vector)


def outer_product(lhs: Type, rhs: Type) -> BaseVectorType:
    columns = _sizes(rhs) if isinstance(rhs, BaseVectorType) else []
    return _with_sizes(_sizes(lhs) + columns, lhs)


def iteration_space(lhs: Type, rhs: Type, maps: Sequence[AffineMap]) -> BaseVectorType:
    """A mask with a size for each loop of a contraction."""
    sizes = dict(zip(maps[0].positions, _sizes(lhs))) | dict(zip(maps[1].positions, _sizes(rhs)))
    if sizes.keys() != set(range(maps[0].dims)):
        raise Mismatch("has a dim that indexes neither of its vectors")
    return _vector((sizes[dim] for dim in sorted(sizes)), i1)


def picks_dims_or_zeros(map: AffineMap) -> bool:
    """Whether each result is 0, or a dim that no other is."""
    return len(set(map.positions) - {-1}) + map.constants.count(0) == len(map.results)


def transfer_mask(vector: Type, map: AffineMap) -> BaseVectorType:
    """It has the order of the buffer's dimensions, and nothing for those that are broadcast."""
    sizes = sorted(zip(map.positions, _sizes(vector)))
    return _vector([size for dim, size in sizes if dim >= 0] or [_ONE], i1)


def is_row_major(memref: MemRefType) -> bool:
    """Also where a layout says so."""
    return memref.strided is StridedLayout.row_major(memref.shape)


def as_scalars(memref: MemRefType) -> MemRefType:
    """Without a layout, and with the sizes of its vectors as further dimensions."""
    shape, element = memref.shape, memref.element
    if isinstance(element, BaseVectorType):
        shape, element = (*shape, *element.shape), element.element
    return MemRefType(shape, element, memref.memory_space)
