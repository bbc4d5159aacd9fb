"""Reaches the machine's Vulkan loader. Everywhere, `vk` is the `vulkan` package."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from spvdialect.errors import Error
from spvdialect.runner.vulkan import forks

INSTALL_DRIVER = "install your GPU's driver, or lavapipe (Debian: mesa-vulkan-drivers)"

_PORTABILITY = "VK_KHR_portability_enumeration"
"""Without it, the loader hides drivers that fall short of Vulkan, such as MoltenVK."""


def import_vulkan() -> Any:
    try:
        import vulkan
    except ImportError as error:
        raise Error(
            "running on Vulkan needs the 'vulkan' package: install spvdialect with its 'run' extra"
        ) from error
    except OSError as error:
        raise Error(
            f"the Vulkan loader was not found: install it (Debian: libvulkan1); {INSTALL_DRIVER}"
        ) from error
    return vulkan


def physical_devices(cleanup: ExitStack, vk: Any) -> list[Any]:
    """Of a new instance, which `cleanup` destroys."""
    forks.hold_driver(cleanup)
    offered = {each.extensionName for each in vk.vkEnumerateInstanceExtensionProperties(None)}
    is_portable = _PORTABILITY in offered
    application = vk.VkApplicationInfo(apiVersion=vk.VK_MAKE_VERSION(1, 3, 0))
    info = vk.VkInstanceCreateInfo(
        flags=is_portable * vk.VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR,
        pApplicationInfo=application,
        ppEnabledExtensionNames=[_PORTABILITY] * is_portable,
    )
    try:
        instance = vk.vkCreateInstance(info, None)
        cleanup.callback(vk.vkDestroyInstance, instance, None)
        return list(vk.vkEnumeratePhysicalDevices(instance))
    except (vk.VkErrorIncompatibleDriver, vk.VkErrorInitializationFailed) as error:
        raise Error(f"no Vulkan driver was found: {INSTALL_DRIVER}") from error


@contextmanager
def driver_errors(vk: Any, action: str) -> Iterator[None]:
    """Reports the driver's failures as ours."""
    try:
        yield
    except (vk.VkError, vk.VkException) as error:
        raise failure(action, error) from error


def failure(action: str, error: Exception) -> Error:
    return Error(f"the Vulkan driver could not {action}: {type(error).__name__}")


def check(vk: Any, result: int) -> None:
    """For a call through `vk.lib`, which takes a tenth of the time of the package's wrapper."""
    if result:
        raise vk.exception_codes.get(result, vk.VkError)
