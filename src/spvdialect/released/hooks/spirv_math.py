"""`spvdialect.hooks.spirv_math`."""

from spvdialect.errors import Mismatch
from spvdialect.hooks.spirv.math import (
    column_product,
    matrix_product,
    outer_product,
    row_product,
    transposed,
    with_exponent,
)
from spvdialect.ir.core import Operation
from spvdialect.ir.types import IntegerType
from spvdialect.types.spirv_facts import component_of
from spvdialect_generated.spirv.constraints import points_to_integers, splits
from spvdialect_generated.spirv.functions import is_square, points_to

__all__ = [
    "is_square", "transposed", "column_product", "row_product", "matrix_product", "outer_product",
    "verify_integer_dot", "with_exponent", "splits", "points_to", "points_to_integers",
]  # fmt: skip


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
