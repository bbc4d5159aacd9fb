"""An op that repeats an earlier one takes a short cut, which must change nothing."""

import pytest

import spvdialect
from support import fuzz, oracles, shaders


def function(*lines):
    head = "func.func @f(%a: i32, %b: i32, %x: f32, %p: !spirv.ptr<i32, Function>) {"
    return "\n".join([head, *lines, "func.return", "}"])


@pytest.mark.parametrize("flags", ["-g", "-gVS"])
@pytest.mark.parametrize("name", ["hints.comp", "sampling.frag", "math.comp"])
def test_same_ir_as_without(name, flags):
    data = shaders.build(name, flags)
    fuzz.check_short_cuts(data)
    fuzz.check_short_cuts(str(spvdialect.deserialize(data)))


def test_a_literal_that_equals_an_id_is_not_taken_for_it():
    # Each index is also the id of the vector, or of another value.
    lines = "".join(
        f"%{20 + n} = OpCompositeExtract %int %{10 + n % 2} {10 + n // 4}\n" for n in range(8)
    )
    data = oracles.assemble(
        f"""OpCapability Shader
        OpMemoryModel Logical GLSL450
        %void = OpTypeVoid
        %int = OpTypeInt 32 0
        %sixteen = OpConstant %int 16
        %array = OpTypeArray %int %sixteen
        %type = OpTypeFunction %void %array %array
        %f = OpFunction %void None %type
        %10 = OpFunctionParameter %array
        %11 = OpFunctionParameter %array
        %entry = OpLabel
        {lines}OpReturn
        OpFunctionEnd""",
        "spv1.3",
        "--preserve-numeric-ids",
    )
    fuzz.check_short_cuts(data)


def test_a_percent_sign_in_a_string_or_comment_is_no_name():
    lines = [f'%{n} = spirv.Not %a : i32 {{note = "%b{n} 100%"}} // not %x' for n in range(4)]
    lines += ["// %0 %", *[f"%c{n} = spirv.Not %b : i32" for n in range(4)]]
    ops = [op for op in spvdialect.parse(function(*lines)).walk() if op.results]
    assert [op.attributes["note"].value for op in ops[:4]] == [f"%b{n} 100%" for n in range(4)]
    a, b = ops[0].parent.arguments[:2]
    assert [op.operands for op in ops] == [(a,)] * 4 + [(b,)] * 4


def test_an_op_that_goes_on_in_the_next_line_is_read_whole():
    lines = [f"%{n} = spirv.Variable : !spirv.ptr<i32, Function>" for n in range(4)]
    module = spvdialect.parse(function(*lines, 'loc("shader.frag":7:1)'))
    assert [op.location.line for op in module.walk() if op.results] == [2, 3, 4, 7]


def test_a_repeated_line_may_not_define_a_name_again():
    lines = [f"%{n} = spirv.Not %a : i32" for n in (0, 1, 2, 3, 1, 4)]
    with pytest.raises(spvdialect.Error, match=r"6:1: .*redefinition of SSA value '%1'"):
        spvdialect.parse(function(*lines))


def test_types_are_still_checked():
    lines = [f"%{n} = spirv.IAdd %a, {'%x' if n == 3 else '%b'} : i32" for n in range(5)]
    with pytest.raises(spvdialect.Error, match=r"5:21: .*'%x' expects different type"):
        spvdialect.parse(function(*lines))


def test_an_op_that_goes_on_is_read_whole():
    lines = [f"%{n} = spirv.Not %a : i32" for n in range(3)]
    module = spvdialect.parse(function(*lines, "%3 = spirv.Not %a : i32 {flat}"))
    assert [list(op.attributes) for op in module.walk() if op.results] == [[], [], [], ["flat"]]


def test_operands_keep_their_order_where_the_syntax_swaps_them():
    vector = "%v = spirv.Undef : vector<2xi32>"
    insert = "spirv.VectorInsertDynamic {}, %v[{}] : vector<2xi32>, i32"
    pairs = [("%a", "%a"), ("%a", "%a"), ("%a", "%b"), ("%b", "%a"), ("%a", "%b")]
    lines = [f"%{n} = {insert.format(*pair)}" for n, pair in enumerate(pairs)]
    module = spvdialect.parse(function(vector, *lines))
    *_, last = (op for op in module.walk() if op.results)
    assert [last.component, last.index] == last.parent.arguments[:2]


def test_repeats_do_not_share_their_attributes():
    module = spvdialect.parse(function(*[f"%{n} = spirv.Constant 1 : i32" for n in range(4)]))
    *others, last = (op for op in module.walk() if op.results)
    last.attributes.clear()
    assert all(op.attributes for op in others)
