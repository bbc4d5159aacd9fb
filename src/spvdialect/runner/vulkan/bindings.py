"""Descriptor sets and commands for one choice of blocks. A repeated launch only submits them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import Any, TypeAlias

from spvdialect.errors import Error
from spvdialect.runner.device import Groups, Span, Texture
from spvdialect.runner.sampler import Sampler
from spvdialect.runner.vulkan import commands
from spvdialect.runner.vulkan.blocks import Transfer, copying
from spvdialect.runner.vulkan.code import Code, Use
from spvdialect.runner.vulkan.commands import Command, CommandBuffer
from spvdialect.runner.vulkan.images import Image, check_format, sampler_for, texel_view
from spvdialect.runner.vulkan.queue import Queue

_TARGET, _SOURCE = "TRANSFER_DST_OPTIMAL", "TRANSFER_SRC_OPTIMAL"

_Placed: TypeAlias = Sequence[Sequence[Any]]
"""The descriptors of each of the code's uses."""


class Bindings:
    """It may outlast its blocks in the pool, but then nobody can ask for it."""

    def __init__(
        self,
        cleanup: ExitStack,
        queue: Queue,
        code: Code,
        placed: _Placed,
        uploads: Sequence[Transfer],
        downloads: Sequence[Transfer],
    ) -> None:
        self._queue, self._code, self._cleanup = queue, code, ExitStack()
        self._driver, self._vk = queue.driver, queue.vk
        self._images: dict[object, Image] = {}
        self._written: list[Image] = []
        with self._cleanup:
            _check_one_writer(code.uses, placed)
            self._make_images(placed)
            sets = self._descriptor_sets(placed)
            self._commands = CommandBuffer(self._cleanup, queue.driver, queue.command_pool)
            cleanup.push(self._cleanup.pop_all())
        self.size = sum(image.size for image in self._images.values())
        self._before, self._after = [*self._opening(uploads, sets)], [*self._closing(downloads)]
        self._recorded: tuple[Groups, bytes] | None = None

    def run(self, groups: Groups, push_constants: bytes) -> None:
        if self._recorded != (groups, push_constants):
            self._recorded = None
            self._commands.record(
                [*self._before, *self._launch(groups, push_constants), *self._after]
            )
            self._recorded = groups, bytes(push_constants)
        self._queue.submit(self._commands)

    def _opening(self, uploads: Sequence[Transfer], sets: Any) -> Iterator[Command]:
        vk, images = self._vk, self._images.values()
        yield from map(copying, uploads)
        if uploads or images:
            yield commands.barrier(vk, *(i.changing("UNDEFINED", _TARGET) for i in images))
        if images:
            yield from (image.filling() for image in images)
            yield commands.barrier(vk, *(image.changing(_TARGET, "GENERAL") for image in images))
        point = vk.VK_PIPELINE_BIND_POINT_COMPUTE
        yield vk.lib.vkCmdBindPipeline, point, self._code.handle
        if len(sets):
            layout = self._code.layout
            yield vk.lib.vkCmdBindDescriptorSets, point, layout, 0, len(sets), sets, 0, vk.ffi.NULL

    def _launch(self, groups: Groups, push_constants: bytes) -> Iterator[Command]:
        vk, code = self._vk, self._code
        if size := code.pushed_bytes:
            values = vk.ffi.from_buffer(push_constants.ljust(size, b"\0"))
            stage = vk.VK_SHADER_STAGE_COMPUTE_BIT
            yield vk.lib.vkCmdPushConstants, code.layout, stage, 0, size, values
        yield vk.lib.vkCmdDispatch, *groups

    def _closing(self, downloads: Sequence[Transfer]) -> Iterator[Command]:
        if images := self._written:
            yield commands.barrier(self._vk, *(i.changing("GENERAL", _SOURCE) for i in images))
            yield from (image.saving() for image in images)
        if downloads:
            yield commands.barrier(self._vk)
            yield from map(copying, downloads)

    def _make_images(self, placed: _Placed) -> None:
        """Texels that are bound twice are one image, or one copy would undo the other's writes."""
        sharers: defaultdict[Any, list[Use]] = defaultdict(list)
        for use, descriptors in zip(self._code.uses, placed):
            for texture in descriptors:
                if isinstance(texture, Texture):
                    check_format(self._driver, texture.format, _abilities(use, texture), use.what)
                    if "texel" not in use.kind:
                        sharers[_image_key(use, texture)].append(use)
        for key, uses in sharers.items():
            ways = {"STORAGE" if use.kind == "storage_image" else "SAMPLED" for use in uses}
            texture, dim = key
            self._images[key] = Image(self._cleanup, self._queue, texture, dim, ways, uses[0].what)
            if any(use.is_written for use in uses):
                self._written.append(self._images[key])

    def _descriptor_sets(self, placed: _Placed) -> Any:
        driver, vk, layouts = self._driver, self._vk, self._code.set_layouts
        if not layouts:
            return ()
        types = {kind: driver.constant("DESCRIPTOR_TYPE", kind) for kind in self._code.counts}
        sizes = [vk.VkDescriptorPoolSize(types[k], count) for k, count in self._code.counts.items()]
        pool = driver.create(
            self._cleanup, "DescriptorPool", maxSets=len(layouts), pPoolSizes=sizes
        )
        request = vk.VkDescriptorSetAllocateInfo(descriptorPool=pool, pSetLayouts=layouts)
        sets = vk.vkAllocateDescriptorSets(driver.handle, request)
        writes = [
            vk.VkWriteDescriptorSet(
                dstSet=sets[use.slot[0]],
                dstBinding=use.slot[1],
                descriptorCount=len(descriptors),
                descriptorType=types[use.kind],
                **self._described(use, descriptors),
            )
            for use, descriptors in zip(self._code.uses, placed)
        ]
        vk.vkUpdateDescriptorSets(driver.handle, len(writes), writes, 0, None)
        return sets

    def _described(self, use: Use, descriptors: Sequence[Any]) -> dict[str, list[Any]]:
        if "texel" in use.kind:
            views = [
                texel_view(self._cleanup, self._driver, each, use.what) for each in descriptors
            ]
            return {"pTexelBufferView": views}
        if "buffer" in use.kind:
            return {"pBufferInfo": [self._buffer_info(use, each) for each in descriptors]}
        return {"pImageInfo": [self._image_info(use, each) for each in descriptors]}

    def _buffer_info(self, use: Use, span: Span) -> tuple[Any, int, int]:
        limits, is_storage = self._driver.properties.limits, use.kind == "storage_buffer"
        most = limits.maxStorageBufferRange if is_storage else limits.maxUniformBufferRange
        self._driver.at_most(most, span.size, f"the size of {use.what}")
        return span.buffer.handle, span.offset, span.size or 1  # none may be empty

    def _image_info(self, use: Use, descriptor: Texture | Sampler) -> dict[str, Any]:
        if isinstance(descriptor, Sampler):
            return {"sampler": sampler_for(self._queue, descriptor, use.is_integer)}
        assert use.image is not None
        image = self._images[_image_key(use, descriptor)]
        view = image.view(self._cleanup, use.image, is_storage=use.kind == "storage_image")
        info = {"imageView": view, "imageLayout": self._vk.VK_IMAGE_LAYOUT_GENERAL}
        if descriptor.sampler:
            is_integer = descriptor.format.is_integer
            info["sampler"] = sampler_for(self._queue, descriptor.sampler, is_integer)
        return info


def _check_one_writer(uses: Sequence[Use], placed: _Placed) -> None:
    """An image is a copy of its memory, so it would undo what is written there in another way."""
    writers: dict[object, tuple[object, Use]] = {}
    for use, descriptors in zip(uses, placed):
        for each in descriptors if use.is_written else ():
            way = _image_key(use, each) if use.kind == "storage_image" else None
            span = each.span if isinstance(each, Texture) else each
            other_way, other = writers.setdefault(span.buffer, (way, use))
            if way != other_way:
                raise Error(f"{other.what} and {use.what} write to the same memory: pass a copy")


def _image_key(use: Use, texture: Texture) -> tuple[Texture, Any]:
    assert use.image is not None
    return texture._replace(sampler=None), use.image.dim


def _abilities(use: Use, texture: Texture) -> Iterator[str]:
    plain = "SAMPLED_IMAGE" if use.kind == "combined_image_sampler" else use.kind.upper()
    yield plain
    if use.is_atomic:
        yield f"{plain}_ATOMIC"
    if texture.sampler and texture.sampler.blends:
        yield "SAMPLED_IMAGE_FILTER_LINEAR"
