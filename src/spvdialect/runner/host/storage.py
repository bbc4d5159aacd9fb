"""Bytes that the host and a device both use. They move only when the other side needs them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from spvdialect.errors import Error
from spvdialect.runner.device import Buffer, Device
from spvdialect.runner.memory import Array


class Storage:
    """An allocation, a global, or the memory that some of the caller's arrays lie in."""

    def __init__(
        self,
        device: Device,
        host: Array,
        what: str,
        arrays: Sequence[Array] = (),
        home: Buffer | None = None,
    ) -> None:
        """With `home`, the bytes are those of a DeviceArray, and `host` is room for a copy."""
        self.size, self.what = host.size, what
        self.arrays = arrays
        """The caller's. Between their elements may lie memory that is not ours to write."""
        self.is_constant = self.is_global = False
        self._device, self._host = device, host
        self._lives_on_device = home is not None
        self._buffer = device.borrow(host.data) if home is None else home
        self._is_shared = home is None and self._buffer is not None
        self._is_freed = False
        self.is_on_host, self.is_on_device = home is None, self._buffer is not None
        """Which copies are up to date."""

    @staticmethod
    def of_zeros(device: Device, size: int, what: str) -> Storage:
        try:
            storage = Storage(device, np.zeros(size, np.uint8), what)
        except (MemoryError, ValueError):
            raise Error(f"cannot get {size} bytes") from None
        storage.is_on_device = True  # a device's new buffer has zeros too
        return storage

    def on_host(self, *, writes: bool = False, overwrites: bool = False) -> Array:
        """`overwrites` says that no byte will stay as it is."""
        self._check(writes)
        if not self.is_on_host and not overwrites:
            self._download()
        self.is_on_host = True
        if writes and not self._is_shared:
            self.is_on_device = False
        return self._host

    def on_device(self, *, writes: bool = False, overwrites: bool = False) -> Buffer:
        self._check(writes)
        is_stale = not self.is_on_device  # first, since threads share a constant global
        buffer = self._device.allocate(self.size) if self._buffer is None else self._buffer
        if is_stale and not overwrites:
            self._device.upload(buffer, self._host.data)
        self._buffer, self.is_on_device = buffer, True
        if writes and not self._is_shared:
            self.is_on_host = False
        return buffer

    def go_home(self) -> None:
        """Brings the copy that the caller has up to date."""
        if self._lives_on_device:
            self.on_device()
        elif not self.is_on_host:
            self.on_host()

    def free(self) -> None:
        """The caller's arrays stay the caller's."""
        self._check(writes=False)
        if self.is_global:
            raise Error(f"frees {self.what}")
        if not self.arrays:
            self._is_freed, self._buffer, self._host = True, None, np.empty(0, np.uint8)

    def _check(self, writes: bool) -> None:
        if self._is_freed:
            raise Error(f"uses {self.what}, which has been freed")
        if writes and self.is_constant:
            raise Error(f"writes to {self.what}, which is read-only")

    def _download(self) -> None:
        ours = [array for array in self.arrays if array.flags.writeable and array.size]
        if not self.arrays or any(a.flags.forc and a.nbytes == self.size for a in ours):
            self._device.download(self._buffer, self._host.data)
            return
        copy = np.empty_like(self._host)
        self._device.download(self._buffer, copy.data)
        for array in ours:
            start = address_of(array) - address_of(self._host)
            array[...] = np.ndarray(array.shape, array.dtype, copy, start, array.strides)


def address_of(array: Array) -> int:
    address: int = array.__array_interface__["data"][0]
    return address


class _Memory:
    def __init__(self, start: int, size: int, owners: Sequence[Array]) -> None:
        self.owners = owners
        self.__array_interface__ = {
            "version": 3, "data": (start, False), "shape": (size,), "typestr": "|u1",
        }  # fmt: skip


def memory_at(start: int, size: int, owners: Sequence[Array]) -> Array:
    """Bytes by their address, which keep their owners alive."""
    return np.asarray(_Memory(start, size, owners)) if size else np.empty(0, np.uint8)
