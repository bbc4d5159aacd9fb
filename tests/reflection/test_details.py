"""Locations, buffer references, used members, execution modes and instruction counts."""

import json
import re
import subprocess
from collections import Counter

import pytest

import spvdialect
from spvdialect.reflection import Mode
from spvdialect.reflection.table import to_table
from support import oracles
from support.commands import command
from support.shuffle import instructions, opcode


def build(source, stage="comp", *flags):
    return oracles.glslang(f"#version 450\n{source}", stage, *flags)


def fault(name):
    source = oracles.shared(f"faults/{name}").read_text(encoding="utf-8")
    return spvdialect.info(oracles.glslang(source, name[-4:]))


def test_members_have_their_components():
    shader = fault("block-components.vert")
    (link,) = (each for each in shader.outputs if each.name == "link")
    assert [(m.location, m.component) for m in link.layout.members] == [
        (5, None),
        (5, 2),
        (9, None),
    ]
    assert re.search(r"5\.2 +st ", to_table(shader))


def test_members_follow_each_other_through_the_locations():
    source = """struct Pair { dvec3 wide; float narrow; };
        layout(location = 2) in Link {
            mat3 basis; flat Pair pairs[2]; flat dmat2 m; float after;
            layout(location = 20) vec2 own; vec2 next; } link;
        layout(location = 0, index = 1) out vec4 second; layout(location = 0) out vec4 first;
        void main() { first = second = vec4(link.after); }"""
    shader = spvdialect.info(build(source, "frag"))
    members = shader.inputs[0].layout.members
    assert [member.location for member in members] == [2, 5, 11, 13, 20, 21]
    assert [member.location for member in members[1].layout.element.members] == [5, 7]
    assert [(each.name, each.index) for each in shader.outputs] == [("first", None), ("second", 1)]


def test_variables_of_one_struct_have_their_own_locations():
    source = """layout(triangles) in; layout(points, max_vertices = 1) out;
        struct S { vec4 a; vec4 b; };
        layout(location = 1) in S one[]; layout(location = 4) in S two[];
        void main() { gl_Position = one[2].a + two[0].b; }"""
    shader = spvdialect.info(build(source, "geom"))
    found = [[(m.location, m.used_by) for m in v.layout.element.members] for v in shader.inputs]
    assert found == [[(1, ("main",)), (2, ())], [(4, ()), (5, ("main",))]]
    assert Mode("OutputVertices", (1,), (None,)) in shader.entry_points[0].modes


def test_buffer_references_lead_through_their_cycle():
    shader = fault("reference-cycle.comp")
    roots, spare = shader.push_constants[0].layout.members
    tree, leaf = (shader.pointees[each.pointee] for each in (roots.layout.element, spare.layout))
    assert [(m.name, m.offset) for m in tree.members] == [("kids", 0), ("leaf", 16), ("depth", 24)]
    assert [(m.name, m.offset) for m in leaf.members] == [("owner", 0), ("weight", 8)]
    assert shader.pointees[leaf.members[0].layout.pointee] is tree
    assert [each["name"] for each in shader.to_dict()["pointees"]] == ["Tree", "Leaf"]


USER = """
OpCapability Shader
OpCapability VariablePointers
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpEntryPoint GLCompute %idle "idle"
OpExecutionMode %main LocalSize 1 1 1
OpExecutionMode %idle LocalSize 1 1 1
OpDecorate %block Block
OpMemberDecorate %block 0 Offset 0
OpMemberDecorate %block 1 Offset 4
OpMemberDecorate %block 2 Offset 8
OpDecorate %in DescriptorSet 0
OpDecorate %in Binding 0
OpDecorate %out DescriptorSet 0
OpDecorate %out Binding 1
%void = OpTypeVoid
%int = OpTypeInt 32 0
%block = OpTypeStruct %int %int %int
%to_block = OpTypePointer StorageBuffer %block
%to_int = OpTypePointer StorageBuffer %int
%to_local = OpTypePointer Function %block
%to_local_int = OpTypePointer Function %int
%to_private = OpTypePointer Private %block
%nothing = OpTypeFunction %void
%takes_pointer = OpTypeFunction %void %to_block
%one = OpConstant %int 1
%two = OpConstant %int 2
%in = OpVariable %to_block StorageBuffer
%out = OpVariable %to_block StorageBuffer
%private = OpVariable %to_private Private
%last = OpFunction %void None %takes_pointer
%given = OpFunctionParameter %to_block
%1 = OpLabel
%2 = OpAccessChain %to_int %given %two
OpStore %2 %one
OpReturn
OpFunctionEnd
%idle = OpFunction %void None %nothing
%3 = OpLabel
OpReturn
OpFunctionEnd
%main = OpFunction %void None %nothing
%4 = OpLabel
%local = OpVariable %to_local Function
{}
OpReturn
OpFunctionEnd
"""
FROM_LOCAL = "%p = OpAccessChain %to_local_int %local %one %x = OpLoad %int %p"
FROM_WHOLE = "%x = OpCompositeExtract %int %w 0 %y = OpIAdd %int %x %x"


