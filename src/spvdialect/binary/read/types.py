"""Turns type declarations into types."""

from __future__ import annotations

import re
from operator import length_hint
from typing import TYPE_CHECKING, Any

from spvdialect.analysis import debug_names
from spvdialect.analysis.decorations import TYPE_DECORATIONS, in_type, to_attributes
from spvdialect.binary.read.outline import op_class
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
)
from spvdialect.ir.depth import at_depth
from spvdialect.ir.enums import Enum
from spvdialect.ir.parametric import Parameter
from spvdialect.ir.symbols import NameSupply
from spvdialect.ir.types import (
    DYNAMIC,
    FloatType,
    FunctionType,
    IntegerType,
    Type,
    i1,
    i32,
    none,
    vector,
)
from spvdialect.limits import MAX_INTEGER_WIDTH, MAX_NESTING, MAX_RANK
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
from spvdialect.types.spirv_struct import StructType, in_order
from spvdialect_generated.spirv import opcodes as o
from spvdialect_generated.spirv.definitions import UntypedType, VectorIdEXTType
from spvdialect_generated.spirv.enums import (
    CooperativeMatrixUse,
    Decoration,
    FPEncoding,
    Scope,
    StorageClass,
)

if TYPE_CHECKING:
    from spvdialect.binary.read.module import ModuleReader


FLOATS: dict[tuple[int, FPEncoding | None], str] = {
    (16, None): "f16",
    (32, None): "f32",
    (64, None): "f64",
    (16, FPEncoding.BFloat16KHR): "bf16",
    (8, FPEncoding.Float8E4M3EXT): "f8E4M3FN",
    (8, FPEncoding.Float8E5M2EXT): "f8E5M2",
}


def _take(decorations: Decorations, wanted: Decoration) -> tuple[int | None, Decorations]:
    """The number that one decoration gives, and the others."""
    number = None
    others: dict[tuple[Decoration, Attribute], None] = {}
    for decoration, value in decorations:
        if decoration is not wanted:
            others[decoration, value] = None
        elif isinstance(value, IntegerAttr):
            number = value.bits
    return number, in_type([*others]) if others else ()


