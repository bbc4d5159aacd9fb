"""What it takes to treat a logical pointer as a value: to store, choose, return or step it."""

from __future__ import annotations

from collections.abc import Iterator

from spvdialect.analysis.requirements.need import Force, Need, Setting, one_of
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import Type
from spvdialect.types.spirv import PointerType
from spvdialect_generated.spirv import opcodes as o
from spvdialect_generated.spirv.enums import Capability, StorageClass

_VARIABLE = {
    StorageClass.StorageBuffer: Capability.VariablePointersStorageBuffer,
    StorageClass.Workgroup: Capability.VariablePointers,
}
_CHAINS = (o.OpAccessChain, o.OpInBoundsAccessChain, o.OpPtrAccessChain)


def variable_pointer_needs(
    type: Type, setting: Setting, force: Force = Force.VALIDATED
) -> list[Need]:
    if isinstance(type, PointerType) and type.storage_class in _VARIABLE:
        return [one_of(_VARIABLE[type.storage_class], force=force)] * setting.has_logical_pointers
    return []


def made_pointer_needs(op: Operation, setting: Setting) -> Iterator[Need]:
    for result in op.results:
        yield from variable_pointer_needs(result.type, setting)


def taken_pointer_needs(op: Operation, setting: Setting) -> Iterator[Need]:
    for operand in op.operands:
        yield from variable_pointer_needs(operand.type, setting)


def chosen_pointer_needs(op: Operation, setting: Setting) -> Iterator[Need]:
    """The lesser capability allows a choice only within one buffer."""
    if needs := list(made_pointer_needs(op, setting)):
        yield from needs
        if _root(op.operands[-1]) is not _root(op.operands[-2]):
            yield one_of(Capability.VariablePointers, force=Force.POSSIBLE)


def passed_pointer_needs(op: Operation, setting: Setting) -> Iterator[Need]:
    """Of a branch or an early exit. Where no other value meets the pointer, there is no phi."""
    if any(taken_pointer_needs(op, setting)):
        yield one_of(Capability.VariablePointers, force=Force.POSSIBLE)
        for operand in op.operands:
            yield from variable_pointer_needs(operand.type, setting, Force.POSSIBLE)


def argument_needs(op: Operation, setting: Setting) -> Iterator[Need]:
    """A whole workgroup variable can always be passed to a function."""
    for operand in op.operands:
        if isinstance(operand.type, PointerType):
            is_part = operand.defining_op is not None and bool(operand.defining_op.operands)
            if is_part or operand.type.storage_class is not StorageClass.Workgroup:
                yield from variable_pointer_needs(operand.type, setting)


def _root(pointer: Value) -> Value | Attribute:
    """What a pointer is derived from: a variable's name, if that can be told."""
    while (op := pointer.defining_op) and op.opcode in _CHAINS and not op.instruction_set:
        pointer = op.operands[0]
    return op.attributes["variable"] if isinstance(op, spirv.AddressOfOp) else pointer
