"""Runs a compute shader on the machine's Vulkan driver.

A driver trusts its input. The binary must be valid, have the named entry point and use no
descriptor that is left unbound: the caller, who has the module, checks that.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from spvdialect.errors import Error
from spvdialect.runner.buffers import BoundBuffer, BufferKind
from spvdialect.runner.vulkan_device import Device, driver_errors, open_device
from spvdialect.runner.vulkan_support import EXTENSIONS


def dispatch(
    binary: bytes,
    entry_point: str,
    bindings: Sequence[BoundBuffer],
    groups: tuple[int, int, int],
    push_constants: bytes = b"",
) -> None:
    """Run `groups` workgroups and update the storage buffers in place."""
    with (
        open_device(name for name in EXTENSIONS if f"{name}\0".encode() in binary) as device,
        open_pipeline(device, binary, entry_point, bindings, push_constants) as pipeline,
    ):
        pipeline.upload()
        pipeline.dispatch(groups)
        pipeline.download()


@contextmanager
def open_pipeline(
    device: Device,
    binary: bytes,
    entry_point: str,
    bindings: Sequence[BoundBuffer],
    push_constants: bytes = b"",
) -> Iterator[Pipeline]:
    """Compile a shader and allocate its buffers, for any number of dispatches.

    Some drivers, lavapipe among them, finish compiling during the first dispatch.
    """
    _check_limits(device, bindings, push_constants)
    with device.scope() as cleanup:
        with driver_errors(device.vk, f"build a pipeline for '{entry_point}'"):
            pipeline = Pipeline(device, cleanup, binary, entry_point, bindings, push_constants)
        yield pipeline


@dataclass(frozen=True)
class _DeviceBuffer:
    handle: Any
    mapped: memoryview


class Pipeline:
    """A compiled shader with its buffers. Copying and running are separate steps."""

    def __init__(
        self,
        device: Device,
        cleanup: ExitStack,
        binary: bytes,
        entry_point: str,
        bindings: Sequence[BoundBuffer],
        push_constants: bytes,
    ) -> None:
        self._device, self._vk, self._cleanup = device, device.vk, cleanup
        self._push_constants = push_constants + bytes(-len(push_constants) % 4)
        self._buffers = self._allocate_all(bindings)
        set_count = max((bound.set + 1 for bound in bindings), default=0)
        set_layouts = [self._set_layout(index) for index in range(set_count)]
        self._layout = self._pipeline_layout(set_layouts)
        self._handle = self._compile(binary, entry_point)
        self._sets = self._descriptor_sets(set_layouts) if bindings else []

    def upload(self) -> None:
        """Copy the caller's memory to the device."""
        for bound, buffer in self._buffers:
            if bound.data.nbytes:
                buffer.mapped[:] = bound.data.cast("B")

    def download(self) -> None:
        """Copy the storage buffers back to the caller's memory."""
        for bound, buffer in self._buffers:
            if bound.kind == "storage" and bound.data.nbytes:
                bound.data.cast("B")[:] = buffer.mapped

    def dispatch(self, groups: tuple[int, int, int]) -> None:
        """Run the shader and wait for it."""
        vk, device = self._vk, self._device
        most = tuple(device.properties.limits.maxComputeWorkGroupCount)
        if not all(0 <= count <= limit for count, limit in zip(groups, most)):
            raise Error(f"cannot dispatch {groups} workgroups: {device.name} takes 0 to {most}")
        with device.scope() as cleanup, driver_errors(vk, "run the shader"):
            pool = device.create(cleanup, "CommandPool", queueFamilyIndex=device.queue_family)
            request = vk.VkCommandBufferAllocateInfo(commandPool=pool, commandBufferCount=1)
            commands = vk.vkAllocateCommandBuffers(device.handle, request)
            self._record(commands[0], groups)
            device.submit(cleanup, commands)

    def _record(self, commands: Any, groups: tuple[int, int, int]) -> None:
        vk, layout = self._vk, self._layout
        point = vk.VK_PIPELINE_BIND_POINT_COMPUTE
        vk.vkBeginCommandBuffer(commands, vk.VkCommandBufferBeginInfo())
        vk.vkCmdBindPipeline(commands, point, self._handle)
        if sets := self._sets:
            vk.vkCmdBindDescriptorSets(commands, point, layout, 0, len(sets), sets, 0, None)
        if values := self._push_constants:
            stage, pointer = vk.VK_SHADER_STAGE_COMPUTE_BIT, vk.ffi.from_buffer(values)
            vk.vkCmdPushConstants(commands, layout, stage, 0, len(values), pointer)
        vk.vkCmdDispatch(commands, *groups)
        # A fence alone does not make the shader's writes visible to the host.
        barrier = vk.VkMemoryBarrier(
            srcAccessMask=vk.VK_ACCESS_SHADER_WRITE_BIT, dstAccessMask=vk.VK_ACCESS_HOST_READ_BIT
        )
        stages = vk.VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, vk.VK_PIPELINE_STAGE_HOST_BIT
        vk.vkCmdPipelineBarrier(commands, *stages, 0, 1, [barrier], 0, None, 0, None)
        vk.vkEndCommandBuffer(commands)

    def _create(self, kind: str, **fields: Any) -> Any:
        return self._device.create(self._cleanup, kind, **fields)

    def _allocate_all(
        self, bindings: Sequence[BoundBuffer]
    ) -> list[tuple[BoundBuffer, _DeviceBuffer]]:
        """Memory that is bound twice gets one device buffer, or a copy would undo a write."""
        ffi = self._vk.ffi
        spans = [
            (int(ffi.cast("uintptr_t", ffi.from_buffer(bound.data))), bound.data.nbytes)
            for bound in bindings
        ]
        owners = dict(zip(spans, bindings))
        for first, second in pairwise(sorted(span for span in owners if span[1])):
            if sum(first) > second[0]:
                raise Error(f"{owners[first]} partly overlaps {owners[second]}: pass a copy")
        buffers = {span: self._allocate(span[1]) for span in owners}
        return [(bound, buffers[span]) for bound, span in zip(bindings, spans)]

    def _allocate(self, size: int) -> _DeviceBuffer:
        vk, device = self._vk, self._device.handle
        size = max(size, 1)  # Vulkan has no empty buffers
        usage = vk.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | vk.VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
        handle = self._create("Buffer", size=size, usage=usage)
        needs = vk.vkGetBufferMemoryRequirements(device, handle)
        request = vk.VkMemoryAllocateInfo(
            allocationSize=needs.size, memoryTypeIndex=self._host_memory(needs.memoryTypeBits)
        )
        memory = vk.vkAllocateMemory(device, request, None)
        self._cleanup.callback(vk.vkFreeMemory, device, memory, None)
        vk.vkBindBufferMemory(device, handle, memory, 0)
        mapped = memoryview(vk.vkMapMemory(device, memory, 0, size, 0))
        return _DeviceBuffer(handle, self._cleanup.enter_context(mapped))

    def _host_memory(self, allowed: int) -> int:
        """A memory type that needs no flushing; Vulkan promises one for every buffer."""
        vk = self._vk
        memory = vk.vkGetPhysicalDeviceMemoryProperties(self._device.physical)
        wanted = vk.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | vk.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
        return next(
            index
            for index in range(memory.memoryTypeCount)
            if allowed >> index & 1 and memory.memoryTypes[index].propertyFlags & wanted == wanted
        )

    def _descriptor_type(self, kind: BufferKind) -> Any:
        if kind == "storage":
            return self._vk.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
        return self._vk.VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER

    def _set_layout(self, index: int) -> Any:
        slots = [
            self._vk.VkDescriptorSetLayoutBinding(
                binding=bound.binding,
                descriptorType=self._descriptor_type(bound.kind),
                descriptorCount=1,
                stageFlags=self._vk.VK_SHADER_STAGE_COMPUTE_BIT,
            )
            for bound, _ in self._buffers
            if bound.set == index
        ]
        return self._create("DescriptorSetLayout", pBindings=slots)

    def _pipeline_layout(self, set_layouts: list[Any]) -> Any:
        vk, size = self._vk, len(self._push_constants)
        span = vk.VkPushConstantRange(stageFlags=vk.VK_SHADER_STAGE_COMPUTE_BIT, size=size)
        return self._create(
            "PipelineLayout", pSetLayouts=set_layouts, pPushConstantRanges=[span] if size else []
        )

    def _compile(self, binary: bytes, entry_point: str) -> Any:
        vk, device = self._vk, self._device.handle
        module = self._create("ShaderModule", codeSize=len(binary), pCode=binary)
        stage = vk.VkPipelineShaderStageCreateInfo(
            stage=vk.VK_SHADER_STAGE_COMPUTE_BIT, module=module, pName=entry_point
        )
        info = vk.VkComputePipelineCreateInfo(stage=stage, layout=self._layout)
        handle = vk.vkCreateComputePipelines(device, vk.VK_NULL_HANDLE, 1, [info], None)[0]
        self._cleanup.callback(vk.vkDestroyPipeline, device, handle, None)
        return handle

    def _descriptor_sets(self, layouts: list[Any]) -> list[Any]:
        vk, device = self._vk, self._device.handle
        counts = Counter(self._descriptor_type(bound.kind) for bound, _ in self._buffers)
        sizes = [vk.VkDescriptorPoolSize(kind, count) for kind, count in counts.items()]
        pool = self._create("DescriptorPool", maxSets=len(layouts), pPoolSizes=sizes)
        request = vk.VkDescriptorSetAllocateInfo(descriptorPool=pool, pSetLayouts=layouts)
        sets = list(vk.vkAllocateDescriptorSets(device, request))
        for bound, buffer in self._buffers:
            write = vk.VkWriteDescriptorSet(
                dstSet=sets[bound.set],
                dstBinding=bound.binding,
                descriptorType=self._descriptor_type(bound.kind),
                pBufferInfo=[vk.VkDescriptorBufferInfo(buffer.handle, 0, len(buffer.mapped))],
            )
            vk.vkUpdateDescriptorSets(device, 1, [write], 0, None)
        return sets


