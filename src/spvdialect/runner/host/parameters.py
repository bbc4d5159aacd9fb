"""Checks the caller's arrays and numbers against a function's types."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from functools import lru_cache, partial
from numbers import Complex
from typing import Any, NamedTuple

import numpy as np

from spvdialect.errors import Error
from spvdialect.ir.types import (
    DYNAMIC_STRIDE,
    BaseMemRefType,
    ComplexType,
    MemRefType,
    Type,
    element_of,
    index,
)
from spvdialect.runner.constants import bits_of, leaves, packing
from spvdialect.runner.host.elements import Element, Number, element_for
from spvdialect.runner.host.memrefs import has_shape, has_strides, reach, row_major, strides_due
from spvdialect.runner.host.storage import address_of
from spvdialect.runner.memory import Array

_FORMS = 32
"""How many shapes of array a parameter remembers."""


class Parameters:
    def __init__(
        self, types: Sequence[Type], written: Container[int], name: Callable[[int | None], str]
    ) -> None:
        """`name` says a parameter by its position, and by None the function."""
        self.types, self.what = types, name(None)
        self.numbers = [
            (n, NumberParameter(type, name(n)))
            for n, type in enumerate(types)
            if not isinstance(type, BaseMemRefType)
        ]
        self.memrefs = [
            (n, MemRefParameter(type, n in written, name(n)))
            for n, type in enumerate(types)
            if isinstance(type, BaseMemRefType)
        ]


class NumberParameter:
    def __init__(self, type: Type, what: str) -> None:
        self._type, self._element, self._what = type, element_for(type), what
        shape = self._element.shape
        self._shapes = {shape, (self._element.lanes,)} if shape else set()
        self._bits = partial(bits_of, packing(self._element.lane), self._element.lane, what)

    def number(self, value: Any) -> Number:
        element = self._element
        if isinstance(self._type, ComplexType):
            parts: Sequence[Any] = [value.real, value.imag] if isinstance(value, Complex) else []
        else:
            parts = leaves(value) if element.shape else [value]
        if len(parts) != element.lanes or (_is_array(value) and value.shape not in self._shapes):
            raise self._refusal(value)
        try:
            return element.with_bits(list(map(self._bits, parts)))
        except Error:
            raise self._refusal(value) from None

    def _refusal(self, value: Any) -> Error:
        given = f"an array of the shape {value.shape}" if _is_array(value) else repr(value)
        return Error(f"{self._what} has type {self._type}, and cannot be {given}")


def _is_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.ndim > 0


class Form(NamedTuple):
    """How arrays of one dtype, shape and strides stand for a memref."""

    element: Element
    offset: int
    sizes: tuple[int, ...]
    strides: tuple[int, ...]
    bytes: range
    """From the memref's base to its last byte, counted from the array's first element."""
    reaches_back: bool
    """Whether the base lies below all of the array."""


class MemRefParameter:
    def __init__(self, type: BaseMemRefType, is_written: bool, what: str) -> None:
        self.what, self._is_written = what, is_written
        self._subject = f"{what} is a '{type}'"
        self._form = lru_cache(_FORMS)(partial(_form, type, self._subject))

    def form_of(self, array: Any) -> Form:
        if not isinstance(array, np.ndarray):
            kind = array.__class__.__name__
            raise Error(f"{self._subject}, but is given a {kind} and not a NumPy array")
        form, flags = self._form(array.dtype, array.shape, array.strides), array.flags
        if array.size and not flags.aligned:
            raise Error(f"{self._subject}, but the array is not aligned in memory: pass a copy()")
        if form.reaches_back and address_of(array) + form.bytes.start < _lowest_address(array):
            raise Error(
                f"{self._subject}, but the array is no view that starts {form.offset} elements "
                "into another"
            )
        if self._is_written and not flags.writeable:
            raise Error(f"{self.what} is read-only, but may be written to")
        return form


def _form(
    type: BaseMemRefType,
    subject: str,
    dtype: np.dtype[Any],
    shape: tuple[int, ...],
    steps: tuple[int, ...],
) -> Form:
    """`steps` are the array's strides, in bytes."""

    def refusal(fault: str) -> Error:
        return Error(f"{subject}, but {fault}")

    element = element_for(type.element)
    if dtype not in element.dtypes:
        why = " (an index in a memref has 32 bits)" * (element_of(type.element) is index)
        due = " or ".join(map(str, element.dtypes))
        raise refusal(f"the array holds {dtype} and not {due}{why}")
    rank = len(shape) - len(element.shape)
    sizes, axes = shape[:rank], shape[rank:]
    if not isinstance(type, MemRefType):
        type = MemRefType(sizes, type.element)
    if rank < 0 or axes != element.shape or not has_shape(sizes, type):
        raise refusal(f"the array has the shape {shape}")
    if not type.is_strided:
        raise refusal("no array has that layout")
    due_strides = strides_due(type, sizes)
    in_bytes = [n if n == DYNAMIC_STRIDE else n * element.size for n in due_strides]
    in_bytes += [n * dtype.itemsize for n in row_major(axes)]
    is_whole = all(n % element.size == 0 or size < 2 for n, size in zip(steps, sizes))
    if not (is_whole and has_strides(shape, steps, in_bytes)):
        if not type.layout:
            raise refusal("the array is not contiguous in row-major order: pass a copy()")
        raise refusal(f"the array has strides of {steps} bytes")

    axes_due = zip(steps, due_strides)
    strides = tuple([a // element.size if n == DYNAMIC_STRIDE else n for a, n in axes_due])
    elements = reach(0, sizes, strides)
    offset = -elements.start if type.offset == DYNAMIC_STRIDE else type.offset
    if not elements:
        return Form(element, offset, sizes, strides, range(0), False)
    if offset < -elements.start:
        raise refusal("the array has a negative stride, which takes a dynamic offset")
    held = range(-offset * element.size, elements.stop * element.size)
    return Form(element, offset, sizes, strides, held, offset > -elements.start)


def _lowest_address(array: Array) -> int:
    while isinstance(array.base, np.ndarray):
        array = array.base
    return reach(address_of(array), array.shape, array.strides).start
