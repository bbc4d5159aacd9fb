"""A memref as the host holds it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np

from spvdialect.errors import Error
from spvdialect.ir.types import DYNAMIC, DYNAMIC_STRIDE, MemRefType, Type
from spvdialect.runner.device import Device, Span
from spvdialect.runner.host.elements import Element, Number, element_for
from spvdialect.runner.host.storage import Storage
from spvdialect.runner.memory import Array

if TYPE_CHECKING:
    from spvdialect.passes.lower.descriptors import Extent
    from spvdialect.runner.host.parameters import Form


@dataclass(slots=True)
class MemRef:
    """It never changes. Were it frozen, each launch would take microseconds longer."""

    storage: Storage
    element: Element
    base: int
    """The byte from which the offset and the strides count elements."""
    offset: int
    sizes: tuple[int, ...]
    strides: tuple[int, ...]

    @staticmethod
    def allocated(device: Device, type: MemRefType, sizes: Sequence[int], what: str) -> MemRef:
        if not type.is_strided:
            raise Error(f"makes '{type}', whose layout has no strides")
        if min(sizes, default=0) < 0:
            raise Error(f"has the sizes {list(sizes)}, of which one is negative")
        strides = [
            packed if stated == DYNAMIC_STRIDE else stated
            for stated, packed in zip(type.strides, row_major(sizes))
        ]
        offset = 0 if type.offset == DYNAMIC_STRIDE else type.offset
        element = element_for(type.element)
        storage = Storage.of_zeros(device, reach(offset, sizes, strides).stop * element.size, what)
        return MemRef(storage, element, 0, offset, tuple(sizes), tuple(strides))

    def viewed(self, offset: int, sizes: Sequence[int], strides: Sequence[int]) -> MemRef:
        if min(sizes, default=0) < 0:
            raise Error(f"has the sizes {list(sizes)}, of which one is negative")
        return replace(self, offset=offset, sizes=tuple(sizes), strides=tuple(strides))

    @property
    def bytes(self) -> range:
        """Those of the storage from its first element to its last."""
        elements, size = reach(self.offset, self.sizes, self.strides), self.element.size
        if not elements:
            return range(0)
        found = range(self.base + elements.start * size, self.base + elements.stop * size)
        if found.start < 0 or found.stop > self.storage.size:
            raise Error(f"uses a view that reaches out of {self.storage.what}")
        return found

    @property
    def is_contiguous(self) -> bool:
        return has_strides(self.sizes, self.strides, row_major(self.sizes))

    @property
    def is_whole(self) -> bool:
        return self.is_contiguous and len(self.bytes) == self.storage.size

    def check_is(self, type: Type) -> None:
        if isinstance(type, MemRefType):
            is_at = type.offset in (DYNAMIC_STRIDE, self.offset) or 0 in self.sizes
            if not (has_shape(self.sizes, type) and is_at and has_layout(self, type)):
                raise Error(
                    f"takes a memref with the sizes {list(self.sizes)}, the strides "
                    f"{list(self.strides)} and the offset {self.offset} for '{type}'"
                )

    def load(self, indices: Sequence[int]) -> Number:
        return self.element.with_bits(self._lanes_at(indices, writes=False).tolist())

    def store(self, indices: Sequence[int], number: Number) -> None:
        self._lanes_at(indices, writes=True)[:] = self.element.encode(number)

    def fill(self, number: Number) -> None:
        self.bits(writes=True, overwrites=self.is_whole)[...] = self.element.encode(number)

    def copy_to(self, target: MemRef, device: Device) -> None:
        """On the device, if the host would otherwise have to fetch one of the two."""
        if self.sizes != target.sizes:
            raise Error(f"cannot copy the sizes {list(self.sizes)} to {list(target.sizes)}")
        is_away = not (self.storage.is_on_host and target.storage.is_on_host)
        is_plain = self.is_contiguous and target.is_contiguous
        if is_away and is_plain and self.storage is not target.storage:
            source = Span(self.storage.on_device(), self.bytes.start, len(self.bytes))
            buffer = target.storage.on_device(writes=True, overwrites=target.is_whole)
            device.copy(source, Span(buffer, target.bytes.start, source.size))
        else:
            bits = self.bits()
            target.bits(writes=True, overwrites=target.is_whole)[...] = bits

    def bits(self, *, writes: bool = False, overwrites: bool = False) -> Array:
        """The host's copy, with an axis for the lanes."""
        element = self.element
        return self.array(element.bits, [element.lanes], writes=writes, overwrites=overwrites)

    def array(self, dtype: np.dtype[Any], axes: Sequence[int], **access: bool) -> Array:
        shape, size = (*self.sizes, *axes), self.element.size
        is_empty, memory = not self.bytes, self.storage.on_host(**access)
        if is_empty:
            return np.empty(shape, dtype)
        strides = [each * size for each in self.strides]
        strides += [each * dtype.itemsize for each in row_major(axes)]
        return np.ndarray(shape, dtype, memory, self.base + self.offset * size, strides)

    def _lanes_at(self, indices: Sequence[int], *, writes: bool) -> Array:
        position, size = self.offset, self.element.size
        for at, length, stride in zip(indices, self.sizes, self.strides):
            if not 0 <= at < length:
                raise Error(f"is out of bounds: {list(indices)} in the sizes {list(self.sizes)}")
            position += at * stride
        start = self.base + position * size
        if not 0 <= start <= self.storage.size - size:
            raise Error(f"uses a view that reaches out of {self.storage.what}")
        memory = self.storage.on_host(writes=writes)
        return np.ndarray(self.element.lanes, self.element.bits, memory, start)


def extents_of(memref: MemRef | Form, extents: Sequence[Extent]) -> list[int]:
    named = {"offset": (memref.offset,), "size": memref.sizes, "stride": memref.strides}
    return [named[each.kind][each.axis] for each in extents]


def row_major(sizes: Sequence[int]) -> tuple[int, ...]:
    return tuple([prod(sizes[axis + 1 :]) for axis in range(len(sizes))])


def reach(offset: int, sizes: Sequence[int], strides: Sequence[int]) -> range:
    """From the lowest position of an element to the highest."""
    if 0 in sizes:
        return range(0)
    low = high = offset
    for size, stride in zip(sizes, strides):
        if stride < 0:
            low += (size - 1) * stride
        else:
            high += (size - 1) * stride
    return range(low, high + 1)


def has_shape(sizes: Sequence[int], type: MemRefType) -> bool:
    return len(sizes) == type.rank and all(a in (b, DYNAMIC) for a, b in zip(type.shape, sizes))


def has_strides(sizes: Sequence[int], strides: Sequence[int], wanted: Sequence[int]) -> bool:
    """A stride that is never taken can be any."""
    axes = zip(sizes, strides, wanted)
    return 0 in sizes or all(size == 1 or due in (DYNAMIC_STRIDE, has) for size, has, due in axes)


def strides_due(type: MemRefType, sizes: Sequence[int]) -> Sequence[int]:
    return type.strides if type.layout else row_major(sizes)


def has_layout(memref: MemRef, type: MemRefType) -> bool:
    return has_strides(memref.sizes, memref.strides, strides_due(type, memref.sizes))
