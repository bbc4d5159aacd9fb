"""`convert-math-to-spirv`: GLSL.std.450, with C's answers where that leaves them undefined."""

from __future__ import annotations

from collections.abc import Callable
from math import factorial, inf, log10, nan, pi, sqrt

from spvdialect.dialects import math, spirv
from spvdialect.ir.core import Operation
from spvdialect.ir.types import f32, f64, i32
from spvdialect.passes.to_spirv import doubles
from spvdialect.passes.to_spirv.formulas import (
    by_formula,
    has_sign,
    is_inf,
    is_nan,
    on_integers,
    polynomial,
    repeat,
    with_sign_of,
)
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.rewrite.conversion import Converters, OpConverter
from spvdialect.rewrite.expression import Expression, Operand

_Formula = Callable[..., Expression]
_SMALLEST_NORMAL = {16: 2.0**-14, 32: 2.0**-126, 64: 2.0**-1022}

_ERFC_EXPONENT = (
    *(-1.265511013, 1.000068445, 0.372843681, 0.108068660, -0.238089003),
    *(0.415928433, -1.352919443, 1.693467226, -0.927514548, 0.193658018),
)
"""A least-squares fit of `log(erfc(x) / t) + x * x` in `t = 1 / (1 + x / 2)`, for positive `x`."""


def convert_math_to_spirv(root: Operation, use_64bit_index: bool = False) -> None:
    """Lowers the math dialect to GLSL.std.450."""
    Lowering(CONVERTERS, use_64bit_index=use_64bit_index).run(root)


def _sine_and_cosine(x: Expression) -> list[Expression]:
    if x.element is f64:
        return doubles.sine_and_cosine(x)
    return [x.apply(spirv.GLSinOp), x.apply(spirv.GLCosOp)]


def _in_f32(formula: _Formula, for_doubles: _Formula | None = None) -> OpConverter:
    """An `f16` is too short for the steps of a formula."""

    def compute(*operands: Expression) -> Expression:
        if operands[0].element is f64:
            return (for_doubles or formula)(*operands)
        return formula(*[operand.to(f32) for operand in operands]).to(operands[0].element)

    return by_formula(compute)


def _plain_power(base: Expression, y: Operand) -> Expression:
    if base.element is f64:
        return doubles.power(base, base.like(y))
    return base.apply(spirv.GLPowOp, y)


def _is_whole(x: Expression) -> Expression:
    return x.apply(spirv.GLFloorOp) == x


def _is_finite(x: Expression) -> Expression:
    return ~(is_nan(x) | is_inf(x))


def _round(x: Expression) -> Expression:
    size = abs(x)
    whole = size.apply(spirv.GLFloorOp)
    return with_sign_of((size - whole >= 0.5).choose(whole + 1, whole), x)


def _power(x: Expression, y: Expression) -> Expression:
    """`GL.Pow` is defined only for a positive, finite base."""
    base, is_whole = abs(x), _is_whole(y)
    is_extreme = (base == 0) | is_inf(base) | is_inf(y)
    extreme = ((base > 1) ^ (y > 0)).choose(x.like(0), inf)
    result = is_extreme.choose(extreme, _plain_power(base, y))
    result = (base == 1).choose(1, result)
    result = (is_whole & ~_is_whole(y * 0.5)).choose(with_sign_of(result, x), result)
    has_no_root = (x < 0) & ~is_inf(x) & ~is_whole
    result = (has_no_root | is_nan(x) | is_nan(y)).choose(nan, result)
    return ((y == 0) | (x == 1)).choose(1, result)


def _by_squaring(base: Expression, exponent: Expression) -> Expression:
    """`exponent` counts as unsigned."""

    def step(
        product: Expression, square: Expression, bits: Expression
    ) -> tuple[Expression, Expression, Expression]:
        product = (bits & 1 != 0).choose(product * square, product)
        return product, square * square, bits.unsigned >> 1

    return repeat((base.like(1), base, exponent), lambda _, __, bits: bits != 0, step)[0]


def _whole_power(x: Expression, n: Expression) -> Expression:
    n = n.to(i32, signed=True) if n.is_bool else n
    power = _by_squaring(x, abs(n))
    return (n < 0).choose(1 / power, power)


def _integer_power(x: Expression, n: Expression) -> Expression:
    return ((n < 0) & (abs(x) != 1)).choose(0, _by_squaring(x, abs(n)))


def _angle(y: Expression, x: Expression) -> Expression:
    """`GL.Atan2` is undefined at the origin, and need not see the sign of a zero."""
    is_left = has_sign(x)
    angle = (is_inf(x) & is_inf(y)).choose(
        is_left.choose(x.like(0.75 * pi), 0.25 * pi),
        doubles.atan2(y, x) if x.element is f64 else y.apply(spirv.GLAtan2Op, x),
    )
    angle = (y == 0).choose(is_left.choose(x.like(pi), 0), angle)
    return (is_nan(x) | is_nan(y)).choose(nan, with_sign_of(angle, y))


