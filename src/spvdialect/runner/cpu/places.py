"""Where the buffers of a launch lie in this process."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable

from spvdialect.errors import Error
from spvdialect.runner.cpu.pointers import MAX_BYTES
from spvdialect.runner.device import Span

_NOTHING = Span(memoryview(bytearray()), 0, 0)

_pinned = (ctypes.c_char * 0).from_buffer
_PyBuffer = ctypes.c_void_p * 16
"""Room for Python's `Py_buffer`, which starts with the address."""
_get_buffer = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, ctypes.c_void_p, ctypes.c_int)(
    ("PyObject_GetBuffer", ctypes.pythonapi)
)
_release_buffer = ctypes.PYFUNCTYPE(None, ctypes.c_void_p)(("PyBuffer_Release", ctypes.pythonapi))


def places(
    spans: Iterable[Span | None], written: Iterable[bool], copies: list[memoryview]
) -> list[int]:
    """The address and size of each. A read-only one that the code may write to is replaced by a
    copy, which lasts as long as `copies`."""
    found: list[int] = []
    for span, is_written in zip(spans, written):
        buffer, offset, size = span or _NOTHING
        if size > MAX_BYTES:
            raise Error(f"a buffer of {size} bytes exceeds the CPU device's limit of {MAX_BYTES}")
        if buffer.readonly and is_written:
            copies.append(buffer := memoryview(bytearray(buffer)))
        start = _read_only_address(buffer) if buffer.readonly else ctypes.addressof(_pinned(buffer))
        found += start + offset, size
    return found


def _read_only_address(buffer: memoryview) -> int:
    """`from_buffer` takes only writable memory."""
    _get_buffer(buffer, described := _PyBuffer(), 0)
    address = described[0] or 0
    _release_buffer(described)
    return address
