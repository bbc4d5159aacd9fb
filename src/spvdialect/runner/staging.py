"""The caller's memory as a device takes it, for the length of one launch."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass
from typing import Any

from spvdialect.errors import Error
from spvdialect.runner.addresses import addressed_in, new_address
from spvdialect.runner.device import Device, Span
from spvdialect.runner.device_array import DeviceArray
from spvdialect.runner.memory import check_plain, flat, view_of

_WORD = 4


@dataclass(slots=True)
class _Copy:
    original: memoryview
    padded: memoryview
    what: str
    is_written: bool = False


class Staging:
    """Lends the memory itself, unless the shader needs more bytes than that has."""

    def __init__(self, device: Device, may_lend: bool = True) -> None:
        self.device, self._may_lend = device, may_lend
        self.has_lent = False
        self.copies: dict[tuple[int, int], _Copy] = {}
        """By address and size. Were memory copied twice, one copy would undo the other's writes."""

    def span(self, view: memoryview, is_written: bool, what: str, padding: int = 0) -> Span:
        """`padding` is how many bytes fill the last word, if the shader needs them."""
        if not view.c_contiguous:
            raise Error(f"{what} is not contiguous in row-major order: pass a copy()")
        data = flat(view)
        if is_written and data.readonly:
            raise Error(f"{what} is read-only, but the shader may write to it")
        if self._may_lend and not padding:
            self.has_lent = True
            return Span(data, 0, len(data))
        return Span(self._copied(data, is_written, what), 0, len(data) + padding)

    def address(self, array: Any, what: str) -> int:
        """What is written through the address of a read-only array is dropped."""
        if isinstance(array, DeviceArray):
            array.span_on(self.device, what)
            return array.address
        view = view_of(array, what)
        check_plain(view, what)
        return new_address(id(self), self.span(view, not view.readonly, what), self)

    def addressed(self) -> list[Span | None]:
        """The device's arrays that have an address, and those of this launch."""
        return addressed_in(self.device.memory, id(self))

    def check_apart(self) -> None:
        """Copies of memory that partly overlaps would not see each other's writes."""
        for (start, size), copy in self.copies.items():
            for (other_start, other_size), other in self.copies.items() if copy.is_written else ():
                ends = start + size, other_start + other_size
                if other is not copy and max(start, other_start) < min(ends):
                    raise Error(f"{copy.what} partly overlaps {other.what}: pass a copy")

    def write_back(self) -> None:
        for copy in self.copies.values():
            if copy.is_written:
                copy.original[:] = copy.padded[: len(copy.original)]

    def _copied(self, data: memoryview, is_written: bool, what: str) -> memoryview:
        if data.readonly:
            return _padded(data)
        place = ctypes.addressof((ctypes.c_char * 0).from_buffer(data)), len(data)
        if place not in self.copies:
            self.copies[place] = _Copy(data, _padded(data), what)
        self.copies[place].is_written |= is_written
        return self.copies[place].padded


def _padded(data: memoryview) -> memoryview:
    return memoryview(bytearray(data) + bytes(-len(data) % _WORD))
