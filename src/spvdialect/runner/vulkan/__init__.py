"""The machine's Vulkan drivers as devices."""

from typing import TYPE_CHECKING

from spvdialect.exports import exports_of

if TYPE_CHECKING:
    from spvdialect.runner.vulkan.choice import DeviceInfo, list_devices
    from spvdialect.runner.vulkan.device import VulkanDevice, dispatch
else:
    __getattr__, __dir__ = exports_of(__name__, "choice", "device")

__all__ = ["VulkanDevice", "DeviceInfo", "list_devices", "dispatch"]
