"""The buffers that a shader gains when its images are lowered."""

from __future__ import annotations

from enum import Enum
from itertools import count

from spvdialect.dialects import spirv
from spvdialect.ir.attributes import unit
from spvdialect.ir.symbols import symbol_in
from spvdialect.ir.types import FloatType, IntegerType, Type, i32
from spvdialect.rewrite.expression import Expression
from spvdialect.rewrite.module_index import ModuleIndex
from spvdialect.runner.cpu.resources.descriptors import Field
from spvdialect.runner.memory import Slot
from spvdialect.runner.shader import Shader


class Hidden(Enum):
    LEVEL_STARTS = "level_starts"
    SRGB = "srgb"


class HiddenBuffers:
    """They are in a descriptor set that the shader leaves unused."""

    def __init__(self, module: spirv.ModuleOp, shader: Shader) -> None:
        self._module, self._index, self._shader = module, ModuleIndex(module), shader
        taken = {slot[0] for slot in shader.kinds}
        self._set = next(number for number in count() if number not in taken)
        self._variables: dict[Hidden | Slot, spirv.GlobalVariableOp] = {}
        self.slots: dict[Hidden | Slot, Slot] = {}
        """Where each table is, and the memory of the first descriptor at each slot."""

    def buffer(
        self, near: Expression, holds: Hidden | Slot, element: IntegerType | FloatType
    ) -> Expression:
        if holds not in self._variables:
            self._variables[holds] = self._declare(holds, element)
        variable = self._variables[holds]
        return near.of(spirv.AddressOfOp(variable.sym_name, variable.type))

    def addressed(self, record: Expression, element: IntegerType) -> Expression:
        type = spirv.PointerType(_words(element), spirv.StorageClass.PhysicalStorageBuffer)
        return Field.ADDRESS.of(record).apply(spirv.ConvertUToPtrOp, type=type)

    def move(self, name: str, holds: Hidden | Slot) -> None:
        """Binds a variable to a hidden slot."""
        variable = symbol_in(self._module, name)
        assert isinstance(variable, spirv.GlobalVariableOp)
        slot = self.slots.setdefault(holds, (self._set, len(self.slots)))
        variable.descriptor_set, variable.binding = slot

    def _declare(
        self, holds: Hidden | Slot, element: IntegerType | FloatType
    ) -> spirv.GlobalVariableOp:
        name = self._index.fresh_name(holds.value if isinstance(holds, Hidden) else "texels")
        type = spirv.PointerType(_words(element), spirv.StorageClass.StorageBuffer)
        variable = spirv.GlobalVariableOp(name, type)
        for image in (each.variable for each in self._shader.resources if each.slot == holds):
            for key in image.attributes.keys() & {"coherent", "volatile", "aliased"}:
                variable.attributes[key] = unit
        body = self._module.body.entry
        self._index.add(body.insert(variable, body.first))
        self.move(name, holds)
        return variable


def block_of(type: Type) -> spirv.StructType:
    return spirv.StructType((type,), (0,), decorations=((spirv.Decoration.Block, unit),))


def _words(element: IntegerType | FloatType) -> Type:
    return block_of(spirv.RuntimeArrayType(element, element.width // 8))


def element_at(buffer: Expression, index: Expression) -> Expression:
    return buffer.of(spirv.AccessChainOp(buffer.value, [index.constant(0, i32).value, index.value]))
