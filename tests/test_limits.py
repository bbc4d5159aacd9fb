"""All of SPIR-V's depth works everywhere, and past a limit comes an error that names it."""

import gc
import subprocess
import sys
from array import array
from pathlib import Path

import pytest

import spvdialect
from spvdialect import cli, limits
from spvdialect.export import llvm_ir
from spvdialect.ir import Operation
from spvdialect.passes import PassManager
from spvdialect.passes.registry import pass_names
from spvdialect.text import cursor, long_lists
from spvdialect_generated.spirv import opcodes as o
from support import depths, extremes
from support.extremes import binary, binary_chain, doubling, kernel, shader

DEEPEST = 1023
FAR = 100_000
BILLION = 10**9
NESTS = [extremes.selections, extremes.loops, extremes.scf, extremes.arrays, extremes.structs]


@pytest.mark.parametrize("nest", [each for each in NESTS if each is not extremes.scf])
def test_deepest_nests_in_the_library(nest):
    settings = sys.getrecursionlimit(), gc.isenabled()
    op = spvdialect.parse(nest(DEEPEST))
    op.verify()
    assert str(spvdialect.parse(spvdialect.to_text(op.clone(), generic=True))) == str(op)
    data = spvdialect.serialize(op)
    module = spvdialect.deserialize(data)
    assert len(spvdialect.serialize(module)) == pytest.approx(len(data), rel=0.2)
    constructs = [each for each in module.walk() if each.regions]
    assert len(constructs) >= (2 if nest in (extremes.arrays, extremes.structs) else DEEPEST)
    assert (sys.getrecursionlimit(), gc.isenabled()) == settings


@pytest.mark.parametrize("nest", NESTS)
@pytest.mark.long
def test_deepest_nests_in_every_pass(nest):
    op = spvdialect.parse(nest(DEEPEST))
    for name in pass_names():
        needs_spirv, makes_spirv = name == "pick-entry-point", name.endswith("-to-spirv")
        if not (needs_spirv if nest is extremes.scf else makes_spirv):
            PassManager(name).run(op.clone())


@pytest.mark.parametrize("nest", [extremes.scf, extremes.structs])
@pytest.mark.long
def test_deepest_nests_in_every_command(nest, tmp_path):
    text, data, result = (str(tmp_path / name) for name in ("in.mlir", "in.spv", "out"))
    (tmp_path / "in.mlir").write_text(nest(DEEPEST))
    write = ["compile"] if nest is extremes.scf else ["translate", "--serialize-spirv"]
    assert cli.run([*write, text, "-o", data]) == 0
    for command in (["opt"], ["translate", "--deserialize-spirv"], ["info"], ["graph"]):
        assert cli.run([*command, data, "-o", result]) == 0
    if nest is extremes.scf:  # LLVM's text for a deep constant has a quadratic size
        assert cli.run(["opt", "--convert-spirv-to-llvm", data, "-o", text]) == 0
        assert cli.run(["translate", "--mlir-to-llvmir", text, "-o", result]) == 0


@pytest.mark.parametrize("nest", [extremes.loops, extremes.structs])
@pytest.mark.long
def test_deepest_nests_run(nest):
    buffer = array("i", [0] * 4)
    spvdialect.run(spvdialect.parse(nest(DEEPEST)), buffers=[buffer], groups=(1, 1, 1))
    assert list(buffer) == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("thread_stack", "names"),
    [(0, [*depths.BINARIES, "lists"]), (256 * 1024, [*depths.TEXTS, *depths.SHADERS])],
    ids=["main thread", "small thread"],
)
@pytest.mark.long
def test_up_to_the_limit_and_past_it_on_a_small_stack(thread_stack, names):
    command = [sys.executable, "-m", "support.depths", str(thread_stack), *names]
    done = subprocess.run(
        ["sh", "-c", 'ulimit -s 2000 && exec "$@"', "sh", *command],
        cwd=Path(__file__).parent,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout.splitlines()) == (0, names), done.stderr[-2000:]


