"""`freeze-spec-constants`, beside spirv-opt's and beside specializing at run time."""

import re

import numpy as np
import pytest

import spvdialect
from spvdialect.passes.shader import freeze_spec_constants
from support import oracles, shaders
from support.commands import command


def frozen(binary, values=None):
    module = spvdialect.deserialize(binary)
    freeze_spec_constants(module, values)
    result = spvdialect.serialize(module)
    oracles.validate(result)
    assert not re.search("OpSpecConstant|SpecId", oracles.disassemble(result))
    return result


@pytest.mark.parametrize("debug", [None, "-gVS"])
def test_it_behaves_as_spirv_opts(debug):
    binary = shaders.build("specialised.comp", debug)
    given = "0:8 1:3 2:false 3:true 4:-2.25 5:1e300 6:-7000000000 8:255"
    theirs = oracles.optimize(
        binary, f"--set-spec-const-default-value={given}", "--freeze-spec-const"
    )
    option = f"--freeze-spec-constants=values={given.replace(' ', ',').replace('1:3', 'count:3')}"
    ours = command("opt", option, "--emit-spirv", stdin=binary).out
    assert len(frozen(ours)) == len(ours)
    assert oracles.behaviour(theirs, ours) == "same"
    assert spvdialect.info(ours).entry_points[0].workgroup_size == (8, 2, 1)
    assert "LocalSize 8 2 1" in oracles.disassemble(ours)


KERNEL = """#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int N = 2;
layout(constant_id = 2) const uint STEP = 0;
const uint share = STEP == 0 ? 1 : 12 / STEP;
const ivec3 triple = ivec3(N, N * N, -N).zyx;
shared int tile[N * 2];
layout(binding = 0) buffer Data { int data[]; };
void main() {
  data[gl_LocalInvocationIndex] = tile.length() + triple.x * int(share) + triple.y;
}"""


@pytest.mark.parametrize("target", ["vulkan1.1", "vulkan1.3"])  # the built-in; LocalSizeId
@pytest.mark.parametrize(
    ("values", "expected"),
    [({}, [6, 0, 0, 0]), ({0: np.int64(3), "N": 5, "STEP": 4}, [20, 20, 20, 0])],
)
def test_a_kernel_runs(target, values, expected):
    binary = frozen(oracles.glslang(KERNEL, "comp", "--target-env", target), values)
    assert "LocalSizeId" not in oracles.disassemble(binary)
    data = np.zeros(4, np.int32)
    spvdialect.run(binary, [data])
    assert data.tolist() == expected


def test_matrix_sizes_follow_and_equal_types_merge():
    source = """#version 450
    #extension GL_KHR_cooperative_matrix : require
    #extension GL_KHR_memory_scope_semantics : require
    layout(constant_id = 0) const int M = 8;
    layout(constant_id = 1) const uint K = 4;
    coopmat<float, gl_ScopeSubgroup, M, K, gl_MatrixUseA> a;
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> b;
    float first[M], second[K];
    void main() { a = coopmat<float, gl_ScopeSubgroup, M, K, gl_MatrixUseA>(first[0]); b[0] = second[0]; }
    """  # noqa: E501
    text = oracles.disassemble(frozen(oracles.glslang(source), {"M": 16, "K": 16}))
    assert text.count("OpTypeCooperativeMatrixKHR") == text.count("OpTypeArray") == 1


def test_a_scope_that_no_matrix_has():
    module = spvdialect.parse("""spirv.module Logical Vulkan {
      spirv.SpecConstant @scope spec_id(0) = 3 : i32
      spirv.GlobalVariable @m : !spirv.ptr<!spirv.coopmatrix<8x8xf32, @scope, MatrixA>, Private>
    }""")
    with pytest.raises(spvdialect.Error, match="in which @scope would be 1"):
        freeze_spec_constants(module.clone(), {0: 1})
    freeze_spec_constants(module)
    assert "<8x8xf32, Subgroup, MatrixA>" in str(module)


