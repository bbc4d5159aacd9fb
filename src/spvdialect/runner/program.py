"""What `spvdialect.load` gives: shaders and host functions, compiled once for one device."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from spvdialect.collector import collector_paused
from spvdialect.errors import Error
from spvdialect.ir.core import Operation
from spvdialect.ir.strings import printable
from spvdialect.runner.device import Device, Kernel
from spvdialect.runner.dispatcher import Dispatcher
from spvdialect.runner.locks import preparing
from spvdialect.runner.memory import Buffers
from spvdialect.runner.registry import check_name, open_device, thread_count
from spvdialect.runner.shader import Shader, reflect
from spvdialect.runner.signature import KernelSignature
from spvdialect.runner.source import host_functions, kernel_named, outlined

if TYPE_CHECKING:
    from spvdialect.runner.host import Host


class Program:
    """Any number of threads may use it. Close or drop it to free what it holds on its device.

    If its device stops being usable, it opens another and compiles again.
    """

    def __init__(
        self,
        source: Operation | bytes,
        device: str = "cpu",
        entry_point: str | None = None,
        spec_constants: Mapping[Any, Any] | None = None,
        threads: int | None = None,
    ) -> None:
        self._device_name, self._threads = check_name(device), thread_count(threads)
        self.functions = tuple(host_functions(source))
        """The names that `call` takes."""
        self._source, self._entry_point, self._spec_constants = source, entry_point, spec_constants
        self._is_closed = False
        # Each is made when it is first needed.
        self._reflected: tuple[Shader, KernelSignature | None] | None = None
        self._dispatcher: Dispatcher | None = None
        self._host: Host | None = None

    def __call__(
        self,
        buffers: Buffers = (),
        groups: int | Sequence[int] = (1, 1, 1),
        *,
        push_constants: Any = None,
    ) -> None:
        """Runs the entry point on `buffers`, in place. The arguments are those of `run`."""
        self._ready().dispatch(buffers, groups, push_constants)

    def call(self, function: str, /, *arguments: Any) -> Any:
        """Runs a host `func.func`, with its launches. Memrefs are arrays, changed in place.

        Returns None, the function's one result, or a tuple of them.
        """
        return self.host(function).call(function, arguments)

    def close(self) -> None:
        """Calls that have begun run to their end."""
        with preparing:
            self._is_closed, self._dispatcher, self._host = True, None, None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def shader(self) -> Shader:
        """The entry point that calling the program runs."""
        return self._reflect()[0]

    def compile(self) -> Kernel:
        """Compiles the entry point, unless that is done."""
        return self._ready().kernel

    def host(self, function: str) -> Host:
        """What runs the host functions, of which this must be one."""
        if function not in self.functions:
            known = ", ".join(f"'{printable(name)}'" for name in self.functions) or "none"
            raise Error(f"the module has no host function {function!r}; it has {known}")
        if (host := self._host) and host.can_go_on:
            return host
        with preparing:
            from spvdialect.runner.host import Host

            if self._host is None or self._host is host:
                assert isinstance(self._source, Operation)
                self._host = Host(self._source, self._open())
            return self._host

    def _ready(self) -> Dispatcher:
        if (dispatcher := self._dispatcher) and dispatcher.device.is_usable:
            return dispatcher
        with preparing, collector_paused():
            if self._dispatcher is None or self._dispatcher is dispatcher:
                reflected = self._reflect()
                self._dispatcher = Dispatcher(self._open(), *reflected)
            return self._dispatcher

    def _reflect(self) -> tuple[Shader, KernelSignature | None]:
        with preparing:
            if self._reflected is None:
                source = self._source
                source = outlined(source) if isinstance(source, Operation) else source
                shader = reflect(source, self._entry_point, self._spec_constants)
                kernel = (
                    kernel_named(source, shader.name) if isinstance(source, Operation) else None
                )
                self._reflected = shader, KernelSignature(kernel, shader) if kernel else None
            return self._reflected

    def _open(self) -> Device:
        if self._is_closed:
            raise Error("the program is closed")
        return open_device(self._device_name, self._threads)
