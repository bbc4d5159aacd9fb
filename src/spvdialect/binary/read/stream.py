"""A binary as words: its header, the bounds of its instructions, and errors at word offsets."""

from __future__ import annotations

import struct
from array import array
from typing import TYPE_CHECKING

from spvdialect.binary.words import ENDLESS_STRING, HEADER_WORDS, MAGIC
from spvdialect.errors import Diagnostic, Mismatch
from spvdialect.ir.location import Location, Origin
from spvdialect.ir.strings import from_bytes
from spvdialect.limits import MAX_ID_BOUND
from spvdialect_generated.spirv import opcodes

if TYPE_CHECKING:
    from typing_extensions import Buffer


class Stream(Origin):
    """An instruction is known by its offset, which is also its ops' position."""

    def __init__(self, data: Buffer, name: str) -> None:
        self.name = name
        self._bytes = self._little_endian(memoryview(data).tobytes())
        self.words: list[int] = [*struct.unpack(f"<{len(self._bytes) // 4}I", self._bytes)]
        version, self.bound = self.words[1], self.words[3]
        self.version = (version >> 16 & 0xFF, version >> 8 & 0xFF)
        if not (1, 0) <= self.version <= (1, 6) or version & 0xFF0000FF:
            raise self.error(1, f"unknown SPIR-V version {version:#010x}")
        if self.bound > MAX_ID_BOUND:
            raise self.error(3, f"id bound {self.bound} exceeds the limit of {MAX_ID_BOUND}")

    def _little_endian(self, data: bytes) -> bytes:
        magic = MAGIC.to_bytes(4, "little")
        if magic not in (data[:4], data[3::-1]):
            is_text = data and data[:64].decode(errors="ignore").split() and b"\0" not in data[:64]
            hint = "; this looks like text" if is_text else ""
            raise self.error(0, f"not a SPIR-V binary: the magic number is missing{hint}")
        if len(data) % 4:
            raise self.error(len(data) // 4, "truncated: the size is not a multiple of four bytes")
        if len(data) < 4 * HEADER_WORDS:
            raise self.error(len(data) // 4, "truncated: the header takes five words")
        if data[:4] == magic:
            return data
        words = array("I", data)
        words.byteswap()
        return words.tobytes()

    def locate(self, position: int) -> Location:
        return Location(self.name, word=position)

    def error(self, offset: int, message: str) -> Diagnostic:
        return Diagnostic(self.locate(offset), message)

    def offsets(self) -> list[int]:
        words, offset, end = self.words, HEADER_WORDS, len(self.words)
        found = []
        while offset < end:
            found.append(offset)
            offset += words[offset] >> 16 or end
        if offset > end:
            count = words[found[-1]] >> 16
            if not count:
                raise self.error(found[-1], "an instruction cannot have a word count of zero")
            message = f"truncated: the instruction takes {count} words, of which {end - found[-1]}"
            raise self.error(found[-1], f"{message} are there")
        return found

    def opcode(self, offset: int) -> int:
        return self.words[offset] & 0xFFFF

    def operands(self, offset: int) -> list[int]:
        return self.words[offset + 1 : offset + (self.words[offset] >> 16)]

    def string(self, start: int, end: int) -> str:
        text, has_end, _ = self._bytes[4 * start : 4 * end].partition(b"\0")
        if not has_end:
            raise Mismatch(ENDLESS_STRING)
        return from_bytes(text)

    def describe(self, offset: int) -> str:
        opcode = self.opcode(offset)
        return next((n for n, v in vars(opcodes).items() if v == opcode), f"opcode {opcode}")
