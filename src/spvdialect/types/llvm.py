"""LLVM's pointers, arrays, structs and function types, and where their parts lie in memory."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

from spvdialect.errors import Mismatch
from spvdialect.ir.lazy import cached_property
from spvdialect.ir.types import FloatType, FunctionType, IntegerType, Type, VectorType
from spvdialect.recursion import recursive

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser

_POINTER_SIZE = 8


class _Extent(NamedTuple):
    size: int
    alignment: int
    offsets: tuple[int, ...] = ()


class PointerType(Type):
    """`!llvm.ptr`."""

    def spell(self) -> str:
        return "!llvm.ptr"


class ArrayType(Type):
    """`!llvm.array<4 x f32>`."""

    length: int
    element: Type

    @classmethod
    def parse(cls, p: Parser) -> Self:
        p.expect("<")
        length = p.dimension()
        if length < 0:
            raise Mismatch("expected a constant array length")
        p.times()
        element = _parse_inner(p)
        p.expect(">")
        return cls(length, element)

    def spell(self) -> str:
        return f"!llvm.array<{self.length} x {_spell_inner([self.element])}>"

    @cached_property
    @recursive
    def _extent(self) -> _Extent:
        return _Extent(self.length * size_of(self.element), alignment_of(self.element))


class StructType(Type):
    """`!llvm.struct<(i32, f32)>`, or without padding `!llvm.struct<packed (i32, f32)>`."""

    members: Sequence[Type]
    packed: bool = False

    @classmethod
    def parse(cls, p: Parser) -> Self:
        p.expect("<")
        packed = p.accept("packed")
        members = p.delimited("(", lambda: _parse_inner(p), ")")
        p.expect(">")
        return cls(tuple(members), packed)

    def spell(self) -> str:
        return f"!llvm.struct<{'packed ' * self.packed}({_spell_inner(self.members)})>"

    @cached_property
    @recursive
    def _extent(self) -> _Extent:
        offsets, end, alignment = [], 0, 1
        for member in self.members:
            needed = 1 if self.packed else alignment_of(member)
            offsets.append(round_up(end, needed))
            end, alignment = offsets[-1] + size_of(member), max(alignment, needed)
        return _Extent(round_up(end, alignment), alignment, tuple(offsets))


class SignatureType(FunctionType):
    """`!llvm.func<void (i32)>`."""

    @classmethod
    def parse(cls, p: Parser) -> Self:
        p.expect("<")
        results = () if p.accept("void") else (_parse_inner(p),)
        inputs = p.delimited("(", lambda: _parse_inner(p), ")")
        p.expect(">")
        return cls(tuple(inputs), results)

    def spell(self) -> str:
        return f"!llvm.func<{_spell_inner(self.results) or 'void'} ({_spell_inner(self.inputs)})>"


ptr = PointerType()
_UNPREFIXED: dict[str, type[Type]] = {"ptr": PointerType, "array": ArrayType, "struct": StructType}


@recursive
def _parse_inner(p: Parser) -> Type:
    """Inside an LLVM type, others go without their prefix."""
    start = p.position
    p.descend()
    type = _UNPREFIXED[p.keyword()].parse(p) if p.peek() in _UNPREFIXED else p.type()
    p.ascend()
    if not is_compatible(type):
        raise p.error(f"'{type}' is no LLVM dialect-compatible type", start)
    return type


def _spell_inner(types: Sequence[Type]) -> str:
    return ", ".join([type.text.removeprefix("!llvm.") for type in types])


def is_compatible(type: Type) -> bool:
    match type:
        case IntegerType():
            return type.signed is None and type.width > 0
        case FloatType():
            return type.name in ("f16", "bf16", "f32", "f64")
        case VectorType():
            return type.rank == 1 and type.element is not ptr and is_compatible(type.element)
    return isinstance(type, PointerType | ArrayType | StructType)


def part_of(aggregate: Type, index: int) -> Type:
    if isinstance(aggregate, ArrayType | VectorType) and 0 <= index < aggregate.length:
        return aggregate.element
    if isinstance(aggregate, StructType) and 0 <= index < len(aggregate.members):
        return aggregate.members[index]
    raise Mismatch(f"position {index} is out of bounds for '{aggregate}'")


def bit_width(type: Type) -> int:
    """Of a number, a pointer or a vector."""
    if isinstance(type, VectorType):
        return type.length * bit_width(type.element)
    return type.width if isinstance(type, IntegerType | FloatType) else 8 * _POINTER_SIZE


def round_up(size: int, multiple: int) -> int:
    return size + -size % multiple


def size_of(type: Type) -> int:
    """The bytes from one element of an array to the next, on a 64-bit target."""
    if isinstance(type, ArrayType | StructType):
        return type._extent.size
    return 1 << ((bit_width(type) - 1) // 8).bit_length()


def alignment_of(type: Type) -> int:
    return type._extent.alignment if isinstance(type, ArrayType | StructType) else size_of(type)


def offsets_of(struct: StructType) -> tuple[int, ...]:
    return struct._extent.offsets
