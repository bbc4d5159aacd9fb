"""Opens the machine's Vulkan driver."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from spvdialect.errors import Error
from spvdialect.runner.vulkan_features import Features
from spvdialect.runner.vulkan_support import EXTENSIONS

_INSTALL_DRIVER = "install your GPU's driver, or lavapipe (Debian: mesa-vulkan-drivers)"


@dataclass
class Device:
    """An open device with one compute queue. `vk` is the `vulkan` package."""

    vk: Any
    physical: Any
    handle: Any
    queue: Any
    queue_family: int
    properties: Any
    features: frozenset[str]
    """The versions, extensions, features and properties that a shader can rely on."""

    @property
    def name(self) -> str:
        return str(self.properties.deviceName)

    @property
    def version(self) -> tuple[int, int]:
        return _version(self.vk, self.properties)

    def create(self, cleanup: ExitStack, kind: str, **fields: Any) -> Any:
        """Make a `Vk<kind>` from the fields of its create-info; `cleanup` destroys it."""
        info = getattr(self.vk, f"Vk{kind}CreateInfo")(**fields)
        made = getattr(self.vk, f"vkCreate{kind}")(self.handle, info, None)
        cleanup.callback(getattr(self.vk, f"vkDestroy{kind}"), self.handle, made, None)
        return made


@contextmanager
def open_device(spirv_extensions: Iterable[str] = ()) -> Iterator[Device]:
    """The best device that can compute, with all its features on, and those for the extensions."""
    wanted = [name for each in spirv_extensions for name in EXTENSIONS.get(each, ())]
    vk = _import_vulkan()
    with ExitStack() as cleanup, driver_errors(vk, "open a device"):
        application = vk.VkApplicationInfo(apiVersion=vk.VK_MAKE_VERSION(1, 3, 0))
        try:
            instance = vk.vkCreateInstance(
                vk.VkInstanceCreateInfo(pApplicationInfo=application), None
            )
            cleanup.callback(vk.vkDestroyInstance, instance, None)
            candidates = vk.vkEnumeratePhysicalDevices(instance)
        except (vk.VkErrorIncompatibleDriver, vk.VkErrorInitializationFailed) as error:
            raise Error(f"no Vulkan driver was found: {_INSTALL_DRIVER}") from error
        physical, family = _choose(vk, candidates)
        properties = vk.vkGetPhysicalDeviceProperties(physical)
        features = Features(vk, physical, _version(vk, properties), wanted)
        handle = _create_device(vk, physical, family, features)
        cleanup.callback(vk.vkDestroyDevice, handle, None)
        queue = vk.vkGetDeviceQueue(handle, family, 0)
        yield Device(vk, physical, handle, queue, family, properties, frozenset(features.names))


@contextmanager
def driver_errors(vk: Any, action: str) -> Iterator[None]:
    """Report the driver's failures as ours."""
    try:
        yield
    except (vk.VkError, vk.VkException) as error:
        raise Error(f"the Vulkan driver could not {action}: {type(error).__name__}") from error


def _import_vulkan() -> Any:
    try:
        import vulkan
    except ImportError as error:
        raise Error(
            "running on Vulkan needs the 'vulkan' package: install spvdialect with its 'run' extra"
        ) from error
    except OSError as error:
        raise Error(
            f"the Vulkan loader was not found: install it (Debian: libvulkan1); {_INSTALL_DRIVER}"
        ) from error
    return vulkan


def _version(vk: Any, properties: Any) -> tuple[int, int]:
    return vk.VK_VERSION_MAJOR(properties.apiVersion), vk.VK_VERSION_MINOR(properties.apiVersion)


def _choose(vk: Any, candidates: Any) -> tuple[Any, int]:
    """A physical device and its compute queue family. A GPU goes before an emulation of one."""
    ranks = {
        vk.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: 0,
        vk.VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: 1,
    }
    described = [(each, vk.vkGetPhysicalDeviceProperties(each)) for each in candidates]
    for physical, properties in sorted(described, key=lambda d: ranks.get(d[1].deviceType, 2)):
        if _version(vk, properties) >= (1, 1):
            for index, family in enumerate(vk.vkGetPhysicalDeviceQueueFamilyProperties(physical)):
                if family.queueFlags & vk.VK_QUEUE_COMPUTE_BIT:
                    return physical, index
    raise Error(f"no Vulkan 1.1 device that can compute was found: {_INSTALL_DRIVER}")


def _create_device(vk: Any, physical: Any, family: int, features: Features) -> Any:
    queue = vk.VkDeviceQueueCreateInfo(queueFamilyIndex=family, pQueuePriorities=[1.0])
    info = vk.VkDeviceCreateInfo(
        pNext=features.request,
        pQueueCreateInfos=[queue],
        ppEnabledExtensionNames=features.extensions,
    )
    return vk.vkCreateDevice(physical, info, None)
