"""Binds plain arrays where they lie, which is much quicker than making memrefs of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from spvdialect.errors import Error
from spvdialect.ir.types import f32, i32, index
from spvdialect.runner.device import Span
from spvdialect.runner.device_array import DeviceArray
from spvdialect.runner.host.memrefs import extents_of
from spvdialect.runner.host.parameters import Parameters
from spvdialect.runner.memory import Slot, flat
from spvdialect.runner.signature import KernelSignature


def takes_whole_arrays(signature: KernelSignature) -> bool:
    """Whether its memrefs have no layout or wider views, and its numbers are pushed words."""
    numbers = [type for n, type in enumerate(signature.types) if n not in signature.memrefs]
    return (
        not (signature.open_ended or signature.in_words or signature.packers)
        and not any(type.layout for type in signature.memrefs.values())
        and all(type in (f32, i32, index) for type in numbers)
    )


class WholeArrays:
    def __init__(self, signature: KernelSignature, parameters: Parameters) -> None:
        self._pushed, self._count = signature.shader.packer(), signature.numbers
        self._memrefs = [
            (signature.slots[n], each, signature.hidden[n]) for n, each in parameters.memrefs
        ]
        types = [signature.types[n] for n, _ in parameters.numbers]
        self._indices = [position for position, type in enumerate(types) if type is index]

    def bind(
        self, buffers: Mapping[Slot, object], own: Sequence[Any]
    ) -> tuple[dict[Slot, Span], bytes] | None:
        """The spans and the push constants. None if an argument does not fit."""
        spans, numbers, lengths = {}, list(own), []
        try:
            for slot, parameter, hidden in self._memrefs:
                array: Any = buffers.get(slot)
                array = array.on_host if isinstance(array, DeviceArray) else array
                numbers += extents_of(parameter.form_of(array), hidden)
                lengths.append(array.nbytes)
                spans[slot] = Span(flat(array.data), 0, array.nbytes)
            pushed = self._pushed.pack((numbers + lengths)[: self._count]) if self._pushed else b""
        except Error:
            return None
        return None if any(own[n] >= 1 << 31 for n in self._indices) else (spans, pushed)
