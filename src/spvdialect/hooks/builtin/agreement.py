"""Whether types agree in their elements or shapes. A dialect's type may have both, unseen by us."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.ir.types import DYNAMIC, ContainerType, ShapedType, Type


def is_dialect_type(type: Type) -> bool:
    return type.text.startswith("!")


def has_dimensions(type: ShapedType) -> bool:
    return type.rank > 0


def elements_agree(types: Sequence[Type]) -> bool:
    seen = (type for type in types if not is_dialect_type(type))
    return len({type.element if isinstance(type, ContainerType) else type for type in seen}) < 2


def ranks_agree(types: Sequence[Type]) -> bool:
    return len({type.rank for type in types if isinstance(type, ShapedType)}) < 2


def sizes_agree(types: Sequence[Type]) -> bool:
    """All are scalars, or all are containers with the same sizes where those are known."""
    kinds = {isinstance(type, ContainerType) for type in types if not is_dialect_type(type)}
    shapes = [type.shape for type in types if isinstance(type, ShapedType)]
    is_alike = len(kinds) < 2 and ranks_agree(types)
    return is_alike and all(len({*sizes} - {DYNAMIC}) < 2 for sizes in zip(*shapes))
