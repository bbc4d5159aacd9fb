"""What atomics, barriers, group ops, ray tracing and pipes require, and what they do."""

import itertools
import re

import pytest

import spvdialect
from spvdialect import meaning
from support import oracles
from support.verdict import terms, validator
from support.verdict.compare import AGREED, judge
from support.verdict.mutants import Mutant
from support.verdict.samples import own_samples

VALUES = {
    "i": "i32",
    "s": "si32",
    "l": "i64",
    "b": "i1",
    "nothing": "none",
    "ballot": "vector<4xi32>",
    "floats": "vector<2xf32>",
    "halves": "vector<2xf16>",
    "point": "vector<3xf32>",
    "event": "!spirv.event",
    "local": "!spirv.ptr<i32, Workgroup>",
    "global": "!spirv.ptr<i32, CrossWorkgroup>",
    "private": "!spirv.ptr<i32, Private>",
    "generic": "!spirv.ptr<i32, Generic>",
    "bools": "!spirv.ptr<i1, CrossWorkgroup>",
    "longs": "!spirv.ptr<i64, Workgroup>",
    "to_floats": "!spirv.ptr<vector<2xf32>, Workgroup>",
    "to_halves": "!spirv.ptr<vector<2xf16>, Workgroup>",
    "anything": "!spirv.ptr<!spirv.untyped, CallableDataKHR>",
    "query": "!spirv.ptr<!spirv.ray_query_khr, Function>",
    "hit": "!spirv.ptr<!spirv.hit_object_ext, Function>",
    "attributes": "!spirv.ptr<i32, HitObjectAttributeEXT>",
    "input": "!spirv.pipe<ReadOnly>",
    "both": "!spirv.pipe<ReadWrite>",
}
CONSTANTS = {"one": "i32", "signed_one": "si32", "size": "i32", "undefined": "i32", "t": "none"}
MODULE = """
spirv.module Physical64 OpenCL {{
  spirv.SpecConstant @size = 2 : i32
  spirv.func @f({parameters}) "None" {{
    %one = spirv.Constant 1 : i32
    %signed_one = spirv.Constant 1 : si32
    %size = spirv.mlir.referenceof @size : i32
    %undefined = spirv.Undef : i32
    %t = spirv.mlir.type_id f32
    {op}
    spirv.Return
  }}
}}"""


def last_op(text):
    """`$name` stands for the type of `%name`, and `$*` for those of all the operands."""
    types = VALUES | CONSTANTS
    text = text.replace("$*", ", ".join(types[name] for name in re.findall(r"%(\w+)", text)))
    text = re.sub(r"\$(\w+)", lambda match: types[match[1]], text)
    parameters = ", ".join(f"%{name}: {type}" for name, type in VALUES.items())
    module = spvdialect.parse(MODULE.format(parameters=parameters, op=f"spirv.{text}"))
    module.verify()
    function = module.regions[0].entry.first.regions[0].entry.last
    return list(function.regions[0].entry.ops)[-2]


def swap(equal, unequal):
    return f"AtomicCompareExchange <Device> <{equal}> <{unequal}> %local, %i, %i : $local"


def reduction(operation, size):
    return f"GroupNonUniformIAdd <Subgroup> <{operation}> %i cluster_size(%{size}) : $* -> i32"


def copy(operands):
    scope = "{execution_scope = #spirv.scope<Workgroup>}"
    return f"GroupAsyncCopy {operands}, %event {scope} : ($*) -> $event"


