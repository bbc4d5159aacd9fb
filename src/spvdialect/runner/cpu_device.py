"""The CPU as a device. Its buffers are the host's memory."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import cast

from spvdialect.errors import Error
from spvdialect.runner.buffers import BoundBuffer
from spvdialect.runner.cpu import compile_kernel
from spvdialect.runner.device import Bound, Device, Groups, Span
from spvdialect.runner.memory import Slot
from spvdialect.runner.shader import Shader


class CpuDevice(Device):
    name = "the CPU device"
    max_groups = (2**32 - 1, 2**32 - 1, 2**32 - 1)
    alignment = 1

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

    def compile(self, shader: Shader) -> CpuKernel:
        return CpuKernel(shader)

    def close(self) -> None:
        """Its buffers and its code are Python's objects."""


class CpuKernel:
    def __init__(self, shader: Shader) -> None:
        self._kinds = shader.kinds
        self._code = compile_kernel(shader.module, shader.name)

    def dispatch(
        self,
        bound: Mapping[Slot, Bound],
        groups: Groups,
        push_constants: bytes,
        addressed: Sequence[Span | None] = (),
    ) -> None:
        spans = cast(Mapping[Slot, Span], bound)
        bindings = [BoundBuffer(*slot, "storage", _bytes_of(spans[slot])) for slot in self._kinds]
        self._code.dispatch(bindings, groups, push_constants)


def _bytes_of(span: Span) -> memoryview:
    buffer: memoryview = span.buffer
    return buffer[span.offset : span.offset + span.size]
