"""The functions that GLSL.std.450 or a driver lacks for `f64`, as formulas."""

from __future__ import annotations

from fractions import Fraction
from math import e, factorial, floor, frexp, inf, ldexp, log2, log10, nan, pi, prod, sqrt

from spvdialect.dialects import spirv
from spvdialect.passes.to_spirv.formulas import is_inf, polynomial, with_sign_of
from spvdialect.rewrite.expression import Expression


def _in_parts(digits: str, count: int) -> list[float]:
    """Floats that add up to a number. All but the last have 26 bits, so multiples are exact."""
    rest, parts = Fraction(digits), []
    for _ in range(count - 1):
        fraction, exponent = frexp(rest)
        parts.append(ldexp(floor(fraction * 2**26), exponent - 26))
        rest -= Fraction(parts[-1])
    return [*parts, float(rest)]


_LN2_PARTS = _in_parts("0.693147180559945309417232121458176568", 2)
_HALF_PI_PARTS = _in_parts("1.57079632679489661923132169163975144209858469968755", 4)
_LN2 = sum(_LN2_PARTS)
_EXPONENT_STEPS = (512, 512, 256, 128, 64, 32, 16, 8, 4, 2, 1)
_BEYOND_EXPONENTS = 1100


def _root(x: Expression) -> Expression:
    return (x < 0).choose(nan, x.apply(spirv.GLSqrtOp))


def _within(x: Expression, bound: float) -> Expression:
    return (x > bound).choose(bound, (x < -bound).choose(-bound, x))


def _less_multiple(x: Expression, count: Expression, parts: list[float]) -> Expression:
    for part in parts:
        x = x - count * part
    return x


# Rounding, by `GL.Floor`: lavapipe's `GL.Trunc` and `GL.RoundEven` may stop at 2**24.


def _floor(x: Expression) -> Expression:
    return x.apply(spirv.GLFloorOp)


def _nearest(x: Expression) -> Expression:
    """Halves may go either way, which does not matter in reducing a range."""
    return _floor(x + 0.5)


def trunc(x: Expression) -> Expression:
    return with_sign_of(_floor(abs(x)), x)


def round_even(x: Expression) -> Expression:
    size = abs(x)
    whole = _floor(size)
    rest, is_odd = size - whole, whole > _floor(whole * 0.5) * 2
    return with_sign_of(((rest > 0.5) | (rest == 0.5) & is_odd).choose(whole + 1, whole), x)


# Exponentials.


def _times_power_of_two(x: Expression, exponent: Expression) -> Expression:
    is_down, left = exponent < 0, abs(exponent)
    for step in _EXPONENT_STEPS:
        fits = left >= step
        x = fits.choose(x * is_down.choose(x.like(2.0**-step), 2.0**step), x)
        left = fits.choose(left - step, left)
    return x


def _small_expm1(x: Expression) -> Expression:
    return x * polynomial(x, [1 / factorial(n) for n in range(1, 15)])


def exp(x: Expression) -> Expression:
    x = _within(x, _BEYOND_EXPONENTS * _LN2)
    twos = _nearest(x * log2(e))
    return _times_power_of_two(_small_expm1(_less_multiple(x, twos, _LN2_PARTS)) + 1, twos)


def exp2(x: Expression) -> Expression:
    x = _within(x, _BEYOND_EXPONENTS)
    twos = _nearest(x)
    return _times_power_of_two(_small_expm1((x - twos) * _LN2) + 1, twos)


def expm1(x: Expression) -> Expression:
    return (abs(x) < _LN2 / 2).choose(_small_expm1(x), exp(x) - 1)


def sinh(x: Expression) -> Expression:
    """From half the argument, so that nothing overflows before the result does."""
    grown = expm1(abs(x) * 0.5)
    half_sinh_twice, half_cosh = grown + grown / (grown + 1), (grown + 1 + 1 / (grown + 1)) * 0.5
    return is_inf(grown).choose(x * inf, with_sign_of(half_sinh_twice * half_cosh, x))


def cosh(x: Expression) -> Expression:
    half = exp(abs(x) * 0.5)
    return half * 0.5 * half + 0.5 / half / half


def tanh(x: Expression) -> Expression:
    shrunk = expm1(abs(x) * -2)
    return with_sign_of(shrunk / (shrunk + 2), x)


# Logarithms.


