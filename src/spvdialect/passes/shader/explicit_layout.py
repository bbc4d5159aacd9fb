"""Gives the memory that the host sees the offsets and strides that Vulkan demands."""

from __future__ import annotations

from typing import NamedTuple

from spvdialect.dialects import spirv
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, IntegerAttr, TypeAttr, unit
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import FloatType, FunctionType, IntegerType, Type, VectorType, i1, i32
from spvdialect.passes.shader.storage import LAID_OUT, byte_size, lanes
from spvdialect.recursion import recursive
from spvdialect.rewrite.builder import Builder
from spvdialect.types.spirv import ArrayType, MatrixType, PointerType, RuntimeArrayType
from spvdialect.types.spirv_facts import part_count, part_type
from spvdialect.types.spirv_struct import StructType

_Storage = spirv.StorageClass
_Decoration = spirv.Decoration
_Notes = dict[spirv.Decoration, Attribute]

_NEED_LAYOUT = (*LAID_OUT, _Storage.PhysicalStorageBuffer, _Storage.ShaderRecordBufferKHR)
_ADDRESS_BYTES = 8
_UNIFORM_ALIGNMENT = 16


class Placed(NamedTuple):
    type: Type
    size: int | None
    """None for a runtime array, or one whose length is a spec constant."""
    alignment: int


class Placer:
    """std140 for uniform buffers and std430 for the rest. What a type already states is kept."""

    def __init__(self) -> None:
        self._placed: dict[tuple[Type, spirv.StorageClass], Placed] = {}
        self._converted: dict[Type, Type] = {}

    @recursive
    def convert(self, type: Type) -> Type:
        """The same type, with all that its pointers lead to laid out where it must be."""
        if type not in self._converted:
            self._converted[type] = self._convert(type)
        return self._converted[type]

    def _convert(self, type: Type) -> Type:
        match type:
            case _ if type.is_cyclic:
                return type
            case PointerType() if type.storage_class in _NEED_LAYOUT and _is_data(type.pointee):
                return type.replace(pointee=self.place(type.pointee, type.storage_class).type)
            case PointerType():
                return type.replace(pointee=self.convert(type.pointee))
            case ArrayType() | RuntimeArrayType():
                return type.replace(element=self.convert(type.element))
            case StructType():
                return type.replace(members=tuple([self.convert(m) for m in type.members]))
            case FunctionType():
                sides = (type.inputs, type.results)
                return FunctionType(*[tuple([self.convert(t) for t in side]) for side in sides])
        return type

    @recursive
    def place(self, type: Type, storage: spirv.StorageClass) -> Placed:
        if (type, storage) not in self._placed:
            self._placed[type, storage] = self._place(type, storage)
        return self._placed[type, storage]

    def _place(self, type: Type, storage: spirv.StorageClass) -> Placed:
        match type:
            case IntegerType() | FloatType() if type is not i1:
                return Placed(type, byte_size(type), byte_size(type))
            case VectorType():
                step = self.place(type.element, storage).alignment
                return Placed(type, byte_size(type), step * _padded(lanes(type)))
            case PointerType(storage_class=_Storage.PhysicalStorageBuffer):
                return Placed(self.convert(type), _ADDRESS_BYTES, _ADDRESS_BYTES)
            case MatrixType():
                return _matrix(type, storage, {})
            case ArrayType() | RuntimeArrayType():
                return self._array(type, storage)
            case StructType():
                return self._struct(type, storage)
        raise Mismatch(f"has '{type}' in {storage.name} memory, where it has no layout")

    def _array(self, type: ArrayType | RuntimeArrayType, storage: spirv.StorageClass) -> Placed:
        element = self.place(type.element, storage)
        alignment = _widened(element.alignment, storage)
        if _is_block(_innermost(type)):  # an array of descriptors lies in no one memory
            return Placed(type.replace(element=element.type), None, alignment)
        stride, length = type.stride or _after(element.size, alignment), part_count(type)
        size = None if length is None else stride * length
        return Placed(type.replace(element=element.type, stride=stride), size, alignment)

    def _struct(self, type: StructType, storage: spirv.StorageClass) -> Placed:
        members, offsets, decorations = [], [], []
        alignment = _widened(1, storage)
        end: int | None = 0
        for number, member in enumerate(type.members):
            notes = dict(type.decorations_of(number))
            placed, offset = self._member(member, storage, notes), type.offset(number)
            if offset is None:
                offset = _after(end, placed.alignment)
            members.append(placed.type)
            offsets.append(offset)
            decorations.append(tuple(notes.items()))
            alignment = max(alignment, placed.alignment)
            end = None if end is None or placed.size is None else max(end, offset + placed.size)
        laid_out = type.replace(
            members=tuple(members), offsets=tuple(offsets), member_decorations=tuple(decorations)
        )
        return Placed(laid_out, None if end is None else _after(end, alignment), alignment)

    def _member(self, type: Type, storage: spirv.StorageClass, notes: _Notes) -> Placed:
        """Adds to `notes` how a matrix lies, which only the member that holds it can say."""
        inner = _innermost(type)
        if not isinstance(inner, MatrixType):
            return self.place(type, storage)
        matrix = _matrix(inner, storage, notes)
        if inner is type:
            return matrix
        array = self.place(type, storage)
        if array.type is not type and matrix != self.place(inner, storage):
            raise Mismatch(
                f"needs a stride on '{type}', as its matrices have a layout of their own"
            )
        return array


