"""An op that repeats an earlier one takes a short cut, which must change nothing."""

import pytest

import spvdialect
from spvdialect.text.recipes import Recipes
from support import shaders


def function(*lines):
    head = "func.func @f(%a: i32, %b: i32, %x: f32, %p: !spirv.ptr<i32, Function>) {"
    return "\n".join([head, *lines, "return", "}"])


@pytest.mark.parametrize("name", ["hints.comp", "sampling.frag", "math.comp"])
def test_same_ir_as_without(name, monkeypatch):
    text = str(spvdialect.deserialize(shaders.build(name, "-gVS")))
    quick = spvdialect.to_text(spvdialect.parse(text), generic=True, debug_info=True)
    monkeypatch.setattr(Recipes, "learn", lambda *arguments: None)
    assert spvdialect.to_text(spvdialect.parse(text), generic=True, debug_info=True) == quick


def test_types_are_still_checked():
    lines = [f"%{n} = spirv.IAdd %a, %b : i32" for n in range(3)]
    with pytest.raises(spvdialect.Error, match=r"5:21: .*'%x' expects different type"):
        spvdialect.parse(function(*lines, "%3 = spirv.IAdd %a, %x : i32"))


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