def test_climbs_in_a_nest_grow_as_the_nest_does(monkeypatch):
    steps, parent_of = [], Operation.parent_op.fget
    monkeypatch.setattr(Operation, "parent_op", property(lambda o: steps.append(0) or parent_of(o)))
    counts = []
    for depth in (100, 1000):
        op = spvdialect.parse(extremes.exits(depth))
        steps.clear()
        spvdialect.serialize(op)
        PassManager("cse, canonicalize, convert-spirv-to-llvm").run(op)
        counts.append(len(steps))
    assert counts[0] < counts[1] < 12 * counts[0]


def in_function(line):
    return f"func.func @f() {{\n{line}\nreturn\n}}"


def array_of(id, element):
    return [o.OpTypeArray, id, element, 4]


PAST = {
    limits.MAX_NESTING: {
        "modules": lambda: "module {" * FAR + "}" * FAR,
        "generic regions": lambda: '"builtin.module"() ({' * FAR,
        "selections": lambda: extremes.selections(5000),
        "scf": lambda: extremes.scf(5000),
        "arrays": lambda: f"!t = {'!spirv.array<1 x ' * FAR}i32{'>' * FAR}",
        "function types": lambda: f"!t = {'(' * FAR}",
        "lists": lambda: f"#a = {'[' * FAR}",
        "dense elements": lambda: f"#a = dense<{'[' * FAR}",
        "locations": lambda: f"#a = loc({'fused[' * FAR}",
        "aliases": lambda: doubling("!i32", "!spirv.array<1 x $>", 5000),
        "binary selections": lambda: extremes.binary_selections(5000),
        "binary types": lambda: binary(binary_chain(FAR, array_of)),
        "binary types, last first": lambda: binary(binary_chain(5000, array_of)[::-1]),
        "binary constants": lambda: binary(
            binary_chain(5000, lambda id, part: [o.OpConstantComposite, 3, id, part])[::-1]
        ),
    },
    limits.MAX_ID_BOUND: {"id bound": lambda: binary([], bound=4 * BILLION)},
    limits.MAX_ELEMENTS: {
        "vector": lambda: kernel(f"%k = arith.constant dense<1> : vector<{BILLION}xi32>"),
        "array": lambda: shader(
            f"%k = spirv.Constant dense<1> : tensor<{BILLION}xi32> : !spirv.array<{BILLION} x i32>"
        ),
        "listed": lambda: f"#a = array<i8: {'1,' * limits.MAX_ELEMENTS}1>",
        "hexadecimal": lambda: f'#a = dense<"0x{"55" * 2**20}"> : tensor<{2**23}xi1>',
        "null vector": lambda: binary(
            [[o.OpTypeVector, 10, 3, BILLION], [o.OpConstantNull, 10, 11]]
        ),
    },
    f"{limits.MAX_TYPE_PARTS} parts": {
        "doubling types": lambda: doubling("!i32", "!spirv.struct<($, $)>"),
        "doubling lists": lambda: doubling("#1", "[$, $]"),
        "doubling strings": lambda: doubling(f'#"{"x" * 10_000}"', "[$, $]", 20),
        "doubling arrays": lambda: doubling(f"#array<i8: {'1, ' * 10_000}1>", "[$, $]", 20),
        "doubling binary types": lambda: binary(
            binary_chain(64, lambda id, part: [o.OpTypeStruct, id, part, part])
        ),
    },
    limits.MAX_DIGITS: {
        "integer": lambda: f"#a = {'9' * FAR} : i32",
        "float": lambda: f"#a = 1.{'9' * FAR} : f32",
        "dimension": lambda: f"!t = vector<{'9' * FAR}xi32>",
    },
    limits.MAX_RANK: {"rank": lambda: f"!t = tensor<{'4000000000x' * FAR}i32>"},
    limits.MAX_GROUP_DECORATIONS: {
        "groups": lambda: binary(
            [[o.OpDecorate, 10, 30, location] for location in range(2000)]
            + [[o.OpDecorationGroup, 10], [o.OpGroupDecorate, 10, *range(20, 60_000)]]
        )
    },
}


@pytest.mark.parametrize(
    ("limit", "make"),
    [pytest.param(limit, make, id=name) for limit in PAST for name, make in PAST[limit].items()],
)
def test_past_a_limit(limit, make):
    data = make()
    with pytest.raises(spvdialect.Error, match=f"error: .*limit of {limit}") as caught:
        spvdialect.parse(data) if isinstance(data, str) else spvdialect.deserialize(data)
    assert len(str(caught.value)) < 1000


