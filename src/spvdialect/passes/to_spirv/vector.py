"""What `convert-vector-to-scf` leaves: short vectors that are put together or taken apart."""

from __future__ import annotations

from spvdialect.dialects import spirv, vector
from spvdialect.ir.core import Operation, Value
from spvdialect.passes.lower.vectors.lanes import is_long
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.rewrite.conversion import Converters, Decline, Replacement

CONVERTERS = Converters()


@CONVERTERS.on(vector.FromElementsOp)
def _from_elements(b: Lowering, op: Operation, *lanes: Value) -> Replacement:
    type = op.result.type
    if is_long(type) and (users := op.result.users):
        raise users[0].error(f"cannot take '{type}' lane by lane, and SPIR-V has no such type")
    return lanes if len(lanes) == 1 else spirv.CompositeConstructOp(lanes, b.types[type])


@CONVERTERS.on(vector.ToElementsOp)
def _to_elements(b: Lowering, op: Operation, source: Value) -> Replacement:
    if len(op.results) == 1:
        return source
    return [b(spirv.CompositeExtractOp(source, (lane,))) for lane in range(len(op.results))]


@CONVERTERS.on(vector.TypeCastOp)
def _type_cast(b: Lowering, op: Operation, source: Value) -> Replacement:
    raise Decline("needs memrefs without a layout, whose views can all be flattened")
