"""Works out layouts from the offsets and strides in a module's types."""

from __future__ import annotations

from dataclasses import dataclass

from spvdialect.analysis.debug_names import struct_names
from spvdialect.analysis.defaults import Defaults
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import Attribute, IntegerAttr, StringAttr
from spvdialect.ir.enums import Enum
from spvdialect.ir.types import FloatType, IntegerType, Type, VectorType, i1
from spvdialect.recursion import recursive
from spvdialect.types.spirv import ArrayType, MatrixType, PointerType, RuntimeArrayType
from spvdialect.types.spirv_struct import StructType

_ADDRESS_SIZE = 8


@dataclass(frozen=True)
class Layout:
    """A type, and how it lies in memory."""

    name: str
    """Such as `f32`, `vector<4xf32>`, `Light[8]` or `f32[]`."""
    type: Type
    size: int | None = None
    """None where the module does not say. A runtime array counts as empty."""
    members: tuple[Member, ...] = ()
    element: Layout | None = None
    """An array's."""
    length: int | None = None
    """An array's, with the spec constants at their defaults; None for a runtime array."""
    array_stride: int | None = None
    matrix_stride: int | None = None
    row_major: bool | None = None
    pointee: int | None = None
    """A buffer reference's: where in `ShaderInfo.pointees` the layout that it points to is."""


@dataclass(frozen=True)
class Member:
    name: str
    offset: int | None
    layout: Layout
    location: int | None = None
    built_in: str | None = None
    component: int | None = None
    index: int | None = None
    used_by: tuple[str, ...] | None = None
    """The entry points that use it, for a member of a variable's own block."""


def number(decoration: Attribute | None) -> int | None:
    return decoration.bits if isinstance(decoration, IntegerAttr) else None


def built_in_name(decoration: Attribute | None) -> str | None:
    if isinstance(decoration, IntegerAttr):
        return spirv.BuiltIn(decoration.bits).name
    if isinstance(decoration, Enum):
        return decoration.name
    return decoration.value if isinstance(decoration, StringAttr) else None


class Layouts:
    def __init__(self, module: spirv.ModuleOp, defaults: Defaults) -> None:
        self._module = module
        self._defaults = defaults
        self._known: dict[tuple[Type, int | None, bool], Layout] = {}
        self._pointees: list[Type] = []
        self._places: dict[Type, int] = {}

    def pointees(self) -> tuple[Layout, ...]:
        """What the buffer references in the layouts so far point to, however indirectly."""
        return tuple([self.of(type) for type in self._pointees])  # which grows meanwhile

    def of(self, type: Type, matrix_stride: int | None = None, row_major: bool = False) -> Layout:
        """How a matrix lies is said by the struct member that holds it, not by its type."""
        key = type, matrix_stride, row_major
        if key not in self._known:
            self._known[key] = self._work_out(type, matrix_stride, row_major)
        return self._known[key]

    @recursive
    def _work_out(self, type: Type, matrix_stride: int | None, row_major: bool) -> Layout:
        match type:
            case IntegerType() | FloatType():
                return Layout(type.text, type, None if type is i1 else type.width // 8)
            case VectorType():
                return Layout(type.text, type, _times(self.of(type.element).size, type.length))
            case MatrixType():
                return _matrix(type, matrix_stride, row_major)
            case ArrayType() | RuntimeArrayType():
                return self._array(type, self.of(type.element, matrix_stride, row_major))
            case StructType():
                return self._struct(type)
            case PointerType():
                return self._pointer(type)
            case spirv.ImageType():
                return Layout(_image_name(type), type)
            case spirv.SampledImageType():
                return Layout(f"sampled_{self.of(type.image).name}", type)
        return Layout(type.text.removeprefix("!spirv."), type)

    def _array(self, type: ArrayType | RuntimeArrayType, element: Layout) -> Layout:
        stride = type.stride or None
        if isinstance(type, RuntimeArrayType):
            length, size, shown = None, _times(stride, 0), ""
        else:
            length = self._defaults.number(type.size)
            size, shown = _times(stride, length), "?" if length is None else str(length)
        innermost = element
        while innermost.element:
            innermost = innermost.element
        name = f"{innermost.name}[{shown}]{element.name[len(innermost.name) :]}"
        return Layout(name, type, size, (), element, length, stride)

    def _pointer(self, type: PointerType) -> Layout:
        name, stride = f"ptr<{self._pointee_name(type.pointee)}>", type.stride or None
        if type.storage_class is not spirv.StorageClass.PhysicalStorageBuffer:
            return Layout(name, type, array_stride=stride)
        place = self._places.setdefault(type.pointee, len(self._pointees))
        if place == len(self._pointees):
            self._pointees.append(type.pointee)
        return Layout(name, type, _ADDRESS_SIZE, array_stride=stride, pointee=place)

    def _pointee_name(self, pointee: Type) -> str:
        """Found without following it, where it may lead back to the pointer."""
        if isinstance(pointee, StructType):
            return self._name(pointee)
        return "..." if pointee.is_cyclic else self.of(pointee).name

    def _name(self, struct: Type) -> str:
        assert isinstance(struct, StructType)
        return struct_names(self._module, struct)[0] or "struct"

    def _struct(self, type: StructType) -> Layout:
        names, members = struct_names(self._module, type)[1], []
        for index, member in enumerate(type.members):
            notes = dict(type.decorations_of(index))
            matrix_stride = number(notes.get(spirv.Decoration.MatrixStride))
            members.append(
                Member(
                    names[index] or "",
                    type.offset(index),
                    self.of(member, matrix_stride, spirv.Decoration.RowMajor in notes),
                    number(notes.get(spirv.Decoration.Location)),
                    built_in_name(notes.get(spirv.Decoration.BuiltIn)),
                    number(notes.get(spirv.Decoration.Component)),
                    number(notes.get(spirv.Decoration.Index)),
                )
            )
        ends = [
            member.offset + member.layout.size
            for member in members
            if member.offset is not None and member.layout.size is not None
        ]
        size = max(ends, default=0) if len(ends) == len(members) else None
        return Layout(self._name(type), type, size, tuple(members))


def _times(first: int | None, second: int | None) -> int | None:
    return None if first is None or second is None else first * second


def _matrix(type: MatrixType, stride: int | None, row_major: bool) -> Layout:
    name = f"matrix<{type.columns} x {type.column}>"
    if stride is None:
        return Layout(name, type)
    size = stride * (type.rows if row_major else type.columns)
    return Layout(name, type, size, matrix_stride=stride, row_major=row_major)


def _image_name(type: spirv.ImageType) -> str:
    plain = ("NoDepth", "DepthUnknown", "NonArrayed", "SingleSampled", "Unknown")
    traits = (type.dim, type.depth_info, type.arrayed_info, type.sampling_info, type.format)
    shown = [trait.name for trait in traits if trait.name not in plain]
    return f"image<{type.element}, {', '.join(shown)}>"
