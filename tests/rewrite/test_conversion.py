"""A user's conversion, from rules in a spec and converters in Python."""

import pytest

import spvdialect
from spvdialect.dialects import func
from spvdialect.errors import MisuseError
from spvdialect.ir import i8, i32
from spvdialect.rewrite import Conversion, Converters, Decline, Expression, TypeConverter
from support.specs import files_for, imported

SPEC = """
dialect: toy
families:
  binary: {vars: {T: Any}, operands: {a: T, b: T}, results: {result: T}, traits: [pure]}
ops:
  plus: {family: binary, traits: [commutative]}
  times: {family: binary}
  minus: {family: binary}
  mean: {family: binary}
rule_sets:
  toy-to-arith:
    - plus(x, 0) -> x
    - plus(x, x) -> arith.shli(x, 1)
    - plus(times(x, y), z) -> math.fma(x, y, z)
    - plus(times(minus(x, y), z), z) -> arith.muli(arith.addi(arith.subi(x, y), 1), z)
    - plus(x, y) -> arith.addi(x, y)
    - minus(x, y) -> arith.subi(x, y)
    - inexact minus(x, y) -> arith.subf(x, y)
  toy-to-spirv:
    - times(x, y) -> spirv.IMul(x, y)
    - mean(x, y) -> spirv.GL.SMax(y, x)
"""


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    with imported(files_for(tmp_path_factory.mktemp("toy"), SPEC)) as package:
        yield __import__(f"{package.__name__}.toy").toy


def converted(conversion, *steps, type="i32"):
    """A step such as `plus x 0` defines the next number; `zero` is a constant."""
    lines = [f"func.func @f(%x: {type}, %y: {type}) -> {type} {{"]
    for number, step in enumerate(steps):
        name, *operands = step.split(maxsplit=3)
        if name == "zero":
            lines.append(f"%{number} = arith.constant 0 : {type}")
        else:
            a, b, *rest = operands
            call = f'"toy.{name}"(%{a}, %{b}) {"".join(rest)}'
            lines.append(f"%{number} = {call} : ({type}, {type}) -> {type}")
    module = spvdialect.parse("\n".join([*lines, f"return %{len(steps) - 1} : {type} }}"]))
    conversion.run(module)
    module.verify()
    return [line.split(" = ")[-1].strip() for line in str(module).strip().split("\n")[2:-3]]


def by_rules(name="toy-to-arith", **more):
    return Conversion(Converters.from_rules(name), **more)


def test_like_ops_get_the_rule_that_fits_each(toy):
    assert converted(by_rules(), "zero", "plus x y", "plus 0 1", "plus 2 2", "plus 3 y") == [
        "arith.constant 0 : i32",
        "arith.addi %arg0, %arg1 : i32",
        "arith.constant 1 : i32",
        "arith.shli %0, %c1_i32 : i32",
        "arith.addi %1, %arg1 : i32",
    ]


def test_operands_keep_the_order_of_the_rule(toy):
    assert converted(by_rules("toy-to-spirv"), "mean x y", "mean x x", "mean 0 1") == [
        "spirv.GL.SMax %arg1, %arg0 : i32",
        "spirv.GL.SMax %arg0, %arg0 : i32",
        "spirv.GL.SMax %1, %0 : i32",
    ]


def test_an_op_of_a_subclass_is_converted_too(toy):
    class Noted(toy.PlusOp):
        note = "instances have a dict"

    module = spvdialect.parse("func.func @f(%x: i32, %y: i32) { return }")
    (end,) = module.walk(func.ReturnOp)
    end.parent.insert(Noted(*end.parent.arguments), end)
    by_rules().run(module)
    module.verify()
    assert [op.name for op in end.parent.ops] == ["arith.addi", "func.return"]


def test_a_rule_sees_into_ops_that_are_not_converted(toy):
    found = converted(by_rules(), "minus x y", "times 0 y", "plus x 1", type="f32")
    assert found[-1] == "math.fma %0, %arg1, %arg0 : f32"


def test_a_rule_does_not_see_into_ops_that_are_gone(toy):
    assert converted(by_rules(), "minus x y", "times 0 y", "plus 1 y")[-1].startswith("arith.addi")


def test_rules_come_before_converters(toy):
    converters = Converters.from_rules("toy-to-arith")

    @converters.on(toy.PlusOp, toy.MeanOp)
    def by_formula(conversion, op, x, y):
        return (Expression(conversion, x, "arith") + y).value

    assert converted(Conversion(converters), "plus x x")[-1].startswith("arith.shli")
    assert converted(Conversion(converters), "plus x x", "mean 0 y", type="f32") == [
        "arith.addf %arg0, %arg0 : f32",
        "arith.addf %0, %arg1 : f32",
    ]


def test_sets_combine(toy):
    both = {} | Converters.from_rules("toy-to-arith") | Converters.from_rules("toy-to-spirv")
    assert converted(Conversion(both), "times x y", "minus 0 y") == [
        "spirv.IMul %arg0, %arg1 : i32",
        "arith.subi %0, %arg1 : i32",
    ]


def test_rules_get_converted_types(toy):
    class Wider(TypeConverter):
        def convert(self, type):
            return i32 if type is i8 else type

    found = converted(by_rules(types=Wider()), "plus x y", "minus 0 y", type="i8")
    assert [line for line in found if "cast" not in line] == [
        "arith.addi %0, %1 : i32",
        "arith.subi %2, %1 : i32",
    ]
    assert found[-1] == "builtin.unrealized_conversion_cast %3 : i32 to i8"


@pytest.mark.parametrize(
    ("step", "type"),
    [("plus x y", "f32"), ("minus x y {no_contraction}", "f32"), ("plus x y {non_uniform}", "i32")],
)
def test_an_op_that_no_rule_may_take_stays(toy, step, type):
    conversion = by_rules()
    [line] = converted(conversion, step, type=type)
    [(op, reason)] = conversion.declined
    assert op.name in line and "no rule converts it" in reason


def test_a_converter_that_declines_leaves_no_trace(toy):
    def give_up(conversion, op, x, y):
        _ = Expression(conversion, x, "arith") * 2
        raise Decline("is too hard")

    conversion = Conversion({toy.MeanOp: give_up})
    [line] = converted(conversion, "mean x y")
    assert "toy.mean" in line and conversion.declined[0][1] == "is too hard"


def test_a_wrong_name_lists_the_sets(toy):
    with pytest.raises(MisuseError, match=r"no set of rules is called 'toy'.*toy-to-arith"):
        by_rules("toy")
