"""An op that repeats an earlier one takes a short cut, which must change nothing."""

import pytest

import spvdialect
from spvdialect.binary import shapes
from spvdialect.text import parser
from support import shaders


def function(*lines):
    head = "func.func @f(%a: i32, %b: i32, %x: f32, %p: !spirv.ptr<i32, Function>) {"
    return "\n".join([head, *lines, "func.return", "}"])


@pytest.mark.parametrize("name", ["hints.comp", "sampling.frag", "math.comp"])
def test_same_ir_as_without(name, monkeypatch):
    text = str(spvdialect.deserialize(shaders.build(name, "-gVS")))
    quick = spvdialect.to_text(spvdialect.parse(text), generic=True, debug_info=True)
    monkeypatch.setattr(parser, "learn", lambda *arguments: None)
    assert spvdialect.to_text(spvdialect.parse(text), generic=True, debug_info=True) == quick


@pytest.mark.parametrize("flags", ["-g", "-gVS"])
@pytest.mark.parametrize("name", ["hints.comp", "sampling.frag", "math.comp"])
def test_same_ir_from_a_binary_as_without(name, flags, monkeypatch):
    data, texts = shaders.build(name, flags), set()
    for size in (0, 1 << 32):
        monkeypatch.setattr(shapes, "MIN_WORDS", size)
        module = spvdialect.deserialize(data)
        texts.add(
            (spvdialect.to_text(module, generic=True), *[op.location for op in module.walk()])
        )
    assert len(texts) == 1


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
