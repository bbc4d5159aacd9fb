"""The limits on input, and the room that work up to those limits needs."""

from __future__ import annotations

import gc
import sys
from _thread import allocate_lock

MAX_NESTING = 2200
"""Regions, types or attributes inside one another: twice SPIR-V's 1,023, and a margin."""

MAX_ID_BOUND = 4_194_303
"""SPIR-V's own limit."""

MAX_ELEMENTS = 1 << 22
"""Elements of one constant."""

MAX_TYPE_PARTS = 1 << 22
"""Parts of one type or attribute when it is written out in full. Long text counts as many."""

MAX_RANK = 64
"""Dimensions of one vector, tensor or memref."""

MAX_GROUP_DECORATIONS = 1 << 20
"""Decorations that a binary's groups hand out."""

LONG_LINE = 16_384
MAX_LONG_TEXT = 1 << 28
"""Characters in all the very long lines of a text that is printed."""

MAX_LISTED_MEMBERS = 1 << 18
"""Members of structs that `info` writes out. Deeply nested ones count as several."""

MAX_DIGITS = 1300
"""Characters of one number: enough for the widest integer."""

MAX_INLINED_OPS = 100_000
"""Ops that inlining adds to one kernel."""

MAX_INTEGER_WIDTH = 4096

_FRAMES_PER_LEVEL = 24


class _BulkWork:
    """Pauses the cyclic collector and makes room to recurse; leaves both as it found them.

    IR is one large cycle that only grows while it is built, so collecting then frees nothing
    and doubles the time. Both settings belong to the process, hence the count of entrants.
    """

    def __init__(self) -> None:
        self._lock = allocate_lock()
        self._entrants = 0
        self._collecting = False
        self._recursion_limit = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._entrants:
                self._collecting = gc.isenabled()
                self._recursion_limit = sys.getrecursionlimit()
                gc.disable()
                sys.setrecursionlimit(self._recursion_limit + MAX_NESTING * _FRAMES_PER_LEVEL)
            self._entrants += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._entrants -= 1
            if not self._entrants:
                sys.setrecursionlimit(self._recursion_limit)
                if self._collecting:
                    gc.enable()


bulk_work = _BulkWork()
