"""What each module-level id stands for: a type, a constant, or a symbol."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import starmap
from operator import length_hint
from typing import Self, TypeGuard

from spvdialect.analysis import debug_names
from spvdialect.analysis.decorations import read_decoration, to_attributes
from spvdialect.binary.read import moulds
from spvdialect.binary.read.outline import Outline
from spvdialect.binary.read.types import TypeReader
from spvdialect.binary.reader import TOO_FEW, TOO_MANY, Reader
from spvdialect.binary.words import unpack_string
from spvdialect.errors import Diagnostic, Mismatch
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    false,
    number,
    scalar_from_bits,
    true,
    type_of,
)
from spvdialect.ir.core import Operation
from spvdialect.ir.depth import at_depth
from spvdialect.ir.mould import Mould
from spvdialect.ir.symbols import NameSupply
from spvdialect.ir.types import FloatType, IntegerType, Type, VectorType, element_of, none
from spvdialect.limits import MAX_ELEMENTS, MAX_NESTING
from spvdialect.types.spirv import CooperativeMatrixType, Decorations, TensorArmType
from spvdialect.types.spirv_facts import is_composite, part_count, part_type
from spvdialect_generated.spirv import opcodes as o
from spvdialect_generated.spirv.definitions import NullConstantAttr, UndefAttr
from spvdialect_generated.spirv.enums import Decoration

_KINDS = {
    o.OpExtInst: "ext",
    o.OpExtInstWithForwardRefsKHR: "ext",
    o.OpFunction: "fn",
    o.OpGraphARM: "graph",
    o.OpVariable: "var",
    o.OpUntypedVariableKHR: "var",
}


def _check_part(composite: Type, place: int, given: Type) -> None:
    """For a part that keeps no type in the IR, where the verifier could no longer see it."""
    count = part_count(composite) if is_composite(composite) else 0
    if (count is None or place < count) and given is not (wanted := part_type(composite, place)):
        raise Mismatch(f"needs '{wanted}' as part #{place}, but has '{given}'")


def _may_be_dense(type: Type) -> TypeGuard[TensorArmType]:
    return (
        isinstance(type, TensorArmType) and bool(part_count(type)) and type.length <= MAX_ELEMENTS
    )


def _dense_tensor(rows: list[Attribute], type: TensorArmType) -> DenseAttr | None:
    """MLIR has no other form for a tensor. None unless all that it holds is plain numbers."""
    if len(rows) != part_count(type) or set(map(type_of, rows)) != {part_type(type)}:
        return None
    is_splat, values = len(set(rows)) == 1, list[int]()
    for row in rows:
        if isinstance(row, DenseAttr):
            if is_splat and row.is_splat:
                return DenseAttr(row.values, type)
            values += [*row.values] * (row.type.length // len(row.values))
        elif isinstance(row, IntegerAttr | FloatAttr):
            values.append(row.bits)
    return DenseAttr(tuple(values), type)


class ModuleReader(Reader):
    """Everything is read on demand, so the order of declarations does not matter."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.stream = outline.stream
        self.words = iter(())
        self.value_of = {}
        self.targets = iter(())
        self.types = TypeReader(self)
        self.symbols: dict[int, str] = {}
        """The ids that are referred to by a symbol, and so need an op that has it."""
        self.classes: dict[int, type[Operation]] = {}
        """By opcode, the ops that have been met inside functions."""
        self.layouts = moulds.PLAIN.copy()
        """By an instruction's first word."""
        self.imported: dict[int, tuple[Mould, Hashable, int]] = {}
        """How ids have been brought into functions: the op, what its twins share, and its place."""
        self._names = NameSupply()
        self._constants: dict[int, Attribute | None] = {}
        self._decorations: dict[tuple[int, ...], tuple[Decoration, Attribute]] = {}
        self._depth = 0
        self._turns: list[tuple[int, Iterator[int]]] = []
        """The instructions that are being read, each with the words that it has interrupted."""
        self._name_entry_points()

    def failure(self, offset: int, error: Exception) -> Diagnostic:
        return self.stream.error(offset, f"{self.stream.describe(offset)} {str(error) or TOO_FEW}")

    def reading(self, offset: int, skip: int = 0) -> Self:
        """For `with`: turns to another instruction, all of which must be read, and back again."""
        words = self.stream.words
        operands = words[offset + 1 + skip : offset + (words[offset] >> 16)]
        if offset in self.outline.continued:
            operands += self.outline.continued[offset]
        self._turns.append((offset, self.words))
        self.words = iter(operands)
        return self

    def __enter__(self) -> Iterator[int]:
        return self.words

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        offset, outer = self._turns.pop()
        if error is None:
            for _ in self.words:
                raise self.failure(offset, Mismatch(TOO_MANY))
            self.words = outer
        elif isinstance(error, StopIteration | Mismatch):
            raise self.failure(offset, error) from None

    @cached_property
    def copies_logically(self) -> bool:
        return 4 << 16 | o.OpCopyLogical in self.outline.first_words

    @cached_property
    def has_wide_integers(self) -> bool:
        declared = (
            at for at in self.outline.types.values() if self.stream.opcode(at) == o.OpTypeInt
        )
        return any(self.stream.operands(at)[1:2] > [32] for at in declared)

    # Names and decorations.

    def _name_entry_points(self) -> None:
        """MLIR calls an entry point by its function's symbol, so those come first."""
        header = self.outline.header
        for offset in header[o.OpEntryPoint] + header[o.OpGraphEntryPointARM]:
            has_model = self.stream.opcode(offset) == o.OpEntryPoint
            with self.reading(offset, int(has_model)) as words:
                function, name = next(words), unpack_string(words)
                if name and function not in self.symbols:
                    self.symbols[function] = self._names.fresh(name)
                self.words = iter(())

    def symbol_of(self, id: int) -> str:
        if id not in self.symbols:
            kind = _KINDS.get(self.opcode_of(id), "spec_const")
            wanted = self.outline.names.get(id) or debug_names.made_up(kind, id)
            self.symbols[id] = self._names.fresh(wanted)
        return self.symbols[id]

    def decorations_of(self, id: int) -> Decorations:
        places = self.outline.decorations.get(id)
        return [self._decoration(offset, skip) for offset, skip in places] if places else ()

    def member_decorations_of(self, id: int, count: int) -> list[Decorations]:
        members: list[list[tuple[int, int]]] = [[] for _ in range(count)]
        for member, offset, skip in self.outline.member_decorations.get(id, ()):
            if member >= count:
                raise self.failure(offset, Mismatch(f"names member {member} of {count}"))
            members[member].append((offset, skip))
        return [[*starmap(self._decoration, places)] for places in members]

    def _decoration(self, offset: int, skip: int) -> tuple[Decoration, Attribute]:
        """A module has few that differ."""
        words = self.stream.words
        key = (*words[offset + 1 + skip : offset + (words[offset] >> 16)],)
        if key not in self._decorations:
            with self.reading(offset, skip):
                self._decorations[key] = read_decoration(self)
        return self._decorations[key]

    def annotate(self, op: Operation, id: int, symbol: str | None = None) -> None:
        """Gives an op the name and decorations of its id."""
        if name := debug_names.override(self.outline.names.get(id), symbol):
            op.attributes[debug_names.NAME] = name
        if id in self.outline.decorations:
            taken = () if symbol else op.signature.properties
            op.attributes.update(to_attributes(self.decorations_of(id), taken))

    # Values.

    def offset_of(self, id: int) -> int:
        if id not in self.outline.values:
            raise Mismatch(f"uses id {id}, which is not defined as a value before")
        return self.outline.values[id]

    def opcode_of(self, id: int) -> int:
        return self.stream.words[self.offset_of(id)] & 0xFFFF

    def type_of(self, id: int) -> Type:
        """`none` for what has no type, and for functions."""
        offset = self.offset_of(id)
        first, type = self.stream.words[offset : offset + 2]
        return none if first & 0xFFFF == o.OpFunction or type == id else self.types[type]

    def plain_constant(self, id: int) -> Attribute | None:
        """The value of a constant that needs no symbol. Its type may take context to tell."""
        if id not in self.outline.constants or id in self.outline.decorations:
            return None
        if id not in self._constants:
            self._constants[id] = None  # ends a cycle
            self._constants[id] = self.read_constant(id)
        return self._constants[id]

    def read_constant(self, id: int) -> Attribute:
        offset = self.offset_of(id)
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise Mismatch(f"exceeds the limit of {MAX_NESTING} nested constants")
        with self.reading(offset, 2):
            value = self._constant(self.stream.opcode(offset), self.type_of(id))
        self._depth -= 1
        return value

    def _constant(self, opcode: int, type: Type) -> Attribute:
        match opcode:
            case o.OpConstant | o.OpSpecConstant:
                return scalar_from_bits(self.number(type), type)
            case (
                o.OpConstantTrue | o.OpSpecConstantTrue | o.OpConstantFalse | o.OpSpecConstantFalse
            ):
                if type is not true.type:
                    raise Mismatch(f"cannot have type '{type}'")
                return true if opcode in (o.OpConstantTrue, o.OpSpecConstantTrue) else false
            case o.OpConstantNull:
                element = type.element if _may_be_dense(type) else element_of(type)
                has_zero = isinstance(element, IntegerType | FloatType)
                return number(0, type) if has_zero else NullConstantAttr()
            case o.OpUndef:
                return UndefAttr()
        return at_depth(self._depth, self._composite)(type)

    def _composite(self, type: Type) -> Attribute:
        if length_hint(self.words) > MAX_ELEMENTS:
            raise Mismatch(f"exceeds the limit of {MAX_ELEMENTS} elements")
        parts = self.parts_of(type)
        if _may_be_dense(type):
            return _dense_tensor(parts, type) or ArrayAttr(tuple(parts))
        if isinstance(type, VectorType | CooperativeMatrixType) and type.is_static:
            numbers = [part for part in parts if isinstance(part, IntegerAttr | FloatAttr)]
            count = type.length if isinstance(type, VectorType) else 1
            if len(parts) == count and [n.type for n in numbers] == [type.element] * count:
                return DenseAttr.of(numbers, type)
        return ArrayAttr(tuple(parts))

    def parts_of(self, composite: Type) -> list[Attribute]:
        """The instruction's remaining ids."""
        return [self.part_of(composite, id, place) for place, id in enumerate(self.words)]

    def part_of(self, composite: Type, id: int, place: int = 0) -> Attribute:
        part = self.part(id)
        if isinstance(part, NullConstantAttr | UndefAttr | ArrayAttr):
            _check_part(composite, place, self.type_of(id))
        return part

    def part(self, id: int) -> Attribute:
        """An id where the context tells its type."""
        return self.plain_constant(id) or SymbolRefAttr(self.symbol_of(id))

    def static_of(self, id: int) -> Attribute:
        if id in self.outline.strings:
            return StringAttr(self.outline.strings[id])
        if id in self.outline.types:
            return TypeAttr(self.types[id])
        constant = self.plain_constant(id)
        return constant if constant and type_of(constant) else SymbolRefAttr(self.symbol_of(id))

    def is_static(self, id: int) -> bool:
        outline = self.outline
        return id in outline.values or id in outline.types or id in outline.strings

    def number_of(self, id: int) -> IntegerAttr | None:
        constant = self.plain_constant(id)
        return constant if isinstance(constant, IntegerAttr) else None
