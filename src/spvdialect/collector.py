"""Spares work that only builds IR the cost of Python's cyclic collector."""

from __future__ import annotations

import _thread
import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """IR is one large cycle, so collecting while it grows frees nothing and doubles the time.

    The collector belongs to the whole process. It is paused only where nobody else can tell: in a
    process with no other thread, and never around a user's pass or pattern.
    """
    if _thread._count() or not gc.isenabled():
        yield
        return
    try:
        gc.disable()
        yield
    finally:
        gc.enable()
