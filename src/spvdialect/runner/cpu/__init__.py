"""Runs a compute shader on the CPU, through its lowering to LLVM and llvmlite."""

from __future__ import annotations

import ctypes
import mmap
from collections.abc import Sequence
from functools import partial

from spvdialect.dialects import llvm, spirv
from spvdialect.errors import Diagnostic, Error
from spvdialect.reflection.interface import storage_class
from spvdialect.runner.buffers import BoundBuffer
from spvdialect.runner.cpu.machine import Library, Processor, machine_code
from spvdialect.runner.cpu.memory import CACHE_LINE, MAX_BYTES
from spvdialect.runner.cpu.program import Program
from spvdialect.runner.cpu.state import State
from spvdialect.runner.cpu.worker import on_worker
from spvdialect.types.llvm import round_up

_Entry = ctypes.CFUNCTYPE(None, ctypes.c_void_p)


def compile_kernel(module: spirv.ModuleOp, entry_point: str) -> Kernel:
    """Compiles an entry point of a verified module, which stays as it is."""
    processor = Processor.host()
    program = Program(module, entry_point, processor)
    compile = partial(machine_code, program.text, processor, optimized=program.is_worth_optimizing)
    return on_worker(lambda: Kernel(program, compile()))


class Kernel:
    """Machine code for any number of dispatches, from any number of threads."""

    def __init__(self, program: Program, code: bytes) -> None:
        self._program = program
        self._library = Library(code, ["dispatch", *["measure_frame"] * program.suspends])
        self._dispatch = _Entry(self._library.addresses["dispatch"])
        state = (ctypes.c_uint64 * State.BUFFERS)()
        if program.suspends:
            _Entry(self._library.addresses["measure_frame"])(state)
        self._frame_bytes = round_up(state[State.FRAME_BYTES], CACHE_LINE)
        own_bytes = program.memory.own_bytes * (program.gangs if program.suspends else 1)
        self._frames_at = program.memory.shared_bytes + own_bytes
        self._bytes = self._frames_at + self._frame_bytes * program.gangs
        if self._bytes > MAX_BYTES:
            raise Error(f"a workgroup exceeds the limit of {MAX_BYTES} bytes of variables")

    def dispatch(
        self,
        bindings: Sequence[BoundBuffer],
        groups: tuple[int, int, int],
        push_constants: bytes = b"",
    ) -> None:
        """Runs `groups` workgroups and updates the storage buffers in place."""
        program = self._program
        views = [_view(each, bindings, push_constants) for each in program.buffers]
        if not all(0 <= count < 1 << 32 for count in groups):
            raise Error(f"cannot run {groups} workgroups")
        if not all(groups):
            return
        try:
            variables = _pinned(memoryview(mmap.mmap(-1, self._bytes + 1)))
        except OSError as error:
            raise Error(f"cannot get {self._bytes} bytes for variables: {error.strerror}") from None
        start = ctypes.addressof(variables)
        words = [0, 0, self._frame_bytes, start, start + program.memory.shared_bytes]
        words += [start + self._frames_at, *groups]
        for view in views:
            words += [ctypes.addressof(view), len(view)]
        state = (ctypes.c_uint64 * len(words))(*words)
        stop = ctypes.c_uint64.from_buffer(state, 8 * State.STOP)
        on_worker(partial(self._dispatch, state), stop)
        if state[State.FAULT]:
            # The program writes half of the word; which half depends on the byte order.
            op = program.memory.sites[ctypes.c_uint32.from_buffer(state).value - 1]
            if isinstance(op, llvm.UnreachableOp):
                raise Diagnostic(op.location, "the shader reached 'spirv.Unreachable'")
            access = "read" if isinstance(op, llvm.LoadOp) else "write"
            raise Diagnostic(op.location, f"the shader tried to {access} out of bounds")


def _pinned(data: memoryview) -> ctypes.Array[ctypes.c_char]:
    array = ctypes.c_char * data.nbytes
    return array.from_buffer_copy(data) if data.readonly else array.from_buffer(data)


def _view(
    variable: spirv.GlobalVariableOp,
    bindings: Sequence[BoundBuffer],
    push_constants: bytes,
) -> ctypes.Array[ctypes.c_char]:
    if storage_class(variable) is spirv.StorageClass.PushConstant:
        return _pinned(memoryview(push_constants))
    slot = variable.descriptor_set or 0, variable.binding or 0
    for buffer in bindings:
        if (buffer.set, buffer.binding) == slot:
            if not buffer.data.c_contiguous:
                raise Error(f"{buffer} is not contiguous")
            if buffer.data.nbytes > MAX_BYTES:
                raise Error(f"{buffer} exceeds the CPU device's limit of {MAX_BYTES} bytes")
            return _pinned(buffer.data)
    raise Error(f"the shader needs a buffer at set {slot[0]}, binding {slot[1]}")
