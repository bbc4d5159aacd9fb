"""What SPIR-V's types become: one LLVM type as a value, and a layout in memory."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from spvdialect.dialects import spirv
from spvdialect.ir.attributes import IntegerAttr
from spvdialect.ir.types import FloatType, IntegerType, Type, VectorType, f16, f32, f64, i1, i8
from spvdialect.passes.to_llvm.specialization import Symbols
from spvdialect.recursion import recursive
from spvdialect.rewrite.conversion import Decline, TypeConverter
from spvdialect.types import llvm
from spvdialect.types.llvm import round_up, size_of
from spvdialect.types.spirv import ArrayType, MatrixType, PointerType, RuntimeArrayType
from spvdialect.types.spirv_struct import StructType


class MatrixOrder(NamedTuple):
    """What a struct says of the matrices in one of its members."""

    stride: int = 0
    is_row_major: bool = False


class Layout:
    """How a value of the LLVM type `value` lies in memory.

    `storage` is as large as it is. Where that is `value`, one load or store moves it all.
    A struct has `members` at `offsets`. Anything else with parts has an `element`, and a
    `getelementptr` steps through `indexed`.
    """

    def __init__(self, value: Type, storage: Type, alignment: int) -> None:
        self.value = value
        self.storage = storage
        self.alignment = alignment
        self.indexed = storage
        self.element: Layout | None = None
        self.members: Sequence[Layout] = ()
        self.offsets: Sequence[int] = ()

    @property
    def is_direct(self) -> bool:
        return self.storage is self.value

    def part(self, index: int) -> Layout:
        return self.element or self.members[index]


def _bytes(count: int) -> Type:
    return llvm.ArrayType(count, i8)


class Types(TypeConverter):
    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        self._layouts: dict[tuple[Type, MatrixOrder | None], Layout] = {}

    @recursive
    def convert(self, type: Type) -> Type:
        match type:
            case IntegerType() if type.width:
                return IntegerType(type.width)
            case FloatType() if type in (f16, f32, f64):
                return type
            case VectorType() if isinstance(type.element, IntegerType | FloatType):
                return type.replace(element=self[type.element])
            case PointerType():
                return llvm.ptr
            case ArrayType():
                return llvm.ArrayType(self._symbols.size(type.size), self[type.element])
            case RuntimeArrayType():
                return llvm.ArrayType(0, self[type.element])
            case MatrixType():
                return llvm.ArrayType(type.columns, self[type.column])
            case StructType():
                members = tuple([self[member] for member in type.members])
                return llvm.StructType(members, not type.offsets)
            case llvm.PointerType() | llvm.ArrayType() | llvm.StructType():
                return type
        raise Decline(f"uses the type '{type}', which has no conversion to LLVM")

    def layout(self, type: Type, order: MatrixOrder | None = None) -> Layout:
        key = type, order if isinstance(type, ArrayType | RuntimeArrayType | MatrixType) else None
        if key not in self._layouts:
            self._layouts[key] = self._lay_out(*key)
        return self._layouts[key]

    @recursive
    def _lay_out(self, type: Type, order: MatrixOrder | None) -> Layout:
        value = self[type]
        match type:
            case StructType():
                return self._struct(type)
            case ArrayType() | RuntimeArrayType():
                return _repeated(value, self.layout(type.element, order), type.stride)
            case MatrixType() if order and order.is_row_major:
                scalar = self.layout(type.element)
                stride = order.stride or type.columns * scalar.alignment
                layout = Layout(value, _bytes(type.rows * stride), scalar.alignment)
                layout.element = _repeated(type.column, scalar, stride)
                layout.indexed = llvm.ArrayType(type.columns, type.element)
                return layout
            case MatrixType():
                return _repeated(value, self.layout(type.column), order.stride if order else 0)
            case VectorType():
                layout = _repeated(value, self.layout(type.element), 0)
                if type.element is not i1:  # LLVM packs these into bits, which have no address
                    layout.storage = value
                return layout
        return Layout(value, value, size_of(value))

    def _struct(self, struct: StructType) -> Layout:
        value, members, offsets, end = self[struct], list[Layout](), list[int](), 0
        assert isinstance(value, llvm.StructType)
        for number, type in enumerate(struct.members):
            member, offset = self.layout(type, _order_of(struct, number)), struct.offset(number)
            members.append(member)
            offsets.append(round_up(end, member.alignment) if offset is None else offset)
            end = max(end, offsets[-1] + size_of(member.storage))
        alignment = max([1, *[member.alignment for member in members]])
        is_direct = (
            all(member.is_direct for member in members)
            and llvm.offsets_of(value) == tuple(offsets)
            and size_of(value) % alignment == 0
        )
        layout = Layout(value, value if is_direct else _bytes(round_up(end, alignment)), alignment)
        layout.members, layout.offsets = members, offsets
        return layout


def _order_of(struct: StructType, member: int) -> MatrixOrder | None:
    decorations = dict(struct.decorations_of(member))
    stride = decorations.get(spirv.Decoration.MatrixStride)
    is_row_major = spirv.Decoration.RowMajor in decorations
    if not (stride or is_row_major):
        return None
    return MatrixOrder(stride.bits if isinstance(stride, IntegerAttr) else 0, is_row_major)


def _repeated(value: Type, element: Layout, stride: int) -> Layout:
    """A `stride` of 0 puts each element right after the last."""
    assert isinstance(value, llvm.ArrayType | VectorType)
    step = element.storage if stride in (0, size_of(element.storage)) else _bytes(stride)
    layout = Layout(value, llvm.ArrayType(value.length, step), element.alignment)
    layout.element = element
    return layout
