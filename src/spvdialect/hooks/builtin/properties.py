"""Between attributes and the plain Python values that constructors take and accessors give."""

from __future__ import annotations

from collections.abc import Sequence
from math import isinf

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import (
    ArrayAttr,
    DenseArrayAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from spvdialect.ir.fields import to_bool, to_int, to_tuple
from spvdialect.ir.types import FunctionType, IntegerType, Type, f32, f64, i1, i32, i64, index, ui32


def fitting(value: int, type: IntegerType) -> int:
    """`value`, if no bit of it would be lost. A signless type holds it signed or unsigned."""
    if not type.holds(value := to_int(value)):
        raise Mismatch(f"{value} does not fit '{type}'")
    return value


def i32_attr(value: int) -> IntegerAttr:
    return IntegerAttr(fitting(value, i32), i32)


def unsigned_attr(value: int) -> IntegerAttr:
    return IntegerAttr(fitting(value, ui32), i32)


def unsigned(attribute: IntegerAttr) -> int:
    return attribute.bits


def i64_attr(value: int) -> IntegerAttr:
    return IntegerAttr(fitting(value, i64), i64)


def index_attr(value: int) -> IntegerAttr:
    return IntegerAttr(fitting(value, i64), index)


def integer(attribute: IntegerAttr) -> int:
    return attribute.value


def f32_attr(value: float) -> FloatAttr:
    attribute = FloatAttr.of(value, f32)
    if isinf(attribute.value) and not isinf(value):
        raise Mismatch(f"{value} does not fit 'f32'")
    return attribute


def f64_attr(value: float) -> FloatAttr:
    return FloatAttr.of(value, f64)


def real(attribute: FloatAttr) -> float:
    return attribute.value


def bool_attr(value: bool) -> IntegerAttr:
    return IntegerAttr(to_bool(value), i1)


def boolean(attribute: IntegerAttr) -> bool:
    return bool(attribute.value)


def string_attr(value: str) -> StringAttr:
    return StringAttr(value)


def string(attribute: StringAttr) -> str:
    return attribute.value


def is_flat(attribute: SymbolRefAttr) -> bool:
    return not attribute.nested


def symbol_attr(name: str) -> SymbolRefAttr:
    return SymbolRefAttr(name)


def symbol(attribute: SymbolRefAttr) -> str:
    return attribute.name


def type_attr(type: Type) -> TypeAttr:
    return TypeAttr(type)


def held_type(attribute: TypeAttr) -> Type:
    return attribute.value


def function_type_attr(type: FunctionType) -> TypeAttr:
    return TypeAttr(type)


def held_function_type(attribute: TypeAttr) -> FunctionType:
    assert isinstance(attribute.value, FunctionType)
    return attribute.value


def i64_array(values: Sequence[int]) -> ArrayAttr:
    return ArrayAttr(tuple(map(i64_attr, to_tuple(values))))


def i32_array(values: Sequence[int]) -> ArrayAttr:
    return ArrayAttr(tuple(map(i32_attr, to_tuple(values))))


def unsigned_array(values: Sequence[int]) -> ArrayAttr:
    return ArrayAttr(tuple(map(unsigned_attr, to_tuple(values))))


def unsigned_integers(attribute: ArrayAttr) -> tuple[int, ...]:
    return tuple([each.bits for each in attribute.elements if isinstance(each, IntegerAttr)])


def integers(attribute: ArrayAttr) -> tuple[int, ...]:
    return tuple([each.value for each in attribute.elements if isinstance(each, IntegerAttr)])


def index_groups_attr(groups: Sequence[Sequence[int]]) -> ArrayAttr:
    return ArrayAttr(tuple(map(i64_array, to_tuple(groups))))


def index_groups(attribute: ArrayAttr) -> tuple[tuple[int, ...], ...]:
    return tuple([integers(each) for each in attribute.elements if isinstance(each, ArrayAttr)])


def symbol_array(names: Sequence[str]) -> ArrayAttr:
    return ArrayAttr(tuple(map(SymbolRefAttr, to_tuple(names))))


def symbols(attribute: ArrayAttr) -> tuple[str, ...]:
    return tuple([each.name for each in attribute.elements if isinstance(each, SymbolRefAttr)])


def dense_i32_array(values: Sequence[int]) -> DenseArrayAttr:
    return DenseArrayAttr(tuple([fitting(value, i32) for value in to_tuple(values)]), i32)


def dense_i64_array(values: Sequence[int]) -> DenseArrayAttr:
    return DenseArrayAttr(tuple([fitting(value, i64) for value in to_tuple(values)]), i64)


def dense_integers(attribute: DenseArrayAttr) -> tuple[int, ...]:
    return tuple(attribute.values)


def dense_bool_array(values: Sequence[bool]) -> DenseArrayAttr:
    return DenseArrayAttr(tuple(map(to_bool, to_tuple(values))), i1)


def dense_booleans(attribute: DenseArrayAttr) -> tuple[bool, ...]:
    return tuple(map(bool, attribute.values))
