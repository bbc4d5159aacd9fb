"""`convert-ub-to-spirv`."""

from __future__ import annotations

from spvdialect.dialects import spirv, ub
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import MemRefType
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.rewrite.conversion import Converters, Decline

CONVERTERS = Converters()


def convert_ub_to_spirv(root: Operation, use_64bit_index: bool = False) -> None:
    """Lowers ub.poison and ub.unreachable to SPIR-V."""
    Lowering(CONVERTERS, use_64bit_index=use_64bit_index).run(root)


@CONVERTERS.on(ub.PoisonOp)
def _poison(b: Lowering, op: Operation) -> Value:
    if isinstance(op.result.type, MemRefType):
        raise Decline("gives a memref, but SPIR-V's pointers cannot be undefined")
    return b.emit(spirv.UndefOp, (), b.types[op.result.type])


@CONVERTERS.on(ub.UnreachableOp)
def _unreachable(b: Lowering, op: Operation) -> Operation:
    return spirv.UnreachableOp()
