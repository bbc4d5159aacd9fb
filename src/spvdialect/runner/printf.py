"""Shows what a shader printed into its hidden buffer, after each launch."""

from __future__ import annotations

import os
import struct
import warnings
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from spvdialect.errors import Diagnostic, Error
from spvdialect.runner.device import Bound, Buffer, Device, Groups, Kernel, Span
from spvdialect.runner.memory import Slot
from spvdialect.runner.printf_text import Message, show

_WORD = 4
_HEAD = struct.Struct("=4I")
"""A printf's number, and the invocation's z, y and x."""
_SETTING = "SPVDIALECT_PRINTF_BYTES"
_DEFAULT_BYTES, _MOST_BYTES = 1 << 24, 1 << 30


class Site(NamedTuple):
    message: Message
    lanes: struct.Struct


class Log(NamedTuple):
    """The hidden buffer. Its sizes count words."""

    slot: Slot
    sites: list[Site]
    capacity: int
    """A record that starts below this is kept."""
    longest: int

    @property
    def spare(self) -> int:
        return self.capacity + self.longest


def log_bytes() -> int:
    given = os.environ.get(_SETTING) or str(_DEFAULT_BYTES)
    if not (given.isdecimal() and len(given) < 11 and int(given) <= _MOST_BYTES):
        raise Error(f"{_SETTING} must be a count from 0 to {_MOST_BYTES}, not {given!r}")
    return int(given)


class PrintingKernel:
    def __init__(self, device: Device, kernel: Kernel, log: Log) -> None:
        self._device, self._kernel, self._log = device, kernel, log
        self._size = _WORD * (1 + log.spare + log.longest)
        self._idle: list[Buffer] = []
        """Each launch that is under way has taken a buffer of its own."""

    def dispatch(
        self,
        bound: Mapping[Slot, Bound],
        groups: Groups,
        push_constants: bytes,
        addressed: Sequence[Span | None] = (),
    ) -> None:
        try:
            buffer = self._idle.pop()
        except IndexError:
            buffer = self._device.allocate(self._size)
        bound = {**bound, self._log.slot: Span(buffer, 0, self._size)}
        try:
            self._kernel.dispatch(bound, groups, push_constants, addressed)
        except Diagnostic:  # a fault, which the output may well explain
            self._flush(buffer)
            raise
        self._flush(buffer)

    def _flush(self, buffer: Buffer) -> None:
        [used] = self._words(buffer, 1)
        data, records, start = self._words(buffer, 1 + used)[1:].cast("B"), [], 0
        self._device.upload(buffer, memoryview(bytearray(_WORD)))
        self._idle.append(buffer)
        while start < _WORD * min(used, self._log.capacity):
            number, *invocation = _HEAD.unpack_from(data, start)
            records.append((invocation, start + _HEAD.size, self._log.sites[number]))
            start += _HEAD.size + self._log.sites[number].lanes.size
        pieces = (
            piece
            for _, at, site in sorted(records)
            for piece in site.message.pieces(site.lanes.unpack_from(data, at))
        )
        show(b"".join(pieces))
        if start < _WORD * used:
            warnings.warn(
                f"the shader printed more than fits in {_WORD * self._log.capacity} bytes, and "
                f"only {len(records)} messages are shown: set {_SETTING} higher",
                RuntimeWarning,
                stacklevel=1,
            )

    def _words(self, buffer: Buffer, count: int) -> memoryview:
        data = memoryview(bytearray(_WORD * count))
        self._device.download(buffer, data)
        return data.cast("I")
