"""What a binary's oddities become in the IR, and what damage to it is reported as."""

import re
import struct

import pytest

import spvdialect
from support import oracles

HEAD = "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\n"
FUNCTION = """
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %f = OpFunction %void None %signature
    %entry = OpLabel
    {}
    OpReturn
    OpFunctionEnd
"""


def through_text(binary):
    oracles.assert_round_trips(binary)
    return spvdialect.serialize(spvdialect.parse(str(spvdialect.deserialize(binary))))


def names(binary):
    return sorted(re.findall(r'Op(?:Member)?Name \S+ (?:\d+ )?(".*")', oracles.disassemble(binary)))


def test_every_debug_name_survives_and_none_is_invented():
    binary = oracles.assemble(
        HEAD
        + """
        OpName %a "twin"
        OpName %b "twin"
        OpName %c ""
        OpName %d "größe ∑"
        OpName %e "spirv_var_3"
        OpName %S "a b<c>"
        OpMemberName %S 1 "second"
        OpName %int "int"
        OpName %one "one"
        OpName %entry "bb.entry"
        OpName %sum "sum\\"quoted\\""
        OpName %phi "joined"
        %int = OpTypeInt 32 1
        %one = OpConstant %int 1
        %S = OpTypeStruct %int %int
        %p = OpTypePointer Private %S
        """
        + "".join(f"%{name} = OpVariable %p Private\n" for name in "abcdeg")
        + FUNCTION.format("""
        %sum = OpIAdd %int %one %one
        OpBranch %next
        %next = OpLabel
        %phi = OpPhi %int %sum %entry""")
    )
    assert names(through_text(binary)) == names(binary)
    oracles.tool("mlir-opt", data=str(spvdialect.deserialize(binary)).encode())


def test_twin_arrays_stay_apart_for_a_logical_copy():
    binary = oracles.assemble(
        HEAD
        + """
        %int = OpTypeInt 32 0
        %two = OpConstant %int 2
        %A = OpTypeArray %int %two
        %B = OpTypeArray %int %two
        %a = OpConstantNull %A
        """
        + FUNCTION.format("%b = OpCopyLogical %B %a"),
        "spv1.4",
    )
    assert oracles.disassemble(through_text(binary)).count("OpTypeArray") == 2


@pytest.mark.parametrize(
    ("scope", "spelling"),
    [
        ("OpConstant %uint 2", "spirv.MemoryBarrier <Workgroup>, <None>\n"),
        ("OpConstant %int 2", 'signed_ids = ["memory_scope"]'),
        ("OpSpecConstant %uint 2", "spirv.mlir.instruction 225"),
    ],
)
def test_scopes_of_every_kind(scope, spelling):
    binary = oracles.assemble(
        "OpCapability CooperativeMatrixNV\n"  # lifts the rule that a scope is a plain constant
        + HEAD.replace("OpMemoryModel", 'OpExtension "SPV_NV_cooperative_matrix"\nOpMemoryModel')
        + f"""
        %uint = OpTypeInt 32 0
        %int = OpTypeInt 32 1
        %none = OpConstant %uint 0
        %scope = {scope}
        """
        + FUNCTION.format("OpMemoryBarrier %scope %none")
    )
    through_text(binary)
    assert spelling in str(spvdialect.deserialize(binary))


def test_value_that_dominates_only_because_a_construct_never_ends():
    binary = oracles.assemble(
        HEAD
        + """
        %int = OpTypeInt 32 0
        %one = OpConstant %int 1
        %bool = OpTypeBool
        %c = OpUndef %bool
        """
        + FUNCTION.format("""
        OpSelectionMerge %after None
        OpBranchConditional %c %left %right
        %left = OpLabel
        %v = OpIAdd %int %one %one
        OpBranch %after
        %right = OpLabel
        OpSelectionMerge %never None
        OpBranchConditional %c %out1 %out2
        %out1 = OpLabel
        OpReturn
        %out2 = OpLabel
        OpReturn
        %never = OpLabel
        OpBranch %after
        %after = OpLabel
        %w = OpIMul %int %v %v""")
    )
    assert "OpPhi" not in oracles.disassemble(through_text(binary))


def test_unknown_instruction_set_is_kept():
    binary = oracles.assemble(
        HEAD.replace(
            "OpMemoryModel",
            'OpExtension "SPV_KHR_non_semantic_info"\n'
            '%set = OpExtInstImport "NonSemantic.Mine"\nOpMemoryModel',
        )
        + '%text = OpString "note"\n%int = OpTypeInt 32 0\n'
        + FUNCTION.format("%inside = OpExtInst %int %set 7 %text %int")
        + "%after = OpExtInst %void %set 9 %f"
    )
    assert oracles.disassemble(through_text(binary)).count("OpExtInst %") == 2


