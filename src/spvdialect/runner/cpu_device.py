"""The CPU as a device. Its buffers are the host's memory."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import cast

from spvdialect.dialects import spirv
from spvdialect.errors import Error
from spvdialect.runner.cpu import compile_kernel
from spvdialect.runner.cpu.resources import with_records
from spvdialect.runner.device import HOST_MEMORY, Bound, Device, Groups, Kernel, Span
from spvdialect.runner.memory import Slot
from spvdialect.runner.shader import Shader


class CpuDevice(Device):
    name = "the CPU device"
    max_groups = (2**32 - 1, 2**32 - 1, 2**32 - 1)
    alignment = 1
    memory = HOST_MEMORY

    def __init__(self, threads: int = 1) -> None:
        self._threads = threads

    def borrow(self, data: memoryview) -> memoryview:
        return data

    def allocate(self, size: int) -> memoryview:
        try:
            return memoryview(bytearray(size))
        except MemoryError:
            raise Error(f"cannot get {size} bytes for a buffer") from None

    def upload(self, buffer: memoryview, data: memoryview) -> None:
        buffer[: data.nbytes] = data

    def download(self, buffer: memoryview, data: memoryview) -> None:
        data[:] = buffer[: data.nbytes]

    def copy(self, source: Span, target: Span) -> None:
        _bytes_of(target)[:] = _bytes_of(source)

    def compile(self, shader: Shader) -> Kernel:
        compile = partial(CpuKernel, entry_point=shader.name, threads=self._threads)
        if not with_records(shader):
            return compile(shader.module)
        from spvdialect.runner.cpu.resources.variants import Variants

        return Variants(shader, self, compile)

    def close(self) -> None:
        """Its buffers and its code are Python's objects."""


class CpuKernel:
    """A module whose resources are all plain buffers."""

    def __init__(self, module: spirv.ModuleOp, entry_point: str, threads: int) -> None:
        self._code = compile_kernel(module, entry_point)
        self._threads = threads

    def dispatch(
        self,
        bound: Mapping[Slot, Bound],
        groups: Groups,
        push_constants: bytes,
        addressed: Sequence[Span | None] = (),
    ) -> None:
        spans = cast("Mapping[Slot, Span]", bound)
        self._code.launch(spans, groups, push_constants, addressed, self._threads)


def _bytes_of(span: Span) -> memoryview:
    buffer: memoryview = span.buffer
    return buffer[span.offset : span.offset + span.size]
