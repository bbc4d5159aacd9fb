"""Which physical devices can compute, and which of them is best."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any, NamedTuple

from spvdialect.runner.vulkan.loader import driver_errors, import_vulkan, physical_devices

_KINDS = {
    "discrete": "DISCRETE_GPU",
    "integrated": "INTEGRATED_GPU",
    "virtual": "VIRTUAL_GPU",
    "other": "OTHER",
    "cpu": "CPU",
}
"""Best first."""


class DeviceInfo(NamedTuple):
    index: int  # type: ignore[assignment]
    """Among the devices that can compute, of which the best is 0."""
    name: str
    kind: str
    """`discrete`, `integrated`, `virtual`, `other` or `cpu`."""
    driver: str
    memory: int
    """The size of its largest heap of its own, in bytes."""

    @property
    def description(self) -> str:
        return f"{self.name}, {self.memory / 2**30:.3g} GiB ({self.driver})"


class Candidate(NamedTuple):
    info: DeviceInfo
    physical: Any
    queue_family: int


def list_devices() -> list[DeviceInfo]:
    """Those with Vulkan 1.1 that can compute, best first."""
    vk = import_vulkan()
    with driver_errors(vk, "list devices"), ExitStack() as cleanup:
        return [each.info for each in candidates(vk, physical_devices(cleanup, vk))]


def candidates(vk: Any, physicals: Iterable[Any]) -> list[Candidate]:
    """Devices of one kind keep the loader's order, which its user may have set."""
    types = [getattr(vk, f"VK_PHYSICAL_DEVICE_TYPE_{name}") for name in _KINDS.values()]
    found: list[Candidate] = []
    described = [(each, vk.vkGetPhysicalDeviceProperties(each)) for each in physicals]
    for physical, properties in sorted(described, key=lambda d: types.index(d[1].deviceType)):
        family = _queue_family(vk, physical)
        if version_of(vk, properties) >= (1, 1) and family is not None:
            kind = list(_KINDS)[types.index(properties.deviceType)]
            driver, memory = _driver_name(vk, physical, properties), _own_memory(vk, physical)
            info = DeviceInfo(len(found), str(properties.deviceName), kind, driver, memory)
            found.append(Candidate(info, physical, family))
    return found


def version_of(vk: Any, properties: Any) -> tuple[int, int]:
    return vk.VK_VERSION_MAJOR(properties.apiVersion), vk.VK_VERSION_MINOR(properties.apiVersion)


def _queue_family(vk: Any, physical: Any) -> int | None:
    """One without graphics if there is one, so that a long shader does not stall the display."""
    flags = [each.queueFlags for each in vk.vkGetPhysicalDeviceQueueFamilyProperties(physical)]
    able = [index for index, each in enumerate(flags) if each & vk.VK_QUEUE_COMPUTE_BIT]
    return min(able, key=lambda index: flags[index] & vk.VK_QUEUE_GRAPHICS_BIT, default=None)


def _driver_name(vk: Any, physical: Any, properties: Any) -> str:
    major, minor = version_of(vk, properties)
    if (major, minor) < (1, 2):
        return f"Vulkan {major}.{minor}"
    driver = vk.VkPhysicalDeviceDriverProperties()
    vk.vkGetPhysicalDeviceProperties2(physical, vk.VkPhysicalDeviceProperties2(pNext=driver))
    name, info = (vk.ffi.string(each) for each in (driver.driverName, driver.driverInfo))
    return f"{(name + b' ' + info).decode(errors='replace')}, Vulkan {major}.{minor}"


def _own_memory(vk: Any, physical: Any) -> int:
    memory = vk.vkGetPhysicalDeviceMemoryProperties(physical)
    heaps = [memory.memoryHeaps[index] for index in range(memory.memoryHeapCount)]
    own = (each.size for each in heaps if each.flags & vk.VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
    return int(max(own, default=0))
