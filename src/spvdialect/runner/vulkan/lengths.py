"""States the lengths of buffers that a driver would get wrong."""

from __future__ import annotations

from collections.abc import Iterable

from spvdialect.analysis.defaults import Defaults
from spvdialect.analysis.descriptors import chains_to, slot_of
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import IntegerAttr
from spvdialect.ir.core import Value
from spvdialect.ir.symbols import find_symbol
from spvdialect.meaning.lanes import constant_in
from spvdialect.rewrite.builder import Builder
from spvdialect.runner.memory import Slot
from spvdialect.runner.vulkan.arrays import picks
from spvdialect.runner.vulkan.blocks import WORD
from spvdialect.types.spirv_facts import pointee


def is_odd(size: int) -> bool:
    """Vulkan has no empty buffers, and some drivers count a buffer's size in whole words."""
    return not size or size % WORD != 0


def measured_slots(module: spirv.ModuleOp) -> set[Slot]:
    """Those of the buffers whose length the module asks for."""
    defaults = Defaults(module)
    places = (_place_of(op.structure, defaults) for op in module.walk(spirv.ArrayLengthOp))
    return {place[0] for place in places if place}


def state_odd_lengths(module: spirv.ModuleOp, odd: Iterable[tuple[Slot, int, int]]) -> None:
    """Each is a slot, a place in its array of descriptors, and a size. Indices are constants."""
    sizes, defaults = {(slot, element): size for slot, element, size in odd}, Defaults(module)
    for op in list(module.walk(spirv.ArrayLengthOp)):
        place = _place_of(op.structure, defaults)
        if place is None or place not in sizes:
            continue
        block = pointee(op.structure.type)
        assert isinstance(block, spirv.StructType)
        array, start = block.members[-1], block.offsets[-1] or 0
        assert isinstance(array, spirv.RuntimeArrayType)
        length = IntegerAttr(max(sizes[place] - start, 0) // array.stride, op.result.type)
        op.result.replace_all_uses_with(Builder.before_op(op)(spirv.ConstantOp(length)))
        op.erase()


def _place_of(pointer: Value, defaults: Defaults) -> tuple[Slot, int] | None:
    chains, element = chains_to(pointer), 0
    for chain in chains:
        for position, length in picks(chain, defaults):
            index = defaults.number(constant_in(chain.operands[position])) or 0
            element = element * length + index
    op = (chains[0].operands[0] if chains else pointer).defining_op
    variable = find_symbol(op, op.variable) if isinstance(op, spirv.AddressOfOp) else None
    if not isinstance(variable, spirv.GlobalVariableOp):
        return None
    return slot_of(variable), element
