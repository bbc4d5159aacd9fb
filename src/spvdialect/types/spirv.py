"""SPIR-V's arrays, pointers, matrices and tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self, TypeAlias

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, IntegerAttr, SymbolRefAttr, unit
from spvdialect.ir.enums import Enum
from spvdialect.ir.memo import memoized
from spvdialect.ir.parametric import ParametricType
from spvdialect.ir.types import (
    DYNAMIC,
    FloatType,
    IntegerType,
    ShapedType,
    Type,
    VectorType,
    i1,
    i32,
    none,
)
from spvdialect.limits import MAX_INTEGER_WIDTH
from spvdialect_generated.spirv.enums import CooperativeMatrixUse, Decoration, Scope, StorageClass

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser

Decorations: TypeAlias = Sequence[tuple[Decoration, Attribute]]
"""Each with `unit`, its one value, or an array of its values."""

Size: TypeAlias = int | Attribute
"""A number, or the typed constant or symbol that stands for one."""


def parse_decoration(p: Parser) -> tuple[Decoration, Attribute]:
    """`Name` or `Name=value`. A plain number is an `i32`."""
    decoration = p.keyword_enum(Decoration)
    if not p.accept("="):
        return decoration, unit
    if p.at_number() and p.peek(1) != ":" and "id" not in decoration.parameters:
        return decoration, p.number(i32)
    return decoration, p.attribute()


def spell_decorations(decorations: Decorations) -> list[str]:
    def value_of(decoration: Decoration, value: Attribute) -> str:
        is_plain = isinstance(value, IntegerAttr) and "id" not in decoration.parameters
        return "" if value is unit else f"={value.bare if is_plain else value}"

    return [decoration.name + value_of(decoration, value) for decoration, value in decorations]


def _parse_trailer(p: Parser) -> tuple[int, Decorations]:
    """`, stride=4, Other>`."""
    stride, decorations = 0, []
    while p.accept(","):
        if p.accept("stride"):
            p.expect("=")
            stride = p.integer()
            if not 0 < stride < 1 << 32:
                raise p.error("ArrayStride must be greater than zero", p.position - 1)
        else:
            decorations.append(parse_decoration(p))
    p.expect(">")
    return stride, tuple(decorations)


def _spell_trailer(stride: int, decorations: Decorations) -> str:
    if not (stride or decorations):
        return ">"
    items = [f"stride={stride}"] * bool(stride) + spell_decorations(decorations)
    return "".join(f", {item}" for item in items) + ">"


def _parse_size(p: Parser) -> Size:
    """`4`, `(4 : si32)` or `@constant`."""
    if p.peek()[:1] == "@":
        return p.symbol_reference()
    if p.accept("("):
        size = p.attribute()
        p.expect(")")
        return size
    if not p.at_number():
        raise p.expected("single integer for array element count")
    length = p.dimension()
    if not 0 < length < 1 << 32:
        raise Mismatch("expected array length greater than 0 that fits 32 bits")
    return length


def _spell_size(size: Size) -> str:
    return str(size) if isinstance(size, int | SymbolRefAttr) else f"({size})"


def _check_word(name: str, number: Size, least: int = 0) -> None:
    if isinstance(number, int) and not least <= number < 1 << 32:
        raise Mismatch(f"{name} {number} is out of range")


def _check_integer(name: str, number: Size) -> None:
    """Among plain numbers, enums, constants and symbols, refuses the constants of other types."""
    is_integer = isinstance(number, IntegerAttr) and number.type is not i1
    if not (is_integer or isinstance(number, int | Enum | SymbolRefAttr)):
        raise Mismatch(f"{name} must be an integer, got {number}")


def known_size(size: Size) -> int | None:
    """None for a size that specialization decides."""
    return size if isinstance(size, int) else size.bits if isinstance(size, IntegerAttr) else None


def parse_element(p: Parser, *, or_none: bool = False) -> Type:
    start, element = p.position, p.type()
    if not (is_spirv_type(element) or (or_none and element is none)):
        if isinstance(element, VectorType) and element.rank != 1:
            raise p.error(f"only 1-D vector allowed but found '{element}'", start)
        raise p.error(f"cannot use '{element}' to compose SPIR-V types", start)
    return element


@memoized
def is_spirv_type(type: Type) -> bool:
    if isinstance(type, VectorType):
        # Lengths other than 2, 3, 4, 8 and 16 are a matter of capabilities: LongVectorEXT.
        return type.rank == 1 and type.length < 1 << 32 and is_spirv_type(type.element)
    if isinstance(type, ParametricType):
        return type._prefix.startswith("!spirv.")
    return isinstance(type, SpirvType) or is_spirv_scalar(type)


def is_spirv_scalar(type: Type) -> bool:
    if isinstance(type, FloatType):
        return type.name in ("f32", "f16", "f64", "bf16", "f8E4M3FN", "f8E5M2")
    return isinstance(type, IntegerType) and 0 < type.width <= MAX_INTEGER_WIDTH


def is_number(type: Type) -> bool:
    return is_spirv_scalar(type) and type is not i1


class SpirvType(Type):
    """The base of the hand-written SPIR-V types."""


class ArrayType(SpirvType):
    """`!spirv.array<4 x f32, stride=4>`. `copy` tells apart arrays that are alike in all else."""

    element: Type
    size: Size
    stride: int = 0
    decorations: Decorations = ()
    copy: int = 0

    def _settle(self) -> None:
        _check_word("array length", self.size, 1)
        _check_integer("array length", self.size)
        _check_word("stride", self.stride)

    @property
    def length(self) -> int | None:
        return known_size(self.size)

    @classmethod
    def parse(cls, p: Parser) -> Self:
        p.expect("<")
        size = _parse_size(p)
        p.times()
        element, copy = parse_element(p), 0
        if p.at(",") and p.peek(1) == "copy":
            p.position += 2
            p.expect("=")
            copy = p.integer()
        return cls(element, size, *_parse_trailer(p), copy)

    def spell(self) -> str:
        trailer = f", copy={self.copy}" * bool(self.copy)
        trailer += _spell_trailer(self.stride, self.decorations)
        return f"!spirv.array<{_spell_size(self.size)} x {self.element}{trailer}"


class RuntimeArrayType(SpirvType):
    """`!spirv.rtarray<f32, stride=4>`."""

    element: Type
    stride: int = 0
    decorations: Decorations = ()

    def _settle(self) -> None:
        _check_word("stride", self.stride)

    @classmethod
    def parse(cls, p: Parser) -> Self:
        p.expect("<")
        return cls(parse_element(p), *_parse_trailer(p))

    def spell(self) -> str:
        return f"!spirv.rtarray<{self.element}{_spell_trailer(self.stride, self.decorations)}"


class PointerType(SpirvType):
    """`!spirv.ptr<f32, Function>`. `stride` is the step of `spirv.PtrAccessChain`."""

    pointee: Type
    storage_class: StorageClass
    stride: int = 0
    decorations: Decorations = ()

    def _settle(self) -> None:
        _check_word("stride", self.stride)

    @classmethod
    def parse(cls, p: Parser) -> Self:
        p.expect("<")
        pointee = p.function_type() if p.at("(") else parse_element(p, or_none=True)
        p.expect(",")
        return cls(pointee, p.keyword_enum(StorageClass), *_parse_trailer(p))

    def spell(self) -> str:
        trailer = _spell_trailer(self.stride, self.decorations)
        return f"!spirv.ptr<{self.pointee}, {self.storage_class.name}{trailer}"


class MatrixType(SpirvType):
    """`!spirv.matrix<3 x vector<4xf32>>`: three columns of four rows."""

    column: VectorType
    columns: int

    def _settle(self) -> None:
        column = self.column
        if not isinstance(column, VectorType):
            raise Mismatch(f"matrix must be composed using vector type, got '{column}'")
        if not isinstance(column.element, FloatType):
            raise Mismatch(
                f"matrix columns' elements must be of Float type, got '{column.element}'"
            )
        if column.rank != 1 or column.length not in (2, 3, 4, 8, 16):
            raise Mismatch(f"matrix columns must have 2, 3, 4, 8 or 16 rows, got '{column}'")
        if self.columns not in (2, 3, 4):
            raise Mismatch("matrix is expected to have 2, 3, or 4 columns")

    @property
    def rows(self) -> int:
        return self.column.length

    @property
    def element(self) -> Type:
        return self.column.element

    @classmethod
    def parse(cls, p: Parser) -> Self:
        p.expect("<")
        columns = p.dimension()
        p.times()
        column = parse_element(p)
        p.expect(">")
        return cls._intern((column, columns), {})

    def spell(self) -> str:
        return f"!spirv.matrix<{self.columns} x {self.column}>"


class CooperativeMatrixType(ShapedType, SpirvType):
    """`!spirv.coopmatrix<8x16xf32, Subgroup, MatrixA>`.

    Where a size is not a plain number, `shape` has DYNAMIC and `sizes` has both.
    The scope and use may be constants or symbols too.
    """

    scope: Attribute
    use: Attribute
    sizes: Sequence[Size] = ()

    @classmethod
    def of(cls, element: Type, rows: Size, columns: Size, scope: Attribute, use: Attribute) -> Self:
        if not is_number(element):
            raise Mismatch(f"cooperative matrix elements must be numbers, got '{element}'")
        for name, number in (("rows", rows), ("columns", columns), ("scope", scope), ("use", use)):
            _check_integer(f"a cooperative matrix's {name}", number)
        shape = tuple(size if isinstance(size, int) else DYNAMIC for size in (rows, columns))
        return cls(shape, element, scope, use, (rows, columns) if DYNAMIC in shape else ())

    @property
    def rows(self) -> Size:
        return (self.sizes or self.shape)[0]

    @property
    def columns(self) -> Size:
        return (self.sizes or self.shape)[1]

    @classmethod
    def parse(cls, p: Parser) -> Self:
        p.expect("<")
        rows = _parse_size(p)
        p.times()
        columns = _parse_size(p)
        p.times()
        element, modes = parse_element(p), []
        for kind in (Scope, CooperativeMatrixUse):
            p.expect(",")
            modes.append(p.attribute() if p.at_attribute() else p.keyword_enum(kind))
        p.expect(">")
        return cls.of(element, rows, columns, *modes)

    def spell(self) -> str:
        shape = self.spell_shape()
        if self.sizes:
            shape = " x ".join([*map(_spell_size, self.sizes), str(self.element)])
        scope, use = (m.name if isinstance(m, Enum) else m for m in (self.scope, self.use))
        return f"!spirv.coopmatrix<{shape}, {scope}, {use}>"


class TensorArmType(ShapedType, SpirvType):
    """`!spirv.arm.tensor<2x3xi8>`; `?x?x` has only a rank, and `*x` not even that.

    `ids` are the rank and shape where they are not plain constants.
    """

    ids: Sequence[Attribute] = ()

    def _settle(self) -> None:
        if 0 in self.shape:
            raise Mismatch("arm.tensors do not support zero dimensions")
        if DYNAMIC in self.shape and set(self.shape) != {DYNAMIC}:
            raise Mismatch(
                "arm.tensor shape dimensions must be either fully dynamic or completed shaped"
            )

    @classmethod
    def parse(cls, p: Parser) -> Self:
        p.expect("<")
        if p.accept("*"):
            p.times()
        shape, element = p.dimensions(), parse_element(p)
        ids = p.separated(p.attribute) if p.accept(",") else ()
        p.expect(">")
        return cls(shape, element, tuple(ids))

    def spell(self) -> str:
        ids = "".join(f", {each}" for each in self.ids)
        return f"!spirv.arm.tensor<{'' if self.shape else '*x'}{self.spell_shape()}{ids}>"
