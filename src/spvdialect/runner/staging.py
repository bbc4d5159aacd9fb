"""The caller's memory on a device, for the length of one launch."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass
from typing import Any

from spvdialect.errors import Error
from spvdialect.runner.addresses import new_address
from spvdialect.runner.device import Buffer, Device, Span
from spvdialect.runner.device_array import DeviceArray
from spvdialect.runner.memory import check_plain, flat, view_of

_WORD = 4


@dataclass(slots=True)
class _Copy:
    data: memoryview
    buffer: Buffer
    is_written: bool
    what: str


class Staging:
    """Lends the memory itself if the device can work in it, and else a copy."""

    def __init__(self, device: Device, may_borrow: bool = True) -> None:
        self.device, self._may_borrow = device, may_borrow
        self.has_borrowed = False
        self.copies: dict[tuple[int, int], _Copy] = {}
        """By address and size: were memory that is bound twice copied twice, one would be lost."""

    def span(self, view: memoryview, is_written: bool, what: str, padding: int = 0) -> Span:
        """`padding` is how many bytes the shader needs after the last, which are under a word."""
        if not view.c_contiguous:
            raise Error(f"{what} is not contiguous in row-major order: pass a copy()")
        data = flat(view)
        if data.readonly:
            if is_written:
                raise Error(f"{what} is read-only, but the shader may write to it")
            data = memoryview(bytearray(data))  # devices take only what they could write
        if self._may_borrow and not padding and (buffer := self.device.borrow(data)) is not None:
            self.has_borrowed = True
        else:
            buffer = self._copied(data, is_written, what)
        return Span(buffer, 0, len(data) + padding)

    def address(self, array: Any, what: str) -> int:
        """What is written through the address of a read-only array is dropped."""
        if isinstance(array, DeviceArray):
            array.span_on(self.device, what)
            return array.address
        view = view_of(array, what)
        check_plain(view, what)
        return new_address(self.device, self.span(view, not view.readonly, what), self)

    def write_back(self) -> None:
        for copy in self.copies.values():
            if copy.is_written:
                self.device.download(copy.buffer, copy.data)

    def _copied(self, data: memoryview, is_written: bool, what: str) -> Buffer:
        size = len(data)
        place = ctypes.addressof((ctypes.c_char * 0).from_buffer(data)), size
        if place not in self.copies:
            self.copies[place] = _Copy(
                data, self.device.allocate(size + -size % _WORD), False, what
            )
            self.device.upload(self.copies[place].buffer, data)
        copy = self.copies[place]
        copy.is_written |= is_written
        return copy.buffer

    def check_apart(self) -> None:
        """Copies of memory that partly overlaps would not see each other's writes."""
        end = written_end = 0
        last = last_written = ""
        for (start, size), copy in sorted(self.copies.items()):
            if size and start < (end if copy.is_written else written_end):
                other = last if copy.is_written else last_written
                raise Error(f"{other} partly overlaps {copy.what}: pass a copy")
            end, last = max((end, last), (start + size, copy.what))
            if copy.is_written and size:
                written_end, last_written = start + size, copy.what
