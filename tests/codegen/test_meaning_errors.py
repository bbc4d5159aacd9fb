"""Faults in expressions, rules, effects and names are told with their place and cause."""

import pytest

import spvdialect
from spvdialect.passes import PassManager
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
        ("computes: sum([1], 2)", "'sum' takes one list"),
        ("computes: lane_count(r)", "'lane_count' takes the name of an operand"),
        ("computes: lanes(a)[0] + width(a)", "beside lanes(a), say lanes(a)[i]"),
        ("computes: (n for n in range(3))", "unexpected 'for'"),
        ("\nfunctions: {runtime(int n): n}", "'runtime' cannot name a function: it is reserved"),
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


@pytest.mark.parametrize(
    "name", ["self", "template", "runtime", "Float", "Match", "op_0", "made_it"]
)
def test_a_dialect_with_rules_may_have_any_name(tmp_path, name):
    spec = f"""dialect: {name}
ops:
  add: {{operands: {{a: i32, b: i32}}, results: {{r: i32}}, computes: a + b}}
  neg: {{operands: {{a: f32}}, results: {{r: f32}}, computes: -a}}
rules: ["add(add(x, const m), const n) -> add(x, m + n)"]"""
    text = f"""func.func @f(%x: i32) -> i32 {{
      %c = arith.constant 2 : i32
      %0 = {name}.add %x, %c : (i32, i32) -> i32
      %1 = {name}.add %0, %c : (i32, i32) -> i32
      return %1 : i32
    }}"""
    with imported(files_for(tmp_path, spec)):
        PassManager("canonicalize").run(module := spvdialect.parse(text))
        assert f"{name}.add %arg0, %c4_i32" in str(module)


def test_prose_keeps_its_letters(tmp_path):
    files = files_for(tmp_path, 'ops: {op: {summary: "Zoë scales 長さ \\u202e"}}')
    assert '"""Zoë scales 長さ \\u202e"""' in files["toy/toy_ops.py"]
