"""Vulkan's buffers, and how the host's bytes get into and out of them."""

from __future__ import annotations

from contextlib import ExitStack
from functools import cached_property
from typing import TypeAlias

from spvdialect.errors import Error
from spvdialect.runner.vulkan.commands import Command
from spvdialect.runner.vulkan.memory import Purpose, size_class
from spvdialect.runner.vulkan.queue import Queue
from spvdialect.types.llvm import round_up

WORD = 4

MOST_STAGED = 16 << 20
"""The bytes of one staging block. More go in several trips."""

_HAS_ADDRESS = 1 << 17
"""`VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT`, which the `vulkan` package lacks."""

_USES = ("STORAGE_BUFFER", "UNIFORM_BUFFER", "STORAGE_TEXEL_BUFFER", "UNIFORM_TEXEL_BUFFER")


def take_block(queue: Queue, size: int, purpose: Purpose = "buffer") -> Block:
    """With room for `size` bytes, whose values are left from an earlier use."""
    if size > (largest := queue.memory.largest):
        raise Error(f"a buffer has {size} bytes, but {queue.driver.name} has only {largest}")
    return queue.pool.take(Block, queue, min(size_class(size), largest), purpose)


def in_words(size: int) -> int:
    """Vulkan has no empty buffers, and a shader may read all of a buffer's last word."""
    return round_up(size or 1, WORD)


class Block:
    """A `VkBuffer` with its memory. It is used only within a turn."""

    def __init__(self, cleanup: ExitStack, queue: Queue, size: int, purpose: Purpose) -> None:
        self.queue, self.size = queue, size
        driver, vk = queue.driver, queue.vk
        uses = ("TRANSFER_SRC", "TRANSFER_DST", *(_USES if purpose == "buffer" else ()))
        usage = sum(driver.constant("BUFFER_USAGE", f"{use}_BIT") for use in uses)
        if purpose == "buffer" and "bufferDeviceAddress" in driver.features:
            usage |= _HAS_ADDRESS
        self.handle = driver.create(cleanup, "Buffer", size=size, usage=usage)
        needs = vk.vkGetBufferMemoryRequirements(driver.handle, self.handle)
        piece = queue.memory.take(cleanup, needs, purpose)
        vk.vkBindBufferMemory(driver.handle, self.handle, piece.memory, piece.offset)
        self._piece, self.is_mapped = piece, piece.mapped is not None

    @cached_property
    def address(self) -> int:
        vk = self.queue.vk
        info = vk.ffi.new(
            "VkBufferDeviceAddressInfo *", vk.VkBufferDeviceAddressInfo(buffer=self.handle)
        )
        return int(vk.lib.vkGetBufferDeviceAddress(self.queue.driver.handle, info))

    def write(self, data: memoryview, size: int) -> None:
        """The first `size` bytes become the data, and then zeros."""
        mapped, count = self._piece.mapped, data.nbytes
        if mapped is None:
            return self._write_staged(data, size)
        self._invalidate(size)  # or a flush would put old bytes back beside the new
        mapped[:count] = data
        if size > count:
            mapped[count:size] = bytes(size - count)
        return self._flush(size)

    def read(self, data: memoryview) -> None:
        mapped, count = self._piece.mapped, data.nbytes
        if mapped is None:
            return self._read_staged(data)
        self._invalidate(count)
        data[:] = mapped[:count]
        return None

    def clear(self, size: int) -> None:
        self.queue.run((self.queue.vk.lib.vkCmdFillBuffer, self.handle, 0, size, 0))

    def _write_staged(self, data: memoryview, size: int) -> None:
        queue = self.queue
        staging = take_block(queue, min(size, MOST_STAGED), "staging")
        try:
            for start in range(0, size, MOST_STAGED):
                count = min(size - start, MOST_STAGED)
                staging.write(data[start : start + count], count)
                queue.run(copying((staging, self, count), (0, start)))
        finally:
            queue.pool.give_back(staging)

    def _read_staged(self, data: memoryview) -> None:
        queue, size = self.queue, data.nbytes
        staging = take_block(queue, min(size, MOST_STAGED), "staging")
        try:
            for start in range(0, size, MOST_STAGED):
                count = min(size - start, MOST_STAGED)
                queue.run(copying((self, staging, count), (start, 0)))
                staging.read(data[start : start + count])
        finally:
            queue.pool.give_back(staging)

    def _flush(self, size: int) -> None:
        if size and not self._piece.is_coherent:
            self.queue.vk.vkFlushMappedMemoryRanges(*self._atoms(size))

    def _invalidate(self, size: int) -> None:
        if size and not self._piece.is_coherent:
            self.queue.vk.vkInvalidateMappedMemoryRanges(*self._atoms(size))

    def _atoms(self, size: int) -> tuple[object, ...]:
        driver, piece = self.queue.driver, self._piece
        size = round_up(size, driver.properties.limits.nonCoherentAtomSize)
        whole = driver.vk.VkMappedMemoryRange(memory=piece.memory, offset=piece.offset, size=size)
        return driver.handle, 1, [whole]


Transfer: TypeAlias = tuple[Block, Block, int]
"""A source, a target and a size."""


def copying(transfer: Transfer, starts: tuple[int, int] = (0, 0)) -> Command:
    source, target, size = transfer
    vk = source.queue.vk
    region = vk.ffi.new("VkBufferCopy *", (*starts, size))
    return vk.lib.vkCmdCopyBuffer, source.handle, target.handle, 1, region
