"""Takes SPIR-V's vectors apart and puts them together. A scalar is its one component."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.dialects import spirv
from spvdialect.ir.types import Type, VectorType
from spvdialect.rewrite.expression import Expression


def components(x: Expression, element: Type | None = None) -> list[Expression]:
    """With `element`, converted to that."""
    whole = x.to(element or x.element)
    if not isinstance(x.type, VectorType):
        return [whole]
    return [x.of(spirv.CompositeExtractOp(whole.value, [n])) for n in range(x.type.length)]


def composed(numbers: Sequence[Expression], type: Type) -> Expression:
    """As many of them as a scalar or vector has room for."""
    if not isinstance(type, VectorType):
        return numbers[0].to(type)
    first, *rest = [each.to(type.element) for each in numbers[: type.length]]
    return first.apply(spirv.CompositeConstructOp, *rest, type=type)
