"""`--flatten-memref`: each access through a view becomes one of the flat buffer behind it."""

from typing import TYPE_CHECKING

from spvdialect.exports import exports_of

if TYPE_CHECKING:
    from spvdialect.passes.lower.views.flatten import flatten_memrefs
else:
    __getattr__, __dir__ = exports_of(__name__, "flatten")

__all__ = ["flatten_memrefs"]
