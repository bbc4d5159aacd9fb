"""Products of vectors and matrices, determinants and inverses. A matrix's parts are its columns."""

from __future__ import annotations

from spvdialect.dialects import spirv
from spvdialect.passes.to_llvm.terms import Formulas, Term, total, vector_of

patterns = Formulas()

_Grid = list[list[Term]]


def _combine(columns: list[Term], weights: Term) -> Term:
    return total([column * weight for column, weight in zip(columns, weights.parts)])


def _grid(matrix: Term) -> _Grid:
    return [column.parts for column in matrix.parts]


def _cofactor(grid: _Grid, column: int, row: int) -> Term:
    minor = [each[:row] + each[row + 1 :] for each in grid[:column] + grid[column + 1 :]]
    return -_determinant(minor) if (column + row) % 2 else _determinant(minor)


def _determinant(grid: _Grid) -> Term:
    if len(grid) == 1:
        return grid[0][0]
    return total([entry * _cofactor(grid, 0, row) for row, entry in enumerate(grid[0])])


patterns.formulas({
    spirv.DotOp: Term.dot,
    spirv.VectorTimesScalarOp: Term.__mul__,
    spirv.MatrixTimesScalarOp: lambda matrix, scalar: [column * scalar for column in matrix.parts],
    spirv.MatrixTimesVectorOp: lambda matrix, vector: _combine(matrix.parts, vector),
    spirv.VectorTimesMatrixOp: lambda vector, matrix: [vector.dot(each) for each in matrix.parts],
    spirv.OuterProductOp: lambda column, row: [column * entry for entry in row.parts],
    spirv.TransposeOp: lambda matrix: [vector_of(row) for row in zip(*_grid(matrix))],
    spirv.GLDeterminantOp: lambda matrix: _determinant(_grid(matrix)),
})  # fmt: skip


@patterns.formula(spirv.MatrixTimesMatrixOp)
def _product(left: Term, right: Term) -> list[Term]:
    columns = left.parts
    return [_combine(columns, weights) for weights in right.parts]


@patterns.formula(spirv.GLMatrixInverseOp)
def _inverse(matrix: Term) -> list[Term]:
    grid = _grid(matrix)
    determinant, span = _determinant(grid), range(len(grid))
    return [vector_of([_cofactor(grid, j, i) for j in span]) / determinant for i in span]
