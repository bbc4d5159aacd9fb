"""What an instruction needs only with some operands, by its opcode."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from spvdialect.analysis.requirements import images, pointers, variables
from spvdialect.analysis.requirements.need import Force, Need, Setting, of_case, one_of
from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation
from spvdialect.ir.types import FloatType, IntegerType, Type, VectorType, i1
from spvdialect.types.spirv import CooperativeMatrixType, PointerType
from spvdialect.types.spirv_facts import (
    component_count,
    component_of,
    is_composite,
    part_type,
    pointee,
)
from spvdialect_generated.spirv import opcodes as o
from spvdialect_generated.spirv.enums import Capability, ExecutionModel as Stage, Feature

Rule = Callable[[Operation, Setting], Iterable[Need]]

RULES: dict[int, list[Rule]] = defaultdict(list)


def _rule(*opcodes: int) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        for opcode in opcodes:
            RULES[opcode].append(rule)
        return rule

    return register


_rule(o.OpImageRead, o.OpImageSparseRead, o.OpImageWrite)(images.texel_needs)
_rule(o.OpImageGather, o.OpImageSparseGather)(images.gather_needs)
_rule(o.OpVariable, o.OpUntypedVariableKHR)(variables.variable_needs)
_rule(o.OpAccessChain, o.OpInBoundsAccessChain)(variables.access_needs)
_rule(o.OpSelect)(pointers.chosen_pointer_needs)
_rule(o.OpFunctionCall)(pointers.argument_needs)
_rule(o.OpReturnValue, o.OpPtrEqual, o.OpPtrNotEqual, o.OpPtrDiff)(pointers.taken_pointer_needs)
_rule(o.OpLoad, o.OpFunctionCall, o.OpConstant, o.OpPtrAccessChain, o.OpUntypedPtrAccessChainKHR)(
    pointers.made_pointer_needs
)


@_rule(o.OpSelect)
def _select(op: Operation, setting: Setting) -> Iterator[Need]:
    type = op.result.type
    if op.operands[0].type is i1 and is_composite(type):
        yield from of_case(Feature.SelectWhole)
    elif isinstance(type, spirv.ImageType | spirv.SampledImageType | spirv.SamplerType):
        yield one_of(Capability.BindlessTextureNV, force=Force.POSSIBLE)


@_rule(o.OpCopyMemory, o.OpCopyMemorySized)
def _copy(op: Operation, setting: Setting) -> Iterator[Need]:
    if "source_memory_access" in op.attributes:
        yield from of_case(Feature.SourceMemoryAccess)


@_rule(o.OpUConvert)
def _constant_conversion(op: Operation, setting: Setting) -> Iterator[Need]:
    if isinstance(op.parent_op, spirv.SpecConstantOperationOp) and not setting.is_kernel:
        yield from of_case(Feature.ConstantUConvert)


@_rule(o.OpConvertFToU, o.OpConvertFToS, o.OpConvertSToF, o.OpConvertUToF)
@_rule(o.OpUConvert, o.OpSConvert, o.OpFConvert)
def _matrix_conversion(op: Operation, setting: Setting) -> Iterator[Need]:
    match op.operands[0].type, op.result.type:
        case CooperativeMatrixType(use=old), CooperativeMatrixType(use=new) if old is not new:
            yield one_of(Capability.CooperativeMatrixConversionsNV, force=Force.POSSIBLE)


@_rule(o.OpBitcast)
def _bitcast(op: Operation, setting: Setting) -> Iterator[Need]:
    match op.operands[0].type, op.result.type:
        case (PointerType(), VectorType()) | (VectorType(), PointerType()):
            yield from of_case(Feature.BitcastPointerAndVector)


@_rule(o.OpGroupNonUniformBroadcast, o.OpGroupNonUniformQuadBroadcast)
def _broadcast(op: Operation, setting: Setting) -> Iterator[Need]:
    id = op.operands[-1].defining_op
    if id is None or "declaration" not in id.traits:
        yield from of_case(Feature.BroadcastFromVariableId)


@_rule(o.OpControlBarrier)
def _control_barrier(op: Operation, setting: Setting) -> Iterator[Need]:
    early = {Stage.TessellationControl, Stage.GLCompute, Stage.Kernel, Stage.TaskNV, Stage.MeshNV}
    if setting.stages - early:
        force = Force.POSSIBLE if setting.stages & early else Force.VALIDATED
        yield from of_case(Feature.ControlBarrierInAnyStage, force)


@_rule(o.OpEntryPoint)
def _entry_point(op: Operation, setting: Setting) -> Iterator[Need]:
    assert isinstance(op, spirv.EntryPointOp)
    if any(Capability.RayTracingKHR in need.capabilities for need in of_case(op.execution_model)):
        yield from of_case(Feature.RayTracingStage, Force.POSSIBLE)


@_rule(o.OpDot)
def _dot(op: Operation, setting: Setting) -> Iterator[Need]:
    if isinstance(op.result.type, FloatType) and op.result.type.name == "bf16":
        yield one_of(Capability.BFloat16DotProductKHR)


@_rule(o.OpSDot, o.OpUDot, o.OpSUDot, o.OpSDotAccSat, o.OpUDotAccSat, o.OpSUDotAccSat)
def _integer_dot(op: Operation, setting: Setting) -> Iterator[Need]:
    type = op.operands[0].type
    if isinstance(type, IntegerType):
        yield one_of(Capability.DotProductInput4x8BitPacked)
    elif component_count(type) == 4 and _has_integers_of(type, 8):
        yield from of_case(Feature.DotOfFourBytes)
    else:
        yield one_of(Capability.DotProductInputAll)


@_rule(o.OpTraceRayKHR, o.OpRayQueryInitializeKHR)
def _ray_flags(op: Operation, setting: Setting) -> Iterator[Need]:
    given = variables.constant_in(op.operands[1 if op.opcode == o.OpTraceRayKHR else 2])
    for flag in spirv.RayFlags.all():
        if given is None or given & flag.value:
            yield from of_case(flag, Force.POSSIBLE)


def exponent_needs(op: Operation) -> list[Need]:
    """Of an extended instruction."""
    if isinstance(op, spirv.GLFrexpStructOp):
        exponent = part_type(op.result.type, 1)
    elif isinstance(op, spirv.GLFrexpOp):
        exponent = pointee(op.operands[1].type)
    else:
        return []
    return of_case(Feature.ShortExponent) if _has_integers_of(exponent, 16) else []


def _has_integers_of(type: Type, width: int) -> bool:
    component = component_of(type)
    return isinstance(component, IntegerType) and component.width == width
