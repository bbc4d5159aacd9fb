"""What the SPIR-V ops refuse, and what they accept although MLIR does not."""

import re

import pytest

import spvdialect
from spvdialect.dialects import spirv
from spvdialect.ir.core import Block
from support import oracles


def image(dim="Dim2D", sampling="SingleSampled", use="NeedSampler", element="f32"):
    return f"!spirv.image<{element}, {dim}, NoDepth, NonArrayed, {sampling}, {use}, Unknown>"


TYPES = {
    "b": "i1",
    "s": "i16",
    "i": "i32",
    "si": "si32",
    "l": "i64",
    "h": "f16",
    "bf": "bf16",
    "f": "f32",
    "d": "f64",
    "i2": "vector<2xi32>",
    "i4": "vector<4xi32>",
    "c4": "vector<4xi8>",
    "h2": "vector<2xf16>",
    "f2": "vector<2xf32>",
    "f3": "vector<3xf32>",
    "f4": "vector<4xf32>",
    "m23": "!spirv.matrix<2 x vector<3xf32>>",
    "m32": "!spirv.matrix<3 x vector<2xf32>>",
    "pi": "!spirv.ptr<i32, Workgroup>",
    "pf": "!spirv.ptr<f32, Workgroup>",
    "ph2": "!spirv.ptr<vector<2xf16>, StorageBuffer>",
    "generic": "!spirv.ptr<i32, Generic>",
    "untyped": "!spirv.ptr<!spirv.untyped, StorageBuffer>",
    "texture": image(),
    "storage": image(use="NoSampler"),
    "kernel_image": image(use="SamplerUnknown", element="none"),
    "sampled": f"!spirv.sampled_image<{image()}>",
    "line": f"!spirv.sampled_image<{image(dim='Dim1D')}>",
    "multi": f"!spirv.sampled_image<{image(sampling='MultiSampled')}>",
    "A": "!spirv.coopmatrix<8x16xf16, Subgroup, MatrixA>",
    "B": "!spirv.coopmatrix<16x4xf16, Subgroup, MatrixB>",
    "C": "!spirv.coopmatrix<8x4xf32, Subgroup, MatrixAcc>",
    "Ch": "!spirv.coopmatrix<8x4xf16, Subgroup, MatrixAcc>",
    "wide": "!spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>",
    "sparse": "!spirv.struct<Result, (si32, vector<4xf32>)>",
    "split": "!spirv.struct<Parts, (f32, si32)>",
}
SCOPED = "{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<None>}"


def function(op):
    """`%x` is an argument of type `!x`, and `%three` a constant."""
    aliases = "".join(f"!{name} = {type}\n" for name, type in TYPES.items())
    arguments = ", ".join(f"%{name}: !{name}" for name in TYPES)
    name = "" if op[0] == '"' else "spirv."
    body = f"%three = spirv.Constant 3 : i32\n{name}{op}\nreturn"
    return spvdialect.parse(f"{aliases}func.func @f({arguments}) {{\n{body}\n}}")