def _matrix(type: MatrixType, storage: spirv.StorageClass, notes: _Notes) -> Placed:
    if _Decoration.RowMajor in notes:
        count, length = type.rows, type.columns
    else:
        count, length = type.columns, type.rows
        notes.setdefault(_Decoration.ColMajor, unit)
    alignment = _widened(byte_size(type.element) * _padded(length), storage)
    stride = notes.setdefault(_Decoration.MatrixStride, IntegerAttr(alignment, i32))
    return Placed(type, stride.bits * count if isinstance(stride, IntegerAttr) else None, alignment)


def _padded(components: int) -> int:
    return 4 if components == 3 else components


def _widened(alignment: int, storage: spirv.StorageClass) -> int:
    return max(alignment, _UNIFORM_ALIGNMENT) if storage is _Storage.Uniform else alignment


def _after(end: int | None, alignment: int) -> int:
    if end is None:
        raise Mismatch("needs an offset or stride to get past an array of no fixed length")
    if end + -end % alignment >= 1 << 32:
        raise Mismatch("has memory that is too large for 32-bit offsets")
    return end + -end % alignment


def _innermost(type: Type) -> Type:
    while isinstance(type, ArrayType | RuntimeArrayType):
        type = type.element
    return type


def _is_data(type: Type) -> bool:
    return isinstance(type, ArrayType | RuntimeArrayType | StructType)


def _is_block(type: Type) -> bool:
    notes = dict(type.decorations) if isinstance(type, StructType) else {}
    return _Decoration.Block in notes or _Decoration.BufferBlock in notes


def lay_out(module: spirv.ModuleOp) -> None:
    """Changes the types of pointers alone. What goes through them is converted part by part."""
    placer, ops = Placer(), list(module.walk())
    for op in ops:
        inside = (a for region in op.regions for block in region.blocks for a in block.arguments)
        try:
            for value in (*op.results, *inside):
                value.type = placer.convert(value.type)
            for key, attribute in op.attributes.items():
                if isinstance(attribute, TypeAttr):
                    op.attributes[key] = TypeAttr(placer.convert(attribute.value))
        except Mismatch as mismatch:
            raise op.error(str(mismatch)) from None
    for op in ops:
        _mend_access(op)


def _mend_access(op: Operation) -> None:
    if isinstance(op, spirv.LoadOp) and op.result.type is not _pointee(op.operands[0]):
        users, wanted = op.result.uses, op.result.type
        op.result.type = _pointee(op.operands[0])
        value = _rebuilt(Builder.after_op(op), op.result, wanted)
        for user, position in users:
            user.set_operand(position, value)
    elif isinstance(op, spirv.StoreOp) and op.operands[1].type is not _pointee(op.operands[0]):
        op.set_operand(1, _rebuilt(Builder.before_op(op), op.operands[1], _pointee(op.operands[0])))
    elif isinstance(op, spirv.CopyMemoryOp) and _pointee(op.target) is not _pointee(op.source):
        b = Builder.before_op(op)
        value = _rebuilt(b, b(spirv.LoadOp(op.source)), _pointee(op.target))
        b.insert(spirv.StoreOp(op.target, value))
        op.erase()


def _pointee(pointer: Value) -> Type:
    assert isinstance(pointer.type, PointerType)
    return pointer.type.pointee


@recursive
def _rebuilt(b: Builder, value: Value, type: Type) -> Value:
    """What `spirv.CopyLogical` does, which needs SPIR-V 1.4."""
    if value.type is type or not (_is_data(type) and _is_data(value.type)):
        return value
    count = part_count(type)
    if count is None:
        assert b.source is not None
        raise b.source.error(f"needs a fixed length to copy '{type}' into another layout")
    parts = [b(spirv.CompositeExtractOp(value, (n,))) for n in range(count)]
    parts = [_rebuilt(b, part, part_type(type, n)) for n, part in enumerate(parts)]
    return b(spirv.CompositeConstructOp(parts, type))
