"""Presents the machine's Vulkan driver as a discrete card, which lavapipe is not.

Its own memory cannot be mapped, and its cached memory is not coherent: the host gets a shadow,
which only a flush and an invalidation join to what the device sees.
"""

from types import SimpleNamespace

LOCAL, VISIBLE, COHERENT, CACHED, PROTECTED = 1, 2, 4, 8, 32
OWN, HOSTS, WINDOW = range(3)
TYPES = [
    (LOCAL | PROTECTED, OWN),
    (LOCAL | VISIBLE | COHERENT, WINDOW),
    (VISIBLE | COHERENT, HOSTS),
    (LOCAL, OWN),
    (VISIBLE | CACHED, HOSTS),
]


class Card:
    def __init__(self, vk, patch):
        self.heaps = [1 << 30, 1 << 30, 0]
        self.limits = {"nonCoherentAtomSize": 256, "maxMemoryAllocationCount": 4096}
        self.allocations, self.submissions = {}, 0
        self.on_wait = lambda: None
        """Called before each wait. What it gives, if anything, is the result of that."""
        self._vk, self._real = vk, SimpleNamespace(**vars(vk))
        for name in dir(Card):
            if name.startswith("vk"):
                patch.setattr(vk, name, getattr(self, name))
        patch.setattr(vk, "lib", _Library(self, vk.lib))

    def used(self, heap):
        return sum(each.size for each in self.allocations.values() if each.heap == heap)

    def vkGetPhysicalDeviceProperties(self, physical):
        properties = self._real.vkGetPhysicalDeviceProperties(physical)
        for name, value in self.limits.items():
            setattr(properties.limits, name, value)
        return properties

    def vkGetPhysicalDeviceMemoryProperties(self, physical):
        memory = self._real.vkGetPhysicalDeviceMemoryProperties(physical)
        self._real_flags = [each.propertyFlags for each in memory.memoryTypes]
        memory.memoryTypeCount, memory.memoryHeapCount = len(TYPES), len(self.heaps)
        memory.memoryTypes[0 : len(TYPES)] = TYPES
        memory.memoryHeaps[0:3] = [(size, n != HOSTS) for n, size in enumerate(self.heaps)]
        return memory

    def vkGetBufferMemoryRequirements(self, *arguments):
        return self._for_any_type(self._real.vkGetBufferMemoryRequirements(*arguments))

    def vkGetImageMemoryRequirements(self, *arguments):
        return self._for_any_type(self._real.vkGetImageMemoryRequirements(*arguments))

    def _for_any_type(self, needs):
        self._allowed, needs.memoryTypeBits = needs.memoryTypeBits, (1 << len(TYPES)) - 1
        return needs

    def vkAllocateMemory(self, device, request, allocator):
        (flags, heap), size = TYPES[request.memoryTypeIndex], request.allocationSize
        assert not flags & PROTECTED and size <= self.heaps[heap]
        assert len(self.allocations) < self.limits["maxMemoryAllocationCount"]
        if self.used(heap) + size > self.heaps[heap]:
            raise self._vk.VkErrorOutOfDeviceMemory
        allowed = [n for n in range(len(self._real_flags)) if self._allowed >> n & 1]
        request.memoryTypeIndex = max(allowed, key=lambda n: self._real_flags[n] & COHERENT)
        memory = self._real.vkAllocateMemory(device, request, allocator)
        self.allocations[memory] = SimpleNamespace(flags=flags, heap=heap, size=size)
        return memory

    def vkFreeMemory(self, device, memory, allocator):
        self.allocations.pop(memory, None)
        self._real.vkFreeMemory(device, memory, allocator)

    def vkMapMemory(self, device, memory, offset, size, flags):
        allocation = self.allocations[memory]
        assert allocation.flags & VISIBLE and offset == 0
        allocation.mapped = self._real.vkMapMemory(device, memory, offset, size, flags)
        if allocation.flags & COHERENT:
            return allocation.mapped
        allocation.shadow = bytearray(b"\xa5") * size
        return allocation.shadow

    def vkFlushMappedMemoryRanges(self, device, count, ranges):
        for allocation, part in map(self._atoms, ranges):
            allocation.mapped[part] = allocation.shadow[part]

    def vkInvalidateMappedMemoryRanges(self, device, count, ranges):
        for allocation, part in map(self._atoms, ranges):
            allocation.shadow[part] = allocation.mapped[part]

    def _atoms(self, range):
        allocation, atom = self.allocations[range.memory], self.limits["nonCoherentAtomSize"]
        assert range.offset % atom == range.size % atom == 0
        assert range.offset + range.size <= allocation.size
        return allocation, slice(range.offset, range.offset + range.size)


class _Library:
    def __init__(self, card, real):
        self._card, self._real = card, real

    def __getattr__(self, name):
        return getattr(self._real, name)

    def vkQueueSubmit(self, *arguments):
        self._card.submissions += 1
        return self._real.vkQueueSubmit(*arguments)

    def vkWaitForFences(self, *arguments):
        return self._card.on_wait() or self._real.vkWaitForFences(*arguments)
