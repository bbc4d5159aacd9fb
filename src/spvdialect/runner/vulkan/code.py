"""A binary that a Vulkan driver has compiled.

A driver trusts its input. The binary must be valid, have the named entry point and use no
descriptor that is left out: the caller, who has the module, checks that.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, NamedTuple

from spvdialect.runner.memory import Slot
from spvdialect.runner.vulkan.driver import Driver

if TYPE_CHECKING:
    from spvdialect.dialects import spirv
    from spvdialect.runner.shader import Kind

_COUNTED_AS = {
    "storage buffers": ("storage_buffer",),
    "uniform buffers": ("uniform_buffer",),
    "storage images": ("storage_image", "storage_texel_buffer"),
    "sampled images": ("sampled_image", "combined_image_sampler", "uniform_texel_buffer"),
    "samplers": ("sampler", "combined_image_sampler"),
}
_PER = ("PerStageDescriptor", "DescriptorSet")

_LAST_BINDING = 65535
"""Vulkan sets no limit, but drivers make a table as long as the highest number."""


class Use(NamedTuple):
    """What a binary does with a slot."""

    slot: Slot
    kind: Kind
    what: str
    is_written: bool
    length: int = 1
    image: spirv.ImageType | None = None
    is_atomic: bool = False
    is_integer: bool = False
    """For a sampler on its own: whether it samples integers."""


class Code:
    """Some drivers, lavapipe among them, finish compiling during the first dispatch."""

    size = 0

    def __init__(
        self,
        cleanup: ExitStack,
        driver: Driver,
        binary: bytes,
        entry_point: str,
        uses: Sequence[Use],
        pushed_bytes: int,
    ) -> None:
        self.uses, self.pushed_bytes = uses, pushed_bytes + -pushed_bytes % 4
        self.counts = _counts(uses)
        self._driver, vk = driver, driver.vk
        check_counts(driver, uses)
        most_pushed = driver.properties.limits.maxPushConstantsSize
        driver.at_most(most_pushed, self.pushed_bytes, "the size of the push constants")
        stage = vk.VK_SHADER_STAGE_COMPUTE_BIT
        set_count = max((use.slot[0] + 1 for use in uses), default=0)
        self.set_layouts = [self._set_layout(cleanup, index) for index in range(set_count)]
        pushed = [vk.VkPushConstantRange(stage, 0, self.pushed_bytes)] if pushed_bytes else []
        self.layout = driver.create(
            cleanup, "PipelineLayout", pSetLayouts=self.set_layouts, pPushConstantRanges=pushed
        )
        with ExitStack() as briefly:
            module = driver.create(briefly, "ShaderModule", codeSize=len(binary), pCode=binary)
            entry = vk.VkPipelineShaderStageCreateInfo(
                stage=stage, module=module, pName=entry_point
            )
            info = [vk.VkComputePipelineCreateInfo(stage=entry, layout=self.layout)]
            self.handle = vk.vkCreateComputePipelines(driver.handle, None, 1, info, None)[0]
            cleanup.callback(vk.vkDestroyPipeline, driver.handle, self.handle, None)

    def _set_layout(self, cleanup: ExitStack, index: int) -> Any:
        driver = self._driver
        slots = [
            driver.vk.VkDescriptorSetLayoutBinding(
                binding=use.slot[1],
                descriptorType=driver.constant("DESCRIPTOR_TYPE", use.kind),
                descriptorCount=use.length,
                stageFlags=driver.vk.VK_SHADER_STAGE_COMPUTE_BIT,
            )
            for use in self.uses
            if use.slot[0] == index
        ]
        return driver.create(cleanup, "DescriptorSetLayout", pBindings=slots)


def check_counts(driver: Driver, uses: Sequence[Use]) -> None:
    limits, counts = driver.properties.limits, _counts(uses)
    for plural, kinds in _COUNTED_AS.items():
        name = plural.title().replace(" ", "")
        most = min(getattr(limits, f"max{per}{name}") for per in _PER)
        driver.at_most(most, sum(counts[kind] for kind in kinds), f"the number of {plural}")
    resources = counts.total() - counts["sampler"]
    driver.at_most(limits.maxPerStageResources, resources, "the number of buffers and images")
    for use in uses:
        driver.at_most(limits.maxBoundDescriptorSets - 1, use.slot[0], "a descriptor set's number")
        driver.at_most(_LAST_BINDING, use.slot[1], "a binding's number")


def _counts(uses: Sequence[Use]) -> Counter[str]:
    return sum((Counter({use.kind: use.length}) for use in uses), Counter[str]())
