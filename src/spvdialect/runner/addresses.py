"""Buffer addresses. They are ours on every device, so that a wild one leads nowhere."""

from __future__ import annotations

import weakref
from collections import deque
from itertools import count

from spvdialect.errors import Error
from spvdialect.runner.device import Span

_OFFSET_BITS = 32

# No lock: the collector frees rows at any time, and each step on these is atomic.
_rows: dict[int, tuple[object, Span]] = {}
_freed: deque[int] = deque()
_fresh = count(1)


def new_address(memory: object, span: Span, owner: object) -> int:
    """That of the span's first byte. It holds in `memory`, until `owner` is dropped."""
    if span.size >> _OFFSET_BITS:
        raise Error(f"an array of {span.size} bytes has no address: it must be under 4 GiB")
    try:
        row = _freed.popleft()
    except IndexError:
        row = next(_fresh)
    _rows[row] = memory, span
    weakref.finalize(owner, _free, row).atexit = False
    return row << _OFFSET_BITS


def _free(row: int) -> None:
    del _rows[row]
    _freed.append(row)


def addressed_in(*memories: object) -> list[Span | None]:
    """What each row means there."""
    ours = {row: span for row, (memory, span) in _rows.copy().items() if memory in memories}
    return [ours.get(row) for row in range(max(ours, default=0) + 1)]
