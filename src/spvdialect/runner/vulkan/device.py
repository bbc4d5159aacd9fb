"""A Vulkan device, as programs see it."""

from __future__ import annotations

import weakref
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from spvdialect.errors import Error
from spvdialect.runner.buffers import BoundBuffer
from spvdialect.runner.device import Device, Groups, Span
from spvdialect.runner.registry import open_device
from spvdialect.runner.vulkan import commands
from spvdialect.runner.vulkan.blocks import Block, copying, in_words, take_block
from spvdialect.runner.vulkan.code import Use
from spvdialect.runner.vulkan.kernel import VulkanKernel
from spvdialect.runner.vulkan.loans import Loans
from spvdialect.runner.vulkan.pipeline import Pipeline
from spvdialect.runner.vulkan.queue import Queue

if TYPE_CHECKING:
    from spvdialect.runner.shader import Kind, Shader

_KINDS: dict[str, Kind] = {"storage": "storage_buffer", "uniform": "uniform_buffer"}
_LARGEST_TEXEL = 16


class VulkanDevice(Device):
    """The best device, or that of `list_devices`. It closes when it and all it made are dropped.

    In a dispatch, or as the source of a copy, a span may lie in a flat view of host memory.
    """

    def __init__(self, index: int | None = None) -> None:
        self.queue = Queue(index)
        weakref.finalize(self, self.queue.close).atexit = False
        self.index, self.name = self.queue.driver.info[:2]
        limits = self.queue.driver.properties.limits
        x, y, z = limits.maxComputeWorkGroupCount
        self.max_groups = x, y, z
        self.alignment = max(
            limits.minStorageBufferOffsetAlignment,
            limits.minUniformBufferOffsetAlignment,
            limits.minTexelBufferOffsetAlignment,
            _LARGEST_TEXEL,
        )

    @property
    def is_usable(self) -> bool:
        return self.queue.is_usable

    def borrow(self, data: memoryview) -> None:
        return None

    def allocate(self, size: int) -> VulkanBuffer:
        with self.queue.turn(f"allocate {size} bytes"):
            return VulkanBuffer(self, size)

    def upload(self, buffer: VulkanBuffer, data: memoryview) -> None:
        with self.queue.turn("write a buffer"):
            buffer.write(data)

    def download(self, buffer: VulkanBuffer, data: memoryview) -> None:
        with self.queue.turn("read a buffer"):
            buffer.filled().read(data)

    def copy(self, source: Span, target: Span) -> None:
        if not source.size:
            return
        queue, vk = self.queue, self.queue.vk
        with queue.turn("copy a buffer"), Loans(queue) as loans:
            source, target = (loans.place(each, False, "a copy") for each in (source, target))
            loans.copy_in()
            uploads, _ = loans.transfers()
            last = (source.buffer, target.buffer, source.size), (source.offset, target.offset)
            queue.run(*map(copying, uploads), commands.barrier(vk), copying(*last))

    def compile(self, shader: Shader) -> VulkanKernel:
        return VulkanKernel(self, shader)

    def close(self) -> None:
        self.queue.close()


class VulkanBuffer:
    """Its zeros are written when they are first needed, which they mostly never are."""

    def __init__(self, device: VulkanDevice, size: int) -> None:
        self._device, self._size, self._is_blank = device, in_words(size), True
        self._block = take_block(device.queue, self._size)
        device.queue.when_dropped(self, device.queue.pool.give_back, self._block)

    def filled(self) -> Block:
        if self._is_blank:
            self._block.clear(self._size)
            self._is_blank = False
        return self._block

    def write(self, data: memoryview) -> None:
        if self._is_blank and in_words(data.nbytes) == self._size:
            self._block.write(data, self._size)
            self._is_blank = False
        else:
            self.filled().write(data, data.nbytes)


def dispatch(
    binary: bytes,
    entry_point: str,
    bindings: Sequence[BoundBuffer],
    groups: Groups,
    push_constants: bytes = b"",
) -> None:
    """Runs a valid binary just as it is, and updates the storage buffers in place."""
    spans = {each.slot: _span_of(each, bindings) for each in bindings}
    uses = [Use(b.slot, _KINDS[b.kind], str(b), b.kind == "storage") for b in bindings]
    device = cast(VulkanDevice, open_device("vulkan"))
    pipeline = Pipeline(device.queue, binary, entry_point, uses, len(push_constants))
    pipeline.dispatch(spans, groups, push_constants)


def _span_of(bound: BoundBuffer, bindings: Sequence[BoundBuffer]) -> Span:
    data = bound.data
    if sum(other.slot == bound.slot for other in bindings) > 1:
        raise Error(f"{bound} is given twice")
    if not data.c_contiguous:
        raise Error(f"{bound} is not contiguous in row-major order")
    if bound.kind == "storage" and data.readonly:
        raise Error(f"{bound} is not writable")
    return Span(data.cast("B") if data.nbytes else data, 0, data.nbytes + bound.padding)