REFUSED = {
    "ConvertFToS %f2 : !f2 to !i4": "requires the same shape",
    "ConvertSToF %f : f32 to f32": "operand #0 must be 8/16/32/64-bit integer",
    "SConvert %i : i32 to si32": "expected the different bit widths",
    "FConvert %f : f32 to f32": "expected the different bit widths",
    "Bitcast %f : f32 to i64": "result type bitwidth 64 and operand type bitwidth 32",
    "Bitcast %C : !C to i32": "only to another",
    "PtrCastToGeneric %pi : !pi to !pi": "result type must be of storage class Generic",
    "PtrCastToGeneric %pf : !pf to !generic": "pointee type must have the same",
    "GenericCastToPtr %pi : !pi to !pi": "pointer type must be of storage class Generic",
    "ShiftLeftLogical %i2, %i : !i2, i32": "same number of components",
    "BitwiseAnd %b, %b : i1": "operand #0 must be 8/16/32/64-bit integer",
    "GL.Sin %d : f64": "must be 16/32-bit float",
    "GL.FindUMsb %l : i64": "must be Int32",
    "GL.Length %f3 : !f3 -> f16": "expected 'f32' but provided 'f16'",
    "GL.Determinant %m23 : !m23 -> f32": "a square matrix",
    "GL.FrexpStruct %f2 : !f2 -> !split": "as many integers",
    "GL.Modf %f, %pi : f32, !pi": "must point to the type of x",
    "GL.PackHalf2x16 %f3 : !f3 -> i32": "vector of Float32 values of length 2",
    "AtomicIAdd <Device> <None> %pf, %f : !pf": "operand #1 must be 8/16/32/64-bit integer",
    "AtomicAnd <Device> <Acquire|Release> %pi, %i : !pi": "at most one of these four",
    f'"spirv.AtomicIAdd"(%pi, %l) {SCOPED} : (!pi, i64) -> i64': "what pointer points to",
    "MemoryBarrier <Device>, <Acquire|Release>": "at most one of these four",
    "MatrixTimesVector %m23, %f3 : !m23, !f3 -> !f3": "columns (2) must match vector",
    "MatrixTimesMatrix %m23, %m23 : !m23, !m23 -> !m23": "left matrix columns' count",
    "Transpose %m23 : !m23 -> !m23": "invalid result type",
    "VectorShuffle [0 : i32, 4 : i32] %f2, %f2 : !f2, !f2 -> !f2": "selector 4 out of range",
    "VectorShuffle [0 : i32, 1 : i32] %f2, %f2 : !f2, !f2 -> !f3": "element count (3) mismatch",
    "SDot %i, %i : i32 -> i32": "requires Packed Vector Format",
    "SDot %s, %s, <PackedVectorFormat4x8Bit> : i16 -> i32": "to be 32-bits wide",
    "SDot %c4, %c4, <PackedVectorFormat4x8Bit> : !c4 -> i32": "invalid format attribute",
    "UDot %i4, %i4 : !i4 -> i16": "insufficient bit-width",
    "ImageSampleImplicitLod %sampled, %f2 : !sampled, !f2 -> !i4": "the sampled type",
    "ImageSampleImplicitLod %multi, %f2 : !multi, !f2 -> !f4": "must be SingleSampled",
    'ImageSampleImplicitLod %sampled, %f2 ["Bias"] : !sampled, !f2 -> !f4': "needs 1 operands",
    'ImageSampleImplicitLod %sampled, %f2 ["Lod"], %f : !sampled, !f2, f32 -> !f4': "only valid",
    'ImageSampleExplicitLod %sampled, %f2 ["None"] : !sampled, !f2 -> !f4': "either Lod or Grad",
    'ImageSampleExplicitLod %sampled, %f2 ["Lod"], %i : !sampled, !f2, i32 -> !f4': "Lod must be",
    'ImageFetch %texture, %i2 ["Lod"], %f : !texture, !i2, f32 -> !f4': "Lod must be",
    'ImageFetch %texture, %i2 ["Bias"], %f : !texture, !i2, f32 -> !f4': "Bias is only valid",
    "ImageFetch %storage, %i2 : !storage, !i2 -> !f4": "must be NeedSampler",
    "ImageRead %texture, %i2 : !texture, !i2 -> !f4": "SamplerUnknown or NoSampler",
    "ImageWrite %storage, %i2, %i4 : !storage, !i2, !i4": "the sampled type",
    "ImageGather %line, %f, %i : !line, f32, i32 -> !f4": "Dim2D or Cube or Rect",
    "ImageSparseFetch %texture, %i2 : !texture, !i2 -> !f4": "a struct of an integer and a texel",
    "ImageQuerySize %storage : !storage -> i32": "2 component(s), but found 1",
    "ImageQuerySize %texture : !texture -> !i2": "either an MS of 1 or a Sampled of 0 or 2",
    "GroupNonUniformElect <Device> : i1": "must be 'Workgroup' or 'Subgroup'",
    "GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %i : i32 -> i32": "must be provided",
    "GroupNonUniformRotateKHR <Subgroup> %f, %i, cluster_size(%i) : f32, i32, i32 -> f32": (
        "must come from a constant op"
    ),
    "GroupNonUniformBallot <Subgroup> %b : !i2": "values of length 4",
    "KHR.CooperativeMatrixMulAdd %B, %B, %C : !B, !B -> !C": "must be of use 'MatrixA'",
    "KHR.CooperativeMatrixMulAdd %A, %B, %wide : !A, !B -> !wide": "mismatch on dimension 'N'",
    "KHR.CooperativeMatrixLength : f32": "cooperative matrix type",
    "EXT.EmitMeshTasks %i, %i, %i, %pi : i32, i32, i32, !pi\n^next:": "TaskPayloadWorkgroupEXT",
    "KHR.UntypedVariable %three : (i32) -> !spirv.ptr<!spirv.untyped, Function>": "without data",
    "KHR.RayQueryProceed %pi : (!pi) -> i1": "a pointer to a ray query",
}

ACCEPTED = (
    '"spirv.BitwiseAnd"(%i, %si) : (i32, si32) -> si32',
    '"spirv.GL.SMax"(%si, %i) : (si32, i32) -> i32',
    '"spirv.BitCount"(%l) : (i64) -> i32',
    f'"spirv.AtomicIAdd"(%untyped, %l) {SCOPED} : (!untyped, i64) -> i64',
    '"spirv.KHR.CooperativeMatrixMulAdd"(%A, %B, %C) : (!A, !B, !C) -> !Ch',
    "EXT.AtomicFAdd <Device> <None> %ph2, %h2 : !ph2",
    "Bitcast %i : i32 to i32",
    "Bitcast %pi : !pi to !i2",
    "FConvert %h : f16 to bf16",
    "FConvert %C : !C to !Ch",
    "GL.FrexpStruct %f : f32 -> !split",
    "SDot %i4, %i4 : !i4 -> i32",
    "GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %f cluster_size(%three) : f32, i32 -> f32",
    "KHR.Fma %C, %C, %C : !C",
    "ImageRead %kernel_image, %i2 : !kernel_image, !i2 -> !i4",
    'ImageSparseFetch %texture, %i2 ["Lod"], %i : !texture, !i2, i32 -> !sparse',
    "GroupNonUniformIAdd <Subgroup> <PartitionedReduceNV> %i cluster_size(%i4) : i32, !i4 -> i32",
)


