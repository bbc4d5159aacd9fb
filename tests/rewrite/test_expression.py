"""Expressions in each dialect, against NumPy. Their ops are run by their `computes`."""

import itertools
import operator

import numpy as np
import pytest

from spvdialect.dialects import func, spirv
from spvdialect.errors import MisuseError
from spvdialect.ir import Block, IntegerType, f16, f32, f64, i1, i8, i16, i32, i64, index, vector
from spvdialect.ir.attributes import scalar_from_bits
from spvdialect.ir.core import Region
from spvdialect.ir.types import FunctionType, ScalableVectorType, TensorType
from spvdialect.meaning import evaluate
from spvdialect.rewrite import Builder, Expression, Operators
from support import oracles

each_dialect = pytest.mark.parametrize("dialect", ["spirv", "arith", "llvm"])

TYPES = {"int8": i8, "uint8": i8, "int16": i16, "bool": i1}
TYPES |= {"float16": f16, "float32": f32, "float64": f64}
SAMPLES = {
    "int8": [-128, -7, -1, 0, 2, 7],
    "uint8": [0, 2, 7, 249],
    "float32": [-np.inf, -2.5, -0.0, 0.1, 3, np.nan],
    "bool": [False, True],
}
ORDERS = "lt le gt ge eq ne"
INTEGER_OPERATORS = f"add sub mul floordiv mod and_ or_ xor lshift rshift neg abs invert {ORDERS}"
OPERATORS = {
    "int8": INTEGER_OPERATORS,
    "uint8": INTEGER_OPERATORS,
    "float32": f"add sub mul truediv neg abs {ORDERS}",
    "bool": "and_ or_ xor invert eq ne",
}


def arguments(dialect, *types):
    block = Block(types)
    return [Expression(Builder(block), argument, dialect) for argument in block.arguments]


def names(expression):
    return [op.name for op in expression.builder.block.ops]


def bits_of(number):
    return int(number.view(f"u{number.itemsize}"))


def computed(dialect, formula, *numbers):
    """None where an op on the way has no value."""
    given = arguments(dialect, *[TYPES[number.dtype.name] for number in numbers])
    known = {x.value: scalar_from_bits(bits_of(n), x.type) for x, n in zip(given, numbers)}
    result = formula(*[x.unsigned if n.dtype.kind == "u" else x for x, n in zip(given, numbers)])
    for op in result.builder.block.ops:
        is_constant = not op.operands
        found = [op.value] if is_constant else evaluate(op, [known[v] for v in op.operands])
        if found is None:
            return None
        known[op.result] = found[0]
    return known[result.value]


def constant(number):
    return scalar_from_bits(bits_of(number), TYPES[number.dtype.name])


def has_no_value(name, numbers, expected):
    if name.endswith("shift"):
        return not 0 <= numbers[1] < 8
    if name in ("floordiv", "mod"):
        return numbers[1] == 0 or numbers == (-128, -1)
    return np.isnan(expected) or (name == "truediv" and numbers[1] == 0)


@each_dialect
@pytest.mark.parametrize("kind", SAMPLES)
def test_operators_mean_what_numpy_means(dialect, kind):
    for name in OPERATORS[kind].split():
        formula, count = getattr(operator, name), 1 if name in ("neg", "abs", "invert") else 2
        for numbers in itertools.product(np.array(SAMPLES[kind], kind), repeat=count):
            with np.errstate(all="ignore"):
                expected = formula(*numbers)
            if not has_no_value(name, numbers, expected):
                assert computed(dialect, formula, *numbers) == constant(expected), (name, numbers)


@each_dialect
@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (lambda x: x / 2, np.int8(-3)),
        (lambda x: x.unsigned / 2, np.int8(124)),
        (lambda x: 3 - x, np.int8(10)),
        (lambda x: np.int8(3) - x, np.int8(10)),
        (lambda x: (x.unsigned + 1) >> 1, np.int8(125)),
        (lambda x: x < x.like(1).unsigned, np.False_),
        (lambda x: (x < 0).choose(1, x), np.int8(1)),
        (lambda x: (x.unsigned > 0).choose(x, 1) >> 1, np.int8(-4)),
        (lambda x: (x.unsigned.to(f32) - 256).to(i8), np.int8(-7)),
        (lambda x: x.to(i16), np.int16(-7)),
        (lambda x: x.unsigned.to(i16), np.int16(249)),
        (lambda x: x.to(f32, signed=False), np.float32(249)),
        (lambda x: (x.to(f64) * 0.5).to(f16), np.float16(-3.5)),
        (lambda x: (x.to(f32) * 0.5).to(i8), np.int8(-3)),
        (lambda x: (x.to(f32) * -30).to(i8, signed=False), np.uint8(210)),
        (lambda x: (x - 1).to(i1), np.False_),
        (lambda x: (x < 0).to(i8), np.int8(1)),
        (lambda x: (x < 0).to(i8, signed=True), np.int8(-1)),
        (lambda x: x.to(f16).bitcast(i16), np.float16(-7).view(np.int16)),
    ],
)
def test_formulas_of_minus_seven(dialect, formula, expected):
    assert computed(dialect, formula, np.int8(-7)) == constant(expected)


