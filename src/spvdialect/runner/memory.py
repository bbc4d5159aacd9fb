"""Checks the caller's buffers against the blocks that a shader declares."""

from __future__ import annotations

import re
import struct
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias

from spvdialect.analysis.layout import Layout
from spvdialect.errors import Error
from spvdialect.ir.types import FloatType, IntegerType, Type
from spvdialect.reflection.model import inside_out, parts_of
from spvdialect.types.spirv_facts import component_of

if TYPE_CHECKING:
    import numpy as np

Array: TypeAlias = "np.ndarray[Any, Any]"

Slot: TypeAlias = tuple[int, int]
"""A descriptor set and a binding."""

Buffers: TypeAlias = Sequence[Any] | Mapping[Any, Any]

_SLOT = struct.Struct("2I")
_NARROW = frozenset("bhHe?")
_FOREIGN_ORDER = "[>!]" if sys.byteorder == "little" else "<"


@cache
def numpy() -> Any:
    """Plain buffers do without it."""
    try:
        import numpy
    except ImportError:
        raise Error("this needs 'numpy': install spvdialect with its 'run' extra") from None
    return numpy


def by_slot(buffers: Buffers) -> dict[Slot, object]:
    """A list's positions are bindings in set 0, as are a mapping's plain numbers."""
    if isinstance(buffers, (list, tuple)):
        return {(0, binding): buffer for binding, buffer in enumerate(buffers)}
    if not isinstance(buffers, (dict, Mapping)):
        raise Error(f"buffers must be a list or a dict, not a {type(buffers).__name__}")
    slots: dict[Slot, object] = {}
    for key, buffer in buffers.items():
        if (slot := _slot(key)) in slots:
            raise Error(f"two buffers are given for set {slot[0]}, binding {slot[1]}")
        slots[slot] = buffer
    return slots


def _slot(key: Any) -> Slot:
    try:
        return _SLOT.unpack(_SLOT.pack(*key) if isinstance(key, tuple) else _SLOT.pack(0, key))
    except (struct.error, TypeError):
        raise Error(f"a buffer's key must be a binding or (set, binding), not {key!r}") from None


def view_of(buffer: Any, what: str) -> memoryview:
    """`what` names it in errors."""
    try:
        return memoryview(buffer)
    except (TypeError, ValueError, BufferError) as error:
        if buffer is None:
            raise Error(f"{what} is missing") from None
        raise Error(f"{what} must be a NumPy array or another buffer ({error})") from None


def flat(view: memoryview) -> memoryview:
    """The bytes of a contiguous one."""
    return view.cast("B") if view.nbytes else memoryview(bytearray())


def check_plain(view: memoryview, what: str) -> None:
    """That it holds numbers which a shader can read."""
    codes = re.sub(":[^:]*:", "", view.format)  # without a record's field names
    if "O" in codes:
        raise Error(f"{what} holds Python objects, not numbers")
    if re.search(_FOREIGN_ORDER, codes):
        raise Error(f"{what} is not in this machine's byte order: convert it with astype()")


class Block:
    """What memory must be to stand for a block, or for each of several that share a slot."""

    def __init__(self, *layouts: Layout) -> None:
        self._layouts = layouts
        self._size = max(layout.size or 0 for layout in layouts)
        self._is_words = any(map(_is_array_of_words, layouts))
        self._accepted: set[str] = set()
        """Formats of the buffer protocol."""

    def check(self, elements: memoryview, size: int, what: str) -> int:
        """Gives the bytes of padding that `size` bytes of such elements need.

        A shader may keep narrow numbers in words, and they need not fill the last. Bytes must.
        """
        format = elements.format
        if format not in self._accepted:
            check_plain(elements, what)
            for layout in self._layouts:
                _check_elements(format.lstrip("@=<>!"), elements.itemsize, layout, what)
            self._accepted.add(format)
        padding = -size % 4 if self._is_words and format in _NARROW else 0
        if size + padding < self._size:
            raise Error(f"{what} has {size} bytes, but the shader needs {self._size}")
        return padding


def _is_array_of_words(block: Layout) -> bool:
    is_array = len(block.members) == 1 and block.members[0].layout.element is not None
    return is_array and all(
        isinstance(each, IntegerType) and each.width == 32 for each in scalars_in(block)
    )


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
