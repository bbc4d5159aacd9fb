"""Checks the caller's buffers against the blocks that a shader declares."""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from operator import index
from typing import Any, TypeAlias

from spvdialect.analysis.layout import Layout
from spvdialect.errors import Error
from spvdialect.ir.types import FloatType, IntegerType, Type
from spvdialect.reflection.model import inside_out, parts_of
from spvdialect.types.spirv_facts import component_of

Slot: TypeAlias = tuple[int, int]
"""A descriptor set and a binding."""

Buffers: TypeAlias = Sequence[Any] | Mapping[Any, Any]

_FOREIGN_ORDER = "[>!]" if sys.byteorder == "little" else "<"


def by_slot(buffers: Buffers) -> dict[Slot, object]:
    """A list's positions are bindings in set 0, as are a mapping's plain numbers."""
    if not isinstance(buffers, list | tuple | Mapping):
        raise Error(f"buffers must be a list or a dict, not a {type(buffers).__name__}")
    slots: dict[Slot, object] = {}
    for key, buffer in buffers.items() if isinstance(buffers, Mapping) else enumerate(buffers):
        in_set, binding = _slot(key)
        if (in_set, binding) in slots:
            raise Error(f"two buffers are given for set {in_set}, binding {binding}")
        slots[in_set, binding] = buffer
    return slots


def _slot(key: Any) -> Slot:
    with suppress(TypeError, ValueError):
        in_set, binding = map(index, key if isinstance(key, tuple) else (0, key))
        if 0 <= in_set < 1 << 32 and 0 <= binding < 1 << 32:
            return in_set, binding
    raise Error(f"a buffer's key must be a binding or (set, binding), not {key!r}")


def as_bytes(buffer: Any, block: Layout, what: str) -> memoryview:
    """A flat view of memory that can stand for `block`. `what` names it in errors."""
    try:
        view = memoryview(buffer)
    except (TypeError, ValueError, BufferError) as error:
        raise Error(f"{what} must be a NumPy array or another buffer ({error})") from None
    codes = re.sub(":[^:]*:", "", view.format)  # without a record's field names
    if "O" in codes:
        raise Error(f"{what} holds Python objects, not numbers")
    if re.search(_FOREIGN_ORDER, codes):
        raise Error(f"{what} is not in this machine's byte order: convert it with astype()")
    if not view.c_contiguous:
        raise Error(f"{what} is not contiguous in row-major order: pass a copy()")
    _check_elements(codes.lstrip("@=<>!"), view.itemsize, block, what)
    if view.nbytes + padding_for(buffer, block) < (block.size or 0):
        raise Error(f"{what} has {view.nbytes} bytes, but the shader needs {block.size}")
    return view.cast("B") if view.nbytes else memoryview(bytearray())


def padding_for(buffer: Any, block: Layout) -> int:
    """A shader may keep narrow numbers in words, and they need not fill the last. Bytes must."""
    view = memoryview(buffer)
    if view.nbytes % 4 == 0 or view.format not in ("b", "h", "H", "e", "?"):
        return 0
    is_array = len(block.members) == 1 and block.members[0].layout.element is not None
    is_words = all(isinstance(each, IntegerType) and each.width == 32 for each in scalars_in(block))
    return -view.nbytes % 4 if is_array and is_words else 0


def _check_elements(code: str, size: int, block: Layout, what: str) -> None:
    """NumPy's numbers have 64 bits unless told otherwise, which would be read as pairs."""
    scalars = scalars_in(block)
    widths = {each.width for each in scalars if isinstance(each, IntegerType | FloatType)}
    is_float = code in ("e", "f", "d")
    is_wide = size == 8 and (is_float or code in ("l", "L", "q", "Q"))
    wants_floats = all(isinstance(each, FloatType) for each in scalars)
    if widths and size * 8 not in widths and (is_wide or (is_float and wants_floats)):
        raise Error(
            f"{what} holds {'float' if is_float else 'int'}{size * 8}, but the shader has "
            f"{' and '.join(sorted(map(str, scalars)))} there: convert it, or view it as bytes"
        )


def scalars_in(block: Layout) -> set[Type]:
    return {component_of(each.type) for each in inside_out(block) if not parts_of(each)}
