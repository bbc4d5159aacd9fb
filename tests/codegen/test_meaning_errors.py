"""Faults in expressions, rules, effects and names are told with their place and cause."""

import pytest

import spvdialect
from support.specs import errors_for, files_for, imported

OP = """dialect: toy
ops:
  f: {operands: {x: AnyFloat}, results: {r: x}, computes: -x}
  op:
    operands: {a: i32, b: i32, x: f32}
    results: {r: i32}
    """


@pytest.mark.parametrize(
    ("rest", "error"),
    [
        ("computes: a +", "7:15: error: op 'toy.op': the expression ends too early"),
        ("computes: a + c", "7:19: error: op 'toy.op': unknown name 'c'"),
        ("computes: a < b", "7:19: error: op 'toy.op': cannot compare bits with bits; say signed"),
        ("computes: a + x", "7:17: error: op 'toy.op': '+' cannot take bits and float"),
        ("computes: x", "'r' holds bits, but this is float"),
        ("computes: sdvi(a, b)", "unknown function 'sdvi'; did you mean 'sdiv'?"),
        ("computes: sdiv(a)", "'sdiv' takes 2 arguments, but gets 1"),
        ("computes: __import__('os')", "unknown function '__import__'"),
        ("computes: " + "(" * 40 + "a" + ")" * 40, "nesting exceeds the limit"),
        ("computes: " + "a + " * 100 + "a", "exceeds the limit of 64 levels"),
        ("requires: [width(a)]", "expected bool, but got int"),
        ("requires: [a.element == i32]", "several classes have 'element'"),
        ("requires: {a == b: 'got {c}'}", "unknown name 'c'"),
        ("attributes: {s: Symbol}\n    requires: [symbol(s) is pur]", "unknown trait 'pur'"),
        ("attributes: {s: Symbol}\n    requires: [symbol(s) is parent]", "without parameters"),
        ("effects: [read]", "unknown effect 'read'; did you mean 'reads'?"),
        ("effects: {reads: c}", "unknown operand or result 'c'"),
        ("traits: [pure]\n    effects: [writes]", "an op that is `pure` cannot have the effect"),
        ("implements: [cal]", "unknown interface 'cal'"),
        ("fold: add", "'add' folds an op of 2 operands and one result"),
        ("\nrules: ['f(x) -> y']", "8:18: error: rule: unknown name 'y'"),
        ("\nrules: ['g(x) -> x']", "unknown op 'g'"),
        ("\nrules: ['f(x, y) -> x']", "'toy.f' takes 1 operands, but has 2 here"),
        ("\nrules: ['x -> f(x)']", "the left side of a rule is an op"),
        ("\nrules: ['op(a, 1.5, x) -> a']", "'b' holds integers, so is never 1.5"),
        ("\nrules: ['f(op(a, b, x)) -> x']", "'toy.op' is not `pure`"),
        ("\nfunctions: {f(int n): f(n)}", "'f' is defined by itself"),
        ("\nfunctions: {g(integer n): n}", "unknown sort 'integer'"),
    ],
)  # fmt: skip
def test_errors(tmp_path, rest, error):
    (found,) = errors_for(tmp_path, OP + rest)
    assert error in found


def test_a_part_does_not_hide_the_type_that_it_is_named_after(tmp_path):
    spec = "ops: {at: {operands: {index: %s}, results: {result: index}}}"
    with imported(files_for(tmp_path, spec % "index")):
        text = "func.func @f(%x: f32) { %0 = toy.at %x : (f32) -> f32 \n return }"
        with pytest.raises(spvdialect.Error, match="must be index"):
            spvdialect.parse(text).verify()
    assert "both a type and the op's operand" in errors_for(tmp_path, spec % "i32")[0]


def test_prose_keeps_its_letters(tmp_path):
    files = files_for(tmp_path, 'ops: {op: {summary: "Zoë scales 長さ \\u202e"}}')
    assert '"""Zoë scales 長さ \\u202e"""' in files["toy/toy_ops.py"]