REFUSED = {
    "AtomicIAdd <Device> <None> %private, %i : $private": "cannot work on Private memory",
    "AtomicIAdd <Device> <Acquire|Release> %local, %i : $local": "at most one of these four",
    "AtomicIAdd <Device> <Acquire|MakeAvailable> %local, %i : $local": "with `MakeAvailable`",
    "AtomicLoad <Device> <Release> %local : $local": "only reads",
    "AtomicStore <Device> <AcquireRelease> %local, %i : $local": "only writes",
    "AtomicFlagClear <Device> <None> %longs : $longs": "pointer to a 32-bit integer",
    "EXT.AtomicFAdd <Device> <None> %to_floats, %floats : $to_floats": "operand #1 must be",
    swap("Release", "Release"): "writes nothing if unequal",
    swap("None", "Acquire"): "stronger ordering",
    swap("AcquireRelease", "SequentiallyConsistent"): "stronger ordering",
    swap("Acquire", "Acquire|MakeVisible"): "`MakeVisible` only if unequal",
    swap("Volatile", "None"): "in both semantics or in neither",
    "MemoryBarrier <Device>, <Release|MakeVisible>": "with `MakeVisible`",
    "ControlBarrier <Workgroup>, <Device>, <Volatile>": "which is for atomics",
    "GroupNonUniformElect <Device> : i1": "must be 'Workgroup' or 'Subgroup'",
    "GroupNonUniformIAdd <Subgroup> <Reduce> %i : i32 -> si32": "same type",
    "GroupNonUniformUMin <Subgroup> <Reduce> %s : si32 -> si32": "signless/unsigned",
    "GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %i : i32 -> i32": "must be provided",
    "GroupNonUniformIAdd <Subgroup> <PartitionedReduceNV> %i : i32 -> i32": "needs a ballot",
    reduction("PartitionedReduceNV", "one"): "needs a ballot",
    reduction("ClusteredReduce", "signed_one"): "must be a signless/unsigned integer",
    reduction("ClusteredReduce", "i"): "must come from a constant op",
    reduction("ClusteredReduce", "undefined"): "must come from a constant op",
    "GroupNonUniformRotateKHR <Subgroup> %i, %i, cluster_size(%i) : $* -> i32": "a constant op",
    "GroupNonUniformQuadSwap <Subgroup> %i %i : $*": "direction must come from a constant op",
    copy("%local, %private, %l, %l"): "pointer into Workgroup or CrossWorkgroup",
    copy("%local, %local, %l, %l"): "cannot copy within Workgroup",
    copy("%local, %bools, %l, %l"): "copies numbers or vectors of them, not 'i1'",
    copy("%longs, %global, %l, %l"): "cannot copy 'i32' to 'i64'",
    copy("%local, %global, %i, %l"): "a count as wide as an address",
    copy("%local, %global, %l, %i"): "a stride as wide as an address",
    "KHR.ExecuteCallable %i, %local : ($*) -> ()": "a typed pointer into",
    "KHR.ExecuteCallable %i, %anything : ($*) -> ()": "a typed pointer into",
    "KHR.RayQueryGetIntersectionT %query, %i : ($*) -> f32": "must come from a constant op",
    "EXT.HitObjectGetObjectToWorld %hit : ($*) -> !spirv.matrix<3 x $point>": "of 4 columns",
    "EXT.ReorderThreadWithHitObject %hit hint(%i : i32) : ($hit) -> ()": "bits with its hint",
    "KHR.ReadClock <Device> : vector<2xsi32>": "an unsigned 64-bit integer",
    "EmitStreamVertex %i : i32": "stream must come from a constant op",
    "WritePipe %input, %generic, %i, %i : ($*) -> i32": "needs a WriteOnly pipe, not a ReadOnly",
    "ReadPipe %both, %generic, %i, %i : ($*) -> i32": "needs a ReadOnly pipe, not a ReadWrite",
    "GetNumPipePackets %both, %i, %i : ($*) -> i32": "ReadOnly or WriteOnly",
    "KHR.ConstantData {data = [1 : i32]} : () -> !spirv.array<5 x i8>": "has 1 words, .* takes 2",
    "EXT.ConstantSizeOf %nothing : ($*) -> i32": "needs a `spirv.mlir.type_id`",
    "EXT.ConstantSizeOf %t : ($*) -> i32": "type of a descriptor, not 'f32'",
    "mlir.instruction 225(%l, %i) : ($*) -> ()": "32-bit integer as its memory_scope",
    "mlir.instruction 225 [9 : i32, unit](%i) : ($*) -> ()": "9 is no Scope",
    "mlir.instruction 234 [unit, @size, 0 : i32, unit](%local, %l) : ($*) -> i64": "points to",
}


