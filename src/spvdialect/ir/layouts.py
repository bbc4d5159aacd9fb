"""Where a memref's elements lie: by strides, or by an affine map."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.errors import Mismatch
from spvdialect.ir.affine import AffineMap
from spvdialect.ir.affine_expressions import (
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineSymbol,
    as_expression,
)
from spvdialect.ir.attributes import Attribute, OpaqueAttr
from spvdialect.ir.types import DYNAMIC_STRIDE

_Terms = dict[int, AffineExpr]
"""The factor of each dim in a sum, and under `_OFFSET` what has no dim."""
_OFFSET = -1


class StridedLayout(Attribute):
    """`strided<[?, 1], offset: 4>`, in elements. `?` is DYNAMIC_STRIDE."""

    strides: Sequence[int]
    offset: int = 0

    def _settle(self) -> None:
        if not all(DYNAMIC_STRIDE <= n < -DYNAMIC_STRIDE for n in (*self.strides, self.offset)):
            raise Mismatch("expected a 64-bit signed integer or '?'")

    @staticmethod
    def row_major(shape: Sequence[int]) -> StridedLayout:
        strides, step = [], 1
        for size in reversed(shape):
            strides.append(step)
            is_known = size > 0 and step != DYNAMIC_STRIDE and step * size < -DYNAMIC_STRIDE
            step = step * size if is_known else DYNAMIC_STRIDE
        return StridedLayout(strides[::-1])

    @property
    def symbols(self) -> int:
        return (self.offset, *self.strides).count(DYNAMIC_STRIDE)

    @property
    def map(self) -> AffineMap:
        """Each `?` is a symbol, the offset first."""
        symbols = (AffineSymbol(n) for n in range(self.symbols))
        place, *strides = (
            as_expression(next(symbols) if n == DYNAMIC_STRIDE else n)
            for n in (self.offset, *self.strides)
        )
        for dim, stride in enumerate(strides):
            place += AffineDim(dim) * stride
        return AffineMap(len(strides), self.symbols, (place,))

    def spell(self) -> str:
        offset, *strides = (
            "?" if n == DYNAMIC_STRIDE else str(n) for n in (self.offset, *self.strides)
        )
        return f"strided<[{', '.join(strides)}]{f', offset: {offset}' if self.offset else ''}>"


def checked_layout(layout: Attribute, rank: int) -> Attribute | None:
    """None for the identity."""
    if isinstance(layout, AffineMap):
        if layout.dims != rank:
            raise Mismatch(
                f"memref layout mismatch between rank and affine map: {rank} != {layout.dims}"
            )
        return None if layout.is_identity else layout
    if not isinstance(layout, StridedLayout | OpaqueAttr):
        raise Mismatch(f"a memref's layout must be strided or an affine map, not {layout}")
    if isinstance(layout, StridedLayout) and len(layout.strides) != rank:
        raise Mismatch("expected the number of strides to match the rank")
    return layout


def as_strided(layout: Attribute | None, shape: Sequence[int]) -> StridedLayout | None:
    if layout is None or isinstance(layout, StridedLayout):
        return layout or StridedLayout.row_major(shape)
    if not isinstance(layout, AffineMap) or len(layout.results) != 1:
        return None
    terms = layout.results[0].reduce(_leaf, _join)
    if terms is None:
        return None
    factors = (terms.get(dim, AffineConstant(0)) for dim in range(_OFFSET, len(shape)))
    offset, *strides = (
        n.value if isinstance(n, AffineConstant) else DYNAMIC_STRIDE for n in factors
    )
    return StridedLayout(strides, offset)


def _leaf(leaf: AffineExpr) -> _Terms | None:
    return {leaf.position: AffineConstant(1)} if isinstance(leaf, AffineDim) else {_OFFSET: leaf}


def _join(kind: str, lhs: _Terms | None, rhs: _Terms | None) -> _Terms | None:
    if lhs is None or rhs is None or kind not in "+*":
        return None
    if kind == "+":
        return lhs | {dim: lhs[dim] + n if dim in lhs else n for dim, n in rhs.items()}
    terms, factor = (lhs, rhs) if rhs.keys() == {_OFFSET} else (rhs, lhs)
    return {dim: n * factor[_OFFSET] for dim, n in terms.items()}