def _check_limits(device: Device, bindings: Sequence[BoundBuffer], push_constants: bytes) -> None:
    """Refuse what the driver would take on trust."""
    limits = device.properties.limits

    def at_most(limit: int, amount: int, what: str) -> None:
        if amount > limit:
            raise Error(f"{what} is {amount}, but {device.name} allows at most {limit}")

    at_most(limits.maxPushConstantsSize, len(push_constants), "the size of the push constants")
    kinds: tuple[tuple[BufferKind, int, int], ...] = (
        ("storage", limits.maxPerStageDescriptorStorageBuffers, limits.maxStorageBufferRange),
        ("uniform", limits.maxPerStageDescriptorUniformBuffers, limits.maxUniformBufferRange),
    )
    for kind, most, largest in kinds:
        of_kind = [bound for bound in bindings if bound.kind == kind]
        at_most(most, len(of_kind), f"the number of {kind} buffers")
        for bound in of_kind:
            at_most(largest, bound.data.nbytes, f"the size of {bound}")
    taken = set()
    for bound in bindings:
        at_most(limits.maxBoundDescriptorSets - 1, bound.set, "a descriptor set's number")
        if (bound.set, bound.binding) in taken:
            raise Error(f"{bound} is given twice")
        taken.add((bound.set, bound.binding))
        if not bound.data.c_contiguous:
            raise Error(f"{bound} is not contiguous in row-major order")
        if bound.kind == "storage" and bound.data.readonly:
            raise Error(f"{bound} is not writable")
