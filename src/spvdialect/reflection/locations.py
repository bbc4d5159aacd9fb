"""Gives the members of an input or output the locations that Vulkan assigns to them."""

from __future__ import annotations

from dataclasses import replace

from spvdialect.analysis.layout import Layout
from spvdialect.ir.types import FloatType, IntegerType, Type, VectorType
from spvdialect.recursion import recursive
from spvdialect.types.spirv import MatrixType

_BITS_PER_LOCATION = 128


@recursive
def located(layout: Layout, start: int | None, index: int | None) -> tuple[Layout, int | None]:
    """Also gives the location after it. In an array, members have those of its first element."""
    if layout.element:
        element, end = located(layout.element, start, index)
        layout = replace(layout, element=element)
        if start is None or end is None or layout.length is None:
            return layout, None
        return layout, start + (end - start) * layout.length
    if not layout.members:
        return layout, None if start is None else start + _location_count(layout.type)
    members = []
    for member in layout.members:
        if not member.built_in:
            own = start if member.location is None else member.location
            own_index = index if member.index is None else member.index
            inner, start = located(member.layout, own, own_index)
            member = replace(member, layout=inner, location=own, index=own_index)
        members.append(member)
    return replace(layout, members=tuple(members)), start


def _location_count(type: Type) -> int:
    if isinstance(type, MatrixType):
        return type.columns * _location_count(type.column)
    if isinstance(type, VectorType) and isinstance(type.element, IntegerType | FloatType):
        return -(-type.length * max(type.element.width, 32) // _BITS_PER_LOCATION)
    return 1
