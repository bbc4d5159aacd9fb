"""Offsets and strides were chosen for an array's default length, and may leave no room for more."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from spvdialect.analysis.defaults import Defaults
from spvdialect.analysis.layout import Layout, Layouts
from spvdialect.dialects import spirv
from spvdialect.errors import Error
from spvdialect.ir.interned import Interned
from spvdialect.types.spirv import ArrayType, RuntimeArrayType
from spvdialect.types.spirv_struct import StructType


def check_room(module: spirv.ModuleOp, changed: Iterable[Interned]) -> None:
    layouts = Layouts(module, Defaults(module))
    for type in changed:
        if isinstance(type, StructType):
            _check_members(layouts.of(type))
        elif isinstance(type, ArrayType | RuntimeArrayType) and type.stride:
            element = layouts.of(type.element)
            if _least_size(element) > type.stride:
                raise Error(
                    f"'{element.name}' would take {element.size} bytes, "
                    f"but lies in an array whose stride is {type.stride}"
                )


def _check_members(struct: Layout) -> None:
    placed = sorted((m.offset, n) for n, m in enumerate(struct.members) if m.offset is not None)
    for (start, number), (following, _) in pairwise(placed):
        member = struct.members[number]
        if start + _least_size(member.layout) > following:
            raise Error(
                f"member '{member.name or number}' of '{struct.name}' would take "
                f"{member.layout.size} bytes, but the next one follows after {following - start}"
            )


def _least_size(layout: Layout) -> int:
    """Without the padding at its end, in which a scalar layout may put what follows."""
    start = 0
    while layout.size and (layout.element or layout.members):
        if layout.element:
            start, layout = start + layout.size - (layout.array_stride or 0), layout.element
        else:
            last = max(layout.members, key=lambda member: member.offset or 0)
            start, layout = start + (last.offset or 0), last.layout
    return start + (layout.size or 0) - (layout.matrix_stride or 1) + 1
