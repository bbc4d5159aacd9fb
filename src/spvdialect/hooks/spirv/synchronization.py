"""The rules of atomics, barriers and group ops."""

from __future__ import annotations

from spvdialect.errors import Mismatch
from spvdialect.ir.core import Operation
from spvdialect.ir.types import Type
from spvdialect.types.spirv_facts import component_of, stored_in
from spvdialect_generated.spirv.enums import MemorySemantics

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


def block_in(type: Type, pointer: Type) -> bool:
    return stored_in(component_of(type), pointer) or stored_in(type, pointer)
