"""Takes turns at an open Vulkan device, and destroys nothing that a running shader may use."""

from __future__ import annotations

import threading
import weakref
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from spvdialect.errors import Error
from spvdialect.runner.vulkan_device import driver_errors, open_device

_PATIENCE = 50_000_000
"""Nanoseconds of one wait. Python sees a Ctrl-C only between two."""


class Queue:
    """Vulkan cannot stop a shader, so after a Ctrl-C the queue is busy with nobody waiting."""

    def __init__(self, spirv_extensions: Iterable[str]) -> None:
        with ExitStack() as cleanup:
            self.device = device = cleanup.enter_context(open_device(spirv_extensions))
            self._vk = vk = device.vk
            pool = device.create(
                cleanup,
                "CommandPool",
                flags=vk.VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                queueFamilyIndex=device.queue_family,
            )
            request = vk.VkCommandBufferAllocateInfo(commandPool=pool, commandBufferCount=1)
            self._commands = vk.vkAllocateCommandBuffers(device.handle, request)
            self._cleanup = cleanup.pop_all()
        self._lock = threading.Lock()
        self._is_busy = self._is_closed = False
        self._fences = ExitStack()
        self._held: dict[ExitStack, weakref.finalize[..., object]] = {}
        self._dropped: list[ExitStack] = []

    @contextmanager
    def turn(self, action: str) -> Iterator[None]:
        """The device, idle, for this thread alone."""
        with self._lock, driver_errors(self._vk, action):
            if self._is_closed:
                raise Error("the program is closed")
            if self._is_busy:
                self._submit([])
            try:
                yield
            finally:
                self._destroy_dropped()

    @contextmanager
    def making(self, owner: object, action: str) -> Iterator[ExitStack]:
        """A turn, and a place for what is to be destroyed when `owner` is dropped."""
        with self.turn(action), ExitStack() as cleanup:
            yield cleanup
            kept = cleanup.pop_all()
            self._held[kept] = finalizer = weakref.finalize(owner, self._drop, kept)
            finalizer.atexit = False

    @contextmanager
    def running(self) -> Iterator[Any]:
        """Within a turn: a command buffer to fill, which is then run and waited for."""
        vk, commands = self._vk, self._commands[0]
        vk.vkResetCommandBuffer(commands, 0)
        vk.vkBeginCommandBuffer(commands, vk.VkCommandBufferBeginInfo())
        yield commands
        # A fence alone makes writes visible neither to the host nor to later commands.
        written, every_stage = vk.VK_ACCESS_MEMORY_WRITE_BIT, vk.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT
        used = written | vk.VK_ACCESS_MEMORY_READ_BIT | vk.VK_ACCESS_HOST_READ_BIT
        barrier = vk.VkMemoryBarrier(srcAccessMask=written, dstAccessMask=used)
        stages = every_stage, every_stage | vk.VK_PIPELINE_STAGE_HOST_BIT
        vk.vkCmdPipelineBarrier(commands, *stages, 0, 1, [barrier], 0, None, 0, None)
        vk.vkEndCommandBuffer(commands)
        self._submit([vk.VkSubmitInfo(pCommandBuffers=self._commands)])

    def close(self) -> None:
        with self._lock:
            if self._is_closed:
                return
            self._is_closed = True
        if self._is_busy:
            threading.Thread(target=self._destroy_all, daemon=True).start()
        else:
            self._destroy_all()

    def _submit(self, batches: list[Any]) -> None:
        """Waits for these and for all earlier ones."""
        vk, device = self._vk, self.device
        done = device.create(self._fences, "Fence")
        self._is_busy = True
        vk.vkQueueSubmit(device.queue, len(batches), batches or None, done)
        while self._is_busy:
            with suppress(vk.VkTimeout):
                vk.vkWaitForFences(device.handle, 1, [done], vk.VK_TRUE, _PATIENCE)
                self._is_busy = False
        self._fences.close()

    def _drop(self, cleanup: ExitStack) -> None:
        """The collector may call it in the middle of a turn, even in that turn's thread."""
        self._dropped.append(cleanup)
        if self._lock.acquire(blocking=False):
            try:
                self._destroy_dropped()
            finally:
                self._lock.release()

    def _destroy_dropped(self) -> None:
        while self._dropped and not self._is_busy and not self._is_closed:
            cleanup = self._dropped.pop()
            del self._held[cleanup]
            cleanup.close()

    def _destroy_all(self) -> None:
        with suppress(self._vk.VkError):  # a lost device runs nothing
            self._vk.vkQueueWaitIdle(self.device.queue)
        self._fences.close()
        while self._held:
            cleanup, finalizer = self._held.popitem()
            finalizer.detach()
            cleanup.close()
        self._cleanup.close()
