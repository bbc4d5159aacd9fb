"""Devices by their names. All who name a Vulkan device share it, for as long as one holds it."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from operator import index
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from spvdialect.errors import Error
from spvdialect.runner.device import Device
from spvdialect.runner.locks import preparing

_MAX_THREADS = 4096
_opened: WeakValueDictionary[str, Device] = WeakValueDictionary()


class DeviceInfo(NamedTuple):
    name: str
    """What `device=` takes."""
    description: str
    kind: str
    """`cpu`, or for a GPU `discrete`, `integrated`, `virtual` or `other`."""


def devices() -> list[DeviceInfo]:
    """The CPU, then each Vulkan device that can compute."""
    from spvdialect.runner.vulkan import list_devices

    found = [DeviceInfo("cpu", "this processor, through LLVM", "cpu")]
    with preparing, suppress(Error):  # opening "vulkan" says what is missing
        for each in list_devices():
            found.append(DeviceInfo(f"vulkan:{each.index}", each.description, each.kind))
    return found


def check_name(name: Any) -> str:
    if not isinstance(name, str) or not re.fullmatch(r"cpu|vulkan(:(0|[1-9][0-9]{0,8}))?", name):
        raise Error(f"there is no device {name!r}; there are: cpu, vulkan, vulkan:N")
    return name


def thread_count(given: Any) -> int:
    """By default, as many as there are cores that the process may use."""
    what = "threads"
    if given is None:
        what = "SPVDIALECT_THREADS"
        if not (given := os.environ.get(what)):
            has_affinity = hasattr(os, "sched_getaffinity")
            return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    with suppress(TypeError, ValueError):
        count = index(given) if what == "threads" else int(given)
        if 1 <= count <= _MAX_THREADS:
            return count
    raise Error(f"{what} must be a count from 1 to {_MAX_THREADS}, not {given!r}")


def open_device(name: str, threads: int = 1) -> Device:
    with preparing:
        if check_name(name) == "cpu":
            from spvdialect.runner.cpu_device import CpuDevice

            return CpuDevice(threads)
        name = "vulkan:0" if name == "vulkan" else name  # the best comes first
        device = _opened.get(name)
        if device is None or not device.is_usable:
            from spvdialect.runner.vulkan import VulkanDevice

            device = _opened[name] = VulkanDevice(int(name.partition(":")[2]))
        return device
