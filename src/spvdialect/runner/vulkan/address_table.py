"""The hidden buffer in which a shader looks up where each row of addresses really is."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from dataclasses import dataclass, field

from spvdialect.ir.core import Operation
from spvdialect.runner.device import Span
from spvdialect.runner.memory import Slot
from spvdialect.runner.vulkan.code import Use
from spvdialect.runner.vulkan.loans import Loans
from spvdialect.types.llvm import round_up

HEADER = struct.Struct("=QQII8x")
"""The addresses of some zeros and of a sink, the number of the last row, and a fault."""
ROW = struct.Struct("=QQ")
"""An address and a size. The last row is empty."""

MOST_ALIGNED = 16


@dataclass
class AddressTable:
    """An access that misses its row goes to the zeros or to the sink, and leaves its number."""

    slot: Slot
    accesses: list[Operation] = field(default_factory=list)
    """Numbered from 1."""
    widest: int = 0
    """The most bytes of one access."""

    @property
    def use(self) -> Use:
        return Use(self.slot, "storage_buffer", "the table of addresses", is_written=True)

    def place(self, loans: Loans, addressed: Sequence[Span | None]) -> tuple[Span, bytearray]:
        spare = round_up(self.widest, MOST_ALIGNED)
        end = HEADER.size + ROW.size * (len(addressed) + 1)
        data = bytearray(end + 2 * spare)
        for row, span in enumerate(addressed):
            if row and span and span.size:
                block, offset, size = loans.place(span, True, "an array that has an address")
                ROW.pack_into(data, HEADER.size + ROW.size * row, block.address + offset, size)
        block = loans.place(Span(memoryview(data), 0, len(data)), True, self.use.what).buffer
        zeros = block.address + end
        HEADER.pack_into(data, 0, zeros, zeros + spare, len(addressed), 0)
        return Span(block, 0, end), data

    def raise_fault(self, data: bytearray) -> None:
        if fault := HEADER.unpack_from(data)[-1]:
            raise self.accesses[fault - 1].error(
                "goes through an address that is out of bounds, or not aligned as it says"
            )
