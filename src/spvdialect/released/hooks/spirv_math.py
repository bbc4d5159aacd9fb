"""`spvdialect.hooks.spirv_math`."""

from spvdialect.hooks.spirv.math import (
    column_product,
    is_square,
    matrix_product,
    outer_product,
    points_to,
    points_to_integers,
    row_product,
    splits,
    transposed,
    verify_integer_dot,
    with_exponent,
)

__all__ = [
    "is_square", "transposed", "column_product", "row_product", "matrix_product", "outer_product",
    "verify_integer_dot", "with_exponent", "splits", "points_to", "points_to_integers",
]  # fmt: skip
