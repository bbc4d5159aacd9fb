"""The reassociations of reshapes, as plain Python values."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.hooks.builtin.properties import i64_array, integers
from spvdialect.ir.attributes import ArrayAttr
from spvdialect.ir.fields import to_tuple


def index_groups_attr(groups: Sequence[Sequence[int]]) -> ArrayAttr:
    return ArrayAttr(tuple(map(i64_array, to_tuple(groups))))


def index_groups(attribute: ArrayAttr) -> tuple[tuple[int, ...], ...]:
    return tuple([integers(each) for each in attribute.elements if isinstance(each, ArrayAttr)])