def _log1p(x: Expression) -> Expression:
    """Near zero, `1 + x` would lose the digits of `x`: there it is `2 atanh(x / (2 + x))`."""
    ratio = x / (x + 2)
    series = ratio * polynomial(ratio * ratio, [2 / n for n in range(1, 16, 2)])
    return (abs(x) < 0.5).choose(series, (x + 1).apply(spirv.GLLogOp))


def _expm1(x: Expression) -> Expression:
    series = x * polynomial(x, [1 / factorial(n) for n in range(1, 10)])
    return (abs(x) < 0.5).choose(series, x.apply(spirv.GLExpOp) - 1)


def _cube_root(x: Expression) -> Expression:
    size = abs(x)
    rough = _plain_power(size, 1 / 3)
    root = rough + (size / (rough * rough) - rough) * (1 / 3)  # a step of Newton's method
    return (_is_finite(x) & (x != 0)).choose(with_sign_of(root, x), x)


def _erfc_of_size(x: Expression) -> Expression:
    t = 1 / (abs(x) * 0.5 + 1)
    return t * (polynomial(t, _ERFC_EXPONENT) - x * x).apply(spirv.GLExpOp)


def _erf(x: Expression) -> Expression:
    taylor = [2 / sqrt(pi) * (-1) ** n / (factorial(n) * (2 * n + 1)) for n in range(10)]
    series = x * polynomial(x * x, taylor)
    return (abs(x) < 1).choose(series, with_sign_of(1 - _erfc_of_size(x), x))


def _erfc(x: Expression) -> Expression:
    tail = _erfc_of_size(x)
    return (x < 0).choose(2 - tail, tail)


def _by_words(
    count: Callable[[Expression, int], Expression],
    join: Callable[[Expression, Expression], Expression],
) -> OpConverter:
    """Vulkan counts bits in 32-bit words only. `join` gets the counts of the low and high one."""

    def formula(x: Expression) -> Expression:
        total = count(x.to(i32, signed=False), min(x.width, 32))
        if x.width > 32:
            total = join(total, count((x.unsigned >> 32).to(i32), 32))
        return total.to(x.element, signed=False)

    return by_formula(formula)


def _run_of_zeros(first: Expression, second: Expression) -> Expression:
    return (first == 32).choose(first + second, first)


CONVERTERS = Converters.from_rules("math-to-spirv")
CONVERTERS.update(
    {
        math.IsFiniteOp: by_formula(_is_finite),
        math.IsNormalOp: by_formula(lambda x: ~is_inf(x) & (abs(x) >= _SMALLEST_NORMAL[x.width])),
        math.RoundOp: by_formula(_round),
        math.CopySignOp: by_formula(with_sign_of),
        math.ClampFOp: by_formula(lambda x, y, z: (x < y).choose(y, (x > z).choose(z, x))),
        math.FPowIOp: by_formula(_whole_power),
        math.SincosOp: by_formula(_sine_and_cosine),
        math.Log10Op: _in_f32(lambda x: x.apply(spirv.GLLog2Op) * log10(2), doubles.decimal_log),
        math.Log1pOp: _in_f32(_log1p, doubles.log1p),
        math.ExpM1Op: _in_f32(_expm1, doubles.expm1),
        math.CbrtOp: _in_f32(_cube_root),
        math.ErfOp: _in_f32(_erf, doubles.erf),
        math.ErfcOp: _in_f32(_erfc, doubles.erfc),
        math.PowFOp: _in_f32(_power),
        math.Atan2Op: _in_f32(_angle),
        math.AbsIOp: on_integers(abs),
        math.IPowIOp: on_integers(_integer_power, signed=True),
        math.CtPopOp: _by_words(lambda x, _: x.apply(spirv.BitCountOp), Expression.__add__),
        math.CountLeadingZerosOp: _by_words(
            lambda x, width: width - 1 - x.apply(spirv.GLFindUMsbOp),
            lambda low, high: _run_of_zeros(high, low),
        ),
        math.CountTrailingZerosOp: _by_words(
            lambda x, width: x.apply(spirv.GLFindILsbOp).apply(spirv.GLUMinOp, width), _run_of_zeros
        ),
    }
)

_OF_DOUBLES: dict[type[Operation], _Formula] = {
    math.TruncOp: doubles.trunc,
    math.RoundEvenOp: doubles.round_even,
    math.ExpOp: doubles.exp,
    math.Exp2Op: doubles.exp2,
    math.LogOp: doubles.log,
    math.Log2Op: doubles.binary_log,
    math.SinOp: lambda x: doubles.sine_and_cosine(x)[0],
    math.CosOp: lambda x: doubles.sine_and_cosine(x)[1],
    math.TanOp: doubles.tan,
    math.AsinOp: doubles.asin,
    math.AcosOp: doubles.acos,
    math.AtanOp: doubles.atan,
    math.SinhOp: doubles.sinh,
    math.CoshOp: doubles.cosh,
    math.TanhOp: doubles.tanh,
    math.AsinhOp: doubles.asinh,
    math.AcoshOp: doubles.acosh,
    math.AtanhOp: doubles.atanh,
}
"""The rules take the other floats."""
CONVERTERS.update({kind: by_formula(formula) for kind, formula in _OF_DOUBLES.items()})
