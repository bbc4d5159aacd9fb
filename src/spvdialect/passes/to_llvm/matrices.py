"""Products of vectors and matrices, determinants and inverses. A matrix's parts are its columns."""

from __future__ import annotations

from spvdialect.dialects import spirv
from spvdialect.passes.to_llvm.formulas import Formulas, dot, parts, total, vector_of
from spvdialect.rewrite.expression import Expression

converters = Formulas()

_Grid = list[list[Expression]]


def _combine(columns: list[Expression], weights: Expression) -> Expression:
    return total([column * weight for column, weight in zip(columns, parts(weights))])


def _grid(matrix: Expression) -> _Grid:
    return [parts(column) for column in parts(matrix)]


def _cofactor(grid: _Grid, column: int, row: int) -> Expression:
    minor = [each[:row] + each[row + 1 :] for each in grid[:column] + grid[column + 1 :]]
    return -_determinant(minor) if (column + row) % 2 else _determinant(minor)


def _determinant(grid: _Grid) -> Expression:
    if len(grid) == 1:
        return grid[0][0]
    return total([entry * _cofactor(grid, 0, row) for row, entry in enumerate(grid[0])])


converters.formulas({
    spirv.DotOp: dot,
    spirv.VectorTimesScalarOp: Expression.__mul__,
    spirv.MatrixTimesScalarOp: lambda matrix, scalar: [column * scalar for column in parts(matrix)],
    spirv.MatrixTimesVectorOp: lambda matrix, vector: _combine(parts(matrix), vector),
    spirv.VectorTimesMatrixOp: lambda vector, matrix: [dot(vector, each) for each in parts(matrix)],
    spirv.OuterProductOp: lambda column, row: [column * entry for entry in parts(row)],
    spirv.TransposeOp: lambda matrix: [vector_of(row) for row in zip(*_grid(matrix))],
    spirv.GLDeterminantOp: lambda matrix: _determinant(_grid(matrix)),
})  # fmt: skip


@converters.formula(spirv.MatrixTimesMatrixOp)
def _product(left: Expression, right: Expression) -> list[Expression]:
    columns = parts(left)
    return [_combine(columns, weights) for weights in parts(right)]


@converters.formula(spirv.GLMatrixInverseOp)
def _inverse(matrix: Expression) -> list[Expression]:
    grid = _grid(matrix)
    determinant, span = _determinant(grid), range(len(grid))
    return [vector_of([_cofactor(grid, j, i) for j in span]) / determinant for i in span]
