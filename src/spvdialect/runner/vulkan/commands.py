"""Commands as values, so that a launch can be recorded again at little cost."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any, TypeAlias

from spvdialect.runner.vulkan.driver import Driver
from spvdialect.runner.vulkan.loader import check

Command: TypeAlias = tuple[Any, ...]
"""A function of `vk.lib`, and the arguments that follow the command buffer."""


def barrier(vk: Any, *image_barriers: Any) -> Command:
    """All that was written is then visible to later commands and, after a fence, to the host."""
    written, every_stage = vk.VK_ACCESS_MEMORY_WRITE_BIT, vk.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT
    used = written | vk.VK_ACCESS_MEMORY_READ_BIT | vk.VK_ACCESS_HOST_READ_BIT
    fields = {"sType": vk.VK_STRUCTURE_TYPE_MEMORY_BARRIER, "srcAccessMask": written}
    memory = vk.ffi.new("VkMemoryBarrier *", {**fields, "dstAccessMask": used})
    stages = every_stage, every_stage | vk.VK_PIPELINE_STAGE_HOST_BIT
    images = len(image_barriers), vk.ffi.new("VkImageMemoryBarrier[]", image_barriers)
    return vk.lib.vkCmdPipelineBarrier, *stages, 0, 1, memory, 0, vk.ffi.NULL, *images


class CommandBuffer:
    """It ends with a barrier, so that submissions need none between them."""

    def __init__(self, cleanup: ExitStack, driver: Driver, pool: Any) -> None:
        self._vk = vk = driver.vk
        request = vk.VkCommandBufferAllocateInfo(commandPool=pool, commandBufferCount=1)
        self._handles = vk.vkAllocateCommandBuffers(driver.handle, request)
        cleanup.callback(vk.vkFreeCommandBuffers, driver.handle, pool, 1, self._handles)
        self._begin = vk.ffi.new("VkCommandBufferBeginInfo *", vk.VkCommandBufferBeginInfo())
        self._barrier = barrier(vk)
        batch = vk.VkSubmitInfo(commandBufferCount=1, pCommandBuffers=self._handles)
        self.batch = vk.ffi.new("VkSubmitInfo *", batch)

    def record(self, commands: Iterable[Command]) -> None:
        vk, handle = self._vk, self._handles[0]
        check(vk, vk.lib.vkResetCommandBuffer(handle, 0))  # a Ctrl-C may have left it half done
        check(vk, vk.lib.vkBeginCommandBuffer(handle, self._begin))
        for function, *arguments in (*commands, self._barrier):
            function(handle, *arguments)
        check(vk, vk.lib.vkEndCommandBuffer(handle))
