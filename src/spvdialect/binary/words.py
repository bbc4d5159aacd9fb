"""Numbers and strings as 32-bit words."""

from __future__ import annotations

import struct
from collections.abc import Iterator

from spvdialect.errors import Mismatch
from spvdialect.ir.strings import from_bytes, to_bytes
from spvdialect.ir.types import FloatType, IntegerType, Type

MAGIC = 0x07230203
HEADER_WORDS = 5
MAX_INSTRUCTION_WORDS = 0xFFFF
WORD = 0xFFFFFFFF
ENDLESS_STRING = "a string runs past the end of its instruction"


def unsigned_word(number: int) -> int:
    if not 0 <= number <= WORD:
        raise Mismatch(f"has the number {number}, which does not fit a 32-bit word")
    return number


def to_word(number: int) -> int:
    """For a number that may be a signed 32-bit one."""
    return number & WORD if -(1 << 31) <= number < 0 else unsigned_word(number)


def pack_string(text: str) -> list[int]:
    data = to_bytes(text)
    if b"\0" in data:
        raise Mismatch("a string in a binary cannot hold a NUL character")
    count = len(data) // 4 + 1
    return list(struct.unpack(f"<{count}I", data.ljust(4 * count, b"\0")))


def unpack_string(words: Iterator[int]) -> str:
    data = bytearray()
    for word in words:
        chunk, end, _ = word.to_bytes(4, "little").partition(b"\0")
        data += chunk
        if end:
            return from_bytes(bytes(data))
    raise Mismatch(ENDLESS_STRING)


def _word_count(type: Type) -> int:
    if not isinstance(type, IntegerType | FloatType):
        raise Mismatch(f"a number cannot have type '{type}'")
    return (type.width + 31) // 32


def pack_number(bits: int, type: Type) -> list[int]:
    """Low word first. A narrow signed integer is extended by its sign."""
    if isinstance(type, IntegerType) and type.signed:
        bits = type.wrap(bits)
    return [bits >> 32 * n & WORD for n in range(_word_count(type))]


def unpack_number(words: Iterator[int], type: Type) -> int:
    count = _word_count(type)
    assert isinstance(type, IntegerType | FloatType)
    bits = 0
    for n in range(count):
        bits |= next(words) << 32 * n
    return bits & ((1 << type.width) - 1)
