"""What hand-written IR becomes in a binary."""

import re

import pytest

import spvdialect
from support import oracles


def module(body, version="1.3", capabilities="Shader, Linkage"):
    needs = f"#spirv.vce<v{version}, [{capabilities}], []>"
    return spvdialect.parse(f"spirv.module Logical GLSL450 requires {needs} {{\n{body}\n}}")


def assembly(op):
    """The binary's disassembly, once it has proved valid and stable."""
    binary = spvdialect.serialize(op)
    oracles.validate(binary)
    oracles.assert_round_trips(binary)
    return oracles.disassemble(binary)


def function(body, version="1.3"):
    head = 'spirv.func @f(%c: i1, %k: i32, %a: i32, %b: i32) -> i32 "None"'
    return module(f"{head} {{\n{body}\n}}", version)


def returned(op, c, k, a=10, b=20):
    """Runs the function of `function` by walking its disassembled blocks."""
    text = oracles.tool("spirv-dis", "--raw-id", "--no-header", "-", data=spvdialect.serialize(op))
    lines = [line.split() for line in text.decode().splitlines()]
    parameters = [line[0] for line in lines if "OpFunctionParameter" in line]
    values = dict(zip(parameters, (c, k, a, b)))
    starts = {line[0]: n for n, line in enumerate(lines) if "OpLabel" in line}
    previous, label = None, next(iter(starts))
    while True:
        for line in lines[starts[label] + 1 :]:
            if "OpPhi" in line:
                values[line[0]] = values[dict(zip(line[5::2], line[4::2]))[previous]]
            elif line[0] == "OpReturnValue":
                return values[line[1]]
            elif line[0] in ("OpBranch", "OpBranchConditional", "OpSwitch"):
                break
        if line[0] == "OpSwitch":
            target = dict(zip(line[3::2], line[4::2])).get(str(values[line[1]]), line[2])
        else:
            target = line[1] if line[0] == "OpBranch" else line[2 if values[line[1]] else 3]
        previous, label = label, target


@pytest.mark.parametrize(
    "name",
    """same-target unsigned-signless same-target-selection selection-result loop-result switch-op
    array-constant smod global-id-kernel""".split(),
)
def test_shared_cases_are_valid(name):
    op = spvdialect.parse(oracles.shared(f"cases/{name}.mlir").read_text())
    assert "OpFunctionEnd" in assembly(op)


TWIN_EDGES = {
    "no construct": """
        spirv.BranchConditional %c, ^join(%a : i32), ^join(%b : i32)
      ^join(%v: i32):
        spirv.ReturnValue %v : i32""",
    "to the merge block": """
        %r = spirv.mlir.selection -> i32 {
          spirv.BranchConditional %c, ^join(%a : i32), ^join(%b : i32)
        ^join(%v: i32):
          spirv.mlir.merge %v : i32
        }
        spirv.ReturnValue %r : i32""",
    "inside a selection": """
        %r = spirv.mlir.selection -> i32 {
          spirv.BranchConditional %c, ^arm(%a : i32), ^arm(%b : i32)
        ^arm(%v: i32):
          spirv.Branch ^join
        ^join:
          spirv.mlir.merge %v : i32
        }
        spirv.ReturnValue %r : i32""",
    "from a loop header": """
        %r = spirv.mlir.loop -> i32 {
          spirv.Branch ^head
        ^head:
          spirv.BranchConditional %c, ^out(%a : i32), ^out(%b : i32)
        ^next:
          spirv.Branch ^head
        ^out(%v: i32):
          spirv.mlir.merge %v : i32
        }
        spirv.ReturnValue %r : i32""",
}


@pytest.mark.parametrize("version", ["1.3", "1.6"])
@pytest.mark.parametrize("shape", TWIN_EDGES)
def test_two_edges_to_one_block_keep_their_values(shape, version):
    op = function(TWIN_EDGES[shape], version)
    assembly(op)
    assert [returned(op, c, 0) for c in (True, False)] == [10, 20]


@pytest.mark.parametrize("target", ["^join", "^case"])
def test_switch_cases_that_share_a_block_keep_their_values(target):
    op = function(f"""
        %r = spirv.mlir.selection -> i32 {{
          spirv.Switch %k : i32, [default: ^join(%k : i32), 1: {target}(%a : i32),
                                  2: {target}(%b : i32), 3: ^case(%a : i32)]
        ^case(%w: i32):
          spirv.Branch ^join(%w : i32)
        ^join(%v: i32):
          spirv.mlir.merge %v : i32
        }}
        spirv.ReturnValue %r : i32""")
    assembly(op)
    assert [returned(op, True, k) for k in (1, 2, 3, 7)] == [10, 20, 10, 7]


LEFT_EARLY = """
    %r = spirv.mlir.loop -> i32 {{
      spirv.Branch ^head
    ^head:
      spirv.Branch ^body
    ^body:
      {body}
      spirv.Branch ^next
    ^next:
      spirv.mlir.selection {{
        spirv.BranchConditional %c, ^leave, ^stay
      ^leave:
        {leave}
      ^stay:
        spirv.mlir.merge
      }}
      spirv.BranchConditional %c, ^head, ^out(%b : i32)
    ^out(%v: i32):
      spirv.mlir.merge %v : i32
    }}
    spirv.ReturnValue %r : i32"""


