"""Compiles on a thread with a large stack, which LLVM needs for a long program."""

from __future__ import annotations

import ctypes
import os
import threading
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from spvdialect.errors import Error

Returned = TypeVar("Returned")

STACK_BYTES = 32 << 20
"""Room for the largest program to spill every value. Only the pages that are used take memory."""

PATIENCE = 0.05
"""Seconds. Not every signal ends a wait: one that another thread receives does not."""

_Start = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)


def on_worker(work: Callable[[], Returned]) -> Returned:
    """Waits for `work`. If a signal handler raises meanwhile, it waits on."""
    results: list[Returned] = []
    errors: list[BaseException] = []
    busy = threading.Lock()
    busy.acquire()

    def start(_: object = None) -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)
        finally:
            busy.release()

    run = _with_pthread if os.name == "posix" else _with_python_thread
    run(start, busy)
    if errors:
        raise errors.pop()
    return results.pop()


def _with_pthread(start: Callable[[], None], busy: threading.Lock) -> None:
    """`threading` has only one stack size, which is the whole process's."""
    libc, attributes = pthreads()
    thread, entry, join = ctypes.c_void_p(), _Start(start), libc.pthread_join
    try:
        if failure := libc.pthread_create(ctypes.byref(thread), attributes, entry, None):
            thread.value = None
            raise Error(f"cannot start a thread for the CPU device: {os.strerror(failure)}")
        _wait(busy)
    finally:
        # No Python function is called here, so that no handler can come between.
        if thread:
            join(thread, None)


def _with_python_thread(start: Callable[[], None], busy: threading.Lock) -> None:
    thread = threading.Thread(target=start)
    try:
        thread.start()
        _wait(busy)
    finally:
        if thread.ident:
            thread.join()


def _wait(busy: threading.Lock) -> None:
    while not busy.acquire(timeout=PATIENCE):
        pass


@cache
def pthreads() -> tuple[ctypes.CDLL, ctypes.Array[ctypes.c_uint64]]:
    libc, attributes = ctypes.CDLL(None), (ctypes.c_uint64 * 32)()  # larger than any system's
    libc.pthread_attr_init(attributes)
    libc.pthread_attr_setstacksize(attributes, ctypes.c_size_t(STACK_BYTES))
    return libc, attributes
