"""What atomics, scopes and operations on groups need."""

from __future__ import annotations

from collections.abc import Iterator

from spvdialect.analysis.requirements.need import Force, Need, Setting, of_case, of_spec, one_of
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import Attribute, IntegerAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.enums import Enum, Flags
from spvdialect.ir.types import FloatType, IntegerType, VectorType
from spvdialect_generated.spirv.enums import (
    Capability,
    Feature,
    GroupOperation,
    ImageOperands,
    MemoryAccess,
    MemorySemantics,
    Scope,
)

_MEMORY_SCOPES = ("memory_scope", "memory")
_FOLLOWED_BY_SCOPE = (
    *(MemoryAccess.MakePointerAvailable, MemoryAccess.MakePointerVisible),
    *(ImageOperands.MakeTexelAvailable, ImageOperands.MakeTexelVisible),
)
_OVER_WHOLE_GROUP = (
    GroupOperation.Reduce,
    GroupOperation.InclusiveScan,
    GroupOperation.ExclusiveScan,
)


def atomic_needs(op: Operation, kind: type[Operation]) -> Iterator[Need]:
    values = op.results or op.operands
    type = values[-1].type if values else None
    if isinstance(type, IntegerType) and type.width == 64:
        yield one_of(Capability.Int64Atomics)
    elif isinstance(type, VectorType):
        yield one_of(Capability.AtomicFloat16VectorNV)
    elif isinstance(type, FloatType):
        # The grammar lists a capability for each width, as if any would do.
        listed = of_spec(kind.availability).capabilities
        fitting = [each for each in listed if f"Float{type.width}" in each.name]
        yield one_of(*fitting[:1])


def enum_needs(op: Operation, key: str, case: Enum, setting: Setting) -> Iterator[Need]:
    """Of one of an op's own attributes."""
    if case in _OVER_WHOLE_GROUP:
        listed = of_spec(op.availability).capabilities
        if Capability.Groups in listed and not setting.is_kernel:
            yield from of_case(Feature.GroupsInShader, Force.SPECIFIED)
            return
        if Capability.GroupNonUniformArithmetic in listed:
            yield one_of(Capability.GroupNonUniformArithmetic, force=Force.SPECIFIED)
    elif isinstance(case, MemorySemantics):
        # The grammar asks for AtomicStorage, which Vulkan forbids, yet `memoryBarrier()` has this.
        case = MemorySemantics(case.value & ~MemorySemantics.AtomicCounterMemory.value)
    yield from of_case(case)
    if key in _MEMORY_SCOPES:
        yield from _memory_scope_needs(case, setting)
    elif isinstance(case, Flags) and any(flag in _FOLLOWED_BY_SCOPE for flag in case.flags):
        for scope in _scopes_after_masks(op):
            yield from _memory_scope_needs(scope, setting)


def unknown_scope_needs(setting: Setting) -> Iterator[Need]:
    """Of an instruction whose scope or memory semantics is no plain constant."""
    if not setting.is_kernel:
        yield from of_case(Feature.SpecializedScope, Force.POSSIBLE)
    for need in _memory_scope_needs(Scope.Device, setting):
        yield need._replace(force=Force.POSSIBLE)


def _memory_scope_needs(scope: Attribute, setting: Setting) -> Iterator[Need]:
    yield from of_case(scope) if isinstance(scope, Scope) else ()
    if scope is Scope.Device and setting.module.memory_model is spirv.MemoryModel.Vulkan:
        yield one_of(Capability.VulkanMemoryModelDeviceScope)


def _scopes_after_masks(op: Operation) -> Iterator[Scope]:
    """An op's last operands are the ids that the bits of its masks bring along."""
    masks = (op.attributes.get(key) for key in op.signature.properties)
    flags = [flag for mask in masks if isinstance(mask, Flags) for flag in mask.flags]
    bringers = [flag for flag in flags for kind in flag.parameters if kind == "id"]
    scopes = {scope.value: scope for scope in Scope.all()}
    for flag, operand in zip(reversed(bringers), reversed(op.operands)):
        constant = operand.owner
        if flag in _FOLLOWED_BY_SCOPE and isinstance(constant, spirv.ConstantOp):
            number = constant.value.value if isinstance(constant.value, IntegerAttr) else 0
            if number in scopes:
                yield scopes[number]
