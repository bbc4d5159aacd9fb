"""`convert-math-to-spirv`: GLSL.std.450, with C's answers where that leaves them undefined."""

from __future__ import annotations

from collections.abc import Callable
from math import factorial, inf, log10, nan, pi, sqrt

from spvdialect.dialects import math, spirv
from spvdialect.ir.core import Operation
from spvdialect.ir.types import f32, f64, i32
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.passes.to_spirv.terms import Kind, Term, by_formula, by_op, on_integers, repeat
from spvdialect.rewrite.conversion import Decline, OpConverter, Patterns

_SMALLEST_NORMAL = {16: 2.0**-14, 32: 2.0**-126, 64: 2.0**-1022}

_ERFC_EXPONENT = (
    *(-1.265511013, 1.000068445, 0.372843681, 0.108068660, -0.238089003),
    *(0.415928433, -1.352919443, 1.693467226, -0.927514548, 0.193658018),
)
"""A least-squares fit of `log(erfc(x) / t) + x * x` in `t = 1 / (1 + x / 2)`, for positive `x`."""


def convert_math_to_spirv(root: Operation) -> None:
    """Lowers the math dialect to GLSL.std.450."""
    Lowering(PATTERNS).run(root)


def _refuse_doubles(x: Term) -> None:
    if x.element is f64:
        raise Decline("cannot take f64: GLSL.std.450 has this function for f16 and f32 alone")


def _narrow(*kinds: Kind) -> OpConverter:
    """For functions that GLSL.std.450 has as they are, one for each result."""

    def formula(x: Term) -> list[Term]:
        _refuse_doubles(x)
        return [x.apply(kind) for kind in kinds]

    return by_formula(formula)


def _in_f32(formula: Callable[..., Term]) -> OpConverter:
    def compute(*operands: Term) -> Term:
        _refuse_doubles(operands[0])
        return formula(*[operand.to(f32) for operand in operands]).to(operands[0].element)

    return by_formula(compute)


def _is_whole(x: Term) -> Term:
    return x.apply(spirv.GLTruncOp).equals(x)


def _is_finite(x: Term) -> Term:
    return ~(x.is_nan() | x.is_inf())


def _round(x: Term) -> Term:
    size = abs(x)
    whole = size.apply(spirv.GLTruncOp)
    return (size - whole >= 0.5).choose(whole + 1, whole).with_sign_of(x)


def _power(x: Term, y: Term) -> Term:
    """`GL.Pow` is defined only for a positive, finite base."""
    base, is_whole = abs(x), _is_whole(y)
    is_extreme = base.equals(0) | base.is_inf() | y.is_inf()
    extreme = ((base > 1) ^ (y > 0)).choose(x.like(0), inf)
    result = is_extreme.choose(extreme, base.apply(spirv.GLPowOp, y))
    result = base.equals(1).choose(1, result)
    result = (is_whole & ~_is_whole(y * 0.5)).choose(result.with_sign_of(x), result)
    has_no_root = (x < 0) & ~x.is_inf() & ~is_whole
    result = (has_no_root | x.is_nan() | y.is_nan()).choose(nan, result)
    return (y.equals(0) | x.equals(1)).choose(1, result)


def _by_squaring(base: Term, exponent: Term) -> Term:
    """`exponent` counts as unsigned."""

    def step(product: Term, square: Term, bits: Term) -> tuple[Term, Term, Term]:
        product = (bits & 1).differs(0).choose(product * square, product)
        return product, square * square, bits.apply(spirv.ShiftRightLogicalOp, 1)

    return repeat((base.like(1), base, exponent), lambda _, __, bits: bits.differs(0), step)[0]


def _whole_power(x: Term, n: Term) -> Term:
    n = n.to(i32, signed=True) if n.is_bool else n
    power = _by_squaring(x, abs(n))
    return (n < 0).choose(1 / power, power)


def _integer_power(x: Term, n: Term) -> Term:
    return ((n < 0) & abs(x).differs(1)).choose(0, _by_squaring(x, abs(n)))


def _angle(y: Term, x: Term) -> Term:
    """`GL.Atan2` is undefined at the origin, and need not see the sign of a zero."""
    is_left = x.has_sign()
    angle = (x.is_inf() & y.is_inf()).choose(
        is_left.choose(x.like(0.75 * pi), 0.25 * pi), y.apply(spirv.GLAtan2Op, x)
    )
    angle = y.equals(0).choose(is_left.choose(x.like(pi), 0), angle)
    return (x.is_nan() | y.is_nan()).choose(nan, angle.with_sign_of(y))


def _log1p(x: Term) -> Term:
    """Near zero, `1 + x` would lose the digits of `x`: there it is `2 atanh(x / (2 + x))`."""
    ratio = x / (x + 2)
    series = ratio * (ratio * ratio).polynomial([2 / n for n in range(1, 16, 2)])
    return (abs(x) < 0.5).choose(series, (x + 1).apply(spirv.GLLogOp))


def _expm1(x: Term) -> Term:
    series = x * x.polynomial([1 / factorial(n) for n in range(1, 10)])
    return (abs(x) < 0.5).choose(series, x.apply(spirv.GLExpOp) - 1)