@pytest.mark.parametrize("leave", ["spirv.mlir.break %a : i32", "spirv.ReturnValue %a : i32"])
def test_continue_block_with_an_early_exit(leave):
    op = function(LEFT_EARLY.format(body="", leave=leave))
    assembly(op)
    assert [returned(op, c, 0) for c in (True, False)] == [10, 20]


def test_continue_block_that_is_left_and_entered_early_is_refused():
    body = """spirv.mlir.selection {
        spirv.BranchConditional %c, ^skip, ^on
      ^skip:
        spirv.mlir.continue
      ^on:
        spirv.mlir.merge
      }"""
    op = function(LEFT_EARLY.format(body=body, leave="spirv.mlir.break %a : i32"))
    with pytest.raises(spvdialect.Error, match="continue block holds an early exit"):
        spvdialect.serialize(op)


def test_variables_move_to_the_first_block_and_pointers_pass_no_phi():
    text = assembly(
        function("""
        %p = spirv.mlir.selection -> !spirv.ptr<i32, Function> {
          %v = spirv.Variable : !spirv.ptr<i32, Function>
          spirv.BranchConditional %c, ^arm, ^join(%v : !spirv.ptr<i32, Function>)
        ^arm:
          %w = spirv.Variable : !spirv.ptr<i32, Function>
          spirv.Branch ^join(%v : !spirv.ptr<i32, Function>)
        ^join(%q: !spirv.ptr<i32, Function>):
          spirv.mlir.merge %q : !spirv.ptr<i32, Function>
        }
        %r = spirv.Load "Function" %p : i32
        spirv.ReturnValue %r : i32""")
    )
    assert re.findall(r"OpLabel|OpVariable|OpPhi", text)[:3] == ["OpLabel", *["OpVariable"] * 2]
    assert "OpPhi" not in text


def test_blocks_are_written_after_those_that_dominate_them():
    op = function("""
        spirv.Branch ^first
      ^second:
        spirv.ReturnValue %x : i32
      ^first:
        %x = spirv.IAdd %a, %b : i32
        spirv.Branch ^second""")
    text = assembly(op)
    assert text.index("OpIAdd") < text.index("OpReturnValue")


@pytest.mark.parametrize(
    ("constant", "words"),
    [
        ("0x7FC01234 : f32", "0x1.802468p+128"),
        ("-0.0 : f32", "-0"),
        ("0x7E01 : f16", "0x1.804p+16"),
        ("-1 : si16", "-1"),
        ("-1 : i16", "65535"),
        ("-2 : si64", "-2"),
    ],
)
def test_exact_bits(constant, words):
    type = constant.split()[-1]
    op = module(
        f"""spirv.func @f() -> {type} "None" {{
          %0 = spirv.Constant {constant}
          spirv.ReturnValue %0 : {type}
        }}""",
        capabilities="Shader, Linkage, Float16, Int16, Int64",
    )
    assert re.search(r"OpConstant \S+ (\S+)", assembly(op))[1] == words


def test_locations_become_lines_and_back():
    op = function("""
        %0 = spirv.IAdd %a, %b : i32 loc("shader.comp":7:3)
        %1 = spirv.IMul %0, %0 : i32
        spirv.ReturnValue %1 : i32""")
    binary = spvdialect.serialize(op)
    assert re.findall(r"OpLine \S+ 7 3|OpNoLine|OpIAdd|OpIMul", oracles.disassemble(binary))[
        1:
    ] == [*("OpIAdd", "OpNoLine", "OpIMul")]
    text = spvdialect.to_text(spvdialect.deserialize(binary), debug_info=True)
    assert re.findall(r'spirv\.(\w+) .* loc\("shader.comp":7:3\)', text) == ["IAdd"]
    assert spvdialect.serialize(spvdialect.parse(text)) == binary


def test_text_positions_invent_no_lines():
    assert "OpLine" not in assembly(function("spirv.ReturnValue %a : i32"))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('spirv.func @f(%x: index) "None" { spirv.Return }', "'index', which is no SPIR-V type"),
        ("spirv.GlobalVariable @v {flatt} : !spirv.ptr<i32, Input>", "'flatt', which is no SPIR-V"),
        ("spirv.GlobalVariable @v {flat = 1} : !spirv.ptr<i32, Input>", "Flat takes 0 values"),
        (
            'spirv.GlobalVariable @v built_in("Nope") : !spirv.ptr<i32, Input>',
            "'Nope' is no BuiltIn",
        ),
        ('spirv.GlobalVariable @"a\\00b" : !spirv.ptr<i32, Input>', "NUL"),
        ("spirv.GlobalVariable @v : !spirv.ptr<!spirv.array<@n x i32>, Input>", "@n"),
    ],
)
def test_what_no_binary_can_hold_is_an_error_at_its_op(body, message):
    with pytest.raises(spvdialect.Error, match=f"(?s)<string>:2:1: .*{message}"):
        spvdialect.serialize(module(body))


def test_needs_exactly_one_module():
    with pytest.raises(spvdialect.Error, match=r"expected one 'spirv\.module' op, but found 0"):
        spvdialect.serialize(spvdialect.parse(""))
