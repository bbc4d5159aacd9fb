"""Opens the machine's Vulkan driver."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from spvdialect.errors import Error

_INSTALL_DRIVER = "install your GPU's driver, or lavapipe (Debian: mesa-vulkan-drivers)"

# The structs that describe the features of each Vulkan version, newest first.
_FEATURE_STRUCTS = {
    (1, 3): ("Vulkan11", "Vulkan12", "Vulkan13"),
    (1, 2): ("Vulkan11", "Vulkan12"),
    (1, 1): ("16BitStorage", "VariablePointers"),
}

# What later versions made core, and a Vulkan 1.1 device offers as extensions.
_EXTENSIONS_BEFORE_1_2 = {
    "VK_KHR_8bit_storage": "8BitStorage",
    "VK_KHR_shader_float16_int8": "ShaderFloat16Int8",
    "VK_KHR_shader_atomic_int64": "ShaderAtomicInt64",
    "VK_KHR_vulkan_memory_model": "VulkanMemoryModel",
}


@dataclass(frozen=True)
class Device:
    """An open device with one compute queue. `vk` is the `vulkan` package."""

    vk: Any
    physical: Any
    handle: Any
    queue: Any
    queue_family: int
    properties: Any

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
def open_device() -> Iterator[Device]:
    """The best device that can compute, with every feature that it supports switched on."""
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
        handle = _create_device(vk, physical, family, _version(vk, properties))
        cleanup.callback(vk.vkDestroyDevice, handle, None)
        queue = vk.vkGetDeviceQueue(handle, family, 0)
        yield Device(vk, physical, handle, queue, family, properties)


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


def _create_device(vk: Any, physical: Any, family: int, version: tuple[int, int]) -> Any:
    structs = next(names for since, names in _FEATURE_STRUCTS.items() if version >= since)
    extensions = []
    if version < (1, 2):
        offered = {e.extensionName for e in vk.vkEnumerateDeviceExtensionProperties(physical, None)}
        extensions = [name for name in _EXTENSIONS_BEFORE_1_2 if name in offered]
        structs += tuple(_EXTENSIONS_BEFORE_1_2[name] for name in extensions)
    chain = None
    for name in structs:
        chain = getattr(vk, f"VkPhysicalDevice{name}Features")(pNext=chain)
    # The driver's answer, handed back, enables all it has. That always includes
    # robustBufferAccess, which keeps an index out of bounds inside its buffer.
    features = vk.VkPhysicalDeviceFeatures2(pNext=chain)
    vk.vkGetPhysicalDeviceFeatures2(physical, features)
    queue = vk.VkDeviceQueueCreateInfo(queueFamilyIndex=family, pQueuePriorities=[1.0])
    info = vk.VkDeviceCreateInfo(
        pNext=features, pQueueCreateInfos=[queue], ppEnabledExtensionNames=extensions
    )
    return vk.vkCreateDevice(physical, info, None)