@pytest.mark.parametrize("text", REFUSED)
def test_refused(text):
    with pytest.raises(spvdialect.Error, match=REFUSED[text]):
        last_op(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (swap("Release", "Acquire"), "read#0 write#0 read write volatile"),
        ("AtomicIAdd <Device> <None> %local, %i : $local", "read#0 write#0 volatile"),
        ("AtomicLoad <Device> <None> %local : $local", "read#0 volatile"),
        ("AtomicStore <Device> <Release> %local, %i : $local", "write#0 read write volatile"),
        (
            "EXT.AtomicFAdd <Device> <None> %to_halves, %halves : $to_halves",
            "read#0 write#0 volatile",
        ),
        ("MemoryBarrier <Device>, <Release|MakeAvailable>", "read write volatile"),
        ("ControlBarrier <Workgroup>, <Device>, <None>", "read write volatile convergent"),
        (reduction("ClusteredReduce", "size"), "convergent"),
        (reduction("PartitionedReduceNV", "ballot"), "convergent"),
        ("KHR.SubgroupAny %b : i1", "convergent"),
        (copy("%global, %local, %l, %l"), "read#1 write#0 volatile convergent"),
        ("KHR.RayQueryGetIntersectionT %query, %one : ($*) -> f32", "read#0"),
        ("KHR.RayQueryProceed %query : ($*) -> i1", "read#0 write#0"),
        ("EXT.HitObjectGetAttributes %hit, %attributes : ($*) -> ()", "read#0 write#1"),
        ("EmitStreamVertex %one : i32", "read write volatile"),
        ("ReadPipe %input, %generic, %i, %i : ($*) -> i32", "read write volatile"),
        ("KHR.ReadClock <Device> : i64", "read volatile"),
        ("KHR.AssumeTrue %b", "volatile"),
        ("KHR.Freeze %i : i32", ""),
    ],
)
def test_effects(text, expected):
    op = last_op(text)
    found = [
        kind if value is None else f"{kind}#{op.operands.index(value)}"
        for kind, value in meaning.effects_of(op)
    ]
    found += ["volatile"] * meaning.is_volatile(op) + ["convergent"] * meaning.is_convergent(op)
    assert sorted(found) == sorted(expected.split())
    assert not meaning.is_speculatable(op)


def test_checking_a_raw_instruction_leaves_its_operands_alone():
    op = last_op("mlir.instruction 234 [unit, @size, unit, unit](%local, %i, %one) : ($*) -> i32")
    assert [list(operand.users) for operand in op.operands] == [[op]] * 3


def with_operands(name, start, *choices):
    """The sample of an instruction, with each choice for its operands from `start` on."""
    sample = next(each for each in own_samples() if each.name == name)
    return [
        Mutant(sample, str(chosen), sample.with_operands(start, start + len(chosen), *chosen))
        for chosen in itertools.product(*choices)
    ]


@pytest.mark.filterwarnings("ignore:.*multi-threaded, use of fork")
def test_spirv_val_agrees():
    oracles.require(str(validator.LIBRARY))
    # Each names workgroup memory with an ordering, as the Vulkan memory model demands.
    masks = [
        order | more for order in (0x102, 0x104, 0x108) for more in (0, 0x2000, 0x4000, 0x8000)
    ]
    semantics = [terms.constant(terms.u32, mask) for mask in masks]
    storages = """Uniform Output PushConstant Image PhysicalStorageBuffer TaskPayloadWorkgroupEXT
        RayPayloadKHR HitAttributeKHR ShaderRecordBufferKHR CallableDataKHR""".split()
    pointers = [terms.Term("OpFunctionParameter", terms.pointer(terms.u32, s)) for s in storages]
    unknown = [terms.value(terms.u32), terms.Term("OpSpecConstant", terms.u32, ("1",))]
    descriptors = [terms.image(), terms.declare("SampledImage", terms.image())]
    descriptors += [
        terms.declare("AccelerationStructureKHR"),
        terms.declare("BufferEXT", "Uniform"),
    ]
    mutants = [
        *with_operands("OpAtomicCompareExchange", 2, semantics, semantics),
        *with_operands("OpAtomicLoad", 2, semantics),
        *with_operands("OpControlBarrier", 2, semantics),
        *with_operands("OpAtomicIAdd", 0, pointers),
        *with_operands("OpGroupNonUniformQuadSwap", 2, unknown),
        *with_operands("OpRayQueryGetIntersectionTKHR", 1, unknown),
        *with_operands("OpEmitStreamVertex", 0, unknown),
        *with_operands("OpConstantSizeOfEXT", 0, descriptors),
    ]
    assert [str(each) for each in judge(mutants) if each.outcome != AGREED] == []
