"""`spvdialect.runner.vulkan_device`."""

from spvdialect.runner.vulkan.driver import Driver as Device, open_device
from spvdialect.runner.vulkan.loader import driver_errors

__all__ = ["Device", "open_device", "driver_errors"]