def _logarithm(x: Expression, of_two: float, of_e: float) -> Expression:
    """In the base in which 2 and e have these logarithms."""
    rest, twos, is_down = x, x.like(0), x < 1
    for step in _EXPONENT_STEPS:  # until `rest` is within a factor of sqrt(2) of 1
        fits = (rest >= 2.0 ** (step - 0.5)) | (rest < 2.0 ** (0.5 - step))
        rest = fits.choose(rest * is_down.choose(x.like(2.0**step), 2.0**-step), rest)
        twos = fits.choose(twos + step, twos)
    ratio = (rest - 1) / (rest + 1)
    natural = ratio * polynomial(ratio * ratio, [2 / n for n in range(1, 24, 2)])
    result = is_down.choose(-twos, twos) * of_two + natural * of_e
    return (x < 0).choose(nan, (x == 0).choose(-inf, is_inf(x).choose(x, result)))


def log(x: Expression) -> Expression:
    return _logarithm(x, _LN2, 1)


def binary_log(x: Expression) -> Expression:
    return _logarithm(x, 1, log2(e))


def decimal_log(x: Expression) -> Expression:
    return _logarithm(x, log10(2), log10(e))


def log1p(x: Expression) -> Expression:
    """The quotient makes up for what the sum has lost."""
    total = x + 1
    return ((total == 1) | (x == inf)).choose(x, log(total) * (x / (total - 1)))


def power(base: Expression, exponent: Expression) -> Expression:
    """Of a positive, finite base."""
    return exp2(exponent * binary_log(base))


_SQUARE_HIDES_ONE = 2.0**28


def asinh(x: Expression) -> Expression:
    size = abs(x)
    is_large, square = size > _SQUARE_HIDES_ONE, size * size
    near = log1p(size + square / (_root(square + 1) + 1))
    return with_sign_of(is_large.choose(log(size) + _LN2, near), x)


def acosh(x: Expression) -> Expression:
    above = x - 1
    near = (above < 0).choose(nan, log1p(above + _root(above * (above + 2))))
    return (x > _SQUARE_HIDES_ONE).choose(log(x) + _LN2, near)


def atanh(x: Expression) -> Expression:
    size = abs(x)
    return (size > 1).choose(nan, with_sign_of(log1p(size * 2 / (1 - size)) * 0.5, x))


# Trigonometry.


def sine_and_cosine(x: Expression) -> list[Expression]:
    quarters = _nearest(x * (2 / pi))
    angle = _within(_less_multiple(x, quarters, _HALF_PI_PARTS), 1)
    square = angle * angle
    sine = angle * polynomial(square, [(-1) ** n / factorial(2 * n + 1) for n in range(9)])
    cosine = polynomial(square, [(-1) ** n / factorial(2 * n) for n in range(10)])
    turn = quarters - _floor(quarters * 0.25) * 4
    is_odd = (turn == 1) | (turn == 3)
    sine, cosine = is_odd.choose(cosine, sine), is_odd.choose(-sine, cosine)
    sine, cosine = (turn >= 2).choose(-sine, sine), (turn >= 2).choose(-cosine, cosine)
    return [(x == 0).choose(x, sine), cosine]


def tan(x: Expression) -> Expression:
    sine, cosine = sine_and_cosine(x)
    return sine / cosine


def atan(x: Expression) -> Expression:
    is_steep = abs(x) > 1
    slope = is_steep.choose(1 / abs(x), abs(x))
    for _ in range(2):  # each halves the angle
        slope = slope / (_root(slope * slope + 1) + 1)
    angle = slope * polynomial(slope * slope, [4 * (-1) ** n / (2 * n + 1) for n in range(12)])
    return with_sign_of(is_steep.choose(pi / 2 - angle, angle), x)


def atan2(y: Expression, x: Expression) -> Expression:
    """Its size, away from the origin."""
    angle = atan(abs(y / x))
    return (x < 0).choose(pi - angle, angle)


def asin(x: Expression) -> Expression:
    return atan(x / _root((1 - x) * (1 + x)))


def acos(x: Expression) -> Expression:
    return atan(_root((1 - x) / (1 + x))) * 2


# The error function.

_SERIES_BOUND = 2


def _erf_and_erfc_of_size(x: Expression) -> tuple[Expression, Expression]:
    """A series of positive terms near zero, and a continued fraction beyond."""
    size = _within(abs(x), 30)
    square = size * size
    bell = exp(-square) * (1 / sqrt(pi))
    terms = [2 ** (n + 1) / prod(range(1, 2 * n + 2, 2)) for n in range(32)]
    inside, fraction = size * polynomial(square, terms) * bell, size
    for n in range(56, 0, -1):
        fraction = size + (n / 2) / fraction
    is_near, outside = size < _SERIES_BOUND, bell / fraction
    return is_near.choose(inside, 1 - outside), is_near.choose(1 - inside, outside)


def erf(x: Expression) -> Expression:
    return with_sign_of(_erf_and_erfc_of_size(x)[0], x)


def erfc(x: Expression) -> Expression:
    tail = _erf_and_erfc_of_size(x)[1]
    return (x < 0).choose(2 - tail, tail)
