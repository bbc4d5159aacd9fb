"""`spvdialect.hooks.spirv_synchronization`."""

from spvdialect.errors import Mismatch
from spvdialect.hooks.spirv.synchronization import block_in, verify_memory_order
from spvdialect.ir.core import Operation, Value
from spvdialect_generated.spirv.enums import GroupOperation, Scope

__all__ = [
    "verify_memory_order", "verify_group_scope", "verify_reduction", "verify_rotation", "block_in",
]  # fmt: skip


def verify_group_scope(op: Operation) -> None:
    if op.attributes["execution_scope"] not in (Scope.Workgroup, Scope.Subgroup):
        raise Mismatch("execution scope must be 'Workgroup' or 'Subgroup'")


def _check_cluster_size(size: Value) -> None:
    source = size.defining_op
    if source is None or source.operands:
        raise Mismatch("cluster size operand must come from a constant op")


def verify_reduction(op: Operation) -> None:
    if op.attributes["group_operation"] is GroupOperation.ClusteredReduce:
        if len(op.operands) < 2:
            raise Mismatch(
                "cluster size operand must be provided for 'ClusteredReduce' group operation"
            )
        _check_cluster_size(op.operands[1])


def verify_rotation(op: Operation) -> None:
    for size in op.operands[2:]:
        _check_cluster_size(size)
