"""Chooses types of memory, and cuts pieces from few allocations, since a driver counts them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from spvdialect.errors import Error
from spvdialect.runner.vulkan.driver import Driver
from spvdialect.types.llvm import round_up

Purpose: TypeAlias = Literal["buffer", "image", "staging"]

_LOCAL, _VISIBLE, _COHERENT, _CACHED = 1, 2, 4, 8
"""Vulkan's properties of memory. A type with any other is for some special use."""

_HAS_ADDRESS = 2
"""`VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT`, which the `vulkan` package lacks."""

_SLAB_BYTES, _SLAB_PIECES = 4 << 20, 256


def size_class(size: int) -> int:
    """At most a quarter more, so that what one call leaves fits the next."""
    step = min(max(1 << size.bit_length() >> 3, 256), 2 << 20)
    return round_up(max(size, 1), step)


@dataclass(eq=False)
class _Slab:
    """An allocation, in pieces of one size."""

    memory: Any
    mapped: memoryview | None
    count: int
    free: list[int]


class Piece(NamedTuple):
    memory: Any
    offset: int
    size: int
    mapped: memoryview | None
    is_coherent: bool


class Memory:
    def __init__(self, driver: Driver, make_room: Callable[[], None]) -> None:
        self._driver, self._make_room = driver, make_room
        described = driver.vk.vkGetPhysicalDeviceMemoryProperties(driver.physical)
        types = [described.memoryTypes[index] for index in range(described.memoryTypeCount)]
        self._flags: list[int] = [each.propertyFlags for each in types]
        self._largest: list[int] = [
            min(described.memoryHeaps[each.heapIndex].size, driver.largest_allocation)
            for each in types
        ]
        self.largest = max(self._largest)
        self._unfilled: defaultdict[tuple[Purpose, int, int], list[_Slab]] = defaultdict(list)
        self._allocations = 0

    def take(self, cleanup: ExitStack, needs: Any, purpose: Purpose) -> Piece:
        """Of the best type that has room: a full card falls back on the host's memory."""
        vk = self._driver.vk
        for type in self._ranked(needs.memoryTypeBits, purpose):
            for attempt in range(2 if needs.size <= self._largest[type] else 0):
                if attempt:
                    self._make_room()
                with suppress(vk.VkErrorOutOfDeviceMemory, vk.VkErrorOutOfHostMemory):
                    return self._cut(cleanup, needs, purpose, type)
        raise Error(f"{self._driver.name} has no room for {needs.size} more bytes")

    def _ranked(self, allowed: int, purpose: Purpose) -> list[int]:
        def merits(type: int) -> tuple[int, ...]:
            flags = self._flags[type]
            if purpose == "staging":
                return flags & _CACHED, -(flags & _LOCAL), flags & _COHERENT
            # A card's visible memory is scarce, and the host reads it very slowly.
            return flags & _LOCAL, flags & _CACHED or -(flags & _VISIBLE), flags & _COHERENT

        types = [
            type
            for type, flags in enumerate(self._flags)
            if allowed >> type & 1 and flags < 2 * _CACHED
            if flags & _VISIBLE or purpose != "staging"
        ]
        return sorted(types, key=merits, reverse=True)

    def _cut(self, cleanup: ExitStack, needs: Any, purpose: Purpose, type: int) -> Piece:
        """Pieces share no atom of flushing, and images and buffers share no slab."""
        atom = self._driver.properties.limits.nonCoherentAtomSize
        size = round_up(needs.size, max(needs.alignment, atom))
        slabs = self._unfilled[purpose, type, size]
        if not slabs:
            slabs.append(self._allocate(purpose, type, size))
        slab = slabs[-1]
        offset = slab.free.pop()
        if not slab.free:
            slabs.pop()
        cleanup.callback(self._give_back, (purpose, type, size), slab, offset)
        mapped = slab.mapped and cleanup.enter_context(slab.mapped[offset : offset + size])
        return Piece(slab.memory, offset, size, mapped, bool(self._flags[type] & _COHERENT))

    def _allocate(self, purpose: Purpose, type: int, size: int) -> _Slab:
        driver, vk = self._driver, self._driver.vk
        if self._allocations >= driver.properties.limits.maxMemoryAllocationCount:
            raise vk.VkErrorOutOfDeviceMemory
        count = min(max(_SLAB_BYTES // size, 1), _SLAB_PIECES)
        flags = None
        if purpose == "buffer" and "bufferDeviceAddress" in driver.features:
            flags = vk.VkMemoryAllocateFlagsInfo(flags=_HAS_ADDRESS)
        request = vk.VkMemoryAllocateInfo(
            pNext=flags, allocationSize=count * size, memoryTypeIndex=type
        )
        memory = vk.vkAllocateMemory(driver.handle, request, None)
        self._allocations += 1
        slab = _Slab(memory, None, count, [*range(0, count * size, size)][::-1])
        if purpose == "staging" or (purpose == "buffer" and self._flags[type] & _CACHED):
            try:
                slab.mapped = memoryview(vk.vkMapMemory(driver.handle, memory, 0, count * size, 0))
            except vk.VkError:
                self._free(slab)
                raise vk.VkErrorOutOfHostMemory from None
        return slab

    def _give_back(self, key: tuple[Purpose, int, int], slab: _Slab, offset: int) -> None:
        slabs = self._unfilled[key]
        if not slab.free:
            slabs.append(slab)
        slab.free.append(offset)
        if len(slab.free) == slab.count:
            slabs.remove(slab)
            self._free(slab)
        if not slabs:
            del self._unfilled[key]

    def _free(self, slab: _Slab) -> None:
        self._driver.vk.vkFreeMemory(self._driver.handle, slab.memory, None)
        self._allocations -= 1
