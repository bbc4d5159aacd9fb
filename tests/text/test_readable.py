"""What the commands print: aliases for long types, and values under their debug names."""

import re
from pathlib import Path

import pytest

import spvdialect
from spvdialect.ir.strings import quote
from support import oracles, shaders
from support.commands import command

FOLDER = Path(__file__).with_name("shaders")
BLOCK = "!spirv.struct<{}, (vector<4xf32> [0], !spirv.array<4 x f32, stride=16> [16]), Block>"


def in_function(body, globals="", attributes=""):
    return f"""spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {attributes} {{
      {globals}
      spirv.func @main() "None" {{
        {body}
        spirv.Return
      }}
    }}"""


def readable(text):
    """Both readers must take the result for the same IR."""
    op = spvdialect.parse(text, allow_unregistered=True)
    printed = spvdialect.to_text(op, readable=True)
    assert str(spvdialect.parse(printed, allow_unregistered=True)) == str(op)
    plain, short = (
        oracles.tool("mlir-opt", "--allow-unregistered-dialect", data=each.encode())
        for each in (str(op), printed)
    )
    assert plain == short
    return printed


def binaries(group):
    if group == "corpus":
        paths = sorted(oracles.shared("corpus").rglob("*.spvasm"))[::12]
        return [oracles.assemble(path.read_text("utf-8"), path.parent.name) for path in paths]
    if group == "large":
        return [
            oracles.glslang((FOLDER / "deferred.frag").read_text("utf-8"), "frag"),
            oracles.glslang(
                (FOLDER / "cloth.comp.hlsl").read_text("utf-8"), "comp", "-D", "-e", "main"
            ),
        ]
    names = [name for name in shaders.names() if not name.endswith(".spvasm")]
    return (
        [shaders.build(name) for name in names[::3]]
        if group == "own"
        else [shaders.build(name, "-gVS") for name in names[1::12]]
    )


@pytest.mark.parametrize("group", ["corpus", "own", "large", "debug"])
def test_few_lines_are_long_and_nothing_is_lost(group):
    lines = []
    for binary in binaries(group):
        text = command("opt", stdin=binary).out.decode()
        for body in re.findall(r"(?ms)^    spirv\.func [^\n]*\{\n(.*?)^    \}", text):
            lines += body.splitlines()
        module = spvdialect.parse(text).regions[0].entry.first
        assert str(module) == str(spvdialect.deserialize(binary))
    assert sum(len(line) > 120 for line in lines) < 0.03 * len(lines)


def test_a_shader_reads_like_its_source():
    binary = binaries("large")[0]
    text = command("opt", stdin=binary).out.decode()
    assert "!UBO = !spirv.struct<UBO, (vector<4xf32> [0], !Light_x6 [16]" in text
    assert "%ubo = spirv.mlir.addressof @ubo : !uniform_UBO" in text
    assert "spirv.AccessChain %ubo[%c1, " in text
    assert '%roughness: !local_f32 {debug.name = "roughness"}' in text
    assert 'spirv.Load "Function" %albedo' in text
    local = command("opt", "--mlir-print-local-scope", stdin=binary).out.decode()
    assert local.strip() == str(spvdialect.parse(text))
    assert "!UBO" not in local


def test_any_debug_name_gives_a_name_of_its_own():
    names = ["x", "x", "x_0", "0", "7up", "arg0", "", "größe", "光", "影", 'a"b\n', "%", "-", "a#1"]
    names += ["cst0_i32", "n" * 500, "n" * 501, "\udcff", "a.b"]
    lines = [
        f"%{n} = spirv.Variable {{debug.name = {quote(name)}}} : !spirv.ptr<f32, Function>"
        for n, name in enumerate(names)
    ]
    text = readable(in_function("\n".join([*lines, "%c = spirv.Constant 0 : i32"])))
    given = re.findall(r"(?m)^ *(%\S+) = ", text)
    assert len(set(given)) == len(names) + 1
    assert {"%x", "%_7up", "%u5149", "%a.b"} <= set(given)


def test_any_struct_name_gives_an_alias_of_its_own():
    names = ["a.b", "a_b", "a_b_1", "v4f32", "f32", "uniform_a_b", "_"]
    pointers = [f"!spirv.ptr<{BLOCK.format(name)}, Uniform>" for name in names]
    globals = [f"spirv.GlobalVariable @g{n} : {type}" for n, type in enumerate(pointers)]
    text = readable(in_function("", "\n".join(globals)))
    assert "!a_b = !spirv.struct<a.b, (" in text
    for name in ("1", "光", 'x">, (', "!spirv.ptr<", "%"):
        type = f"!spirv.ptr<{BLOCK.format(quote(name))}, Uniform>"
        op = spvdialect.parse(in_function("", f"spirv.GlobalVariable @g : {type}"))
        text = spvdialect.to_text(op, readable=True)
        assert text.startswith("!")
        assert str(spvdialect.parse(text)) == str(op)


def test_a_block_without_a_name_goes_by_its_struct():
    type = f"!spirv.ptr<{BLOCK.format('Camera')}, Uniform>"
    body, variable = f"%0 = spirv.mlir.addressof @spirv_var_3 : {type}", "spirv.GlobalVariable"
    text = in_function(body, f"{variable} @spirv_var_3 : {type}", "attributes {debug.sources = []}")
    assert "%Camera = spirv.mlir.addressof @spirv_var_3 : !uniform_Camera" in readable(text)


def test_a_recursive_struct_keeps_its_references_inside_it():
    link = "!spirv.ptr<!spirv.struct<Node>, PhysicalStorageBuffer>"
    node = f"!spirv.struct<Node, ({link} [0], !spirv.array<2 x {link}, stride=8> [8])>"
    variable = f"%0 = spirv.Undef : !spirv.ptr<!spirv.ptr<{node}, PhysicalStorageBuffer>, Function>"
    text = readable(in_function(variable))
    assert text.startswith(f"!Node = {node}\n")
    assert "spirv.Undef : !local_ref_Node\n" in text


def test_strings_and_opaque_text_are_left_alone():
    type = f"!spirv.ptr<{BLOCK.format('B')}, Uniform>"
    notes = (
        f'a = "{type} vector<4xf32>", b = #t.x<{type}, "\\"",\n vector<4xf32>>, c = !t.y<{type}>'
    )
    text = readable(in_function(f"%0 = spirv.Undef {{{notes}}} : {type}"))
    assert f"{{{notes}}} : !uniform_B" in text
