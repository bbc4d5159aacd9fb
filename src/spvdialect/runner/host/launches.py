"""Hands memrefs and numbers to a compiled kernel."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from math import prod
from typing import Any

import numpy as np

from spvdialect.errors import Error
from spvdialect.ir.strings import printable
from spvdialect.ir.types import DYNAMIC_STRIDE, MemRefType, VectorType, element_of, index
from spvdialect.runner.constants import leaves
from spvdialect.runner.device import HOST_MEMORY, Device, Groups, Kernel, Span
from spvdialect.runner.host.arguments import Arguments, python_number
from spvdialect.runner.host.elements import element_for, lanes_of
from spvdialect.runner.host.memrefs import MemRef, extents_of
from spvdialect.runner.host.parameters import Parameters
from spvdialect.runner.host.whole_arrays import WholeArrays, takes_whole_arrays
from spvdialect.runner.memory import Slot
from spvdialect.runner.signature import KernelSignature

_WORD = 4


class Launcher:
    def __init__(self, device: Device, kernel: Kernel, signature: KernelSignature) -> None:
        self._device, self._kernel, self.signature = device, kernel, signature
        self._shader = signature.shader
        self._pushed = self._shader.packer()
        self._indices = {n for n, type in enumerate(signature.types) if element_of(type) is index}

    @cached_property
    def _parameters(self) -> Parameters:
        return Parameters(self.signature.types, self.signature.written, self._name)

    @cached_property
    def _whole_arrays(self) -> WholeArrays | None:
        is_apt = self._device.memory == HOST_MEMORY and takes_whole_arrays(self.signature)
        return WholeArrays(self.signature, self._parameters) if is_apt else None

    def launch(self, arguments: Sequence[Any], groups: Groups) -> None:
        signature, shader = self.signature, self._shader
        spans: dict[Slot, Span] = {}
        own: list[float] = []
        hidden: list[int] = []
        lengths: list[int] = []
        for n, argument in enumerate(arguments):
            slot = signature.slots.get(n)
            if type := signature.memrefs.get(n):
                is_open = n in signature.open_ended
                memref = argument if is_open else _rebased(argument, type)
                hidden += extents_of(memref, signature.hidden[n])
                lengths.append(prod(memref.sizes) * memref.element.size)
                if slot in shader.kinds:
                    buffer = memref.storage.on_device(writes=slot in shader.written)
                    spans[slot] = Span(buffer, memref.base, _bound_bytes(memref, type, is_open))
            elif slot is None:
                own += self._numbers(n, argument)
            elif slot in shader.kinds:
                spans[slot] = self._packed(self._numbers(n, argument), slot)
        numbers = [*own, *hidden, *lengths][: signature.numbers]
        if signature.block:
            spans[signature.block.slot] = self._packed(numbers, signature.block.slot)
        self._dispatch(spans, groups, self._pushed.pack(numbers) if self._pushed else b"")

    def launch_on_arrays(
        self, buffers: Mapping[Slot, object], groups: Groups, push_constants: Any
    ) -> None:
        """From the arguments of `run`."""
        signature = self.signature
        numbers = [] if push_constants is None else leaves(push_constants)
        if len(numbers) != signature.own_numbers:
            raise Error(
                f"expected {signature.own_numbers} values for the push constants, "
                f"but got {len(numbers)}"
            )
        if self._whole_arrays and (found := self._whole_arrays.bind(buffers, numbers)):
            self._kernel.dispatch(found[0], groups, found[1])
            return
        rest = iter(numbers)
        given = [self._given(n, buffers, rest) for n in range(len(signature.types))]
        arguments = Arguments(self._device, self._parameters, given)
        self.launch(arguments.values, groups)
        arguments.write_back()

    def _given(self, n: int, buffers: Mapping[Slot, object], numbers: Any) -> Any:
        type, slot = self.signature.types[n], self.signature.slots.get(n)
        if slot is None:
            parts = list(islice(numbers, element_for(type).lanes))
            if isinstance(type, VectorType):
                return parts
            return complex(*parts) if len(parts) == 2 else parts[0]
        if (array := buffers.get(slot)) is None:
            raise Error(f"{self._name(n)} is missing")
        if isinstance(type, MemRefType | VectorType):
            return array
        return np.ravel(np.asarray(array))[0]

    def _name(self, n: int | None) -> str:
        kernel = f"'{printable(self._shader.name)}'"
        if n is None:
            return kernel
        slot = self.signature.slots.get(n)
        return f"argument #{n} of {kernel}" + (
            f" (set {slot[0]}, binding {slot[1]})" if slot else ""
        )

    def _numbers(self, n: int, argument: Any) -> list[float]:
        type = self.signature.types[n]
        lane_type = element_for(type).lane
        numbers = [python_number(lane, lane_type) for lane in lanes_of(argument)]
        if n in self._indices and not -(2**31) <= min(numbers) <= max(numbers) < 2**31:
            raise Error(
                f"passes {max(numbers, key=abs)} as {self._name(n)}, "
                "but a kernel's index has 32 bits"
            )
        return numbers

    def _packed(self, numbers: list[float], slot: Slot) -> Span:
        data = self.signature.packers[slot].pack(numbers)
        buffer = self._device.allocate(len(data))
        self._device.upload(buffer, memoryview(data))
        return Span(buffer, 0, len(data))

    def _dispatch(self, spans: dict[Slot, Span], groups: Groups, push_constants: bytes) -> None:
        """A span that cannot be bound where it starts or ends is lent a buffer of its own."""
        device, lent = self._device, []
        bound = dict(spans)
        for slot, span in spans.items():
            is_bindable = not (span.offset % device.alignment or self._padding(slot, span))
            if span.size and not is_bindable and bound[slot] is span:
                twins = [other for other in spans if _is_same(spans[other], span)]
                self._check_apart(twins, spans)
                copy = Span(device.allocate(span.size + _WORD), 0, span.size)
                device.copy(span, copy)
                bound.update(
                    {t: copy._replace(size=span.size + self._padding(t, span)) for t in twins}
                )
                if not self._shader.written.isdisjoint(twins):
                    lent.append((copy, span))
        self._kernel.dispatch(bound, groups, push_constants)
        for copy, span in lent:
            device.copy(copy, span)

    def _padding(self, slot: Slot, span: Span) -> int:
        return -span.size % _WORD if slot in self.signature.in_words else 0

    def _check_apart(self, twins: list[Slot], spans: dict[Slot, Span]) -> None:
        span, positions = spans[twins[0]], {s: n for n, s in self.signature.slots.items()}
        for slot, other in spans.items():
            is_written = not self._shader.written.isdisjoint([slot, *twins])
            if slot not in twins and is_written and _overlap(span, other):
                raise Error(
                    f"cannot bind {self._name(positions[twins[0]])}: it partly overlaps "
                    f"argument #{positions[slot]}, and does not start and end where "
                    f"{self._device.name} can bind memory; pass a copy"
                )


def _is_same(a: Span, b: Span) -> bool:
    return a.buffer is b.buffer and a[1:] == b[1:]


def _overlap(a: Span, b: Span) -> bool:
    end = min(a.offset + a.size, b.offset + b.size)
    return a.buffer is b.buffer and max(a.offset, b.offset) < end


def _rebased(memref: MemRef, type: MemRefType) -> MemRef:
    """Any device can bind a storage from its start, so a dynamic offset counts from there."""
    skipped, rest = divmod(memref.base, memref.element.size)
    if not skipped or rest or type.offset != DYNAMIC_STRIDE:
        return memref
    return replace(memref, base=0, offset=memref.offset + skipped)


def _bound_bytes(memref: MemRef, type: MemRefType, is_open_ended: bool) -> int:
    """A kernel may take a size from the length of its buffer."""
    if not is_open_ended and not ((size := len(memref.bytes)) and type.layout):
        return size
    return memref.storage.size - memref.base