def _cube_root(x: Term) -> Term:
    size = abs(x)
    rough = size.apply(spirv.GLPowOp, 1 / 3)
    root = rough + (size / (rough * rough) - rough) * (1 / 3)  # a step of Newton's method
    return (_is_finite(x) & x.differs(0)).choose(root.with_sign_of(x), x)


def _erfc_of_size(x: Term) -> Term:
    t = 1 / (abs(x) * 0.5 + 1)
    return t * (t.polynomial(_ERFC_EXPONENT) - x * x).apply(spirv.GLExpOp)


def _erf(x: Term) -> Term:
    taylor = [2 / sqrt(pi) * (-1) ** n / (factorial(n) * (2 * n + 1)) for n in range(10)]
    series = x * (x * x).polynomial(taylor)
    return (abs(x) < 1).choose(series, (1 - _erfc_of_size(x)).with_sign_of(x))


def _erfc(x: Term) -> Term:
    tail = _erfc_of_size(x)
    return (x < 0).choose(2 - tail, tail)


def _by_words(
    count: Callable[[Term, int], Term], join: Callable[[Term, Term], Term]
) -> OpConverter:
    """Vulkan counts bits in 32-bit words only. `join` gets the counts of the low and high one."""

    def formula(x: Term) -> Term:
        total = count(x.to(i32), min(x.width, 32))
        if x.width > 32:
            total = join(total, count(x.apply(spirv.ShiftRightLogicalOp, 32).to(i32), 32))
        return total.to(x.element)

    return by_formula(formula)


def _run_of_zeros(first: Term, second: Term) -> Term:
    return first.equals(32).choose(first + second, first)


PATTERNS = Patterns(
    {
        math.AbsFOp: by_op(spirv.GLFAbsOp),
        math.CeilOp: by_op(spirv.GLCeilOp),
        math.FloorOp: by_op(spirv.GLFloorOp),
        math.TruncOp: by_op(spirv.GLTruncOp),
        math.RoundEvenOp: by_op(spirv.GLRoundEvenOp),
        math.SqrtOp: by_op(spirv.GLSqrtOp),
        math.RsqrtOp: by_op(spirv.GLInverseSqrtOp),
        math.FmaOp: by_op(spirv.GLFmaOp),
        math.IsNaNOp: by_op(spirv.IsNanOp),
        math.IsInfOp: by_op(spirv.IsInfOp),
        math.IsFiniteOp: by_formula(_is_finite),
        math.IsNormalOp: by_formula(lambda x: ~x.is_inf() & (abs(x) >= _SMALLEST_NORMAL[x.width])),
        math.RoundOp: by_formula(_round),
        math.CopySignOp: by_formula(Term.with_sign_of),
        math.ClampFOp: by_formula(lambda x, y, z: (x < y).choose(y, (x > z).choose(z, x))),
        math.FPowIOp: by_formula(_whole_power),
        math.ExpOp: _narrow(spirv.GLExpOp),
        math.Exp2Op: _narrow(spirv.GLExp2Op),
        math.LogOp: _narrow(spirv.GLLogOp),
        math.Log2Op: _narrow(spirv.GLLog2Op),
        math.SinOp: _narrow(spirv.GLSinOp),
        math.CosOp: _narrow(spirv.GLCosOp),
        math.SincosOp: _narrow(spirv.GLSinOp, spirv.GLCosOp),
        math.TanOp: _narrow(spirv.GLTanOp),
        math.AsinOp: _narrow(spirv.GLAsinOp),
        math.AcosOp: _narrow(spirv.GLAcosOp),
        math.AtanOp: _narrow(spirv.GLAtanOp),
        math.SinhOp: _narrow(spirv.GLSinhOp),
        math.CoshOp: _narrow(spirv.GLCoshOp),
        math.TanhOp: _narrow(spirv.GLTanhOp),
        math.AsinhOp: _narrow(spirv.GLAsinhOp),
        math.AcoshOp: _narrow(spirv.GLAcoshOp),
        math.AtanhOp: _narrow(spirv.GLAtanhOp),
        math.Log10Op: _in_f32(lambda x: x.apply(spirv.GLLog2Op) * log10(2)),
        math.Log1pOp: _in_f32(_log1p),
        math.ExpM1Op: _in_f32(_expm1),
        math.CbrtOp: _in_f32(_cube_root),
        math.ErfOp: _in_f32(_erf),
        math.ErfcOp: _in_f32(_erfc),
        math.PowFOp: _in_f32(_power),
        math.Atan2Op: _in_f32(_angle),
        math.AbsIOp: by_formula(on_integers(abs)),
        math.IPowIOp: by_formula(on_integers(_integer_power, signed=True)),
        math.CtPopOp: _by_words(lambda x, _: x.apply(spirv.BitCountOp), Term.__add__),
        math.CountLeadingZerosOp: _by_words(
            lambda x, width: width - 1 - x.apply(spirv.GLFindUMsbOp),
            lambda low, high: _run_of_zeros(high, low),
        ),
        math.CountTrailingZerosOp: _by_words(
            lambda x, width: x.apply(spirv.GLFindILsbOp).apply(spirv.GLUMinOp, width), _run_of_zeros
        ),
    }
)
