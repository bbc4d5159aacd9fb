"""What `spvdialect.load` gives: shaders and host functions, compiled once for one device."""

from __future__ import annotations

import threading
import weakref
from collections.abc import Mapping, Sequence
from operator import index
from typing import TYPE_CHECKING, Any, Self

from spvdialect.errors import Error
from spvdialect.ir.core import Operation
from spvdialect.ir.strings import printable
from spvdialect.runner.device import Device, Groups, Kernel, dispatch_in_place
from spvdialect.runner.memory import Buffers, by_slot
from spvdialect.runner.shader import Shader, reflect
from spvdialect.runner.signature import KernelSignature
from spvdialect.runner.source import host_functions, kernel_named, outlined

if TYPE_CHECKING:
    from spvdialect.runner.host import Host

DEVICES = ("cpu", "vulkan")


class Program:
    """Any number of threads may use it. Close or drop it to free what it holds on its device."""

    def __init__(
        self,
        source: Operation | bytes,
        device: str = "cpu",
        entry_point: str | None = None,
        spec_constants: Mapping[Any, Any] | None = None,
    ) -> None:
        if device not in DEVICES:
            raise Error(f"there is no device {device!r}; there are: {', '.join(DEVICES)}")
        self.functions = tuple(host_functions(source))
        """The names that `call` takes."""
        self._source, self._device_name = source, device
        self._entry_point, self._spec_constants = entry_point, spec_constants
        self._lock, self._is_closed = threading.RLock(), False
        # Each is made when it is first needed.
        self._device: Device | None = None
        self._shader: Shader | None = None
        self._signature: KernelSignature | None = None
        self._kernel: Kernel | None = None
        self._host: Host | None = None

    def __call__(
        self,
        buffers: Buffers = (),
        groups: int | Sequence[int] = (1, 1, 1),
        *,
        push_constants: Any = None,
    ) -> None:
        """Runs the entry point on `buffers`, in place. The arguments are those of `run`."""
        counts, given, shader = _group_counts(groups), by_slot(buffers), self.shader
        if signature := self._signature:
            if signature.takes_views(given, push_constants):
                from spvdialect.runner.host.launches import Launcher  # it needs NumPy

                launcher = Launcher(self._open(), self.compile(), signature)
                return launcher.launch_on_arrays(given, counts, push_constants)
            if signature.block and given.get(signature.block.slot) is None:
                given[signature.block.slot] = signature.pack_block(push_constants)
        bindings, pushed = shader.bind(given), shader.pack(push_constants)
        return dispatch_in_place(
            self._open(), self.compile(), bindings, shader.written, counts, pushed
        )

    def call(self, function: str, /, *arguments: Any) -> Any:
        """Runs a host `func.func`, with its launches. Memrefs are NumPy arrays, changed in place.

        Returns None, the function's one result, or a tuple of them.
        """
        return self.host(function).call(function, arguments)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            device, self._device, self._kernel, self._host = self._device, None, None, None
        if device:
            device.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def shader(self) -> Shader:
        """The entry point that calling the program runs."""
        with self._lock:
            if self._shader is None:
                self._shader, self._signature = self._reflect()
            return self._shader

    def compile(self) -> Kernel:
        """Compiles the entry point, unless that is done."""
        with self._lock:
            if self._kernel is None:
                shader = self.shader
                self._kernel = self._open().compile(shader)
            return self._kernel

    def host(self, function: str) -> Host:
        """What runs the host functions, of which this must be one."""
        if function not in self.functions:
            known = ", ".join(f"'{printable(name)}'" for name in self.functions) or "none"
            raise Error(f"the module has no host function {function!r}; it has {known}")
        with self._lock:
            if self._host is None:
                from spvdialect.runner.host import Host

                assert isinstance(self._source, Operation)
                self._host = Host(self._source, self._open())
            return self._host

    def _reflect(self) -> tuple[Shader, KernelSignature | None]:
        source = outlined(self._source) if isinstance(self._source, Operation) else self._source
        shader = reflect(source, self._entry_point, self._spec_constants)
        kernel = kernel_named(source, shader.name) if isinstance(source, Operation) else None
        return shader, KernelSignature(kernel, shader) if kernel else None

    def _open(self) -> Device:
        with self._lock:
            if self._is_closed:
                raise Error("the program is closed")
            if self._device is None:
                self._device = self._new_device()
                weakref.finalize(self, self._device.close).atexit = False
            return self._device

    def _new_device(self) -> Device:
        if self._device_name == "cpu":
            from spvdialect.runner.cpu_device import CpuDevice

            return CpuDevice()
        from spvdialect.runner.vulkan import VulkanDevice
        from spvdialect.runner.vulkan_needs import possible_extensions
        from spvdialect.runner.vulkan_support import EXTENSIONS

        # Which kernels the host functions will launch is not known yet.
        return VulkanDevice(
            EXTENSIONS if self.functions else possible_extensions(self.shader.module)
        )


def _group_counts(groups: Any) -> Groups:
    try:
        given = groups.tolist() if hasattr(groups, "tolist") else groups
        counts = [index(each) for each in (given if isinstance(given, Sequence) else [given])]
    except TypeError:
        counts = []
    if not 1 <= len(counts) <= 3 or not all(0 <= count < 1 << 32 for count in counts):
        raise Error(f"groups must be one to three counts from 0 to 2**32 - 1, not {groups!r}")
    x, y, z, *_ = (*counts, 1, 1)
    return x, y, z
