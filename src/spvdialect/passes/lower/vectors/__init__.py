"""Vectors of any length and rank become their lanes, as scalars."""

from typing import TYPE_CHECKING

from spvdialect.exports import exports_of

__all__ = ["lower_vectors", "spread_arguments"]

if TYPE_CHECKING:
    from spvdialect.passes.lower.vectors.unroll import lower_vectors, spread_arguments
else:
    __getattr__, __dir__ = exports_of(__name__, "unroll")
