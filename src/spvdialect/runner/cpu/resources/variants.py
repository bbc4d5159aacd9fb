"""A shader without handles, compiled for each choice of formats and samplers that it meets."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from spvdialect.collector import collector_paused
from spvdialect.dialects import spirv
from spvdialect.runner.cpu.resources import with_records
from spvdialect.runner.cpu.resources.descriptors import (
    Look,
    level_starts,
    look_of,
    pack,
)
from spvdialect.runner.cpu.resources.hidden import Hidden
from spvdialect.runner.cpu.resources.lowering import lower_resources
from spvdialect.runner.cpu.resources.texels import LINEAR_OF_SRGB
from spvdialect.runner.device import (
    Bound,
    Descriptor,
    Device,
    Groups,
    Kernel,
    Span,
    Texture,
    descriptors_in,
)
from spvdialect.runner.locks import preparing
from spvdialect.runner.memory import Slot
from spvdialect.runner.sampler import Sampler
from spvdialect.runner.shader import Shader

Compile: TypeAlias = Callable[[spirv.ModuleOp], Kernel]
_Looks: TypeAlias = tuple[frozenset[Look], ...]

_KEPT_VARIANTS = 16
_SRGB = array("f", LINEAR_OF_SRGB).tobytes()


class _Variant(NamedTuple):
    kernel: Kernel
    hidden: Mapping[Hidden | Slot, Slot]
    addressed: set[Slot]
    """Those whose memory it reaches through addresses."""


class Variants:
    """A kernel. `compile` makes one of a module that has only plain buffers."""

    def __init__(self, shader: Shader, device: Device, compile: Compile) -> None:
        self._shader, self._device, self._compile = shader, device, compile
        self._slots = list(dict.fromkeys(each.slot for each in with_records(shader)))
        self._variants: dict[_Looks, _Variant] = {}

    def dispatch(
        self,
        bound: Mapping[Slot, Bound],
        groups: Groups,
        push_constants: bytes,
        addressed: Sequence[Span | None] = (),
    ) -> None:
        described = [(slot, descriptors_in(bound[slot])) for slot in self._slots]
        looks = tuple([frozenset(map(look_of, descriptors)) for _, descriptors in described])
        variant = self._variants.get(looks) or self._add_variant(looks)
        spans, rows, starts = dict(bound), list(addressed) or [None], array("I")
        for slot, descriptors in described:
            records, has_addresses = [], slot in variant.addressed
            for each in descriptors:
                records.append(pack(each, len(rows) << 32 if has_addresses else 0, len(starts)))
                if has_addresses and not isinstance(each, Sampler):
                    rows.append(_memory_of(each))
                if isinstance(each, Texture) and Hidden.LEVEL_STARTS in variant.hidden:
                    starts.extend(level_starts(each))
            spans[slot] = self._span(b"".join(records))
        for holds, slot in variant.hidden.items():
            if isinstance(holds, Hidden):
                spans[slot] = self._span(_SRGB if holds is Hidden.SRGB else starts.tobytes())
            else:
                spans[slot] = _memory_of(descriptors_in(bound[holds])[0])
        variant.kernel.dispatch(spans, groups, push_constants, rows)

    def _add_variant(self, looks: _Looks) -> _Variant:
        with preparing, collector_paused():
            if looks not in self._variants:
                module = self._shader.module.clone()
                hidden, addressed = lower_resources(
                    module, self._shader, dict(zip(self._slots, looks))
                )
                self._variants[looks] = _Variant(self._compile(module), hidden, addressed)
            if len(self._variants) > _KEPT_VARIANTS:
                del self._variants[next(iter(self._variants))]
            return self._variants[looks]

    def _span(self, data: bytes) -> Span:
        return Span(self._device.borrow(memoryview(bytearray(data))), 0, len(data))


def _memory_of(descriptor: Descriptor) -> Span:
    assert not isinstance(descriptor, Sampler)
    return descriptor.span if isinstance(descriptor, Texture) else descriptor
