"""The rules of a cooperative product, and the words of a cooperative load or store."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.binary.reader import NeedsOperands, Reader
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Op, Operation, Value
from spvdialect.ir.enums import Enum
from spvdialect.ir.types import Type
from spvdialect.types.spirv import CooperativeMatrixType, Size, known_size
from spvdialect_generated.spirv.enums import (
    CooperativeMatrixLayout,
    CooperativeMatrixUse,
    MemoryAccess,
)

if TYPE_CHECKING:
    from spvdialect.binary.writer import Writer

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


def encode_matrix_access(writer: Writer, op: Operation) -> list[int]:
    *leading, stride = op.operands[: len(op.signature.operands) - 1]
    scopes = iter(op.operands[len(leading) + 1 :])
    return [
        *[writer.ids[value] for value in leading],
        *writer.constant(op, "matrix_layout"),
        writer.ids[stride],
        *writer.parameterized(op, "memory_operand", "alignment", scopes),
    ]


def decode_matrix_access(reader: Reader, op_class: type[Op], result_types: Sequence[Type]) -> Op:
    """The op always has a stride, as in MLIR; an instruction without one is kept as it is."""
    attributes: dict[str, Attribute] = {}
    operands: list[Value] = [reader.value() for _ in op_class.signature.operands[:-2]]
    reader.constant(CooperativeMatrixLayout, attributes, "matrix_layout")
    if not reader.has_more():
        raise NeedsOperands
    operands.append(reader.value())
    if reader.has_more():
        reader.parameterized(MemoryAccess, attributes, "memory_operand", "alignment", operands)
    return op_class.create(tuple(operands), result_types, attributes)
