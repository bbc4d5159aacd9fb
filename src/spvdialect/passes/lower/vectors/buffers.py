"""A memref of long vectors becomes one of scalars, with the vectors' dimensions after its own."""

from __future__ import annotations

from spvdialect.dialects import arith, memref, scf, vector
from spvdialect.ir.attributes import TypeAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.functions import function_type_of
from spvdialect.ir.signature import types_of
from spvdialect.ir.symbol_references import values_defined_by
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import BaseMemRefType, FunctionType, MemRefType, Type, VectorType
from spvdialect.passes.lower.vectors.lanes import Lowered, Unroller, is_long, points, shape_of
from spvdialect.types.gpu_attributes import KERNEL
from spvdialect.types.vectors import as_scalars

CARRIERS = (
    *(scf.IfOp, scf.IndexSwitchOp, scf.ExecuteRegionOp, scf.ForOp, scf.WhileOp),
    *(scf.YieldOp, scf.ConditionOp),
)
"""They hand values on, whatever their types."""

_ACCESSES = (memref.LoadOp, memref.StoreOp, vector.TypeCastOp)
_INDIFFERENT = (
    *(memref.AllocOp, memref.AllocaOp, memref.DeallocOp, memref.DimOp, memref.CopyOp),
    *(memref.CastOp, memref.MemorySpaceCastOp, arith.SelectOp, *CARRIERS),
)


def unpack_buffers(root: Operation) -> list[Operation]:
    """Retypes such memrefs, and gives the ops that must then go to `lower_access`.

    It does nothing while one has a layout or a view, which count in whole vectors.
    """
    ops = list(root.walk())
    casts = set(root.walk(vector.TypeCastOp))
    recast = {_held(each.type) for op in casts for each in (op.memref, op.result)}

    def is_packed(type: Type) -> bool:
        held = _held(type)
        return held is not None and (is_long(held) or held in recast)

    variables = {op for op in root.walk(memref.GlobalOp) if is_packed(op.type)}

    def can_be_retyped(op: Operation) -> bool:
        if isinstance(op, memref.GetGlobalOp):
            return find_symbol(op, op.attributes["name"]) in variables
        return isinstance(op, _INDIFFERENT + _ACCESSES) or KERNEL in op.attributes

    buffers = {each: op for op in ops for each in values_defined_by(op) if is_packed(each.type)}
    users = [op for op in ops if op in casts or any(map(is_packed, types_of(op.operands)))]
    if not (
        all(isinstance(each.type, MemRefType) and not each.type.layout for each in buffers)
        and all(map(can_be_retyped, (*users, *buffers.values())))
        and all(each in buffers for op in users for each in op.operands if is_packed(each.type))
    ):
        return []
    for variable in variables:
        assert isinstance(variable.type, MemRefType)
        variable.type = as_scalars(variable.type)
    for value in buffers:
        assert isinstance(value.type, MemRefType)
        value.type = as_scalars(value.type)
    for op in dict.fromkeys(buffers.values()):
        if KERNEL in op.attributes:
            arguments = op.regions[0].entry.arguments[: len(function_type_of(op).inputs)]
            op.attributes["function_type"] = TypeAttr(FunctionType(types_of(arguments), ()))
    return [op for op in users if isinstance(op, _ACCESSES)]


def _held(type: Type) -> VectorType | None:
    element = type.element if isinstance(type, BaseMemRefType) else None
    return element if isinstance(element, VectorType) else None


def lower_access(u: Unroller, op: Operation) -> Lowered:
    if isinstance(op, vector.TypeCastOp):
        is_same = op.memref.type is op.result.type
        yield op.memref if is_same else u(memref.CastOp.create(op.operands, (op.result.type,), {}))
    elif isinstance(op, memref.LoadOp):
        for point in points(shape_of(op.result)):
            yield u(memref.LoadOp(op.memref, (*op.indices, *map(u.number, point))))
    elif isinstance(op, memref.StoreOp):
        for point, lane in u.lanes(op.value).by_point().items():
            u.insert(memref.StoreOp(lane, op.memref, (*op.indices, *map(u.number, point))))