@pytest.mark.parametrize(
    ("body", "used"),
    [
        ("%p = OpAccessChain %to_int %in %one %x = OpLoad %int %p", [1]),
        ("%p = OpAccessChain %to_int %in %one", []),
        ("%p = OpCopyObject %to_block %in %x = OpFunctionCall %void %last %p", [2]),
        (f"%w = OpLoad %block %in {FROM_WHOLE}", [0]),
        (f"%w = OpLoad %block %in Volatile {FROM_WHOLE}", [0, 1, 2]),
        (f"%w = OpLoad %block %in OpStore %local %w {FROM_LOCAL}", [1]),
        (f"OpCopyMemory %local %in {FROM_LOCAL}", [1]),
        (f"OpCopyMemory %private %in %w = OpLoad %block %private {FROM_WHOLE}", [0]),
        ("OpCopyMemory %out %in", [0, 1, 2]),
        ("OpCopyMemory %in %local", [0, 1, 2]),
        ("%w = OpLoad %block %in OpStore %out %w", [0, 1, 2]),
        ("%w = OpLoad %block %in %v = OpCompositeInsert %block %one %w 1", [0, 1, 2]),
    ],
)
def test_used_members(body, used):
    binary = oracles.assemble(USER.format(body))
    oracles.validate(binary)
    members = spvdialect.info(binary).bindings[0].layout.members
    assert [member.used_by for member in members] == [("main",) * (n in used) for n in range(3)]


def test_a_length_is_a_use_also_in_an_array_of_buffers():
    source = """layout(binding = 0) buffer B { uint a; uint b; uint rest[]; } all_[2];
        void main() { all_[gl_WorkGroupID.x].a = all_[1].rest.length(); }"""
    members = spvdialect.info(build(source)).bindings[0].layout.members
    assert [member.used_by for member in members] == [("main",), (), ("main",)]


def test_used_push_constants_agree_with_spirv_cross():
    binary = build("""layout(push_constant) uniform P { vec4 a; float b[2]; mat2 c; int d; } p;
        layout(binding = 0) buffer B { float x; }; float f() { return p.c[1].x; }
        void main() { x = f() + p.a.y; }""")
    arguments = [oracles.require("spirv-cross"), "-", "-V", "--dump-resources"]
    dump = subprocess.run(arguments, input=binary, capture_output=True, check=True).stderr.decode()
    members = spvdialect.info(binary).push_constants[0].layout.members
    ours = [str(n) for n, member in enumerate(members) if member.used_by]
    assert ours == sorted(re.findall(r"Member #\s*(\d+)", dump)) == ["0", "2"]


def test_modes_that_take_ids():
    source = "layout(local_size_x = 4, local_size_x_id = 5, local_size_z = 3) in; void main() {}"
    shader = spvdialect.info(build(source, "comp", "--target-env", "vulkan1.3"))
    assert shader.entry_points[0].modes == (Mode("LocalSizeId", (4, 1, 3), (5, None, None)),)
    assert "4 (spec id 5), 1, 3" in to_table(shader)


def test_instructions_are_those_of_the_binary():
    binary = oracles.assemble(USER.format("%x = OpFunctionCall %void %last %in"))
    shader, opcodes = spvdialect.info(binary), Counter(map(opcode, instructions(binary)))
    counts = shader.instructions
    assert {each.opcode: each.count for each in counts.opcodes} == opcodes
    assert counts.total == opcodes.total()
    assert [each.count for each in counts.functions] == [7, 4, 6]
    assert [each.instructions for each in shader.entry_points] == [13, 4]
    assert json.loads(command("info", "--json", stdin=binary).out) == shader.to_dict()
    module = spvdialect.deserialize(binary)
    written = instructions(spvdialect.serialize(module))
    assert spvdialect.info(module).instructions.total == len(written) < counts.total
    module.vce_triple = None
    assert spvdialect.info(module).instructions is None
