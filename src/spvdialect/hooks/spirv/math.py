"""The types that products and math functions give."""

from __future__ import annotations

from spvdialect.errors import Mismatch
from spvdialect.ir.core import Operation
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import IntegerType, Type, i32, vector
from spvdialect.types.spirv import MatrixType
from spvdialect.types.spirv_facts import (
    any_form,
    component_count,
    component_of,
    pointee,
    same_length,
    stored_in,
    with_component,
)
from spvdialect.types.spirv_struct import StructType
from spvdialect_generated.spirv.definitions import UntypedType


def _as_matrix(type: Type) -> MatrixType:
    if not isinstance(type, MatrixType):
        raise Mismatch(f"expected a matrix, but got '{type}'")
    return type


def _common_component(left: Type, right: Type) -> Type:
    if component_of(left) is not component_of(right):
        raise Mismatch(f"'{left}' and '{right}' must have the same element type")
    return component_of(left)


def is_square(type: Type) -> bool:
    return isinstance(type, MatrixType) and type.rows == type.columns


@memoized
def transposed(type: Type) -> Type:
    matrix = _as_matrix(type)
    return MatrixType(vector(matrix.columns, matrix.element), matrix.rows)


@memoized
def column_product(left: Type, right: Type) -> Type:
    matrix, length = _as_matrix(left), component_count(right)
    if length not in (matrix.columns, None):
        raise Mismatch(
            f"matrix columns ({matrix.columns}) must match vector operand size ({length})"
        )
    return vector(matrix.rows, _common_component(left, right))


@memoized
def row_product(left: Type, right: Type) -> Type:
    matrix = _as_matrix(right)
    if component_count(left) not in (matrix.rows, None):
        raise Mismatch(
            "number of components in vector must equal "
            "the number of components in each column in matrix"
        )
    return vector(matrix.columns, _common_component(left, right))


def row_product_of(type: Type, left: Type, right: Type) -> bool:
    return any_form(type, row_product(left, right))


@memoized
def matrix_product(left: Type, right: Type) -> Type:
    first, second = _as_matrix(left), _as_matrix(right)
    if first.columns != second.rows:
        raise Mismatch("left matrix columns' count must be equal to the right matrix rows' count")
    return MatrixType(vector(first.rows, _common_component(left, right)), second.columns)


@memoized
def outer_product(column: Type, row: Type) -> Type:
    rows, columns = component_count(column) or 1, component_count(row) or 1
    return MatrixType(vector(rows, _common_component(column, row)), columns)


def verify_integer_dot(op: Operation) -> None:
    factor, result = op.operands[0].type, op.results[0].type
    component, is_packed = component_of(factor), "format" in op.attributes
    assert isinstance(component, IntegerType) and isinstance(result, IntegerType)
    if factor is not component:
        if is_packed:
            raise Mismatch(f"with invalid format attribute for vector operands of type '{factor}'")
    elif not is_packed:
        raise Mismatch("requires Packed Vector Format attribute for integer vector operands")
    elif component.width != 32:
        raise Mismatch(
            f"with specified Packed Vector Format ({op.attributes['format'].bare}) "
            "requires integer vector operands to be 32-bits wide"
        )
    width = 8 if is_packed else component.width
    if result.width < width:
        raise Mismatch(
            f"result type has insufficient bit-width ({result.width} bits) "
            f"for the specified vector operand type ({width} bits)"
        )


def _are_exponents(type: Type, floats: Type) -> bool:
    return isinstance(component_of(type), IntegerType) and same_length(type, floats)


def with_exponent(floats: Type) -> Type:
    return StructType((floats, with_component(floats, i32)))


def splits(type: Type, floats: Type) -> bool:
    match type:
        case StructType(members=[significand, exponent]):
            return significand is floats and _are_exponents(exponent, floats)
    return False


def points_to(pointer: Type, type: Type) -> bool:
    return stored_in(type, pointer)


def points_to_integers(pointer: Type, floats: Type) -> bool:
    return pointee(pointer) is UntypedType() or _are_exponents(pointee(pointer), floats)
