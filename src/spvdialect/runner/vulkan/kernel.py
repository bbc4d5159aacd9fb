"""A shader on a Vulkan device."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import count
from math import prod
from typing import TYPE_CHECKING

import spvdialect
from spvdialect.analysis.requirements import is_listed
from spvdialect.dialects import spirv
from spvdialect.errors import Error
from spvdialect.ir.attributes import SymbolRefAttr
from spvdialect.ir.types import IntegerType
from spvdialect.reflection.interface import storage_class
from spvdialect.runner.device import Bound, Groups, Span, descriptors_in
from spvdialect.runner.formats import Format
from spvdialect.runner.locks import preparing
from spvdialect.runner.memory import Slot
from spvdialect.runner.shader import Resource, Shader
from spvdialect.runner.vulkan.address_table import AddressTable
from spvdialect.runner.vulkan.code import Use, check_counts
from spvdialect.runner.vulkan.driver import Driver
from spvdialect.runner.vulkan.image_formats import in_need_of_formats, likely_format
from spvdialect.runner.vulkan.lengths import is_odd, measured_slots
from spvdialect.runner.vulkan.pipeline import Pipeline
from spvdialect.runner.vulkan.queue import Queue
from spvdialect.runner.vulkan.shader import Variant, shader_for
from spvdialect.types.spirv_facts import pointee

if TYPE_CHECKING:
    from spvdialect.runner.vulkan.device import VulkanDevice

_VARIANTS = 16


class VulkanKernel:
    """It is compiled again for each `Variant` of what is bound, and keeps the last few."""

    def __init__(self, device: VulkanDevice, shader: Shader) -> None:
        self._device, queue = device, device.queue  # which stays open for as long
        _check_listed(shader)
        _check_fits(shader, queue.driver)
        self._measured = sorted(measured_slots(shader.module) & shader.kinds.keys())
        self._unsized = sorted({each.slot for each in shader.resources if each.count is None})
        self._unformatted = in_need_of_formats(shader, queue.driver)
        self._variant = lru_cache(_VARIANTS)(partial(_pipeline, queue, shader))
        formats = [
            (each.variable.sym_name, likely_format(each.image))
            for each in self._unformatted
            if each.image
        ]
        self._first = self._variant(Variant(formats=tuple(formats)))

    def dispatch(
        self,
        bound: Mapping[Slot, Bound],
        groups: Groups,
        push_constants: bytes,
        addressed: Sequence[Span | None] = (),
    ) -> None:
        odd = [
            (slot, element, span.size)
            for slot in self._measured
            for element, span in enumerate(descriptors_in(bound[slot]))
            if is_odd(span.size)
        ]
        pipeline = self._first
        if odd or self._unsized or self._unformatted:
            counts = [(slot, len(descriptors_in(bound[slot]))) for slot in self._unsized]
            formats = [self._format(each, bound[each.slot]) for each in self._unformatted]
            pipeline = self._variant(Variant(tuple(odd), tuple(counts), tuple(formats)))
        pipeline.dispatch(bound, groups, push_constants, addressed)

    def _format(self, image: Resource, bound: Bound) -> tuple[str, Format]:
        format, *others = {texture.format for texture in descriptors_in(bound)}
        if others or not format.spirv:
            raise Error(
                f"{image.what} has no format in the shader, so {self._device.name} needs "
                "it to be bound in a single one that a shader could state"
            )
        return image.variable.sym_name, format


def _pipeline(queue: Queue, shader: Shader, variant: Variant) -> Pipeline:
    table = None
    if shader.uses_addresses:
        table = AddressTable(next((0, n) for n in count() if (0, n) not in shader.kinds))
    uses = [*_uses(shader, dict(variant.counts))]
    check_counts(queue.driver, uses)  # before an array becomes a switch of that length
    pushed_bytes = max((block.size or 0 for block in shader.pushed), default=0)
    with preparing:
        module = shader_for(queue.driver, shader, variant, table)
        binary = spvdialect.serialize(module, verify=False)
    return Pipeline(queue, binary, shader.name, uses, pushed_bytes, table)


def _uses(shader: Shader, counts: Mapping[Slot, int]) -> Iterator[Use]:
    atomic = {pointee(op.image.type) for op in shader.module.walk(spirv.ImageTexelPointerOp)}
    for slot, kind in shader.kinds.items():
        sharers = [each for each in shader.resources if each.slot == slot]
        images = [each.image for each in sharers if each.image]
        sampled = [image.element for each in sharers for image in each.sampled]
        yield Use(
            slot,
            kind,
            sharers[0].what,
            slot in shader.written,
            counts.get(slot) or max(each.count or 1 for each in sharers),
            images[0] if images else None,
            not atomic.isdisjoint(images),
            any(isinstance(element, IntegerType) for element in sampled),
        )


def _check_listed(shader: Shader) -> None:
    """A driver would say no more than that it failed."""
    triple, listed = shader.module.vce_triple, set(shader.entry.interface)
    for variable in shader.variables:
        name = variable.sym_name
        if triple and is_listed(storage_class(variable), triple.version) and name not in listed:
            raise shader.entry.error(f"must list {SymbolRefAttr(name)}, which its function uses")


def _check_fits(shader: Shader, driver: Driver) -> None:
    name, limits, size = driver.name, driver.properties.limits, shader.workgroup_size
    most, each = limits.maxComputeWorkGroupInvocations, tuple(limits.maxComputeWorkGroupSize)
    if prod(size) > most or any(wanted > limit for wanted, limit in zip(size, each)):
        raise Error(f"the workgroup size is {size}, but {name} allows {each}, {most} in all")
    if shader.workgroup_bytes > limits.maxComputeSharedMemorySize:
        raise Error(
            f"the shader has {shader.workgroup_bytes} bytes of workgroup memory, "
            f"but {name} allows at most {limits.maxComputeSharedMemorySize}"
        )
