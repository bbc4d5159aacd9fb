"""`spvdialect diff`, on edits whose right report is known."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

import spvdialect
from spvdialect.compare.sequences import line_up
from support import oracles
from support.commands import command
from support.shuffle import shuffled
from support.specs import seeds

SHADER = """#version 450
layout(binding = 0) uniform Look { vec4 tint; float gain; } look;
layout(binding = 1) uniform sampler2D image;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(constant_id = 3) const int count = 4;
float scale = 1.5;
float square(float x) { return x * x + 1.0; }
float cube(float x) { return x * x * x; }
void main() {
    vec4 texel = texture(image, uv);
    float sum = 0, other = 0;
    for (int i = 0; i < count * 2; i++) { sum += square(texel.x); other += cube(texel.y); }
    color = texel * look.tint * sum * other * scale;
}"""


@cache
def build(source=SHADER, *flags):
    return oracles.glslang(source, "frag", *flags)


def edited(difference):
    return [
        " ".join([line[0], *line[1:].split()])
        for change in difference.changes
        for line in change.lines
        if line[0] != " "
    ]


@pytest.mark.parametrize("flags", [(), ("-g0",)], ids=["named", "stripped"])
@pytest.mark.parametrize(
    ("old", "new", "expected", "count", "shown"),
    [
        ("binding = 1", "binding = 2", "interface variable", 2, "Binding(2)"),
        ("location = 0) in", "location = 5) in", "interface variable", 2, "Location(5)"),
        ("in vec2", "flat in vec2", "interface variable", 2, "Flat"),
        ("float gain", "layout(offset = 32) float gain", "interface struct", 2, "Offset(32)"),
        ("count = 4", "count = 5", "interface constant", 2, "si32 5"),
        ("constant_id = 3", "constant_id = 9", "interface constant", 2, "SpecId(9)"),
        ("count * 2", "count * 3", "declarations constant", 2, "si32 3"),
        (
            "float scale",
            "layout(early_fragment_tests) in; float scale",
            "interface mode",
            1,
            "Early",
        ),
        ("+ 1.0", "+ 2.0", "functions function", 2, "f32 2.0"),
        ("+ 1.0", "- 1.0", "functions function", 2, "FSub"),
        ("square(texel.x)", "square(-texel.x)", "functions function", 3, "FNegate"),
        ("sum * other", "other * sum", "functions function", 4, "Load"),
    ],
)
def test_an_edit_shows_once(flags, old, new, expected, count, shown):
    after = shuffled(build(SHADER.replace(old, new), *flags), Random(1))
    difference = spvdialect.diff(build(SHADER, *flags), after)
    assert [f"{each.section} {each.kind}" for each in difference.changes] == [expected]
    assert len(edited(difference)) <= count and any(shown in line for line in edited(difference))


def test_a_mode_with_other_operands_is_one_change():
    source = "#version 450\nlayout(vertices = {}) out; void main() {{}}"
    (change,) = spvdialect.diff(
        *(oracles.glslang(source.format(n), "tesc") for n in (3, 4))
    ).changes
    assert change.lines == (
        "-ExecutionMode @main OutputVertices 3",
        "+ExecutionMode @main OutputVertices 4",
    )


def test_debug_names_count_only_on_request():
    for old, new in (("gain", "boost"), ("texel", "sample_"), ("cube", "third"), ("Look", "Style")):
        before, after = build(), build(SHADER.replace(old, new))
        assert not spvdialect.diff(before, after)
        lines = edited(spvdialect.diff(before, after, debug_names=True))
        assert len(lines) == 2 and f'name = "{new}' in lines[1]
    swapped = re.sub("sum|other", lambda m: "sum" if m[0] == "other" else "other", SHADER)
    assert not spvdialect.diff(build(), build(swapped))
    assert not spvdialect.diff(build(), build(SHADER, "-g0"))


def module(body, header="requires #spirv.vce<v1.3, [Shader, Linkage], []>"):
    return spvdialect.parse(f"spirv.module Logical GLSL450 {header} {{\n{body}\n}}")


def function(lines):
    return module('spirv.func @f(%v0: i32) -> i32 "None" {\n' + "\n".join(lines) + "\n}")


@pytest.mark.parametrize("seed", seeds(8))
def test_each_inserted_instruction_is_one_line_amid_its_like(seed):
    random = Random(seed)
    lines = [f"%v{n + 1} = spirv.IAdd %v{n}, %v{random.choice([0, n])} : i32" for n in range(200)]
    lines.append("spirv.ReturnValue %v200 : i32")
    more = lines.copy()
    for n in sorted(random.sample(range(200), 3), reverse=True):
        more.insert(n, f"%new{n} = spirv.IAdd %v{n}, %v{n} : i32")
    assert [line[0] for line in edited(spvdialect.diff(function(lines), function(more)))] == [
        *"+++"
    ]
    assert [line[0] for line in edited(spvdialect.diff(function(more), function(lines)))] == [
        *"---"
    ]


def twins(first, second, order="ab"):
    pointer = "!spirv.ptr<f32, Private>"
    variables = [f"spirv.GlobalVariable @{name} : {pointer}" for name in order]
    return module(f"""{" ".join(variables)}
        spirv.func @f() "None" {{
          %p = spirv.mlir.addressof @{first} : {pointer}
          %q = spirv.mlir.addressof @{second} : {pointer}
          %x = spirv.Load "Private" %p : f32
          spirv.Store "Private" %q, %x : f32
          spirv.Return
        }}""")


def test_twins_are_interchangeable_but_not_the_same():
    assert not spvdialect.diff(twins("a", "b"), twins("b", "a"))
    assert not spvdialect.diff(twins("a", "a"), twins("b", "b", "ba"))
    assert len(edited(spvdialect.diff(twins("a", "b"), twins("a", "a")))) == 2


def test_text_without_requirements():
    one, two = (module(f"spirv.SpecConstant @c = {n} : i32", "") for n in (1, 2))
    assert not spvdialect.diff(one, one) and "requires" not in str(one)
    assert len(edited(spvdialect.diff(one, two))) == 2
    added = edited(spvdialect.diff(one, module("spirv.SpecConstant @c = 1 : i32")))
    assert added == ["+ version 1.3", "+ capability Linkage", "+ capability Shader"]


def test_a_change_inside_a_cycle_of_structs():
    source = oracles.shared("faults/reference-cycle.comp").read_text(encoding="utf-8")
    moved = source.replace("float weight", "layout(offset = 24) float weight")
    before, after = (oracles.glslang(each, "comp", "-g0") for each in (source, moved))
    assert not spvdialect.diff(before, shuffled(before, Random(0)))
    assert edited(spvdialect.diff(before, after)) == ["- f32 {Offset(8)}", "+ f32 {Offset(24)}"]


def test_deep_types_and_names_that_are_no_identifiers():
    def deep(element):
        type = "!spirv.array<1 x " * 1500 + element + ">" * 1500
        return module(rf'spirv.GlobalVariable @"a\0A\FF{{}}" : !spirv.ptr<{type}, Private>')

    text = str(spvdialect.diff(deep("f32"), deep("i32")))
    assert text.count("\n") == 3 and text.count(r'@"a\0A\FF{}"') == 2


@pytest.mark.parametrize("seed", seeds(20))
def test_lined_up_pairs_rise_and_are_equal(seed):
    random = Random(seed)
    keys = tuple(random.choices("abcd", k=random.randrange(40)) for _ in range(2))
    pairs = line_up([keys], [keys])
    assert all(keys[0][old] == keys[1][new] for old, new in pairs)
    assert all(a < c and b < d for (a, b), (c, d) in pairwise(pairs))
    assert bool(pairs) == bool(set(keys[0]) & set(keys[1]))


def test_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = """#version 450
        layout(location = 0) in float gain; layout(location = 0) out float level;
        void main() { level = gain; }"""
    (tmp_path / "old.spv").write_bytes(build(source))
    (tmp_path / "new.spv").write_bytes(
        build(source.replace("0) in", "2) in").replace("= g", "=-g"))
    )
    (tmp_path / "bad.mlir").write_text("spirv.module {")
    done = command("diff", "old.spv", "new.spv", "-U", "1")
    manual = Path(__file__).parents[2] / "docs" / "commands.md"
    assert done.status == 1 and f"-U 1\n{done.out.decode()}```" in manual.read_text("utf-8")
    text = command("opt", "old.spv").out
    assert command("diff", "old.spv", "-", "--debug-names", stdin=text) == (0, b"", "")
    for arguments, said in (
        (["old.spv", "bad.mlir"], "bad.mlir:1:"),
        (["absent.spv", "old.spv"], "cannot read absent.spv"),
        (["old.spv", "new.spv", "-o", "no/folder"], "cannot write"),
        (["old.spv"], "required"),
        (["-", "-"], "only one"),
        (["old.spv", "new.spv", "-U", "-1"], "negative"),
    ):
        done = command("diff", *arguments)
        assert (done.status, done.out) == (2, b"") and said in done.err