@pytest.mark.parametrize(("op", "message"), REFUSED.items(), ids=list(REFUSED))
def test_refused(op, message):
    with pytest.raises(spvdialect.Error, match=re.escape(message)):
        function(op).verify()


@pytest.mark.parametrize("op", ACCEPTED)
def test_accepted(op):
    module = function(op)
    module.verify()
    assert str(spvdialect.parse(str(module))) == str(module)


@pytest.mark.parametrize(
    ("op_class", "operands", "result"),
    [
        (spirv.DotOp, "f3 f3", "f"),
        (spirv.TransposeOp, "m23", "m32"),
        (spirv.MatrixTimesVectorOp, "m23 f2", "f3"),
        (spirv.VectorTimesMatrixOp, "f3 m23", "f2"),
        (spirv.OuterProductOp, "f3 f2", "m23"),
        (spirv.GLUnpackHalf2x16Op, "i", "f2"),
        (spirv.PtrCastToGenericOp, "pi", "generic"),
        (spirv.ImageOp, "sampled", "texture"),
        (spirv.ImageQuerySizeOp, "storage", "i2"),
        (spirv.ImageReadOp, "storage i2", "f4"),
    ],
)
def test_result_type_is_inferred(op_class, operands, result):
    types = dict(zip(TYPES, function("Nop").regions[0].entry.first.function_type.inputs))
    op = op_class(*Block([types[name] for name in operands.split()]).arguments)
    op.verify_self()
    assert op.result.type is types[result]


def module_of(body, models="Logical GLSL450"):
    needs = "#spirv.vce<v1.3, [Shader], []>"
    tensor = "!tensor = !spirv.arm.tensor<2xi32>"
    return spvdialect.parse(f"{tensor}\nspirv.module {models} requires {needs} {{\n{body}\n}}")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            """spirv.func @f(%p: !spirv.ptr<i32, Function>) "None" {
              spirv.ConvertPtrToU %p : !spirv.ptr<i32, Function> to i64
              spirv.Return
            }""",
            "operand must be a physical pointer",
        ),
        (
            'spirv.func @f(%v: vector<5xf32>) "None" { spirv.Return }',
            "needs capability LongVectorEXT",
        ),
        ("spirv.ARM.Graph @g() { spirv.ARM.GraphOutputs }", "at least one result"),
        (
            "spirv.ARM.Graph @g(%x: i32) -> !tensor { spirv.ARM.GraphOutputs }",
            "argument #0 must be a TensorArmType",
        ),
        ("spirv.ARM.Graph @g() -> !tensor { spirv.ARM.GraphOutputs }", "has 0 operands"),
        ("spirv.ARM.GraphEntryPoint @absent", "'absent' not found"),
    ],
)
def test_module_is_refused(body, message):
    with pytest.raises(spvdialect.Error, match=message):
        spvdialect.serialize(module_of(body))


LONG_VECTORS = """#version 460
#extension GL_EXT_long_vector : enable
layout(constant_id = 0) const uint N = 7;
layout(binding = 0) buffer Data { vector<float, 5> a; vector<int, 5> k; float f; };

void main() {
  vector<float, 5> x = a * 2.0 + a;
  vector<float, N> y = sin(vector<float, N>(f));
  vector<float, 1> one = vector<float, 1>(y[2]);
  k = vector<int, 5>(x) << 1;
  a = mix(x, a, lessThan(x, a));
  f = dot(x, x) + length(y) + one[0];
}
"""


def test_vectors_of_any_length_round_trip():
    oracles.assert_round_trips(oracles.glslang(LONG_VECTORS, "comp", "--target-env", "vulkan1.3"))


def test_matrix_load_without_a_stride_is_kept_word_for_word():
    source = """
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        %void = OpTypeVoid
        %uint = OpTypeInt 32 0
        %two = OpConstant %uint 2
        %blocked = OpConstant %uint 4202
        %matrix = OpTypeCooperativeMatrixKHR %uint %two %two %two %two
        %pointer = OpTypePointer Workgroup %uint
        %data = OpVariable %pointer Workgroup
        %signature = OpTypeFunction %void
        %main = OpFunction %void None %signature
        %entry = OpLabel
        %loaded = OpCooperativeMatrixLoadKHR %matrix %data %blocked
        OpReturn
        OpFunctionEnd"""
    again = spvdialect.serialize(spvdialect.deserialize(oracles.assemble(source)))
    assert re.search(
        r"OpCooperativeMatrixLoadKHR %\w+ %\w+ %uint_4202\n", oracles.disassemble(again)
    )
