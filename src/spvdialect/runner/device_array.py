"""Arrays that stay on a device between launches."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from spvdialect.errors import Error
from spvdialect.runner.addresses import new_address
from spvdialect.runner.device import Device, Span
from spvdialect.runner.memory import flat, numpy
from spvdialect.runner.registry import open_device

if TYPE_CHECKING:
    from spvdialect.runner.memory import Array


def to_device(array: Any, device: str = "cpu") -> DeviceArray:
    """A copy of an array that binds wherever one does, in any program on that device."""
    return DeviceArray(array, device)


class DeviceArray:
    """Its memory is freed when it is dropped."""

    def __init__(self, array: Any, device: str = "cpu") -> None:
        given = _numbers(array)
        self.shape: tuple[int, ...] = given.shape
        self.dtype, self.nbytes = given.dtype, given.nbytes
        self.device = device
        """The name that it was given."""
        self._device, self._address = open_device(device), 0
        self.empty = numpy().empty(0, self.dtype).data
        """Describes its elements, as the buffer protocol does."""
        size = self.nbytes + -self.nbytes % 4  # a shader may read narrow numbers as words
        try:
            memory = numpy().zeros(size, "u1")
        except MemoryError:
            raise Error(f"cannot get {size} bytes for an array") from None
        self._buffer = self._device.borrow(memory.data)
        self.on_host: Array | None = None
        """The same memory, if it is the host's."""
        if self._buffer is None:
            self._buffer = self._device.allocate(size)
        else:
            self.on_host = numpy().ndarray(self.shape, self.dtype, memory)
        self._device.upload(self._buffer, flat(given.data))

    @property
    def address(self) -> int:
        """For a shader's buffer references. It holds for as long as this array lives."""
        if not self._address:
            span = Span(self._buffer, 0, self.nbytes)
            self._address = new_address(self._device.memory, span, self)
        return self._address

    def read(self) -> Array:
        """A copy on the host."""
        array: Array = numpy().empty(self.shape, self.dtype)
        self._device.download(self._buffer, flat(array.data))
        return array

    def write(self, array: Any) -> None:
        """Replaces all of it with an array of the same shape and dtype."""
        given = _numbers(array)
        if (given.shape, given.dtype) != (self.shape, self.dtype):
            raise Error(f"cannot write {given.dtype} of the shape {given.shape} to {self!r}")
        self._device.upload(self._buffer, flat(given.data))

    def span_on(self, device: Device, what: str, padding: int = 0) -> Span:
        if device.memory is not self._device.memory:
            why = f"and not on {device.name}"
            if self._device.name == device.name:
                why = "which has failed or been interrupted since, or is another of its kind"
            raise Error(f"{what} is on '{self.device}', {why}")
        return Span(self._buffer, 0, self.nbytes + padding)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("a DeviceArray can only be read as a copy")
        return self.read().astype(dtype or self.dtype, copy=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has memory of its own, and another address."""
        return DeviceArray, (self.read(), self.device)

    def __repr__(self) -> str:
        return f"<DeviceArray: {self.dtype} of the shape {self.shape} on '{self.device}'>"


def _numbers(given: Any) -> Array:
    """Contiguous, and in this machine's byte order."""
    try:
        array: Array = numpy().asarray(memoryview(given) if isinstance(given, bytes) else given)
        array = array.astype(array.dtype.newbyteorder("="), order="C", copy=False)
        is_numbers = array.data.contiguous and array.dtype.kind in "biufcV"
    except (TypeError, ValueError):
        is_numbers = False
    if not is_numbers or array.dtype.hasobject:
        raise Error(f"a DeviceArray holds numbers, and cannot hold this {type(given).__name__}")
    return array
