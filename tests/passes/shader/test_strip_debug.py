"""`strip-debug`, beside spirv-opt's."""

import re

import pytest

import spvdialect
from spvdialect.passes.shader import strip_debug
from support import oracles, shaders
from support.commands import command

DEBUG = r"Op(?:Name|MemberName|Source\w*|Line|NoLine|ModuleProcessed)\b|DebugInfo"


def stripped(binary):
    module = spvdialect.deserialize(binary)
    strip_debug(module)
    result = spvdialect.serialize(module)
    oracles.validate(result)
    assert not re.search(DEBUG, oracles.disassemble(result))
    return result


@pytest.mark.parametrize("name", ["specialised.comp", "material.frag.hlsl"])
@pytest.mark.parametrize("debug", ["-g", "-gVS"])
def test_it_behaves_as_spirv_opts(name, debug):
    binary = shaders.build(name, debug)
    ours, theirs = (
        stripped(binary),
        oracles.optimize(binary, "--strip-nonsemantic", "--strip-debug"),
    )
    assert b"NonSemantic" not in ours and b"non_semantic" not in ours
    assert oracles.behaviour(theirs, ours) == "same"
    assert len(stripped(ours)) == len(ours)


@pytest.mark.parametrize("name", ["dxc_debug_info", "slang_debug_info", "odd_declarations"])
def test_what_other_compilers_write(name):
    assert b"relaxed_extended" not in stripped(shaders.build(f"{name}.spvasm"))


@pytest.mark.parametrize(
    ("name", "kept"),
    [("clspv_reflection", "ClspvReflection"), ("opencl_library", "LinkageAttributes")],
)
def test_reflection_and_linkage_stay(name, kept):
    binary = shaders.build(f"{name}.spvasm")
    before, after = (oracles.disassemble(each) for each in (binary, stripped(binary)))
    assert after.count(kept) == before.count(kept) > 0


def test_printf_stays_and_no_name_shows_in_the_text():
    source = """#version 450
    #extension GL_EXT_debug_printf : require
    layout(binding = 0) buffer Secret { float secret_member; } secret_block;
    float secret_function(float secret_argument) { return secret_argument; }
    void main() { debugPrintfEXT("got %f", secret_function(secret_block.secret_member)); }"""
    binary = oracles.glslang(source, "comp", "-gVS")
    assert re.findall(r'OpString "(.*)"', oracles.disassemble(stripped(binary))) == ["got %f"]
    text = command("opt", "--strip-debug", "--mlir-print-debuginfo", stdin=binary).out
    assert b'"GLCompute" @main' in text and b"secret" not in text.lower()


def test_locations_of_any_dialect():
    text = b'func.func @kept() { return loc("a.c":1:2) } loc("a.c":1:1)'
    done = command("opt", "--strip-debuginfo", "--mlir-print-debuginfo", stdin=text)
    assert b"@kept" in done.out and b"a.c" not in done.out and b"stdin" not in done.out
