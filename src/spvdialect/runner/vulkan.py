"""The machine's Vulkan driver as a device."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial
from math import prod
from typing import Any, cast

import spvdialect
from spvdialect.analysis.requirements import is_listed
from spvdialect.errors import Error
from spvdialect.ir.attributes import SymbolRefAttr
from spvdialect.reflection.interface import storage_class
from spvdialect.runner.buffers import BoundBuffer
from spvdialect.runner.device import Bound, Device, Groups, Span, dispatch_in_place
from spvdialect.runner.memory import Slot
from spvdialect.runner.shader import Kind, Shader
from spvdialect.runner.vulkan_pipeline import Pipeline
from spvdialect.runner.vulkan_queue import Queue
from spvdialect.runner.vulkan_shader import is_odd, measured_slots, shader_for
from spvdialect.runner.vulkan_support import EXTENSIONS

_KINDS: dict[str, Kind] = {"storage": "storage_buffer", "uniform": "uniform_buffer"}
_VARIANTS = 16
"""How many pipelines a kernel keeps for buffers of odd sizes."""


class VulkanDevice(Device):
    def __init__(self, spirv_extensions: Iterable[str] = ()) -> None:
        self.queue = Queue(spirv_extensions)
        self.name, limits = self.queue.device.name, self.queue.device.properties.limits
        x, y, z = limits.maxComputeWorkGroupCount
        self.max_groups = x, y, z
        self.alignment = max(
            limits.minStorageBufferOffsetAlignment, limits.minUniformBufferOffsetAlignment
        )

    def borrow(self, data: memoryview) -> None:
        return None

    def allocate(self, size: int) -> VulkanBuffer:
        return VulkanBuffer(self.queue, size)

    def upload(self, buffer: VulkanBuffer, data: memoryview) -> None:
        with self.queue.turn("write a buffer"):
            buffer.mapped[: data.nbytes] = data

    def download(self, buffer: VulkanBuffer, data: memoryview) -> None:
        with self.queue.turn("read a buffer"):
            data[:] = buffer.mapped[: data.nbytes]

    def copy(self, source: Span, target: Span) -> None:
        if not source.size:
            return
        vk = self.queue.device.vk
        region = vk.VkBufferCopy(source.offset, target.offset, source.size)
        with self.queue.turn("copy a buffer"), self.queue.running() as commands:
            vk.vkCmdCopyBuffer(commands, source.buffer.handle, target.buffer.handle, 1, [region])

    def compile(self, shader: Shader) -> VulkanKernel:
        return VulkanKernel(self.queue, shader)

    def close(self) -> None:
        self.queue.close()


class VulkanBuffer:
    def __init__(self, queue: Queue, size: int) -> None:
        device, vk = queue.device, queue.device.vk
        usage = vk.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | vk.VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
        usage |= vk.VK_BUFFER_USAGE_TRANSFER_SRC_BIT | vk.VK_BUFFER_USAGE_TRANSFER_DST_BIT
        with queue.making(self, f"allocate {size} bytes") as cleanup:
            size = max(size, 1)  # Vulkan has no empty buffers
            memories = vk.vkGetPhysicalDeviceMemoryProperties(device.physical)
            self.handle = device.create(cleanup, "Buffer", size=size, usage=usage)
            needs = vk.vkGetBufferMemoryRequirements(device.handle, self.handle)
            kind = _host_memory(vk, memories, needs.memoryTypeBits)
            heap = memories.memoryHeaps[memories.memoryTypes[kind].heapIndex].size
            if needs.size > heap:
                raise Error(f"a buffer has {size} bytes, but {device.name} has only {heap}")
            request = vk.VkMemoryAllocateInfo(allocationSize=needs.size, memoryTypeIndex=kind)
            memory = vk.vkAllocateMemory(device.handle, request, None)
            cleanup.callback(vk.vkFreeMemory, device.handle, memory, None)
            vk.vkBindBufferMemory(device.handle, self.handle, memory, 0)
            mapped = memoryview(vk.vkMapMemory(device.handle, memory, 0, size, 0))
            self.mapped = cleanup.enter_context(mapped)
            mapped[:] = bytes(size)


def _host_memory(vk: Any, memories: Any, allowed: int) -> int:
    """A memory type that needs no flushing; Vulkan promises one for every buffer."""
    wanted = vk.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | vk.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
    return next(
        index
        for index in range(memories.memoryTypeCount)
        if allowed >> index & 1 and memories.memoryTypes[index].propertyFlags & wanted == wanted
    )


class VulkanKernel:
    """A shader that asks for the length of a buffer of an odd size is compiled for that size."""

    def __init__(self, queue: Queue, shader: Shader) -> None:
        _check_listed(shader)
        _check_fits(shader, queue)
        self._measured = sorted(measured_slots(shader.module) & shader.kinds.keys())
        self._variant = lru_cache(_VARIANTS)(partial(_pipeline, queue, shader))
        self._pipeline = _pipeline(queue, shader, ())

    def dispatch(
        self,
        bound: Mapping[Slot, Bound],
        groups: Groups,
        push_constants: bytes,
        addressed: Sequence[Span | None] = (),
    ) -> None:
        spans = cast(Mapping[Slot, Span], bound)
        odd = tuple([(s, spans[s].size) for s in self._measured if is_odd(spans[s].size)])
        pipeline = self._variant(odd) if odd else self._pipeline
        pipeline.dispatch(spans, groups, push_constants)


def _pipeline(queue: Queue, shader: Shader, odd_sizes: Iterable[tuple[Slot, int]]) -> Pipeline:
    module = shader_for(queue.device, shader.entry, dict(odd_sizes), is_kernel=shader.is_kernel)
    pushed_bytes = max((block.size or 0 for block in shader.pushed), default=0)
    binary = spvdialect.serialize(module, verify=False)
    return Pipeline(queue, binary, shader.name, shader.kinds, pushed_bytes)


def _check_listed(shader: Shader) -> None:
    """A driver would say no more than that it failed."""
    triple, listed = shader.module.vce_triple, set(shader.entry.interface)
    for variable in shader.variables:
        name = variable.sym_name
        if triple and is_listed(storage_class(variable), triple.version) and name not in listed:
            raise shader.entry.error(f"must list {SymbolRefAttr(name)}, which its function uses")


def _check_fits(shader: Shader, queue: Queue) -> None:
    name, limits, size = queue.device.name, queue.device.properties.limits, shader.workgroup_size
    most, each = limits.maxComputeWorkGroupInvocations, tuple(limits.maxComputeWorkGroupSize)
    if prod(size) > most or any(wanted > limit for wanted, limit in zip(size, each)):
        raise Error(f"the workgroup size is {size}, but {name} allows {each}, {most} in all")
    if shader.workgroup_bytes > limits.maxComputeSharedMemorySize:
        raise Error(
            f"the shader has {shader.workgroup_bytes} bytes of workgroup memory, "
            f"but {name} allows at most {limits.maxComputeSharedMemorySize}"
        )


def dispatch(
    binary: bytes,
    entry_point: str,
    bindings: Sequence[BoundBuffer],
    groups: Groups,
    push_constants: bytes = b"",
) -> None:
    """Runs a valid binary just as it is, and updates the storage buffers in place."""
    kinds = {bound.slot: _KINDS[bound.kind] for bound in bindings}
    flat = [replace(bound, data=_flat(bound, bindings)) for bound in bindings]
    written = [slot for slot, kind in kinds.items() if kind == "storage_buffer"]
    extensions = (name for name in EXTENSIONS if f"{name}\0".encode() in binary)
    with closing(VulkanDevice(extensions)) as device:
        pipeline = Pipeline(device.queue, binary, entry_point, kinds, len(push_constants))
        dispatch_in_place(device, pipeline, flat, written, groups, push_constants)


def _flat(bound: BoundBuffer, bindings: Sequence[BoundBuffer]) -> memoryview:
    if sum(other.slot == bound.slot for other in bindings) > 1:
        raise Error(f"{bound} is given twice")
    if not bound.data.c_contiguous:
        raise Error(f"{bound} is not contiguous in row-major order")
    if bound.kind == "storage" and bound.data.readonly:
        raise Error(f"{bound} is not writable")
    if bound.data.readonly or not bound.data.nbytes:
        return memoryview(bytearray(bound.data))
    return bound.data.cast("B")
