"""`--spirv-simplify-inserts`: a composite is built with its parts, and not changed afterwards."""

from __future__ import annotations

from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import VectorType
from spvdialect.meaning.lanes import constant_bits
from spvdialect.passes.optimize.function import Function, function_pass, traits_of
from spvdialect.types.spirv_facts import part_count

_MAX_PARTS = 64
_AGGREGATES = (spirv.StructType, spirv.ArrayType, spirv.MatrixType)
_Dynamic = spirv.VectorExtractDynamicOp | spirv.VectorInsertDynamicOp


@function_pass
def simplify_inserts(function: Function) -> None:
    """Folds inserts into the construction that they change, and fixes constant lane indices."""
    is_undecorated = function.module.permissions.is_undecorated
    for op in function.graph.ops(spirv.CompositeInsertOp | _Dynamic):
        if is_undecorated(op):
            function.substitute(op)
            new = _rebuilt(function, op) if isinstance(op, spirv.CompositeInsertOp) else _fixed(op)
            if new is not None:
                function.swap(op, new)


def _fixed(op: Operation) -> Operation | None:
    assert isinstance(op, _Dynamic)
    bits, type = constant_bits(op.index), op.vector.type
    if not (bits and isinstance(type, VectorType) and 0 <= bits[0] < type.length):
        return None
    if isinstance(op, spirv.VectorExtractDynamicOp):
        return spirv.CompositeExtractOp(op.vector, bits[:1])
    return spirv.CompositeInsertOp(op.component, op.vector, bits[:1])


def _rebuilt(function: Function, insert: spirv.CompositeInsertOp) -> Operation | None:
    whole, (first, *rest) = insert.composite, insert.indices
    count = part_count(whole.type) or 0
    if not (isinstance(whole.type, _AGGREGATES) and 0 < count <= _MAX_PARTS):
        return None
    parts: list[Value]
    if isinstance(whole.owner, spirv.CompositeConstructOp):
        if rest and len(whole.users) > 1:
            return None
        parts = list(whole.owner.operands)
    elif not traits_of(whole).isdisjoint(("constant", "undefined")):
        extracts = (spirv.CompositeExtractOp(whole, [number]) for number in range(count))
        parts = [function.compute(extract, insert) for extract in extracts]  # which then fold
    else:
        return None
    part = spirv.CompositeInsertOp(insert.object, parts[first], rest) if rest else None
    parts[first] = function.compute(part, insert) if part else insert.object
    return spirv.CompositeConstructOp(parts, whole.type)
