"""Runs a compute shader on the CPU, through its lowering to LLVM and llvmlite."""

from __future__ import annotations

import ctypes
import mmap
from collections.abc import Sequence
from typing import Any

from spvdialect.dialects import llvm, spirv
from spvdialect.errors import Diagnostic, Error
from spvdialect.reflection.interface import storage_class
from spvdialect.runner.buffers import BoundBuffer
from spvdialect.runner.cpu.memory import CACHE_LINE, MAX_BYTES
from spvdialect.runner.cpu.program import Program, State
from spvdialect.types.llvm import round_up

_Entry = ctypes.CFUNCTYPE(None, ctypes.c_void_p)


_MAX_OPTIMISED_DEPTH = 32
"""The time that LLVM's optimiser takes grows with the cube of a loop nest's depth."""


def compile_kernel(module: spirv.ModuleOp, entry_point: str) -> Kernel:
    """Compiles an entry point of a verified module, which stays as it is."""
    try:
        from llvmlite import binding
    except ImportError:
        raise Error(
            "running on the CPU needs 'llvmlite': install spvdialect with its 'run' extra"
        ) from None
    program = Program(module, entry_point, binding.llvm_version_info[0])
    return Kernel(program, binding, 2 if _loop_depth(module) <= _MAX_OPTIMISED_DEPTH else 0)


def _loop_depth(module: spirv.ModuleOp) -> int:
    depths = {module.parent_op: 0}
    for op in module.walk():
        if op.regions:
            depths[op] = depths[op.parent_op] + ("loop" in op.traits)
    return max(depths.values())


class Kernel:
    """Machine code for any number of dispatches."""

    def __init__(self, program: Program, binding: Any, speed_level: int) -> None:
        self._program = program
        names = ["dispatch", *["measure_frame"] * program.suspends]
        self._engine, self._library = _link(binding, program.text, names, speed_level)
        state = (ctypes.c_uint64 * State.BUFFERS)()
        if program.suspends:
            _Entry(self._library["measure_frame"])(state)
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
        words = [0, self._frame_bytes, start, start + program.memory.shared_bytes]
        words += [start + self._frames_at, *groups]
        for view in views:
            words += [ctypes.addressof(view), len(view)]
        state = (ctypes.c_uint64 * len(words))(*words)
        _Entry(self._library["dispatch"])(state)
        if state[State.FAULT]:
            # The program writes half of the word; which half depends on the byte order.
            op = program.memory.sites[ctypes.c_uint32.from_buffer(state).value - 1]
            if isinstance(op, llvm.UnreachableOp):
                raise Diagnostic(op.location, "the shader reached 'spirv.Unreachable'")
            access = "read" if isinstance(op, llvm.LoadOp) else "write"
            raise Diagnostic(op.location, f"the shader tried to {access} out of bounds")


def _link(binding: Any, text: str, names: Sequence[str], speed_level: int) -> tuple[Any, Any]:
    """Optimises for this machine. The code lives as long as the two results."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()

    def host() -> Any:
        target = binding.Target.from_triple(binding.get_process_triple())
        features = binding.get_host_cpu_features().flatten()
        return target.create_target_machine(
            binding.get_host_cpu_name(), features, speed_level, reloc="pic", codemodel="small"
        )

    machine, module = host(), binding.parse_assembly(text)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    tuning = binding.create_pipeline_tuning_options(speed_level=speed_level)
    tuning.loop_vectorization = tuning.slp_vectorization = False
    passes = binding.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    builder = binding.JITLibraryBuilder().add_object_img(machine.emit_object(module))
    for name in names:
        builder.export_symbol(name)
    engine = binding.create_lljit_compiler(host(), suppress_errors=True)
    try:
        return engine, builder.add_current_process().link(engine, "shader")
    except RuntimeError as error:
        raise Error(f"cannot link the shader for this CPU: {error}") from None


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
