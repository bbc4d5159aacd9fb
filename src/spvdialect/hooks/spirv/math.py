"""The types that products and math functions give."""

from __future__ import annotations

from spvdialect.errors import Mismatch
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import Type, i32, vector
from spvdialect.types.spirv import MatrixType
from spvdialect.types.spirv_facts import (
    component_count,
    component_of,
    with_component,
)
from spvdialect.types.spirv_struct import StructType


def _as_matrix(type: Type) -> MatrixType:
    if not isinstance(type, MatrixType):
        raise Mismatch(f"expected a matrix, but got '{type}'")
    return type


def _common_component(left: Type, right: Type) -> Type:
    if component_of(left) is not component_of(right):
        raise Mismatch(f"'{left}' and '{right}' must have the same element type")
    return component_of(left)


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


def with_exponent(floats: Type) -> Type:
    return StructType((floats, with_component(floats, i32)))
