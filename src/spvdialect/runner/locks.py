"""The locks that a fork waits for, lest a child inherit one that is held, or half-done work."""

import os
import sys
import threading
from contextlib import ExitStack

preparing = threading.RLock()
"""Devices are opened and shaders compiled under it."""

_held: dict[int, ExitStack] = {}
"""By the thread that forks."""


def _acquire() -> None:
    """llvmlite has a lock of its own, which any thread takes that drops a kernel."""
    held = _held[threading.get_ident()] = ExitStack()
    held.enter_context(preparing)
    if llvm := getattr(sys.modules.get("llvmlite.binding.ffi"), "lib", None):
        held.enter_context(llvm._lock)


def _release() -> None:
    _held.pop(threading.get_ident()).close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_acquire, after_in_parent=_release, after_in_child=_release)