class TypeReader(dict[int, Type]):
    """Types by id, each read when it is first asked for."""

    def __init__(self, module: ModuleReader) -> None:
        self._module = module
        self._outline = module.outline
        self._identifiers = NameSupply()
        self._open: dict[int, StructType | None] = {}
        self._owners: dict[Type, int] = {}
        self._depth = 0
        self._structs: dict[str, Attribute] = {}
        self._names: dict[Type, Attribute] = {}
        self._decorations: dict[Type, Attribute] = {}

    def module_attributes(self) -> dict[str, Attribute]:
        """Only now can types be spelled: until a recursive struct is complete, it looks empty."""
        tables = {
            debug_names.STRUCTS: self._structs,
            debug_names.TYPES: {type.text: name for type, name in self._names.items()},
            TYPE_DECORATIONS: {type.text: notes for type, notes in self._decorations.items()},
        }
        return {key: DictionaryAttr.of(table) for key, table in tables.items() if table}

    def __missing__(self, id: int) -> Type:
        if id in self._open:
            struct = self._open[id] = self._open[id] or StructType.recursive(self._identifier(id))
            return struct
        if id not in self._outline.types:
            raise Mismatch(f"uses id {id} as a type, which it is not")
        if self._depth >= MAX_NESTING:
            raise Mismatch(f"is made of itself, or exceeds the limit of {MAX_NESTING} levels")
        offset = self._outline.types[id]
        self._depth += 1
        with self._module.reading(offset, 1):
            read = at_depth(self._depth, self._read)
            type = self[id] = read(id, self._outline.stream.opcode(offset))
        self._depth -= 1
        if id in self._outline.names and not isinstance(type, StructType):
            self._names[type] = StringAttr(self._outline.names[id])
        return type

    def _type(self) -> Type:
        return self[next(self._module.words)]

    def _element(self) -> Type:
        type = self._type()
        if not is_spirv_type(type):
            raise Mismatch(f"cannot be made of '{type}'")
        return type

    def _integer(self) -> Attribute:
        """Only here is the type of a constant that needs a symbol at hand."""
        module, id = self._module, next(self._module.words)
        number = module.static_of(id)
        if isinstance(number, SymbolRefAttr) and not isinstance(module.type_of(id), IntegerType):
            raise Mismatch(f"needs an integer, but id {id} is a '{module.type_of(id)}'")
        return number

    def _size(self) -> Size:
        size = self._integer()
        return (
            size.bits if isinstance(size, IntegerAttr) and size.type is i32 and size.bits else size
        )

    def _read(self, id: int, opcode: int) -> Type:
        module, decorations = self._module, self._module.decorations_of(id)
        if opcode == o.OpTypeStruct:
            return self._struct(id, in_type(list(dict.fromkeys(decorations))))
        stride, others = _take(decorations, Decoration.ArrayStride)
        if stride == 0:
            others = (*others, (Decoration.ArrayStride, IntegerAttr(0, i32)))
        match opcode:
            case o.OpTypePointer | o.OpTypeUntypedPointerKHR:
                storage = module.enum(StorageClass)
                pointee = self._type() if opcode == o.OpTypePointer else UntypedType()
                return PointerType(pointee, storage, stride or 0, others)
            case o.OpTypeArray:
                return self._array(
                    id, ArrayType(self._element(), self._size(), stride or 0, others)
                )
            case o.OpTypeRuntimeArray:
                return RuntimeArrayType(self._element(), stride or 0, others)
        type = self._undecorated(opcode)
        if decorations:
            self._decorations[type] = DictionaryAttr.of(to_attributes(decorations))
        return type

    def _array(self, id: int, array: ArrayType) -> ArrayType:
        """Twins are one type, unless an instruction that needs two different types is around."""
        if self._owners.setdefault(array, id) != id and self._module.copies_logically:
            return array.replace(copy=id)
        return array

    def _undecorated(self, opcode: int) -> Type:
        module, words = self._module, self._module.words
        match opcode:
            case o.OpTypeVoid:
                return none
            case o.OpTypeBool:
                return i1
            case o.OpTypeInt:
                width, signedness = next(words), next(words)
                if signedness > 1:
                    raise Mismatch(f"has signedness {signedness}, which is neither 0 nor 1")
                if not 0 < width <= MAX_INTEGER_WIDTH:
                    raise Mismatch(f"integer bitwidth is limited to 1 to {MAX_INTEGER_WIDTH} bits")
                return IntegerType(width, True if signedness else False if width == 1 else None)
            case o.OpTypeFloat:
                key = next(words), module.enum(FPEncoding) if module.has_more() else None
                if key not in FLOATS:
                    raise Mismatch(f"declares an unknown kind of {key[0]}-bit float")
                return FloatType(FLOATS[key])
            case o.OpTypeVector:
                element = self._element()
                type = vector(next(words), element)
                if not (
                    is_spirv_type(type)
                    and isinstance(element, IntegerType | FloatType | PointerType)
                ):
                    raise Mismatch(f"declares '{type}', which SPIR-V does not have")
                return type
            case o.OpTypeVectorIdEXT:
                return VectorIdEXTType(self._element(), self._integer())
            case o.OpTypeMatrix:
                return MatrixType._intern((self._element(), next(words)), {})
            case o.OpTypeFunction:
                result = self._type()
                return FunctionType([self[id] for id in words], () if result is none else (result,))
            case o.OpTypeGraphARM:
                inputs, parts = next(words), [self[id] for id in words]
                if inputs > len(parts):
                    raise Mismatch(f"has {inputs} inputs, but only {len(parts)} types")
                return FunctionType(parts[:inputs], parts[inputs:])
            case o.OpTypeCooperativeMatrixKHR:
                element, scope = self._element(), self._mode(Scope)
                rows, columns = self._size(), self._size()
                return CooperativeMatrixType.of(
                    element, rows, columns, scope, self._mode(CooperativeMatrixUse)
                )
            case o.OpTypeTensorARM:
                return self._tensor()
        definition = op_class(opcode)
        declared: Type = definition(*[self._parameter(each) for each in definition._parameters])
        return declared

    def _mode(self, kind: type[Enum]) -> Attribute:
        mode = self._integer()
        return kind(mode.bits) if isinstance(mode, IntegerAttr) and mode.type is i32 else mode

    def _parameter(self, parameter: Parameter) -> Any:
        module = self._module
        if parameter.many:
            values = []
            while module.has_more():
                values.append(self._one(parameter.kind))
            return tuple(values)
        return self._one(parameter.kind) if module.has_more() or not parameter.optional else None

    def _one(self, kind: type) -> object:
        module = self._module
        if issubclass(kind, Enum):
            return module.enum(kind)
        if kind is str:
            return module.string().value
        if kind in (int, bool):
            return kind(next(module.words))
        return self._type() if kind is Type else module.static()

    def _tensor(self) -> Type:
        element, ids = self._element(), list(self._module.words)
        constants = [self._module.plain_constant(id) for id in ids]
        match constants:
            case []:
                return TensorArmType((), element)
            case [IntegerAttr(value=rank) as count] if count.type is i32 and 0 < rank <= MAX_RANK:
                return TensorArmType((DYNAMIC,) * rank, element)
            case [IntegerAttr(value=rank) as count, ArrayAttr(elements=sizes)] if count.type is i32:
                shape = [s.value for s in sizes if isinstance(s, IntegerAttr) and s.type is i32]
                if len(shape) == len(sizes) == rank <= MAX_RANK and min(shape, default=0) > 0:
                    return TensorArmType(shape, element)
        return TensorArmType((), element, [self._module.static_of(id) for id in ids])

    def _identifier(self, id: int) -> str:
        """A name that MLIR can read, and that no other struct has."""
        wanted = self._outline.names.get(id, "")
        if wanted and not (wanted.isascii() and wanted.isidentifier()):
            wanted = re.sub(r"[^A-Za-z0-9_$.]", "_", wanted)
        if wanted and not (wanted[0].isalpha() or wanted[0] == "_"):
            wanted = f"_{wanted}"
        return self._identifiers.fresh(wanted or debug_names.made_up("struct", id))

    def _struct(self, id: int, decorations: Decorations) -> StructType:
        outline = self._outline
        self._open[id] = None
        members = [self._element() for _ in range(length_hint(self._module.words))]
        notes = self._module.member_decorations_of(id, len(members))
        layout = [_take(each, Decoration.Offset) for each in notes]
        offsets, others = tuple([n for n, _ in layout]), tuple([in_order(d) for _, d in layout])
        fields = tuple(members), offsets, others, in_order(decorations)
        if recursive := self._open.pop(id):
            recursive.complete(StructType(*fields, recursive.name))
            struct = recursive
        elif (
            id in outline.names
            or id in outline.member_names
            or self._owners.setdefault(struct := StructType(*fields), id) != id
        ):
            struct = StructType(*fields, self._identifier(id))
        if decorations and not members:  # MLIR has no way to write them in the type
            struct = StructType((), name=struct.name or self._identifier(id))
            self._decorations[struct] = DictionaryAttr.of(to_attributes(decorations))
        self._note_names(id, struct)
        return struct

    def _note_names(self, id: int, struct: StructType) -> None:
        names = self._outline.member_names.get(id, {})
        members = [names.get(n) for n in range(len(struct.members))] if names else ()
        if said := debug_names.struct_entry(struct.name, self._outline.names.get(id), members):
            self._structs[struct.name] = said
