"""What is known of a cooperative matrix, and the words of a cooperative load or store."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Op, Operation, Value
from spvdialect.ir.enums import Enum
from spvdialect.ir.types import Type
from spvdialect.types.spirv import CooperativeMatrixType, known_size
from spvdialect_generated.spirv.enums import (
    CooperativeMatrixLayout,
    MemoryAccess,
)

if TYPE_CHECKING:
    from spvdialect.binary.reader import Reader
    from spvdialect.binary.writer import Writer


def is_enum_case(mode: Attribute) -> bool:
    """False for a scope or use that a constant or symbol stands for."""
    return isinstance(mode, Enum)


def row_count(matrix: CooperativeMatrixType) -> int | None:
    return known_size(matrix.rows)


def column_count(matrix: CooperativeMatrixType) -> int | None:
    return known_size(matrix.columns)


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
        from spvdialect.binary.reader import NeedsOperands  # text alone does without the reader

        raise NeedsOperands
    operands.append(reader.value())
    if reader.has_more():
        reader.parameterized(MemoryAccess, attributes, "memory_operand", "alignment", operands)
    return op_class.create(tuple(operands), result_types, attributes)
