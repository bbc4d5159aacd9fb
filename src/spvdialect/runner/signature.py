"""Where the arguments of a gpu kernel went when it became a shader."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count
from typing import Any

from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation
from spvdialect.ir.functions import attributes_at, function_type_of
from spvdialect.ir.types import DYNAMIC, FloatType, IntegerType, MemRefType, Type, element_of
from spvdialect.meaning.lanes import lane_count
from spvdialect.meaning.values import as_lanes
from spvdialect.passes.lower.descriptors import hidden_arguments
from spvdialect.passes.shader.abi import ARGUMENT_ABI
from spvdialect.runner.constants import Packer, leaves, number_count
from spvdialect.runner.memory import Slot, scalars_in
from spvdialect.runner.shader import Shader
from spvdialect.types.spirv import PointerType
from spvdialect.types.spirv_target import InterfaceVarABIAttr


class KernelSignature:
    def __init__(self, kernel: Operation, shader: Shader) -> None:
        from spvdialect.passes.lower.views.reach import is_open_ended  # slow to import

        self.shader, self.types = shader, function_type_of(kernel).inputs
        self.slots = _slots(kernel)
        """By position, for the arguments that have a buffer."""
        self.written = [n for n, slot in self.slots.items() if slot in shader.written]
        self.memrefs = {n: t for n, t in enumerate(self.types) if isinstance(t, MemRefType)}
        self.hidden = {n: hidden_arguments(type) for n, type in self.memrefs.items()}
        arguments = kernel.regions[0].entry.arguments
        self.open_ended = {n for n in self.memrefs if is_open_ended(arguments[n])}
        """The memrefs through which the kernel may reach all the memory behind them."""
        self.own_numbers = sum(
            lane_count(as_lanes(type)) for n, type in enumerate(self.types) if n not in self.slots
        )
        """How many of the push constants stand for the kernel's own arguments."""
        others = (each for each in shader.given if each.slot not in self.slots.values())
        has_numbers = self.own_numbers or any(self.hidden.values())
        self.block = next(others, None) if has_numbers and not shader.pushed else None
        """The buffer that stands in for push constants, where they are too many."""
        plain = {
            slot
            for n, slot in self.slots.items()
            if not isinstance(self.types[n], MemRefType | PointerType)
        }
        self.packers = {
            each.slot: Packer(each.layout)
            for each in shader.resources
            if each is self.block or each.slot in plain
        }
        """For the buffers that hold numbers."""
        blocks = [self.block.layout] if self.block else shader.pushed
        self.numbers = max(map(number_count, blocks), default=0)
        """How many there are: its own, the hidden ones, then perhaps its memrefs' lengths."""
        self.in_words = {
            each.slot
            for n, type in self.memrefs.items()
            for each in shader.resources
            if each.slot == self.slots[n] and _is_narrow(element_of(type.element))
            if not any(map(_is_narrow, scalars_in(each.layout)))
        }
        """The buffers of 8- or 16-bit numbers that the shader reads as 32-bit words."""
        self._shaped = [
            (self.slots[n], type)
            for n, type in self.memrefs.items()
            if type.layout or self.slots[n] in self.in_words
        ]

    def takes_views(self, given: Mapping[Slot, object], push_constants: Any) -> bool:
        """Whether arrays stand for the memrefs themselves, and not for the memory behind them."""
        if self.numbers > self.own_numbers:
            if not isinstance(push_constants, (list, tuple)):
                return push_constants is None and not (self.block and self.block.slot in given)
            return len(leaves(push_constants)) != self.numbers
        shaped = self._shaped
        return bool(shaped) and any(_has_shape(given.get(slot), type) for slot, type in shaped)


def _is_narrow(type: Type) -> bool:
    return isinstance(type, IntegerType | FloatType) and type.width < 32


def _has_shape(array: object, type: MemRefType) -> bool:
    shape = getattr(array, "shape", None)
    if shape is None or len(shape) < type.rank:
        return False
    if len(shape) > type.rank and lane_count(type.element) == 1:
        return False
    return all(size in (DYNAMIC, given) for size, given in zip(type.shape, shape))


def _slots(kernel: Operation) -> dict[int, Slot]:
    """Those that the kernel states, and for its other buffers the free ones of set 0."""
    types: dict[int, Type] = dict(enumerate(function_type_of(kernel).inputs))
    notes = {n: attributes_at(kernel, "arg_attrs", n).mapping.get(ARGUMENT_ABI) for n in types}
    stated = {n: abi for n, abi in notes.items() if isinstance(abi, InterfaceVarABIAttr)}
    taken = {n: (abi.descriptor_set, abi.binding) for n, abi in stated.items()}
    free = ((0, binding) for binding in count() if (0, binding) not in taken.values())
    return {
        n: taken.get(n) or next(free)
        for n, type in types.items()
        if isinstance(type, MemRefType | PointerType)
        or (n in stated and stated[n].storage_class is not spirv.StorageClass.PushConstant)
    }