def test_named_pointer_inside_its_own_struct():
    binary = oracles.assemble("""
        OpCapability Kernel
        OpCapability Addresses
        OpCapability Linkage
        OpMemoryModel Physical64 OpenCL
        OpName %link "link"
        OpTypeForwardPointer %link CrossWorkgroup
        %int = OpTypeInt 32 0
        %Node = OpTypeStruct %int %link
        %link = OpTypePointer CrossWorkgroup %Node
        %head = OpVariable %link CrossWorkgroup""")
    assert oracles.disassemble(through_text(binary)).count("OpTypeStruct %uint %link") == 1


def test_no_block_decoration_is_invented():
    binary = oracles.assemble(f"""{HEAD}
        OpMemberDecorate %S 0 Offset 0
        %int = OpTypeInt 32 0
        %S = OpTypeStruct %int
        %p = OpTypePointer StorageBuffer %S
        %buffer = OpVariable %p StorageBuffer""")
    assert "Block" not in oracles.disassemble(through_text(binary))


def test_alias_scopes_with_the_same_words_stay_apart():
    binary = oracles.assemble("""
        OpCapability Kernel
        OpCapability MemoryAccessAliasingINTEL
        OpMemoryModel Logical OpenCL
        %domain = OpAliasDomainDeclINTEL
        %first = OpAliasScopeDeclINTEL %domain
        %second = OpAliasScopeDeclINTEL %domain
        %both = OpAliasScopeListDeclINTEL %first %second""")
    written = spvdialect.serialize(spvdialect.deserialize(binary))
    assert oracles.disassemble(written).count("OpAliasScopeDeclINTEL") == 2


def words(*values):
    return struct.pack(f"<{len(values)}I", *values)


START = words(0x07230203, 0x10000, 0, 100, 0, 3 << 16 | 14, 0, 1)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "word 0: .*magic number"),
        (b"spirv.module Logical GLSL450 {}", "word 0: .*looks like text"),
        (START[:12], "word 3: .*truncated"),
        (START[:-1], "word 7: .*multiple of four"),
        (START[:-4], "word 5: .*truncated: the instruction takes 3 words"),
        (START[:20], "word 5: .*exactly one OpMemoryModel"),
        (START[:4] + words(0x20000) + START[8:], "word 1: .*version"),
        (START[:12] + words(4_000_000_000) + START[16:], "word 3: .*limit of 4194303"),
        (START + words(0), "word 8: .*word count of zero"),
        (START + words(1 << 16 | 60000), "word 8: .*opcode 60000 is newer"),
        (START + words(2 << 16 | 17, 99999), "word 8: .*99999 is no Capability"),
        (START + words(2 << 16 | 21, 1), "word 8: .*OpTypeInt has too few operands"),
        (START + words(3 << 16 | 20, 1, 1), "word 8: .*OpTypeBool has too many operands"),
        (START + words(2 << 16 | 20, 100), "word 8: .*not below the bound"),
        (START + words(2 << 16 | 20, 1) * 2, "word 10: .*a second time"),
        (START + words(3 << 16 | 29, 1, 1), "word 8: .*made of itself"),
        (START + words(3 << 16 | 30, 1, 1), "word 8: .*only through a pointer"),
        (START + words(3 << 16 | 5, 1, 0x41414141), "word 8: .*string runs past"),
        (START + words(5 << 16 | 54, 1, 2, 0, 3), "word 8: .*no OpFunctionEnd"),
    ],
)
def test_damage_is_reported_with_its_offset(data, message):
    with pytest.raises(spvdialect.Error, match=message):
        spvdialect.deserialize(data)


def test_an_instruction_that_is_remembered_keeps_its_own_type_operands_and_literals():
    text = """spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
      spirv.func @f(%a: vector<2xf32>, %b: vector<2xf32>, %n: vector<2xsi32>) "None" {
        %0 = spirv.VectorShuffle [1 : i32, 2 : i32] %a, %a : VEC, VEC -> VEC
        %1 = spirv.VectorShuffle [1 : i32, 2 : i32] %b, %a : VEC, VEC -> VEC
        %2 = spirv.VectorShuffle [3 : i32, 0 : i32] %a, %b : VEC, VEC -> VEC
        %3 = spirv.VectorShuffle [3 : i32, 0 : i32] %n, %n : INT, INT -> INT
        spirv.Return
      }
    }""".replace("VEC", "vector<2xf32>").replace("INT", "vector<2xsi32>")
    module = spvdialect.parse(text, implicit_module=False)
    assert str(spvdialect.deserialize(spvdialect.serialize(module))) == str(module)
