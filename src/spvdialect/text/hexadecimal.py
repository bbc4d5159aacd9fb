"""`dense<"0x...">`, the form in which MLIR prints a large constant: its bytes in memory."""

from __future__ import annotations

import binascii

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import check_listable
from spvdialect.ir.types import ComplexType, FloatType, IntegerType, ShapedType


def unpack_elements(text: str, type: ShapedType) -> tuple[int, ...]:
    """The bits of every element, or of one for a splat. Each takes whole bytes, lowest first.

    A complex number gives two.
    """
    data, number, parts = from_hexadecimal(text), type.element, 1
    if isinstance(number, ComplexType):
        number, parts = number.element, 2
    width = number.width if isinstance(number, IntegerType | FloatType) else 64
    if width == parts == 1:
        return _unpack_bits(data, type)
    size, mask = (width + 7) // 8, (1 << width) - 1
    if len(data) != size * parts:
        check_listable(type)
        _check_size(data, size * parts * type.length, type)
    if not size:
        return (0,) * parts
    starts = range(0, len(data), size)
    return tuple([int.from_bytes(data[n : n + size], "little") & mask for n in starts])


def from_hexadecimal(text: str) -> bytes:
    try:
        if text.startswith("0x"):
            return binascii.unhexlify(text[2:])
    except ValueError:
        pass
    raise Mismatch("expected string containing hex digits starting with `0x`")


def _unpack_bits(data: bytes, type: ShapedType) -> tuple[int, ...]:
    """Eight to a byte. A splat fills one byte."""
    if data in (b"\x00", b"\xff") or len(data) == type.length == 1:
        return (int(any(data)),)
    check_listable(type)
    _check_size(data, (type.length + 7) // 8, type)
    return tuple([data[n >> 3] >> (n & 7) & 1 for n in range(type.length)])


def _check_size(data: bytes, wanted: int, type: ShapedType) -> None:
    if len(data) != wanted:
        raise Mismatch(
            f"elements hex data size is invalid for provided type: '{type}' "
            f"takes {wanted} bytes, not {len(data)}"
        )
