"""Declares types."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from spvdialect.analysis import debug_names
from spvdialect.analysis.debug_names import entries
from spvdialect.analysis.decorations import (
    EXACT_BLOCKS,
    TYPE_DECORATIONS,
    from_attributes,
    implied_blocks,
)
from spvdialect.binary.read.types import FLOATS
from spvdialect.binary.words import pack_string, to_word, unsigned_word
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import ArrayAttr, Attribute, IntegerAttr, StringAttr, unit
from spvdialect.ir.core import Operation
from spvdialect.ir.depth import at_depth
from spvdialect.ir.enums import Enum
from spvdialect.ir.interned import Interned
from spvdialect.ir.parametric import ParametricType
from spvdialect.ir.types import (
    FloatType,
    FunctionType,
    IntegerType,
    Type,
    VectorType,
    i1,
    i32,
    none,
)
from spvdialect.limits import MAX_NESTING
from spvdialect.types.spirv import (
    ArrayType,
    CooperativeMatrixType,
    Decorations,
    MatrixType,
    PointerType,
    RuntimeArrayType,
    Size,
    TensorArmType,
    is_spirv_type,
)
from spvdialect.types.spirv_struct import StructType
from spvdialect_generated.spirv import opcodes as o
from spvdialect_generated.spirv.definitions import UntypedType
from spvdialect_generated.spirv.enums import (
    Capability,
    Decoration,
    ExecutionMode,
    Scope,
    StorageClass,
)

if TYPE_CHECKING:
    from spvdialect.binary.write.module import ModuleWriter

_ANY_LENGTH = {Capability.LongVectorEXT, Capability.VectorAnyINTEL}
_STRIDED = (ArrayType, RuntimeArrayType, PointerType)
_FLOAT_WORDS = {name: [width, *([e.value] if e else [])] for (width, e), name in FLOATS.items()}


def _number(number: int) -> IntegerAttr:
    return IntegerAttr(unsigned_word(number), i32)


def _with_number(decoration: Decoration, number: int | None, others: Decorations) -> Decorations:
    return others if number is None else ((decoration, _number(number)), *others)


class TypeWriter(dict[Type, int]):
    """Ids by type. Types that come to the same words, such as `i32` and `ui32`, share one."""

    def __init__(self, writer: ModuleWriter, module: Operation) -> None:
        self._writer = writer
        self._module = module
        self._names = entries(module.attributes.get(debug_names.TYPES))
        self._decorations = entries(module.attributes.get(TYPE_DECORATIONS))
        self._declared: dict[tuple[object, ...], int] = {}
        self._open: set[StructType] = set()
        self._promised: list[PointerType] = []
        self._implied_blocks = () if EXACT_BLOCKS in module.attributes else implied_blocks(module)

    def __missing__(self, type: Type) -> int:
        # A recursive struct's depth leaves out what it points to.
        return at_depth(MAX_NESTING if type.is_cyclic else type.depth, self._new_id)(type)

    def _new_id(self, type: Type) -> int:
        if isinstance(type, StructType):
            return self._struct(type)
        if isinstance(type, PointerType) and _is_promised(type, bool(self._open)):
            self[type] = self._writer.new_id()
            self._writer.declare(o.OpTypeForwardPointer, [self[type], type.storage_class.value])
            self._promised.append(type)
            self._keep_promises()
            return self[type]
        opcode, words = self._instruction(type)
        if type not in self:  # else it was promised, and then declared, on the way
            key = (opcode, *words, *self._decorations_of(type), getattr(type, "copy", 0))
            if key not in self._declared:
                self._declared[key] = self._declare(type, self._writer.new_id(), opcode, words)
            self[type] = self._declared[key]
        return self[type]

    def _declare(self, type: Type, id: int, opcode: int, words: Sequence[int]) -> int:
        decorations = self._decorations_of(type)
        self._writer.decorate(id, decorations)  # first: the constants that it names come before
        self._writer.declare(opcode, [id, *words])
        name = self._names.get(type.text) if self._names else None
        self._writer.name(id, name.value if isinstance(name, StringAttr) else None)
        return id

    def _decorations_of(self, type: Type) -> Decorations:
        if isinstance(type, _STRIDED):
            return _with_number(Decoration.ArrayStride, type.stride or None, type.decorations)
        return (
            from_attributes(entries(self._decorations.get(type.text))) if self._decorations else ()
        )

    def _struct(self, struct: StructType) -> int:
        if struct in self._open:
            raise Mismatch(f"struct '{struct.name}' can hold itself only through a plain pointer")
        self._open.add(struct)
        members = [self[member] for member in struct.members]
        self._open.remove(struct)
        notes = [
            _with_number(Decoration.Offset, struct.offset(n), struct.decorations_of(n))
            for n in range(len(members))
        ]
        key = (struct.name, *members, *notes, struct.decorations)
        if key not in self._declared:
            self._declared[key] = self._declare_struct(struct, members, notes)
        self[struct] = self._declared[key]
        self._keep_promises()
        return self[struct]

    def _keep_promises(self) -> None:
        while self._promised and not self._open:
            pointer = self._promised.pop(0)
            self._declare(pointer, self[pointer], *self._instruction(pointer))

    def _declare_struct(
        self, struct: StructType, members: list[int], notes: list[Decorations]
    ) -> int:
        writer, id = self._writer, self._writer.new_id()
        name, member_names = debug_names.struct_names(self._module, struct)
        writer.name(id, name)
        implied = [(Decoration.Block, unit)] * (struct in self._implied_blocks)
        writer.decorate(id, (*struct.decorations, *implied, *self._decorations_of(struct)))
        for member, decorations in enumerate(notes):
            writer.name(id, member_names[member], member)
            writer.decorate(id, decorations, member)
        writer.declare(o.OpTypeStruct, [id, *members])
        return id

    def _constant(self, size: Size) -> int:
        number = size.value if isinstance(size, Enum) else size
        return self._writer.static(_number(number) if isinstance(number, int) else number)

    def _instruction(self, type: Type) -> tuple[int, list[int]]:
        match type:
            case IntegerType() if is_spirv_type(type):
                return (
                    (o.OpTypeBool, [])
                    if type is i1
                    else (o.OpTypeInt, [type.width, int(bool(type.signed))])
                )
            case FloatType() if is_spirv_type(type):
                return o.OpTypeFloat, _FLOAT_WORDS[type.name]
            case VectorType() if is_spirv_type(type):
                is_long = type.length not in (2, 3, 4, 8, 16)
                if is_long and _ANY_LENGTH.isdisjoint(self._writer.needs.capabilities):
                    raise Mismatch(f"uses '{type}', whose length needs capability LongVectorEXT")
                return o.OpTypeVector, [self[type.element], unsigned_word(type.length)]
            case PointerType(pointee=UntypedType()):
                return o.OpTypeUntypedPointerKHR, [type.storage_class.value]
            case PointerType():
                return o.OpTypePointer, [type.storage_class.value, self[type.pointee]]
            case ArrayType():
                return o.OpTypeArray, [self[type.element], self._constant(type.size)]
            case RuntimeArrayType():
                return o.OpTypeRuntimeArray, [self[type.element]]
            case MatrixType():
                return o.OpTypeMatrix, [self[type.column], unsigned_word(type.columns)]
            case FunctionType() if len(type.results) < 2:
                parts = [*(type.results or [none]), *type.inputs]
                return o.OpTypeFunction, [self[part] for part in parts]
            case CooperativeMatrixType():
                if type.scope is Scope.Workgroup or not isinstance(type.scope, Scope):
                    self._declare_workgroup_sizes()
                modes = (type.scope, type.rows, type.columns, type.use)
                return o.OpTypeCooperativeMatrixKHR, [
                    self[type.element],
                    *map(self._constant, modes),
                ]
            case TensorArmType():
                return o.OpTypeTensorARM, [self[type.element], *self._tensor_shape(type)]
            case ParametricType() if type._opcode is not None:
                fields = (getattr(type, field) for field, _ in type._fields())
                return type._opcode, [word for field in fields for word in self._parameter(field)]
        if type is none:
            return o.OpTypeVoid, []
        raise Mismatch(f"uses '{type}', which is no SPIR-V type")

    def _declare_workgroup_sizes(self) -> None:
        """They must come before a matrix that the workgroup shares."""
        for mode in self._module.regions[0].entry.ops:
            if mode.attributes.get("execution_mode") is ExecutionMode.LocalSizeId:
                self._writer.statics(mode.attributes["values"])

    def _tensor_shape(self, tensor: TensorArmType) -> list[int]:
        if not tensor.shape:
            return [self._writer.static(id) for id in tensor.ids]
        rank = self._constant(tensor.rank)
        if not tensor.is_static:
            return [rank]
        sizes = ArrayAttr([_number(size) for size in tensor.shape])
        return [rank, self._writer.constants.of(sizes, ArrayType(i32, tensor.rank))]

    def _parameter(self, value: Any) -> list[int]:
        match value:
            case Type():
                return [self[value]]
            case Enum():
                return [unsigned_word(value.value)]
            case Attribute():
                return [self._writer.static(value)]
            case str():
                return pack_string(value)
            case int():
                return [to_word(value)]
        return [word for item in value or () for word in self._parameter(item)]


def _is_promised(pointer: PointerType, is_member: bool) -> bool:
    """spirv-val takes the narrow numbers behind any other pointer for a part of the pointer."""
    pointee = pointer.pointee
    if not isinstance(pointee, StructType):
        return False
    is_address = pointer.storage_class is StorageClass.PhysicalStorageBuffer
    return (is_member and pointee.is_cyclic) or (is_address and _holds_narrow_numbers(pointee))


def _holds_narrow_numbers(struct: StructType) -> bool:
    inside: list[Interned] = [struct]
    seen = set(inside)
    for each in inside:
        parts = {part for part in each.parts() if isinstance(part, Type)} - seen
        inside += parts
        seen |= parts
    return any(isinstance(each, IntegerType | FloatType) and each.width in (8, 16) for each in seen)