@pytest.mark.parametrize("dialect", ["spirv", "llvm", "arith"])
def test_mlir_accepts_scalars_among_vectors(dialect):
    types = vector(3, f32), f32, i1
    v, s, condition = arguments(dialect, *types)
    result = condition.choose(s * v + 1, s).to(i32) % 3
    assert result.type is vector(3, i32)
    result.builder.insert(func.ReturnOp([result.value]))
    function = func.FuncOp("f", FunctionType(types, (result.type,)), body=Region([v.builder.block]))
    function.verify()
    oracles.tool("mlir-opt", data=str(function).encode())


def test_arith_broadcasts_a_scalar_but_not_a_condition():
    v, s, condition = arguments("arith", ScalableVectorType((2, 4), f32, (False, True)), f32, i1)
    assert names(condition.choose(v * s, v)) == ["vector.broadcast", "arith.mulf", "arith.select"]


def test_arith_refuses_a_scalar_beside_a_tensor():
    t, s = arguments("arith", TensorType((4,), f32), f32)
    with pytest.raises(MisuseError, match="cannot make a 'tensor<4xf32>' of a scalar"):
        t + s


def test_types_that_have_a_sign_decide():
    signed, unsigned = arguments("spirv", IntegerType(32, True), IntegerType(32, False))
    assert (signed >> 1).value.owner.name == "spirv.ShiftRightArithmetic"
    assert (unsigned >> 1).value.owner.name == "spirv.ShiftRightLogical"
    assert (unsigned.to(signed.type) >> 1).value.owner.name == "spirv.ShiftRightArithmetic"
    assert unsigned.to(f32).to(unsigned.type).value.owner.name == "spirv.ConvertFToU"


def test_an_index_becomes_a_float_by_way_of_an_integer():
    [x] = arguments("arith", index)
    assert names(x.to(f32)) == ["arith.index_cast", "arith.sitofp"]


def test_any_op_can_be_applied():
    x, y = arguments("spirv", f32, f32)
    test = x.apply(spirv.GLFMaxOp, y).apply("FMul no_contraction", 2).apply("IsNan", type=i1)
    assert names(test) == ["spirv.GL.FMax", "spirv.Constant", "spirv.FMul", "spirv.IsNan"]
    assert "no_contraction" in test.value.owner.previous.attributes


def test_a_table_of_ones_own():
    table = Operators("math", {"abs": ("absi", "absf"), "neg": (lambda x: abs(x).to(x.type),)})
    [x] = arguments(table, i32)
    assert names(-x) == ["math.absi"]
    with pytest.raises(MisuseError, match=r"'math' has no '\+' for 'i32'"):
        x + x


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        (lambda n, x: n + x, "needs like types, but has 'i32' and 'f32'"),
        (lambda n, x: x & x, "'spirv' has no '&' for 'f32'"),
        (lambda n, x: n + 0.5, "0.5"),
        (lambda n, x: n + 2**32, "4294967296"),
        (lambda n, x: n + "1", "'1'"),
        (lambda n, x: x + None, "None"),
        (lambda n, x: bool(n), "no truth value"),
        (lambda n, x: n.choose(x, x), "no 'choose' for 'i32'"),
        (lambda n, x: n.choose(1, 2), "two numbers"),
        (lambda n, x: n.apply("Nothing"), "'spirv' has no op 'Nothing'"),
        (lambda n, x: n.apply(spirv.FNegateOp), "'spirv.FNegate' op "),
        (lambda n, x: n.apply(spirv.IAddOp), "'spirv.IAdd' op "),
        (lambda n, x: n.bitcast(i64), "'spirv.Bitcast' op "),
        (lambda n, x: n.to(vector(2, f32)), "lanes"),
        (lambda n, x: Expression(n.builder, n.value, "gpu"), "not in 'gpu'"),
        (lambda n, x: Expression(n.builder, 1), "the value of an expression"),
        (lambda n, x: Operators("arith", {"+": "addi"}), "must be a tuple"),
        (lambda n, x: Operators("arith", {"plus": ("addi",)}), "no operator is called 'plus'"),
    ],
)
def test_misuse_is_named_and_inserts_nothing(formula, message):
    n, x = arguments("spirv", i32, f32)
    with pytest.raises(MisuseError, match=message):
        formula(n, x)
    assert not names(n) and not n.value.is_used
