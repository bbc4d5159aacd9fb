"""Declares constants."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.binary.words import pack_number
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseAttr,
    FloatAttr,
    IntegerAttr,
    SymbolRefAttr,
    scalar_from_bits,
)
from spvdialect.ir.depth import at_depth
from spvdialect.ir.types import TensorType, Type, i1
from spvdialect.limits import MAX_ELEMENTS
from spvdialect.recursion import recursive
from spvdialect.types.spirv import CooperativeMatrixType, TensorArmType
from spvdialect.types.spirv_facts import is_composite, part_count, part_type, part_types
from spvdialect_generated.spirv import opcodes as o
from spvdialect_generated.spirv.definitions import NullConstantAttr, UndefAttr

if TYPE_CHECKING:
    from spvdialect.binary.write.module import ModuleWriter


def _repeated(id: int, count: int) -> list[int]:
    if count > MAX_ELEMENTS:
        raise Mismatch(f"exceeds the limit of {MAX_ELEMENTS} elements")
    return [id] * count


class ConstantWriter:
    def __init__(self, writer: ModuleWriter) -> None:
        self._writer = writer
        self._ids: dict[tuple[Attribute, Type], int] = {}

    def of(self, value: Attribute, type: Type) -> int:
        """The id of a constant, or of the symbol that stands in for one."""
        if isinstance(value, SymbolRefAttr):
            return self._writer.static(value)
        id = self._ids.get((value, type))
        if id is None:
            type_id = self._writer.types[type]
            opcode, words = self.instruction(value, type)
            id = self._ids[value, type] = self._writer.declare_value(opcode, [type_id], words)
        return id

    def instruction(self, value: Attribute, type: Type) -> tuple[int, list[int]]:
        match value:
            case IntegerAttr() if type is i1:
                return o.OpConstantTrue if value.value else o.OpConstantFalse, []
            case IntegerAttr() | FloatAttr():
                return o.OpConstant, pack_number(value.bits, type)
            case NullConstantAttr():
                return o.OpConstantNull, []
            case DenseAttr((0,)) if isinstance(type, TensorArmType):
                return o.OpConstantNull, []
            case UndefAttr():
                return o.OpUndef, []
            case ArrayAttr() | DenseAttr():
                return o.OpConstantComposite, at_depth(type.depth, self._parts)(value, type)
        raise Mismatch(f"cannot declare {value} as a constant")

    @recursive
    def replicate(self, value: Attribute, innermost: Type, type: Type) -> tuple[int, list[int]]:
        """The instruction that fills `type` with a constant of type `innermost`, at any depth."""
        # A tensor of any rank is replicated from one element, but composed of its rows.
        is_tensor = isinstance(type, TensorArmType)
        of_rows = is_tensor and isinstance(innermost, TensorArmType)
        part = innermost if is_tensor and not of_rows else part_type(type)
        if part is innermost:
            id = self.of(value, part)
        else:
            head, (opcode, words) = (
                [self._writer.types[part]],
                self.replicate(value, innermost, part),
            )
            id = self._writer.declare_value(opcode, head, words)
        if of_rows:
            return o.OpConstantComposite, _repeated(id, part_count(type) or 0)
        return o.OpConstantCompositeReplicateEXT, [id]

    def _parts(self, value: ArrayAttr | DenseAttr, type: Type) -> list[int]:
        if isinstance(value, DenseAttr):
            return self._dense_parts(value, type)
        return [*map(self.of, value.elements, part_types(type))]

    def _dense_parts(self, dense: DenseAttr, type: Type) -> list[int]:
        count = 1 if isinstance(type, CooperativeMatrixType) else part_count(type)
        if not count:
            raise Mismatch(f"cannot fill '{type}' from dense elements")
        part, element = part_type(type), dense.type.element
        size = max(dense.type.length // count, 1)

        def part_at(start: int) -> int:
            if not is_composite(part):
                return self.of(scalar_from_bits(dense.values[start], element), part)
            values = dense.values[start : start + size]
            return self.of(DenseAttr(values, TensorType((size,), element)), part)

        if dense.is_splat:
            return _repeated(part_at(0), count)
        return [part_at(n * size) for n in range(count)]
