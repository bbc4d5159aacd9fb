"""Multiplies constant matrices. `computes` cannot, since it knows only scalars and vectors."""

from __future__ import annotations

import math
from typing import TypeAlias

from spvdialect.analysis.constant_parts import put_together, taken_apart
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import Attribute, FloatAttr, number
from spvdialect.ir.core import Operation
from spvdialect.ir.types import Type
from spvdialect.meaning.lanes import constant_in
from spvdialect.types.spirv_facts import component_of, part_count, part_type

Product = (
    spirv.MatrixTimesMatrixOp
    | spirv.MatrixTimesVectorOp
    | spirv.VectorTimesMatrixOp
    | spirv.MatrixTimesScalarOp
)
_Columns: TypeAlias = list[list[float]]


def product_of(op: Operation) -> Attribute | None:
    left, right = (_columns(constant_in(each), each.type) for each in op.operands)
    if not (left and right):
        return None
    if isinstance(op, spirv.MatrixTimesScalarOp):
        columns = [[entry * right[0][0] for entry in column] for column in left]
    else:
        rows = left if isinstance(op, spirv.VectorTimesMatrixOp) else [*zip(*left)]
        columns = [[sum(a * b for a, b in zip(row, each)) for row in rows] for each in right]
    type = op.results[0].type
    entries = [number(entry, component_of(type)) for column in columns for entry in column]
    if not all(isinstance(each, FloatAttr) and math.isfinite(each.value) for each in entries):
        return None
    if not isinstance(type, spirv.MatrixType):
        return put_together(entries, type)
    starts = range(0, len(entries), type.rows)
    return put_together(
        [put_together(entries[n : n + type.rows], type.column) for n in starts], type
    )


def _columns(constant: Attribute | None, type: Type) -> _Columns:
    """A vector is one column. Empty unless every entry is a number."""
    if isinstance(constant, FloatAttr):
        return [[constant.value]]
    if constant is None or "@" in constant.text or not (count := part_count(type)):
        return []
    parts = [_columns(each, part_type(type)) for each in taken_apart(constant, type, count)]
    if len(parts) != count or not all(parts):
        return []
    columns = [part[0] for part in parts]
    return columns if isinstance(type, spirv.MatrixType) else [[each[0] for each in columns]]