@pytest.mark.parametrize(
    "text",
    [
        "dense<[$]> : tensor<9xi8>",
        "dense<[[1, 2, 3], // ]]\n [1, 2, 3], [1, 2, 3]]> : tensor<3x3xi8>",
        "array<i8: $>",
        '["]", [$]]',
    ],
)
def test_a_long_list_is_refused_before_it_is_cut_into_tokens(text, monkeypatch):
    text = "#first = [1, 2]\n#a = " + text.replace("$", ", ".join("1" * 9))
    monkeypatch.setattr(long_lists, "MAX_ELEMENTS", 8)
    monkeypatch.setattr(cursor, "tokenize", None)
    with pytest.raises(spvdialect.Error, match=r":2:\d+: error: .*limit of 8 elements"):
        spvdialect.parse(text)


def test_only_the_elements_of_one_list_count(monkeypatch):
    monkeypatch.setattr(long_lists, "MAX_ELEMENTS", 4)
    full = '[[1, 2], "a,b,c,d,e", // ,,,,\n 4]'
    op = spvdialect.parse(f"module attributes {{x.a = {full}, x.b = array<i8: 1, 2, 3, 4>}} {{}}")
    assert len(op.attributes) == 2


def test_a_huge_type_is_not_printed_without_end():
    aliases = doubling("!i32", "!spirv.struct<($, $)>", 16)
    op = spvdialect.parse(aliases + in_function("spirv.Undef : !last\n" * 1000))
    with pytest.raises(spvdialect.Error, match=f"limit of {limits.MAX_LONG_TEXT}"):
        str(op)


def test_llvm_ir_is_not_written_without_end(monkeypatch):
    monkeypatch.setattr(llvm_ir, "MAX_LONG_TEXT", 1_000_000)
    splat = "llvm.mlir.constant(dense<1> : tensor<10000xi32>) : !llvm.array<10000 x i32>\n"
    op = spvdialect.parse(f"llvm.func @f() {{\n{splat * 100}llvm.return }}")
    with pytest.raises(spvdialect.Error, match=r"16:1: error: .*limit of 1000000"):
        llvm_ir.to_llvm_ir(op)


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_info_lists_no_million_members(flags, tmp_path, capsys):
    (tmp_path / "in.mlir").write_text(
        doubling("!i32", "!spirv.struct<($, $)>", 19)
        + "spirv.module Logical GLSL450 { spirv.GlobalVariable @v : !spirv.ptr<!last, Uniform> }"
    )
    assert cli.run(["info", *flags, str(tmp_path / "in.mlir")]) == 1
    assert f"limit of {limits.MAX_LISTED_MEMBERS}" in capsys.readouterr().err


@pytest.mark.parametrize(
    "constant",
    ["Constant #spirv.null", "Undef", "EXT.ConstantCompositeReplicate [1 : i32]"],
)
def test_folding_leaves_a_billion_elements_unexpanded(constant):
    type = f"!spirv.array<{BILLION} x i32>"
    op = spvdialect.parse(
        shader(f"""%k = spirv.{constant} : {type}
        %j = spirv.CompositeInsert %one, %k[5 : i32] : i32 into {type}
        %r = spirv.CompositeExtract %j[6 : i32] : {type}""")
    )
    PassManager("canonicalize").run(op)
    assert len(spvdialect.serialize(op)) < 1000


def test_lowering_makes_no_splat_of_a_billion_elements():
    type = f"vector<{BILLION}xi32>"
    op = spvdialect.parse(f"""func.func @f(%a: {type}) -> {type} {{
        %b = arith.floordivsi %a, %a : {type}
        return %b : {type} }}""")
    with pytest.raises(spvdialect.Error, match=f":2:14: error: .*limit of {limits.MAX_ELEMENTS}"):
        PassManager("convert-arith-to-spirv").run(op)


@pytest.mark.parametrize("text", ['"\\' * FAR, '#a = "open\n', '#a = "', '#a = "open\\"'], ids=len)
def test_a_string_that_is_left_open(text):
    with pytest.raises(spvdialect.Error, match="in string literal"):
        spvdialect.parse(text)
