"""`link`, beside spirv-link."""

import re

import numpy as np
import pytest

import spvdialect
from spvdialect.errors import Error
from support import oracles, shaders
from support.commands import command

TYPES = """
%void = OpTypeVoid  %u = OpTypeInt 32 0  %f = OpTypeFloat 32  %u3 = OpTypeVector %u 3
%zero = OpConstant %u 0  %one = OpConstant %u 1  %n = OpSpecConstant %u 2
%Row = OpTypeArray %u %n  %Pair = OpTypeStruct %u %u
%private = OpTypePointer Private %u  %rows = OpTypePointer Private %Row
%input = OpTypePointer Input %u3  %id = OpVariable %input Input
%action = OpTypeFunction %void  %combine = OpTypeFunction %u %Pair
"""
NOTES = """OpName %state "state"  OpName %id "id"
OpDecorate %n SpecId 0  OpDecorate %id BuiltIn GlobalInvocationId
"""
PROGRAM = f"""OpCapability Shader  OpCapability Linkage  OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %id
OpExecutionMode %main LocalSize 2 1 1
OpName %Pair "Mine" {NOTES}
OpDecorate %mix LinkageAttributes "mix" Import  OpDecorate %table LinkageAttributes "table" Import
OpDecorate %Words ArrayStride 4  OpDecorate %Data Block  OpMemberDecorate %Data 0 Offset 0
OpDecorate %data DescriptorSet 0  OpDecorate %data Binding 0
{TYPES}
%Words = OpTypeRuntimeArray %u  %Data = OpTypeStruct %Words  %seven = OpConstant %u 7
%block = OpTypePointer StorageBuffer %Data  %word = OpTypePointer StorageBuffer %u
%data = OpVariable %block StorageBuffer  %table = OpVariable %rows Private
%state = OpVariable %private Private %seven
%mix = OpFunction %u None %combine  %unused = OpFunctionParameter %Pair  OpFunctionEnd
%main = OpFunction %void None %action  %start = OpLabel
%cell = OpAccessChain %private %table %one  %own = OpLoad %u %state  OpStore %cell %own
%pair = OpCompositeConstruct %Pair %own %one  %mixed = OpFunctionCall %u %mix %pair
%ids = OpLoad %u3 %id  %x = OpCompositeExtract %u %ids 0
%out = OpAccessChain %word %data %zero %x  OpStore %out %mixed
OpReturn OpFunctionEnd"""
LIBRARY = f"""OpCapability Shader  OpCapability Linkage  OpCapability Int64
OpExtension "SPV_KHR_linkonce_odr"  OpMemoryModel Logical GLSL450
OpName %Pair "Theirs" OpName %mix "main" {NOTES}
OpDecorate %mix LinkageAttributes "mix" Export  OpDecorate %table LinkageAttributes "table" Export
{TYPES}
%hundred = OpConstant %u 100  %state = OpVariable %private Private %hundred
%table = OpVariable %rows Private
%mix = OpFunction %u None %combine  %pair = OpFunctionParameter %Pair  %start = OpLabel
%cell = OpAccessChain %private %table %one  %shared = OpLoad %u %cell  %own = OpLoad %u %state
%first = OpCompositeExtract %u %pair 0  %ids = OpLoad %u3 %id  %x = OpCompositeExtract %u %ids 0
%a = OpIMul %u %first %shared  %b = OpIAdd %u %a %own  %c = OpIAdd %u %b %x
OpReturnValue %c OpFunctionEnd"""


@pytest.fixture(scope="module")
def program():
    return oracles.assemble(PROGRAM)


@pytest.fixture(scope="module")
def library():
    return oracles.assemble(LIBRARY)


def linked(*modules, **options):
    binary = spvdialect.serialize(spvdialect.link(modules, **options))
    oracles.validate(binary)
    return binary


def results(binary, device="cpu"):
    data = np.zeros(2, np.uint32)
    spvdialect.run(binary, [data], device=device)
    return data.tolist()


@pytest.mark.parametrize("version", ["spv1.3", "spv1.5"])
@pytest.mark.parametrize("order", [1, -1])
def test_imports_meet_exports(program, version, order):
    binary = linked(*[program, oracles.assemble(LIBRARY, version)][::order])
    oracles.validate(binary, "vulkan1.2")
    assert results(binary) == [149, 150]
    text = oracles.disassemble(binary)
    assert f"Version: {version[3:]}" in text and "Int64" in text and "inkage" not in text
    for once in ("OpSpecConstant", "BuiltIn", "OpTypeArray", "OpTypeStruct %uint %uint"):
        assert text.count(once) == 1, once
    assert len(re.findall('OpName .* "state"', text)) == 2


