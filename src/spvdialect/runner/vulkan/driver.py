"""Opens a Vulkan device."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from spvdialect.errors import Error
from spvdialect.runner.vulkan.choice import Candidate, DeviceInfo, candidates, version_of
from spvdialect.runner.vulkan.features import Features
from spvdialect.runner.vulkan.loader import (
    INSTALL_DRIVER,
    driver_errors,
    import_vulkan,
    physical_devices,
)


@dataclass(eq=False)
class Driver:
    """An open device, with one compute queue."""

    vk: Any
    physical: Any
    handle: Any
    queue: Any
    queue_family: int
    properties: Any
    features: frozenset[str]
    """The versions, extensions, features and properties that a shader can rely on."""
    info: DeviceInfo
    largest_allocation: int

    @property
    def name(self) -> str:
        return self.info.name

    @property
    def version(self) -> tuple[int, int]:
        return version_of(self.vk, self.properties)

    def create(self, cleanup: ExitStack, kind: str, **fields: Any) -> Any:
        """Makes a `Vk<kind>` from the fields of its create-info; `cleanup` destroys it."""
        info = getattr(self.vk, f"Vk{kind}CreateInfo")(**fields)
        made = getattr(self.vk, f"vkCreate{kind}")(self.handle, info, None)
        cleanup.callback(getattr(self.vk, f"vkDestroy{kind}"), self.handle, made, None)
        return made

    def constant(self, prefix: str, name: str) -> int:
        value: int = getattr(self.vk, f"VK_{prefix}_{name.upper()}")
        return value

    def at_most(self, limit: int, amount: int, what: str) -> None:
        """Refuses what the driver would take on trust."""
        if amount > limit:
            raise Error(f"{what} is {amount}, but {self.name} allows at most {limit}")


@contextmanager
def open_device(index: int | None = None) -> Iterator[Driver]:
    with ExitStack() as cleanup:
        yield open_driver(cleanup, index)


def open_driver(cleanup: ExitStack, index: int | None) -> Driver:
    """The best device or that of `list_devices`, with all on that a compute shader can use."""
    vk = import_vulkan()
    with driver_errors(vk, "open a device"):
        info, physical, family = _chosen(candidates(vk, physical_devices(cleanup, vk)), index or 0)
        properties = vk.vkGetPhysicalDeviceProperties(physical)
        features = Features(vk, physical, version_of(vk, properties))
        queues = [vk.VkDeviceQueueCreateInfo(queueFamilyIndex=family, pQueuePriorities=[1.0])]
        request = vk.VkDeviceCreateInfo(
            pNext=features.request,
            pQueueCreateInfos=queues,
            ppEnabledExtensionNames=features.extensions,
        )
        handle = vk.vkCreateDevice(physical, request, None)
        cleanup.callback(vk.vkDestroyDevice, handle, None)
        queue, names = vk.vkGetDeviceQueue(handle, family, 0), frozenset(features.names)
        return Driver(
            vk,
            physical,
            handle,
            queue,
            family,
            properties,
            names,
            info,
            features.largest_allocation,
        )


def _chosen(found: list[Candidate], index: int) -> Candidate:
    if not found:
        raise Error(f"no Vulkan 1.1 device that can compute was found: {INSTALL_DRIVER}")
    if not 0 <= index < len(found):
        known = ", ".join(f"{each.info.index} ({each.info.name})" for each in found)
        raise Error(f"there is no Vulkan device {index}; there are: {known}")
    return found[index]
