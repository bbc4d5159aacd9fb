"""The rules of atomics, barriers and group ops."""

from __future__ import annotations

from spvdialect.errors import Mismatch
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import Type
from spvdialect.types.spirv_facts import component_of, stored_in
from spvdialect_generated.spirv.enums import GroupOperation, MemorySemantics, Scope

_ORDERS = (
    MemorySemantics.Acquire
    | MemorySemantics.Release
    | MemorySemantics.AcquireRelease
    | MemorySemantics.SequentiallyConsistent
).value


def verify_memory_order(op: Operation) -> None:
    for semantics in op.attributes.values():
        if isinstance(semantics, MemorySemantics) and (semantics.value & _ORDERS).bit_count() > 1:
            raise Mismatch(
                "expected at most one of these four memory constraints to be set: "
                "`Acquire`, `Release`,`AcquireRelease` or `SequentiallyConsistent`"
            )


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


def block_in(type: Type, pointer: Type) -> bool:
    return stored_in(component_of(type), pointer) or stored_in(type, pointer)
