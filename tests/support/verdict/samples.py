"""Valid uses of instructions, to make mutants from."""

import functools
import re

from . import grammar
from .terms import (
    Term,
    array,
    boolean,
    constant,
    cooperative,
    declare,
    f16,
    f32,
    f64,
    function,
    image,
    label,
    matrix,
    pointer,
    struct,
    u8,
    u16,
    u32,
    u64,
    untyped,
    value,
    vector,
    void,
)

EVERY = object()  # repeats the operand before it as often as the instruction needs

b4, u2, u3, u4 = vector(boolean, 4), vector(u32, 2), vector(u32, 3), vector(u32, 4)
f2, f3, f4 = (vector(f32, length) for length in (2, 3, 4))
zero, one, four = (constant(u32, number) for number in (0, 1, 4))
workgroup, subgroup, relaxed = constant(u32, 2), constant(u32, 3), zero
both_ways = constant(u32, 0x108)  # AcquireRelease|WorkgroupMemory

floats, buffer = array(f32, 4), struct(u32, declare("RuntimeArray", f32))
shared_int, shared_float = pointer(u32, "Workgroup"), pointer(f32, "Workgroup")
global_float, global_half = pointer(f32, "CrossWorkgroup"), pointer(f16, "CrossWorkgroup")
generic, stored = pointer(u32, "Generic"), pointer(f32, "StorageBuffer")
texture, storage = image(), image(sampled=2)
sampled, sparse = declare("SampledImage", texture), struct(u32, f4)
kernel_image = image(void, sampled=0, access=["ReadOnly"])
counters, texel = image(u32, sampled=2, format="R32ui"), pointer(u32, "Image")
tile, factors = cooperative(f32), (cooperative(f16, use=0), cooperative(f16, use=1))

event, device_event, queue = declare("Event"), declare("DeviceEvent"), declare("Queue")
pipe, reserved, packet = declare("Pipe", "ReadOnly"), declare("ReserveId"), (four, four)
events, nd_range = pointer(device_event, "Generic"), struct(u32, *[array(u64, 3)] * 3)
block = (function(void, pointer(u8, "Generic")), pointer(u8, "Generic"), four, four)

scene, payload = declare("AccelerationStructureKHR"), pointer(f4, "RayPayloadKHR")
query, hit = pointer(declare("RayQueryKHR")), pointer(declare("HitObjectEXT"))
ray, hit_attributes = (f3, f32, f3, f32), pointer(f2, "HitObjectAttributeEXT")
trace = (scene, u32, u32, u32, u32, u32, *ray)


def named(type):
    """An operand that is the type itself, and not a value of it."""
    return [type]


_FLOAT_GL = (
    "Round.*|Trunc|F(Abs|Sign|Min|Max|Clamp|Mix)|Floor|Ceil|Fract|Radians|Degrees|Pow|Exp2?|Log2?"
    "|(Sin|Cos|Tan|Asin|Acos|Atan)h?|Atan2|.*Sqrt|.*Step|Fma|Normalize|FaceForward|Reflect"
    "|N(Min|Max|Clamp)"
)
_FLOAT_CL = (
    "a?(cos|sin|tan)(h|pi)?|atan2.*|cbrt|ceil|copysign|erfc?|exp.*|fabs|fdim|floor|fm.*|hypot"
    "|[lt]gamma|log.*|mad|m..mag|nextafter|powr?|remainder|rint|round|r?sqrt|trunc|half_.*"
    "|native_.*|fclamp|degrees|mix|radians|.*step|sign|cross|.*normalize|bitselect"
)
_INTEGER_FOLD = "(IAdd|IMul|[SU]M(in|ax)|Bitwise...?)(KHR)?"
_FLOAT_FOLD = "F(Add|Mul|Min|Max)(KHR)?"
_HIT, _QUERY = "OpHitObject", "OpRayQueryGetIntersection"