def test_it_behaves_as_spirv_links(program, library, tmp_path):
    paths = [tmp_path / "a.spv", tmp_path / "b.spv"]
    for path, data in zip(paths, (program, library)):
        path.write_bytes(data)
    theirs = oracles.tool("spirv-link", *paths, "-o", "-")
    ours = command("link", *paths).out
    assert oracles.behaviour(theirs, ours) == "same"
    oracles.require_vulkan()
    assert results(ours, "vulkan") == [149, 150]


def test_text_and_ops_are_taken_and_left_alone(program, library, tmp_path):
    first, second = spvdialect.deserialize(program), str(spvdialect.deserialize(library))
    before = str(first)
    assert results(linked(first, second)) == [149, 150]
    assert str(first) == before
    (tmp_path / "b.mlir").write_text(second)
    output = tmp_path / "c.mlir"
    assert command("link", "-", tmp_path / "b.mlir", "-o", output, stdin=program).status == 0
    assert results(spvdialect.parse(output.read_text())) == [149, 150]


def test_libraries_and_partial_links(program, library):
    assert oracles.disassemble(linked(program, library, create_library=True)).count("Export") == 2
    again = oracles.assemble(PROGRAM.replace('"main"', '"again"'))
    partial = linked(program, again, allow_partial_linkage=True)
    assert oracles.disassemble(partial).count("Import") == 2
    assert "Import" not in oracles.disassemble(linked(partial, linked(library)))


def test_one_of_each_link_once_symbol_stays(program):
    once = oracles.assemble(LIBRARY.replace("Export", "LinkOnceODR"))
    binary = linked(once, program, once)
    assert oracles.disassemble(binary).count("OpFunction ") == 2
    assert results(binary) == [149, 150]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"mix" Export',
            '"other" Export',
            "a.spv imports 'mix', but it is not exported by .*b.spv",
        ),
        ("OpTypeStruct %u %u", "OpTypeStruct %u %f", "'mix' has type .*a.spv, but .*f32.*b.spv"),
        ("SpecId 0", "SpecId 1", "'table' has type .*a.spv, but .*b.spv"),
        ("Logical GLSL450", "Logical Simple", "model is GLSL450 in .*a.spv, but Simple in .*b.spv"),
        ("OpDecorate %n", "OpDecorate %id Flat OpDecorate %n", "differently in both .*a.spv and"),
    ],
)
def test_errors_name_both_modules(program, tmp_path, old, new, message):
    paths = [tmp_path / name for name in ("a.spv", "b.spv", "c.spv")]
    for path, data in zip(paths, (program, oracles.assemble(LIBRARY.replace(old, new)), b"old")):
        path.write_bytes(data)
    done = command("link", *paths[:2], "-o", paths[2])
    assert done.status == 1 and re.search(message, done.err), done.err
    assert paths[2].read_bytes() == b"old"


def test_doubles(program, library):
    with pytest.raises(Error, match="is exported in both module 2 and module 3"):
        spvdialect.link([program, library, library])
    with pytest.raises(Error, match="entry point 'main' in both module 1 and module 3"):
        spvdialect.link([program, library, program])
    with pytest.raises(Error, match="takes a list of modules"):
        spvdialect.link(program)


def kernel(name, size, target="vulkan1.1"):
    source = f"""#version 450
    layout({size}) in;
    layout(binding = 0) buffer Data {{ uint data[]; }};
    void main() {{ data[gl_LocalInvocationIndex] = gl_WorkGroupSize.x; }}"""
    return oracles.glslang(source, "comp", "-e", name, "--sep", "main", "--target-env", target)


def test_each_kernel_keeps_its_workgroup_size():
    binary = linked(kernel("one", "local_size_x = 2"), kernel("two", "local_size_x_id = 0"))
    for name, values, expected in [("one", {0: 3}, [2, 2, 0, 0]), ("two", {0: 3}, [3, 3, 3, 0])]:
        data = np.zeros(4, np.uint32)
        spvdialect.run(binary, [data], entry_point=name, spec_constants=values)
        assert data.tolist() == expected


def test_a_module_that_cannot_rise_to_the_version():
    old, new = kernel("old", "local_size_x = 1", "vulkan1.0"), shaders.build("specialised.comp")
    with pytest.raises(Error, match=r"module 1 needs SPIR-V 1.3 or earlier, but module 2 is"):
        spvdialect.link([old, new])


@pytest.mark.parametrize("name", ["opencl_nested_recursion.spvasm", "linked_list.comp"])
def test_recursive_structs_merge(name):
    binary = shaders.build(name)
    other = spvdialect.deserialize(binary)
    for op in other.body.entry:
        if op.name == "spirv.EntryPoint":
            op.entry_name = f"other {op.fn}"
        elif op.attributes.pop("linkage_attributes", None):
            assert op.regions[0].blocks
    before, after = (oracles.disassemble(each) for each in (binary, linked(binary, other)))
    assert after.count("OpTypeStruct") == before.count("OpTypeStruct")
