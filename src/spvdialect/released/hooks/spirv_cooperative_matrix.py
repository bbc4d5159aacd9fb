"""`spvdialect.hooks.spirv_cooperative_matrix`."""

from spvdialect.errors import Mismatch
from spvdialect.hooks.spirv.cooperative_matrix import decode_matrix_access, encode_matrix_access
from spvdialect.ir.core import Operation
from spvdialect.ir.enums import Enum
from spvdialect.types.spirv import CooperativeMatrixType, Size, known_size
from spvdialect_generated.spirv.enums import CooperativeMatrixUse

__all__ = ["verify_multiply_add", "encode_matrix_access", "decode_matrix_access"]


_USES = ("MatrixA", "MatrixB", "MatrixAcc")


def _check_sizes(dimension: str, *sizes: Size) -> None:
    if len({known_size(size) for size in sizes} - {None}) > 1:
        raise Mismatch(f"matrix size mismatch on dimension '{dimension}'")


def verify_multiply_add(op: Operation) -> None:
    """What specialization decides cannot be checked, and is let through."""
    types = [value.type for value in (*op.operands, *op.results)]
    matrices = [type for type in types if isinstance(type, CooperativeMatrixType)]
    if matrices != types:
        raise Mismatch("takes and gives only !spirv.coopmatrix values")
    for number, (matrix, use) in enumerate(zip(matrices, _USES)):
        if isinstance(matrix.use, Enum) and matrix.use is not CooperativeMatrixUse.named(use):
            raise Mismatch(f"operand #{number} must be of use '{use}'")
    if len({matrix.scope for matrix in matrices if isinstance(matrix.scope, Enum)}) > 1:
        raise Mismatch("matrix scope mismatch")
    a, b, c, result = matrices
    _check_sizes("M", a.rows, c.rows, result.rows)
    _check_sizes("N", b.columns, c.columns, result.columns)
    _check_sizes("K", a.columns, b.rows)
