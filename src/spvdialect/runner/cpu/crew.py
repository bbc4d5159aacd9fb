"""Hands a launch to native threads, while the caller stays open to Ctrl-C. `crew.ll` has those."""

from __future__ import annotations

import ctypes
import mmap
import os
from collections.abc import Callable
from enum import IntEnum
from functools import cache
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from spvdialect.errors import Error
from spvdialect.runner.cpu.machine import Library, Processor, machine_code
from spvdialect.runner.cpu.state import State
from spvdialect.runner.cpu.worker import PATIENCE, STACK_BYTES, pthreads

MAX_THREADS = 1024
_CREW_BYTES = 64 * (MAX_THREADS + 4)
_MAX_KEPT_SCRATCH = 1 << 24

_SeatStatus = IntEnum("_SeatStatus", "EMPTY IDLE ASLEEP CALLED WORKING", start=0)
_TIMING = {"FEW_SPINS": 30, "SPINS": 300, "TICKS_PER_SPIN": 5000, "SLEEP": 100_000}
"""A spin takes a fraction of a microsecond. Sleep is in microseconds."""

_START_ON_POSIX = """
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_detach(ptr)
define internal i1 @start_thread(ptr %seat) {
  %place = alloca ptr
  %error = call i32 @pthread_create(ptr %place, ptr inttoptr (i64 $SETTINGS to ptr), ptr @serve, ptr %seat)
  %is_started = icmp eq i32 %error, 0
  br i1 %is_started, label %started, label %end
started:
  %thread = load ptr, ptr %place
  call i32 @pthread_detach(ptr %thread)
  br label %end
end:
  ret i1 %is_started
}"""  # noqa: E501
_START_ON_WINDOWS = """
declare ptr @CreateThread(ptr, i64, ptr, ptr, i32, ptr)
declare i32 @CloseHandle(ptr)
define internal i1 @start_thread(ptr %seat) {
  %thread = call ptr @CreateThread(ptr null, i64 $SETTINGS, ptr @serve, ptr %seat, i32 0, ptr null)
  call i32 @CloseHandle(ptr %thread)
  %is_started = icmp ne ptr %thread, null
  ret i1 %is_started
}"""


class _Runtime(NamedTuple):
    library: Library
    launch: Callable[..., int]
    wait: Callable[..., int]


@cache
def runtime() -> _Runtime:
    """It is never freed, since a thread may be in it at any time."""
    if os.name == "posix":
        system, attributes = pthreads()
        start, settings, pause = _START_ON_POSIX, ctypes.addressof(attributes), system.sched_yield
    else:
        system = ctypes.CDLL("kernel32")
        start, settings, pause = _START_ON_WINDOWS, STACK_BYTES, system.SwitchToThread
    numbers = {each.name: each.value for each in (*State, *_SeatStatus)}
    text = Path(__file__).with_suffix(".ll").read_text("utf-8") + start
    text = Template(text).substitute(numbers, SETTINGS=settings, **_TIMING)
    locks = ("allocate_lock", "acquire_lock_timed", "release_lock")
    imports = {f"PyThread_{name}": ctypes.pythonapi[f"PyThread_{name}"] for name in locks}
    library = Library(
        machine_code(text, Processor.host(), optimized=False),
        ["launch", "wait"],
        **{name: _address(each) for name, each in {**imports, "yield": pause}.items()},
    )
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(library))
    function = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)
    return _Runtime(library, *[function(library.addresses[name]) for name in ("launch", "wait")])


def _address(function: Any) -> int:
    return ctypes.cast(function, ctypes.c_void_p).value or 0


class Crew:
    """Take one for a launch. Those of several callers work side by side."""

    def __init__(self) -> None:
        _, self._launch, self._wait = runtime()
        memory = ctypes.create_string_buffer(_CREW_BYTES)
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(memory))  # its threads may outlast Python
        self._address = ctypes.addressof(memory) + -ctypes.addressof(memory) % 64
        self._scratch = ctypes.create_string_buffer(0)

    @staticmethod
    def take() -> Crew:
        try:
            return _idle.pop()
        except IndexError:
            return Crew()

    def scratch(self, size: int) -> int:
        """The address of that many bytes."""
        if size > len(self._scratch):
            try:
                self._scratch = (ctypes.c_char * size).from_buffer(mmap.mmap(-1, size, **_PRIVATE))
            except OSError as error:
                raise Error(f"cannot get {size} bytes for variables: {error.strerror}") from None
        return ctypes.addressof(self._scratch)

    def run(self, state: ctypes.Array[ctypes.c_uint64]) -> None:
        """Afterwards the crew is free for the next to take."""
        try:
            outcome = self._launch(self._address, state)
            while not outcome:
                outcome = self._wait(self._address, _MICROSECONDS)
        except BaseException:
            # No Python function is called here, so that no further handler can come between.
            state[_STOP] = 1
            self._wait(self._address, -1)
            raise
        finally:
            if len(self._scratch) > _MAX_KEPT_SCRATCH:
                self._scratch = ctypes.create_string_buffer(0)
            _idle.append(self)
        if outcome < 0:
            raise Error("cannot start a thread for the CPU device")


_STOP, _MICROSECONDS = int(State.STOP), int(PATIENCE * 1e6)
_PRIVATE = {"access": mmap.ACCESS_COPY}
_idle: list[Crew] = []
if os.name == "posix":
    os.register_at_fork(after_in_child=_idle.clear)  # a child has none of their threads