# A pattern of names, the result type, and the operands, where a type stands for a value of it.
# fmt: off
_TABLE = (
    ("OpTypeVector", None, named(f32), "4"),
    ("OpTypeVectorIdEXT", None, named(f32), four),
    ("OpTypeMatrix", None, named(f4), "4"),
    ("OpTypeArray", None, named(f32), four),
    ("OpType(RuntimeArray|Struct)", None, named(f32)),
    ("OpTypePointer", None, "Function", named(f32)),
    ("OpType(UntypedPointerKHR|BufferEXT)", None, "StorageBuffer"),
    ("OpTypeImage", None, named(f32), *texture.operands[1:]),
    ("OpTypeSampledImage", None, named(texture)),
    ("OpTypeCooperativeMatrixKHR", None, named(f32), *tile.operands[1:]),
    ("OpTypeInt", None, "32", "0"),
    ("OpTypeFloat", None, "32"),
    ("OpTypePipe", None, "ReadOnly"),
    ("OpTypeOpaque", None, '"name"'),
    ("OpType(Bool|Sampler|.*Event|ReserveId|Queue|PipeStorage|NamedBarrier)", None),
    ("OpType(RayQueryKHR|HitObjectEXT|AccelerationStructureKHR)", None),

    ("Op(Spec)?Constant(True|False)", boolean),
    ("Op(Spec)?Constant", u32, "1"),
    ("OpConstantNull|OpUndef|OpPoisonKHR", f4),
    ("Op(Spec)?ConstantComposite", u2, one, four),
    ("Op(Spec)?ConstantCompositeReplicateEXT", u4, one),
    ("Op(Spec)?ConstantDataKHR", array(u32, 2), "1", "2"),
    ("OpSpecConstantOp", u32, "IAdd", one, four),
    ("OpConstantSampler", declare("Sampler"), "Clamp", "1", "Linear"),
    ("OpConstantSizeOfEXT", u32, named(declare("Sampler"))),

    ("Op(I(Add|Sub|Mul)|[SU](Div|Mod)|SRem|SNegate|Not|Bitwise.*|Shift.*)", u4, u4, EVERY),
    ("Op(BitReverse|BitCount|ExpectKHR)", u4, u4, EVERY),
    ("Op(F(Add|Sub|Mul|Div|Rem|Mod|Negate)|FmaKHR|QuantizeToF16|DPd.*|Fwidth.*)", f4, f4, EVERY),
    ("Op(IAdd|SDiv|UDiv|UMod|ShiftLeftLogical|BitwiseOr|Not|BitCount)", u32, u32, EVERY),
    ("Op(F(Add|Mul|Rem|Negate)|FmaKHR|QuantizeToF16|DPdx)", f32, f32, EVERY),
    ("OpFAdd", tile, tile, tile),
    ("Op(IAddCarry|ISubBorrow|.MulExtended)", struct(u32, u32), u32, u32),
    ("OpBitFieldInsert", u4, u4, u4, u32, u32),
    ("OpBitField.Extract", u4, u4, u32, u32),
    ("Op(S|U|SU)Dot", u32, vector(u8, 4), vector(u8, 4)),
    ("Op(S|U|SU)DotAccSat", u32, vector(u8, 4), vector(u8, 4), u32),
    ("OpSDot", u32, u32, u32, "PackedVectorFormat4x8Bit"),
    ("OpDot", f32, f4, f4),
    ("OpVectorTimesScalar", f4, f4, f32),
    ("OpMatrixTimesScalar", matrix(f32, 4, 3), matrix(f32, 4, 3), f32),
    ("OpMatrixTimesVector", f4, matrix(f32, 4, 3), f3),
    ("OpVectorTimesMatrix", f3, f4, matrix(f32, 4, 3)),
    ("OpMatrixTimesMatrix", matrix(f32, 4, 2), matrix(f32, 4, 3), matrix(f32, 3, 2)),
    ("OpOuterProduct", matrix(f32, 4, 3), f4, f3),
    ("OpTranspose", matrix(f32, 3, 4), matrix(f32, 4, 3)),

    ("Op(I(Not)?Equal|[SU](Less|Greater)Than.*)", b4, u4, u4),
    ("Op(F(Ord|Unord).*|Ordered|Unordered|LessOrGreater)", b4, f4, f4),
    ("Op(Is(Nan|Inf|Finite|Normal)|SignBitSet)", b4, f4),
    ("OpLogical.*", b4, b4, EVERY),
    ("OpAny|OpAll", boolean, b4),
    ("OpSelect", f4, b4, f4, f4),
    ("OpSelect", u32, boolean, u32, u32),

    ("OpConvertFTo.", u4, f4),
    ("OpConvert.ToF|OpBitcast", f4, u4),
    ("OpConvertFToS", cooperative(u32), tile),
    ("Op[SU]Convert|OpSatConvert.*", vector(u16, 4), u4),
    ("OpFConvert", f16, f32),
    ("OpConvertPtrToU|OpBitcast", u64, pointer(u32, "CrossWorkgroup")),
    ("OpConvertUToPtr", pointer(u32, "PhysicalStorageBuffer"), u64),
    ("OpPtrCastToGeneric", generic, shared_int),
    ("OpGenericCastToPtr", shared_int, generic),
    ("OpGenericCastToPtrExplicit", shared_int, generic, "Workgroup"),

    ("OpVectorExtractDynamic", f32, f4, u32),
    ("OpVectorInsertDynamic", f4, f4, f32, u32),
    ("OpVectorShuffle", f2, f4, f3, "0", "6"),
    ("OpCompositeConstruct", f4, f32, f3),
    ("OpCompositeConstruct", struct(u32, f2), u32, f2),
    ("OpCompositeConstruct", tile, f32),
    ("OpCompositeConstructReplicateEXT", f4, f32),
    ("OpCompositeExtract", f32, struct(u32, f3), "1", "2"),
    ("OpCompositeInsert", f3, f32, f3, "2"),
    ("Op(CopyObject|FreezeKHR|ArithmeticFenceEXT)", f4, f4),
    ("OpCopyLogical", struct(u32, f2)._replace(copy=1), struct(u32, f2)),

    ("OpVariable", pointer(u32), "Function", one),
    ("OpUntypedVariableKHR", untyped("Function"), "Function", named(u32), one),
    ("OpLoad", f32, stored, "Aligned", "4"),
    ("OpStore", None, stored, f32, "Aligned", "4"),
    ("OpCopyMemory", None, pointer(f32), stored, "None"),
    ("OpCopyMemorySized", None, global_float, shared_float, u32, "None"),
    ("Op(InBounds)?AccessChain", pointer(f32), pointer(struct(u32, f4)), one, u32),
    ("Op(InBounds)?PtrAccessChain", global_float, pointer(f4, "CrossWorkgroup"), u32, u32),
    ("OpUntyped(InBounds)?AccessChainKHR", untyped(), named(floats), untyped(), u32),
    ("OpUntyped(InBounds)?PtrAccessChainKHR",
        untyped("CrossWorkgroup"), named(floats), untyped("CrossWorkgroup"), u32, u32),
    ("OpArrayLength", u32, pointer(buffer, "StorageBuffer"), "1"),
    ("OpUntypedArrayLengthKHR", u32, named(buffer), untyped(), "1"),
    ("OpUntypedPrefetchKHR", None, untyped("CrossWorkgroup"), u64),
    ("OpPtr(Not)?Equal", boolean, stored, stored),
    ("OpPtrDiff", u32, stored, stored),
    ("OpGenericPtrMemSemantics|OpSizeOf", u32, generic),
    ("OpLifetime.*", None, pointer(u32), "0"),

    ("OpAtomic(Load|I..crement)", u32, shared_int, workgroup, relaxed),
    ("OpAtomicStore", None, shared_int, workgroup, relaxed, u32),
    ("OpAtomic(Exchange|IAdd|ISub|[SU]M..|And|Or|Xor)", u32, shared_int, workgroup, relaxed, u32),
    ("OpAtomicCompareExchange.*", u32, shared_int, workgroup, both_ways, relaxed, u32, u32),
    ("OpAtomicF...EXT", f32, shared_float, workgroup, relaxed, f32),
    ("OpAtomicFlagTestAndSet", boolean, shared_int, workgroup, relaxed),
    ("OpAtomicFlagClear", None, shared_int, workgroup, relaxed),
    ("OpControlBarrier", None, workgroup, workgroup, both_ways),
    ("OpMemoryBarrier", None, workgroup, both_ways),
    ("OpNamedBarrierInitialize", declare("NamedBarrier"), u32),
    ("OpMemoryNamedBarrier", None, declare("NamedBarrier"), workgroup, both_ways),

    ("OpSampledImage", sampled, texture, declare("Sampler")),
    ("OpImage", texture, sampled),
    ("OpImageSample(Proj)?ImplicitLod", f4, sampled, f3, "Bias", f32),
    ("OpImageSample(Proj)?ExplicitLod", f4, sampled, f3, "Lod", f32),
    ("OpImageSampleExplicitLod", f4, sampled, f2, "Grad|ConstOffset", f2, f2, constant(u2)),
    ("OpImageSample(Proj)?DrefImplicitLod", f32, sampled, f3, f32, "None"),
    ("OpImageSample(Proj)?DrefExplicitLod", f32, sampled, f3, f32, "Lod", f32),
    ("OpImageFetch", f4, texture, u2, "Lod", u32),
    ("OpImageGather", f4, sampled, f2, one, "None"),
    ("OpImageDrefGather", f4, sampled, f2, f32, "None"),
    ("OpImageRead", f4, storage, u2, "None"),
    ("OpImageRead", f4, kernel_image, u2),
    ("OpImageWrite", None, storage, u2, f4, "None"),
    ("OpImageSparseSampleImplicitLod", sparse, sampled, f2, "None"),
    ("OpImageSparseSampleExplicitLod", sparse, sampled, f2, "Lod", f32),
    ("OpImageSparseSampleDrefImplicitLod", struct(u32, f32), sampled, f2, f32, "None"),
    ("OpImageSparseSampleDrefExplicitLod", struct(u32, f32), sampled, f2, f32, "Lod", f32),
    ("OpImageSparseFetch", sparse, texture, u2, "None"),
    ("OpImageSparseGather", sparse, sampled, f2, one, "None"),
    ("OpImageSparseDrefGather", sparse, sampled, f2, f32, "None"),
    ("OpImageSparseRead", sparse, storage, u2, "None"),
    ("OpImageSparseTexelsResident", boolean, u32),
    ("OpImageQuery(Format|Order)", u32, kernel_image),
    ("OpImageQuerySizeLod", u2, texture, u32),
    ("OpImageQuerySize", u2, storage),
    ("OpImageQueryLod", f2, sampled, f2),
    ("OpImageQueryLevels", u32, texture),
    ("OpImageQuerySamples", u32, image(multisampled=1)),
    ("OpImageTexelPointer", texel, pointer(counters, "UniformConstant"), u2, zero),
    ("OpUntypedImageTexelPointerEXT",
        untyped("Image"), named(counters), untyped("UniformConstant"), u2, zero),
    ("OpColorAttachmentReadEXT", f4, image(dim="TileImageDataEXT", sampled=2), u32),
    ("OpDepthAttachmentReadEXT", f32, u32),
    ("OpStencilAttachmentReadEXT", u32, u32),

    ("OpGroup(NonUniform)?(All|Any)", boolean, subgroup, boolean),
    ("Op(Subgroup(All|Any|AllEqual)|GroupNonUniformQuad(All|Any))KHR", boolean, boolean),
    (f"OpGroup(NonUniform)?{_INTEGER_FOLD}", u32, subgroup, "Reduce", u32),
    (f"OpGroup(NonUniform)?{_FLOAT_FOLD}", f32, subgroup, "Reduce", f32),
    ("OpGroup(NonUniform)?Logical.*", boolean, subgroup, "Reduce", boolean),
    ("OpGroupNonUniformIAdd", u4, subgroup, "ClusteredReduce", u4, four),
    ("OpGroupNonUniformElect", boolean, subgroup),
    ("OpGroupNonUniformAllEqual", boolean, subgroup, f32),
    ("OpGroupNonUniformBroadcastFirst", f32, subgroup, f32),
    ("OpGroup(NonUniform(Quad)?)?Broadcast|OpGroupNonUniformShuffle.*", f32, subgroup, f32, u32),
    ("OpGroupNonUniformQuadSwap", f32, subgroup, f32, one),
    ("OpGroupNonUniformRotateKHR", f32, subgroup, f32, u32, four),
    ("OpGroupNonUniformBallot", u4, subgroup, boolean),
    ("OpGroupNonUniformInverseBallot", boolean, subgroup, u4),
    ("OpGroupNonUniformBallotBitExtract", boolean, subgroup, u4, u32),
    ("OpGroupNonUniformBallotBitCount", u32, subgroup, "Reduce", u4),
    ("OpGroupNonUniformBallotFind.SB", u32, subgroup, u4),
    ("OpGroupNonUniformPartitionEXT", u4, f32),
    ("OpSubgroupBallotKHR", u4, boolean),
    ("OpSubgroupFirstInvocationKHR", f32, f32),
    ("OpSubgroupReadInvocationKHR", f32, f32, u32),
    ("OpGroupAsyncCopy", event, workgroup, shared_float, global_float, u64, u64, event),
    ("OpUntypedGroupAsyncCopyKHR",
        event, workgroup, untyped("Workgroup"), untyped("CrossWorkgroup"), u32, u64, u64, event),
    ("OpGroupWaitEvents", None, workgroup, u32, pointer(event)),

    ("OpCooperativeMatrixLoadKHR", tile, stored, zero, u32, "None"),
    ("OpCooperativeMatrixStoreKHR", None, stored, tile, zero, u32, "None"),
    ("OpCooperativeMatrixMulAddKHR", tile, *factors, tile, "NoneKHR"),
    ("OpCooperativeMatrixLengthKHR", u32, named(tile)),

    ("Op(Nop|Return|Unreachable|Kill|TerminateInvocation|DemoteToHelperInvocation)", None),
    ("Op(EmitVertex|EndPrimitive|.*InterlockEXT|IgnoreIntersectionKHR|TerminateRayKHR)", None),
    ("OpBranch", None, label(1)),
    ("OpBranchConditional", None, boolean, label(1), label(2)),
    ("OpSwitch", None, u32, label(1)),
    ("OpReturnValue", None, f32),
    ("OpFunctionCall", f32, function(f32, u32), u32),
    ("OpAbortKHR", None, named(u32), u32),
    ("OpAssumeTrueKHR", None, boolean),
    ("OpIsHelperInvocationEXT", boolean),
    ("OpReadClockKHR", u2, subgroup),
    ("Op(EmitStreamVertex|EndStreamPrimitive)", None, one),
    ("OpSetMeshOutputsEXT|OpReorderThreadWithHintEXT", None, u32, u32),
    ("OpEmitMeshTasksEXT", None, u32, u32, u32, pointer(u32, "TaskPayloadWorkgroupEXT")),

    ("OpReadPipe", u32, pipe, generic, *packet),
    ("OpReservedReadPipe", u32, pipe, reserved, u32, generic, *packet),
    ("OpReserveReadPipePackets", reserved, pipe, u32, *packet),
    ("OpCommitReadPipe", None, pipe, reserved, *packet),
    ("OpGroupReserveReadPipePackets", reserved, workgroup, pipe, u32, *packet),
    ("OpGroupCommitReadPipe", None, workgroup, pipe, reserved, *packet),
    ("OpGet...PipePackets", u32, pipe, *packet),
    ("OpIsValidReserveId", boolean, reserved),
    ("OpCreatePipeFromPipeStorage", pipe, declare("PipeStorage")),
    ("OpEnqueueMarker", u32, queue, u32, events, events),
    ("OpEnqueueKernel", u32, queue, u32, nd_range, u32, events, events, *block),
    ("OpGetKernelNDrange.*", u32, nd_range, *block),
    ("OpGetKernel(WorkGroupSize|Preferred.*|MaxNumSubgroups)", u32, *block),
    ("OpGetKernelLocalSizeForSubgroupCount", u32, u32, *block),
    ("Op(Retain|Release)Event", None, device_event),
    ("OpCreateUserEvent", device_event),
    ("OpIsValidEvent", boolean, device_event),
    ("OpSetUserEventStatus", None, device_event, u32),
    ("OpCaptureEventProfilingInfo", None, device_event, one, pointer(u64, "CrossWorkgroup")),
    ("OpGetDefaultQueue", queue),
    ("OpBuildNDRange", nd_range, u64, u64, u64),

    ("OpTraceRayKHR", None, *trace, payload),
    ("OpExecuteCallableKHR", None, u32, pointer(f4, "CallableDataKHR")),
    ("OpReportIntersectionKHR", boolean, f32, u32),
    ("OpConvertUToAccelerationStructureKHR", scene, u64),
    ("OpRayQueryInitializeKHR", None, query, scene, u32, u32, *ray),
    ("OpRayQuery(Terminate|ConfirmIntersection)KHR", None, query),
    ("OpRayQueryGenerateIntersectionKHR", None, query, f32),
    (f"OpRayQueryProceedKHR|{_QUERY}CandidateAABBOpaqueKHR", boolean, query),
    ("OpRayQueryGetRayTMinKHR", f32, query),
    ("OpRayQueryGetRayFlagsKHR", u32, query),
    ("OpRayQueryGetWorldRay.*", f3, query),
    (f"{_QUERY}(Type|Instance.*|.*Index)KHR", u32, query, one),
    (f"{_QUERY}TKHR", f32, query, one),
    (f"{_QUERY}BarycentricsKHR", f2, query, one),
    (f"{_QUERY}FrontFaceKHR", boolean, query, one),
    (f"{_QUERY}ObjectRay.*", f3, query, one),
    (f"{_QUERY}(ObjectToWorld|WorldToObject)KHR", matrix(f32, 3, 4), query, one),
    (f"{_QUERY}TriangleVertexPositionsKHR", array(f3, 3), query, one),
    (f"{_HIT}RecordEmptyEXT", None, hit),
    (f"{_HIT}RecordFromQueryEXT", None, hit, query, u32, hit_attributes),
    (f"{_HIT}RecordMissEXT", None, hit, u32, u32, *ray),
    (f"{_HIT}RecordMissMotionEXT", None, hit, u32, u32, *ray, f32),
    (f"{_HIT}Trace(Ray|ReorderExecute)EXT", None, hit, *trace, payload),
    (f"{_HIT}Trace.*Motion.*", None, hit, *trace, f32, payload),
    (f"{_HIT}(Reorder)?ExecuteShaderEXT", None, hit, payload),
    (f"{_HIT}SetShaderBindingTableRecordIndexEXT", None, hit, u32),
    (f"{_HIT}GetAttributesEXT", None, hit, hit_attributes),
    (f"{_HIT}Is.*", boolean, hit),
    (f"{_HIT}Get(HitKind|.*Index|InstanceId|RayFlags)EXT", u32, hit),
    (f"{_HIT}Get(CurrentTime|RayTM..)EXT", f32, hit),
    (f"{_HIT}Get(Object|World)Ray.*", f3, hit),
    (f"{_HIT}Get(ObjectToWorld|WorldToObject)EXT", matrix(f32, 3, 4), hit),
    (f"{_HIT}GetShaderRecordBufferHandleEXT", u2, hit),
    (f"{_HIT}GetIntersectionTriangleVertexPositionsEXT", array(f3, 3), hit),
    ("OpReorderThreadWithHitObjectEXT", None, hit, u32, u32),

    (f"GL.({_FLOAT_GL}|Cross)", f3, f3, EVERY),
    ("GL.([SU](Abs|Sign|Min|Max|Clamp)|Find.*)", u4, u4, EVERY),
    ("GL.(Sqrt|Exp|FMin|Fma)", f32, f32, EVERY),
    ("GL.Determinant", f32, matrix(f32, 3, 3)),
    ("GL.MatrixInverse", matrix(f32, 3, 3), matrix(f32, 3, 3)),
    ("GL.Modf|CL.(fract|modf|sincos)", f2, f2, pointer(f2)),
    ("GL.Frexp|CL.(frexp|lgamma_r)", f2, f2, pointer(u2)),
    ("GL.ModfStruct", struct(f2, f2), f2),
    ("GL.FrexpStruct", struct(f2, u2), f2),
    ("GL.Ldexp|CL.(ldexp|pown|rootn)", f2, f2, u2),
    ("GL.Pack.*4x8", u32, f4),
    ("GL.Pack.*2x16", u32, f2),
    ("GL.PackDouble2x32", f64, u2),
    ("GL.Unpack.*4x8", f4, u32),
    ("GL.Unpack.*2x16", f2, u32),
    ("GL.UnpackDouble2x32", u2, f64),
    ("GL.(Length|Distance)|CL.(fast_)?(length|distance)", f32, f3, EVERY),
    ("GL.Refract", f3, f3, f3, f32),
    ("GL.InterpolateAtCentroid", f4, pointer(f4, "Input")),
    ("GL.InterpolateAtSample", f4, pointer(f4, "Input"), u32),
    ("GL.InterpolateAtOffset", f4, pointer(f4, "Input"), f2),

    (f"CL.({_FLOAT_CL})", f4, f4, EVERY),
    ("CL.([su]_(?!upsample).*|c[lt]z|rotate|popcount)", u4, u4, EVERY),
    ("CL.remquo", f2, f2, f2, pointer(u2)),
    ("CL.ilogb", u2, f2),
    ("CL.nan", f2, u2),
    ("CL.[su]_upsample", u32, u16, u16),
    ("CL.select|CL.shuffle2", f4, f4, f4, u4),
    ("CL.shuffle", f2, f4, u2),
    ("CL.vloadn", f4, u64, global_float, "4"),
    ("CL.vload_half", f32, u64, global_half),
    ("CL.vloada?_halfn", f4, u64, global_half, "4"),
    ("CL.vstoren", void, f4, u64, global_float),
    ("CL.vstore_half", void, f32, u64, global_half),
    ("CL.vstore_half_r", void, f32, u64, global_half, "RTE"),
    ("CL.vstorea?_halfn", void, f4, u64, global_half),
    ("CL.vstorea?_halfn_r", void, f4, u64, global_half, "RTE"),
    ("CL.prefetch", void, global_float, u64),
    ("CL.printf", u32, pointer(u8, "UniformConstant"), f32),
)
# fmt: on


def _operand(entry):
    if isinstance(entry, list):
        return entry[0]
    return value(entry) if isinstance(entry, Term) and entry.is_type else entry


def _sample(name, result, entries):
    if entries and entries[-1] is EVERY:
        listed = grammar.instructions()[name]["operands"]
        entries = entries[:1] * sum(each["kind"] == "IdRef" for each in listed)
    return Term(name, result, tuple(map(_operand, entries)))


def _writing(sample):
    """The instruction that writes to a pipe as the sample reads from one."""
    pipes = {value(pipe): value(declare("Pipe", "WriteOnly"))}
    operands = tuple(pipes.get(each, each) for each in sample.operands)
    return Term(sample.name.replace("Read", "Write"), sample.type, operands)


@functools.cache
def own_samples():
    samples = [
        _sample(name, result, entries)
        for pattern, result, *entries in _TABLE
        for name in filter(re.compile(pattern).fullmatch, grammar.instructions())
    ]
    return [*samples, *(_writing(each) for each in samples if "ReadPipe" in each.name)]
