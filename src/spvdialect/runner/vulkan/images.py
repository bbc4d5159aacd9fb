"""Images, texel buffers and samplers. An image is a copy of a block, made around each launch."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from math import prod
from typing import Any

from spvdialect.dialects import spirv
from spvdialect.errors import Error
from spvdialect.runner.device import Texture
from spvdialect.runner.formats import Format
from spvdialect.runner.sampler import Sampler
from spvdialect.runner.vulkan.commands import Command
from spvdialect.runner.vulkan.driver import Driver
from spvdialect.runner.vulkan.queue import Queue

_DIMS = {
    spirv.Dim.Dim1D: ("1D", "1D"),
    spirv.Dim.Dim2D: ("2D", "2D"),
    spirv.Dim.Dim3D: ("3D", "3D"),
    spirv.Dim.Cube: ("2D", "CUBE"),
}
"""The type of the image, and of its view."""

_ABILITIES = {
    "SAMPLED_IMAGE": "sample an image",
    "SAMPLED_IMAGE_FILTER_LINEAR": "filter an image linearly",
    "STORAGE_IMAGE": "have a storage image",
    "STORAGE_IMAGE_ATOMIC": "do atomics on an image",
    "UNIFORM_TEXEL_BUFFER": "have a uniform texel buffer",
    "STORAGE_TEXEL_BUFFER": "have a storage texel buffer",
    "STORAGE_TEXEL_BUFFER_ATOMIC": "do atomics on a texel buffer",
}


def check_format(driver: Driver, format: Format, abilities: Iterable[str], what: str) -> None:
    offered = driver.vk.vkGetPhysicalDeviceFormatProperties(driver.physical, _code(driver, format))
    for name in abilities:
        bits = offered.bufferFeatures if "BUFFER" in name else offered.optimalTilingFeatures
        if not bits & driver.constant("FORMAT_FEATURE", f"{name}_BIT"):
            raise Error(
                f"{what} is {format.name}, in which {driver.name} cannot {_ABILITIES[name]}"
            )


def _code(driver: Driver, format: Format) -> int:
    return driver.constant("FORMAT", format.vulkan)


def texel_view(cleanup: ExitStack, driver: Driver, texture: Texture, what: str) -> Any:
    count, (block, offset, _) = texture.size[0], texture.span
    driver.at_most(driver.properties.limits.maxTexelBufferElements, count, f"the length of {what}")
    return driver.create(
        cleanup,
        "BufferView",
        buffer=block.handle,
        format=_code(driver, texture.format),
        offset=offset,
        range=count * texture.format.size,
    )


def sampler_for(queue: Queue, sampler: Sampler, is_integer: bool) -> Any:
    """Kept while the device is open: there are fewer ways to sample than any driver allows."""
    driver, has_border = queue.driver, "clamp_to_border" in sampler.address
    border = f"{'INT' if is_integer else 'FLOAT'}_{sampler.border}"
    fields = {
        "magFilter": driver.constant("FILTER", sampler.filter),
        "minFilter": driver.constant("FILTER", sampler.min_filter),
        "mipmapMode": driver.constant("SAMPLER_MIPMAP_MODE", sampler.mip_filter),
        "maxLod": 0 if sampler.unnormalized else driver.vk.VK_LOD_CLAMP_NONE,
        "borderColor": has_border * driver.constant("BORDER_COLOR", border),
        "unnormalizedCoordinates": sampler.unnormalized,
    }
    for axis, mode in zip("UVW", sampler.address):
        fields[f"addressMode{axis}"] = driver.constant("SAMPLER_ADDRESS_MODE", mode)
    key = tuple(fields.values())
    if key not in queue.samplers:
        queue.samplers[key] = driver.create(queue.cleanup, "Sampler", **fields)
    return queue.samplers[key]


class Image:
    """`uses` are `SAMPLED`, `STORAGE` or both."""

    def __init__(
        self,
        cleanup: ExitStack,
        queue: Queue,
        texture: Texture,
        dim: spirv.Dim,
        uses: Iterable[str],
        what: str,
    ) -> None:
        self._driver, self._vk, self._texture = driver, vk, _ = queue.driver, queue.vk, texture
        uses = (*uses, "TRANSFER_SRC", "TRANSFER_DST")
        kind = {
            "format": _code(driver, texture.format),
            "imageType": driver.constant("IMAGE_TYPE", _DIMS[dim][0]),
            "tiling": vk.VK_IMAGE_TILING_OPTIMAL,
            "usage": sum(driver.constant("IMAGE_USAGE", f"{use}_BIT") for use in uses),
            "flags": (dim is spirv.Dim.Cube) * vk.VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT,
        }
        self._check_fits(kind, what)
        self._handle = driver.create(
            cleanup,
            "Image",
            extent=texture.size,
            mipLevels=texture.levels,
            arrayLayers=texture.layers,
            samples=vk.VK_SAMPLE_COUNT_1_BIT,
            **kind,
        )
        needs = vk.vkGetImageMemoryRequirements(driver.handle, self._handle)
        piece = queue.memory.take(cleanup, needs, "image")
        vk.vkBindImageMemory(driver.handle, self._handle, piece.memory, piece.offset)
        self.size = piece.size
        self._whole = (vk.VK_IMAGE_ASPECT_COLOR_BIT, 0, texture.levels, 0, texture.layers)

    def view(self, cleanup: ExitStack, type: spirv.ImageType, is_storage: bool) -> Any:
        """A shader stores only to the first level."""
        is_arrayed = type.arrayed_info is spirv.ImageArrayedInfo.Arrayed
        aspect, _, levels, _, layers = self._whole
        name = _DIMS[type.dim][1] + "_ARRAY" * is_arrayed
        return self._driver.create(
            cleanup,
            "ImageView",
            image=self._handle,
            viewType=self._driver.constant("IMAGE_VIEW_TYPE", name),
            format=_code(self._driver, self._texture.format),
            subresourceRange=(aspect, 0, 1 if is_storage else levels, 0, layers),
        )

    def changing(self, old: str, new: str) -> Any:
        """The barrier between two layouts."""
        vk = self._vk
        return vk.VkImageMemoryBarrier(
            srcAccessMask=vk.VK_ACCESS_MEMORY_WRITE_BIT,
            dstAccessMask=vk.VK_ACCESS_MEMORY_READ_BIT | vk.VK_ACCESS_MEMORY_WRITE_BIT,
            oldLayout=self._driver.constant("IMAGE_LAYOUT", old),
            newLayout=self._driver.constant("IMAGE_LAYOUT", new),
            srcQueueFamilyIndex=self._driver.queue_family,
            dstQueueFamilyIndex=self._driver.queue_family,
            image=self._handle,
            subresourceRange=self._whole,
        )

    def filling(self) -> Command:
        vk, block = self._vk, self._texture.span.buffer
        image = self._handle, vk.VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL
        regions = vk.ffi.new("VkBufferImageCopy[]", [*self._regions()])
        return vk.lib.vkCmdCopyBufferToImage, block.handle, *image, len(regions), regions

    def saving(self) -> Command:
        vk, block = self._vk, self._texture.span.buffer
        image = self._handle, vk.VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
        first = vk.ffi.new("VkBufferImageCopy *", next(self._regions()))
        return vk.lib.vkCmdCopyImageToBuffer, *image, block.handle, 1, first

    def _regions(self) -> Iterator[dict[str, Any]]:
        texture, offset = self._texture, self._texture.span.offset
        for level in range(texture.levels):
            size = [max(extent >> level, 1) for extent in texture.size]
            layers = (self._vk.VK_IMAGE_ASPECT_COLOR_BIT, level, 0, texture.layers)
            yield {"bufferOffset": offset, "imageSubresource": layers, "imageExtent": size}
            offset += prod(size) * texture.layers * texture.format.size

    def _check_fits(self, kind: dict[str, int], what: str) -> None:
        driver, vk, texture = self._driver, self._vk, self._texture
        try:
            most = vk.vkGetPhysicalDeviceImageFormatProperties(driver.physical, *kind.values())
        except vk.VkErrorFormatNotSupported:
            raise Error(
                f"{what} is {texture.format.name}, in which {driver.name} has no such image"
            ) from None
        for axis, extent in zip(("width", "height", "depth"), texture.size):
            driver.at_most(getattr(most.maxExtent, axis), extent, f"the {axis} of {what}")
        driver.at_most(most.maxArrayLayers, texture.layers, f"the number of layers of {what}")
        driver.at_most(most.maxMipLevels, texture.levels, f"the number of levels of {what}")
        driver.at_most(most.maxResourceSize, texture.span.size, f"the size of {what}")
