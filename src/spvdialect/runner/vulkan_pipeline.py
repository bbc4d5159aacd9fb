"""A binary that a Vulkan driver has compiled.

A driver trusts its input. The binary must be valid, have the named entry point and use no
descriptor that is left out: the caller, who has the module, checks that.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import Any, cast

from spvdialect.errors import Error
from spvdialect.runner.device import Bound, Groups, Span
from spvdialect.runner.memory import Slot
from spvdialect.runner.shader import Kind
from spvdialect.runner.vulkan_queue import Queue


class Pipeline:
    """Some drivers, lavapipe among them, finish compiling during the first dispatch."""

    def __init__(
        self,
        queue: Queue,
        binary: bytes,
        entry_point: str,
        kinds: Mapping[Slot, Kind],
        pushed_bytes: int,
    ) -> None:
        self._queue, self._device, self._vk = queue, queue.device, queue.device.vk
        self._kinds, self._pushed_bytes = kinds, pushed_bytes + -pushed_bytes % 4
        self._check_limits()
        with queue.making(self, f"build a pipeline for '{entry_point}'") as cleanup:
            set_count = max((in_set + 1 for in_set, _ in kinds), default=0)
            set_layouts = [self._set_layout(cleanup, index) for index in range(set_count)]
            self._layout = self._pipeline_layout(cleanup, set_layouts)
            self._handle = self._compile(cleanup, binary, entry_point)
            self._sets = self._descriptor_sets(cleanup, set_layouts) if kinds else []

    def dispatch(
        self,
        bound: Mapping[Slot, Bound],
        groups: Groups,
        push_constants: bytes,
        addressed: Sequence[Span | None] = (),
    ) -> None:
        spans = cast(Mapping[Slot, Span], bound)
        vk, layout = self._vk, self._layout
        self._check_launch(spans, groups)
        point, stage = vk.VK_PIPELINE_BIND_POINT_COMPUTE, vk.VK_SHADER_STAGE_COMPUTE_BIT
        with self._queue.turn("run the shader"), self._queue.running() as commands:
            for slot in self._kinds:
                self._bind(slot, spans[slot])
            vk.vkCmdBindPipeline(commands, point, self._handle)
            if sets := self._sets:
                vk.vkCmdBindDescriptorSets(commands, point, layout, 0, len(sets), sets, 0, None)
            if values := push_constants.ljust(self._pushed_bytes, b"\0"):
                pointer = vk.ffi.from_buffer(values)
                vk.vkCmdPushConstants(commands, layout, stage, 0, len(values), pointer)
            vk.vkCmdDispatch(commands, *groups)

    def _bind(self, slot: Slot, span: Span) -> None:
        vk = self._vk
        offset, size = (span.offset, span.size) if span.size else (0, 1)  # none may be empty
        write = vk.VkWriteDescriptorSet(
            dstSet=self._sets[slot[0]],
            dstBinding=slot[1],
            descriptorType=self._descriptor_type(self._kinds[slot]),
            pBufferInfo=[vk.VkDescriptorBufferInfo(span.buffer.handle, offset, size)],
        )
        vk.vkUpdateDescriptorSets(self._device.handle, 1, [write], 0, None)

    def _descriptor_type(self, kind: Kind) -> Any:
        if kind == "storage_buffer":
            return self._vk.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
        return self._vk.VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER

    def _set_layout(self, cleanup: ExitStack, index: int) -> Any:
        slots = [
            self._vk.VkDescriptorSetLayoutBinding(
                binding=binding,
                descriptorType=self._descriptor_type(kind),
                descriptorCount=1,
                stageFlags=self._vk.VK_SHADER_STAGE_COMPUTE_BIT,
            )
            for (in_set, binding), kind in self._kinds.items()
            if in_set == index
        ]
        return self._device.create(cleanup, "DescriptorSetLayout", pBindings=slots)

    def _pipeline_layout(self, cleanup: ExitStack, set_layouts: list[Any]) -> Any:
        vk, size = self._vk, self._pushed_bytes
        span = vk.VkPushConstantRange(stageFlags=vk.VK_SHADER_STAGE_COMPUTE_BIT, size=size)
        return self._device.create(
            cleanup,
            "PipelineLayout",
            pSetLayouts=set_layouts,
            pPushConstantRanges=[span] if size else [],
        )

    def _compile(self, cleanup: ExitStack, binary: bytes, entry_point: str) -> Any:
        vk, device = self._vk, self._device.handle
        module = self._device.create(cleanup, "ShaderModule", codeSize=len(binary), pCode=binary)
        stage = vk.VkPipelineShaderStageCreateInfo(
            stage=vk.VK_SHADER_STAGE_COMPUTE_BIT, module=module, pName=entry_point
        )
        info = vk.VkComputePipelineCreateInfo(stage=stage, layout=self._layout)
        handle = vk.vkCreateComputePipelines(device, vk.VK_NULL_HANDLE, 1, [info], None)[0]
        cleanup.callback(vk.vkDestroyPipeline, device, handle, None)
        return handle

    def _descriptor_sets(self, cleanup: ExitStack, layouts: list[Any]) -> list[Any]:
        vk, device = self._vk, self._device
        counts = Counter(map(self._descriptor_type, self._kinds.values()))
        sizes = [vk.VkDescriptorPoolSize(kind, count) for kind, count in counts.items()]
        pool = device.create(cleanup, "DescriptorPool", maxSets=len(layouts), pPoolSizes=sizes)
        request = vk.VkDescriptorSetAllocateInfo(descriptorPool=pool, pSetLayouts=layouts)
        return list(vk.vkAllocateDescriptorSets(device.handle, request))

    def _check_limits(self) -> None:
        """Refuses what the driver would take on trust."""
        limits, counts = self._device.properties.limits, Counter(self._kinds.values())
        storage, uniform = counts["storage_buffer"], counts["uniform_buffer"]
        at_most = self._at_most
        at_most(limits.maxPushConstantsSize, self._pushed_bytes, "the size of the push constants")
        at_most(
            limits.maxPerStageDescriptorStorageBuffers, storage, "the number of storage buffers"
        )
        at_most(
            limits.maxPerStageDescriptorUniformBuffers, uniform, "the number of uniform buffers"
        )
        for in_set, _ in self._kinds:
            at_most(limits.maxBoundDescriptorSets - 1, in_set, "a descriptor set's number")

    def _check_launch(self, spans: Mapping[Slot, Span], groups: Groups) -> None:
        limits = self._device.properties.limits
        most = tuple(limits.maxComputeWorkGroupCount)
        if not all(0 <= count <= limit for count, limit in zip(groups, most)):
            raise Error(
                f"cannot dispatch {groups} workgroups: {self._device.name} takes 0 to {most}"
            )
        largest = {
            "storage_buffer": limits.maxStorageBufferRange,
            "uniform_buffer": limits.maxUniformBufferRange,
        }
        for slot, kind in self._kinds.items():
            what = f"the size of the buffer at set {slot[0]}, binding {slot[1]}"
            self._at_most(largest[kind], spans[slot].size, what)

    def _at_most(self, limit: int, amount: int, what: str) -> None:
        if amount > limit:
            raise Error(f"{what} is {amount}, but {self._device.name} allows at most {limit}")
