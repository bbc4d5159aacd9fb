"""Checks the caller's arrays and numbers against a function's types, and converts both ways."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from numbers import Complex
from typing import Any

import numpy as np

from spvdialect.errors import Error
from spvdialect.ir.types import (
    DYNAMIC_STRIDE,
    BaseMemRefType,
    ComplexType,
    IntegerType,
    MemRefType,
    Type,
    bf16,
    element_of,
    i1,
    index,
)
from spvdialect.meaning.floats import Float
from spvdialect.meaning.lanes import Lane
from spvdialect.rewrite.spec_values import constant_for
from spvdialect.runner.constants import leaves
from spvdialect.runner.device import Device
from spvdialect.runner.host.elements import Element, Number, element_for, lanes_of
from spvdialect.runner.host.memrefs import (
    MemRef,
    has_shape,
    has_strides,
    reach,
    row_major,
    strides_due,
)
from spvdialect.runner.host.storage import Array, Storage, address_of, memory_at


@dataclass(frozen=True)
class _View:
    """An array that can stand for a memref."""

    position: int
    array: Array
    element: Element
    addresses: range
    """From the memref's base to its last byte."""
    offset: int
    sizes: tuple[int, ...]
    strides: tuple[int, ...]


class Arguments:
    """Arrays that overlap share one storage, so each sees what is written through another."""

    def __init__(
        self,
        device: Device,
        types: Sequence[Type],
        given: Sequence[Any],
        written: Container[int],
        name: Callable[[int | None], str],
    ) -> None:
        """`name` says an argument by its position, and by None the function."""
        if len(given) != len(types):
            listed = ", ".join(map(str, types))
            raise Error(f"{name(None)} takes ({listed}), but is given {len(given)} arguments")
        self.values: list[Any] = list(given)
        self._storages: list[Storage] = []
        views = []
        for n, (type, value) in enumerate(zip(types, given)):
            if not isinstance(type, BaseMemRefType):
                self.values[n] = _number(value, type, name(n))
                continue
            views.append(_view(n, value, type, name(n)))
            if n in written:
                _check_writable(value, name(n))
        for group in _overlapping(views):
            self._share(device, group, name(min(view.position for view in group)))

    def write_back(self) -> None:
        for storage in self._storages:
            storage.on_host()

    def to_python(self, value: Any, type: Type) -> Any:
        if isinstance(value, MemRef):
            element, storage = value.element, value.storage
            array = value.array(element.dtypes[0], element.shape)
            if any(not each.flags.writeable for each in storage.arrays):
                array.flags.writeable = False
            return array.copy() if storage.is_global else array
        element = element_for(type)
        numbers = [python_number(lane, element.lane) for lane in lanes_of(value)]
        if isinstance(type, ComplexType):
            return complex(*numbers)
        if isinstance(value, tuple):
            is_native = element_of(type) not in (index, bf16)
            return np.array(numbers, element.dtypes[0] if is_native else None).reshape(
                element.shape
            )
        return numbers[0]

    def _share(self, device: Device, views: list[_View], what: str) -> None:
        start, stop = views[0].addresses.start, max(view.addresses.stop for view in views)
        arrays = [view.array for view in views]
        storage = Storage(device, memory_at(start, stop - start, arrays), what, arrays)
        storage.is_constant = not any(array.flags.writeable for array in arrays)
        self._storages.append(storage)
        for view in views:
            place = view.addresses.start - start, view.offset, view.sizes, view.strides
            self.values[view.position] = MemRef(storage, view.element, *place)


def python_number(lane: Lane, type: Type) -> float:
    if isinstance(lane, Float):
        return lane.value
    if type is i1:
        return bool(lane)
    return lane.unsigned if isinstance(type, IntegerType) and type.signed is False else lane.signed


def _number(value: Any, type: Type, what: str) -> Number:
    element = element_for(type)
    if isinstance(type, ComplexType):
        parts = [value.real, value.imag] if isinstance(value, Complex) else []
    else:
        parts = leaves(value) if element.shape else [value]
    shapes = {element.shape, (element.lanes,)} if element.shape else ()
    if len(parts) != element.lanes or (_is_array(value) and value.shape not in shapes):
        raise Error(f"{what} has type {type}, and cannot be {_described(value)}")
    try:
        return element.with_bits([constant_for(part, element.lane, what).bits for part in parts])
    except Error:
        raise Error(f"{what} has type {type}, and cannot be {_described(value)}") from None


def _is_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.ndim > 0


def _described(value: Any) -> str:
    return f"an array of the shape {value.shape}" if _is_array(value) else repr(value)


def _view(position: int, array: Any, type: BaseMemRefType, what: str) -> _View:
    def refusal(fault: str) -> Error:
        return Error(f"{what} is a '{type}', but {fault}")

    if not isinstance(array, np.ndarray):
        raise refusal(f"is given a {array.__class__.__name__} and not a NumPy array")
    element = element_for(type.element)
    if array.dtype not in element.dtypes:
        why = " (an index in a memref has 32 bits)" * (element_of(type.element) is index)
        due = " or ".join(map(str, element.dtypes))
        raise refusal(f"the array holds {array.dtype} and not {due}{why}")
    rank = array.ndim - len(element.shape)
    sizes, axes = array.shape[:rank], array.shape[rank:]
    if not isinstance(type, MemRefType):
        type = MemRefType(sizes, type.element)
    if rank < 0 or axes != element.shape or not has_shape(sizes, type):
        raise refusal(f"the array has the shape {array.shape}")
    if not type.is_strided:
        raise refusal("no array has that layout")
    due_strides = strides_due(type, sizes)
    in_bytes = [n if n == DYNAMIC_STRIDE else n * element.size for n in due_strides]
    in_bytes += [n * array.itemsize for n in row_major(axes)]
    is_whole = all(n % element.size == 0 or size < 2 for n, size in zip(array.strides, sizes))
    if not (is_whole and has_strides(array.shape, array.strides, in_bytes)):
        if not type.layout:
            raise refusal("the array is not contiguous in row-major order: pass a copy()")
        raise refusal(f"the array has strides of {array.strides} bytes")
    if array.size and not array.flags.aligned:
        raise refusal("the array is not aligned in memory: pass a copy()")

    strides = tuple(
        [
            a // element.size if n == DYNAMIC_STRIDE else n
            for a, n in zip(array.strides, due_strides)
        ]
    )
    elements = reach(0, sizes, strides)
    offset = -elements.start if type.offset == DYNAMIC_STRIDE else type.offset
    first = address_of(array)
    addresses = range(first - offset * element.size, first + elements.stop * element.size)
    if not elements:
        addresses = range(0)
    elif offset < -elements.start:
        raise refusal("the array has a negative stride, which takes a dynamic offset")
    elif offset > -elements.start and addresses.start < _lowest_address(array):
        raise refusal(f"the array is no view that starts {offset} elements into another")
    return _View(position, array, element, addresses, offset, sizes, strides)


def _lowest_address(array: Array) -> int:
    while isinstance(array.base, np.ndarray):
        array = array.base
    return reach(address_of(array), array.shape, array.strides).start


def _check_writable(array: Array, what: str) -> None:
    if not array.flags.writeable:
        raise Error(f"{what} is read-only, but may be written to")


def _overlapping(views: list[_View]) -> list[list[_View]]:
    groups: list[list[_View]] = []
    end = 0
    for view in sorted(views, key=lambda view: view.addresses.start):
        if view.addresses.start >= end:
            groups.append([])
        groups[-1].append(view)
        end = max(end, view.addresses.stop)
    return groups
