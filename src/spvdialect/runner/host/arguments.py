"""Turns the caller's arrays and numbers into a function's values, and its results back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from spvdialect.errors import Error
from spvdialect.ir.types import ComplexType, IntegerType, Type, bf16, element_of, i1, index
from spvdialect.meaning.floats import Float
from spvdialect.meaning.lanes import Lane
from spvdialect.runner.device import Buffer, Device
from spvdialect.runner.device_array import DeviceArray
from spvdialect.runner.host.elements import element_for, lanes_of
from spvdialect.runner.host.memrefs import MemRef
from spvdialect.runner.host.parameters import Form, Parameters
from spvdialect.runner.host.storage import Storage, address_of, memory_at
from spvdialect.runner.memory import Array

_View: TypeAlias = tuple[int, int, int, Array, Form, str]
"""The addresses of a memref's base and end, its position, its array, its form and its name."""


class Arguments:
    """Arrays that overlap share one storage, so each sees what is written through another."""

    def __init__(self, device: Device, parameters: Parameters, given: Sequence[Any]) -> None:
        if len(given) != len(parameters.types):
            listed = ", ".join(map(str, parameters.types))
            raise Error(f"{parameters.what} takes ({listed}), but is given {len(given)} arguments")
        self.values: list[Any] = list(given)
        self._device = device
        self._storages: list[Storage] = []
        self._stand_ins: dict[DeviceArray, Array] = {}
        self._buffers: dict[int, Buffer] = {}
        """By the id of their stand-ins."""
        for n, number in parameters.numbers:
            self.values[n] = number.number(given[n])
        views: list[_View] = []
        for n, memref in parameters.memrefs:
            array = given[n]
            if isinstance(array, DeviceArray):
                array = self._stand_in(array, memref.what)
            form = memref.form_of(array)
            first = address_of(array) if form.bytes else 0
            views.append(
                (first + form.bytes.start, first + form.bytes.stop, n, array, form, memref.what)
            )
        views.sort()
        start = end = 0
        for n, view in enumerate(views, 1):
            end = max(end, view[1])
            if n == len(views) or views[n][0] >= end:
                self._share(views[start:n], end)
                start = n

    def write_back(self) -> None:
        for storage in self._storages:
            storage.go_home()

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

    def _stand_in(self, array: DeviceArray, what: str) -> Array:
        """Memory for the host's copy, which costs nothing until the host touches it."""
        buffer = array.span_on(self._device, what).buffer
        if array.on_host is not None:
            return array.on_host
        stand_in = self._stand_ins.setdefault(array, np.empty(array.shape, array.dtype))
        self._buffers[id(stand_in)] = buffer
        return stand_in

    def _share(self, views: list[_View], end: int) -> None:
        start, _, _, first, _, what = views[0]
        arrays = [view[3] for view in views]
        memory = memory_at(start, end - start, arrays)
        storage = Storage(self._device, memory, what, arrays, self._buffers.get(id(first)))
        storage.is_constant = not any(array.flags.writeable for array in arrays)
        self._storages.append(storage)
        for base, _, position, _, form, _ in views:
            self.values[position] = MemRef(storage, form.element, base - start, *form[1:4])


def python_number(lane: Lane, type: Type) -> float:
    if isinstance(lane, Float):
        return lane.value
    if type is i1:
        return bool(lane)
    return lane.unsigned if isinstance(type, IntegerType) and type.signed is False else lane.signed