def test_an_instruction_whose_scope_was_specialized_gets_its_op():
    module = spvdialect.parse("""
    spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
      spirv.SpecConstant @scope spec_id(0) = 1 : i32
      spirv.GlobalVariable @count : !spirv.ptr<i32, Workgroup>
      spirv.func @main() "None" {
        %0 = spirv.mlir.instruction 234 [@count, @scope, 0 : i32, 5 : i32]() : () -> i32
        %1 = spirv.mlir.instruction 234 [@count, @scope, 0 : i32, unit](%0) : (i32) -> i32
        spirv.Return
      }
      spirv.EntryPoint "GLCompute" @main
      spirv.ExecutionMode @main "LocalSize", 1, 1, 1
    }""")
    freeze_spec_constants(module, {0: 2})
    assert str(module).count("spirv.AtomicIAdd <Workgroup> <None>") == 2
    oracles.validate(spvdialect.serialize(module), "vulkan1.1")


def test_a_member_may_follow_in_the_padding_of_an_array():
    text = """spirv.module Logical GLSL450 {
      spirv.SpecConstant @n spec_id(0) = 1 : i32
      spirv.GlobalVariable @v :
        !spirv.ptr<!spirv.struct<(!spirv.array<@n x f32, stride=16> [0], f32 [20])>, Uniform>
    }"""
    freeze_spec_constants(spvdialect.parse(text), {0: 2})
    with pytest.raises(spvdialect.Error, match="the next one follows after 20"):
        freeze_spec_constants(spvdialect.parse(text), {0: 3})


def test_composites_and_a_copy_between_types_that_merge():
    binary = oracles.assemble(
        """OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main" %kept
        OpExecutionMode %main LocalSize 1 1 1
        OpDecorate %n SpecId 0
        %void = OpTypeVoid  %fn = OpTypeFunction %void  %u = OpTypeInt 32 0
        %two = OpConstant %u 2  %n = OpSpecConstant %u 1
        %Sized = OpTypeArray %u %n  %Two = OpTypeArray %u %two  %Pair = OpTypeStruct %u %Two
        %null = OpConstantNull %Pair  %any = OpUndef %Sized
        %pair = OpSpecConstantOp %Pair CompositeInsert %n %null 1 1
        %row = OpSpecConstantOp %Two CompositeExtract %pair 1
        %pointer = OpTypePointer Private %Two  %kept = OpVariable %pointer Private %row
        %main = OpFunction %void None %fn  %start = OpLabel
        %copy = OpCopyLogical %Two %any  OpStore %kept %copy
        OpReturn OpFunctionEnd""",
        "spv1.4",
    )
    text = str(spvdialect.deserialize(frozen(binary, {0: 2})))
    assert "initializer([0 : i32, 2 : i32])" in text and "CopyLogical" not in text


ROOMY = """#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int N = 2;
layout(constant_id = 2) const bool FLAG = true;
layout(constant_id = 3) const float GAIN = 1;
layout(constant_id = 4) const int PARTS = 1;
shared float tile[8 / PARTS];
layout(binding = 0) buffer Data { float early[N]; float late; };
void main() { if (FLAG) late = early[0] * GAIN * tile[0]; }"""


@pytest.fixture(scope="module")
def roomy():
    return oracles.glslang(ROOMY)


@pytest.mark.parametrize(
    ("values", "status", "message"),
    [
        ("9:1", 1, "has no spec constant 9"),
        ("M:1", 1, "has no spec constant 'M'"),
        ("N:1.5", 1, "has type si32, and cannot be 1.5"),
        ("N:0x80000000", 1, "cannot be 2147483648"),
        ("FLAG:-1", 1, "cannot be -1"),
        ("GAIN:1e39", 1, "cannot be 1e+39"),
        ("N:1,1:2", 1, "are given different values"),
        ("N:-1", 1, "@N would be -1"),
        ("PARTS:0", 1, "would be undefined"),
        ("0:0", 1, "the workgroup size of 'main' would be 0 x 1 x 1"),
        ("N:3", 1, "member 'early' of 'Data' would take 12 bytes"),
        ("N", 2, "must be (N|TEXT):(N|X|true|false),..."),
        ("N:1,N:2", 2, "with each key once"),
        ("GAIN:1e999", 2, "not 'GAIN:1e999'"),
    ],
)
def test_errors(roomy, values, status, message):
    done = command("opt", f"--freeze-spec-constants=values={values}", stdin=roomy)
    assert (done.status, done.out) == (status, b"")
    assert message in done.err
