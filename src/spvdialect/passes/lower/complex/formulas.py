"""The functions of complex numbers, in forms that seldom overflow or cancel on the way."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from operator import add, mul, neg, sub, truediv

from spvdialect.dialects import complex
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import i32
from spvdialect.passes.lower.sequential import loop_nest
from spvdialect.rewrite.expression import Expression


@dataclass(eq=False)
class Number:
    re: Expression
    im: Expression

    def __add__(self, w: Number) -> Number:
        return Number(self.re + w.re, self.im + w.im)

    def __sub__(self, w: Number) -> Number:
        return Number(self.re - w.re, self.im - w.im)

    def __neg__(self) -> Number:
        return Number(-self.re, -self.im)

    def __mul__(self, w: Number) -> Number:
        return Number(self.re * w.re - self.im * w.im, self.im * w.re + self.re * w.im)

    def __truediv__(self, w: Number) -> Number:
        """By Smith's method, which divides by the larger part of `w` first."""
        is_flat = abs(w.re) >= abs(w.im)
        z = _choose(is_flat, self, self.turned_back())
        w = _choose(is_flat, w, w.turned_back())
        slope = w.im / w.re
        scale = w.re + w.im * slope
        quotient = Number((z.re + z.im * slope) / scale, (z.im - z.re * slope) / scale)
        return _choose(w.is_zero(), z.over(abs(w.re)), quotient)

    def __abs__(self) -> Expression:
        x, y = abs(self.re), abs(self.im)
        is_flat = x > y
        large, small = is_flat.choose(x, y), is_flat.choose(y, x)
        slope = (x == y).choose(1.0, small / large)
        return ((x == inf) | (y == inf)).choose(inf, large * _real("sqrt", 1.0 + slope * slope))

    def like(self, real: float) -> Number:
        return Number(self.re.like(real), self.re.like(0.0))

    def over(self, divisor: Expression) -> Number:
        return Number(self.re / divisor, self.im / divisor)

    def turned(self) -> Number:
        """Times i."""
        return Number(-self.im, self.re)

    def turned_back(self) -> Number:
        return Number(self.im, -self.re)

    def is_zero(self) -> Expression:
        return (self.re == 0.0) & (self.im == 0.0)


def _real(function: str, x: Expression, *others: Expression) -> Expression:
    return x.apply(f"math.{function}", *others)


def _choose(condition: Expression, yes: Number, no: Number) -> Number:
    return Number(condition.choose(yes.re, no.re), condition.choose(yes.im, no.im))


def _angle(z: Number) -> Expression:
    return _real("atan2", z.im, z.re)


def _sqrt(z: Number) -> Number:
    large = _real("sqrt", abs(z.re) * 0.5 + abs(z) * 0.5)
    small = (large == 0.0).choose(0.0, abs(z.im) / (large * 2.0))
    root = _choose(z.re >= 0.0, Number(large, small), Number(small, large))
    root = _choose(abs(z.im) == inf, Number(abs(z.im), z.im), root)
    return Number(root.re, _real("copysign", root.im, z.im))


def _times(factor: Expression, x: Expression) -> Expression:
    """A zero stays one even if the factor has overflowed."""
    return (x == 0.0).choose(x, factor * x)


def _exp(z: Number) -> Number:
    size = _real("exp", z.re)
    return Number(size * _real("cos", z.im), _times(size, _real("sin", z.im)))


def _expm1(z: Number) -> Number:
    half_sine = _real("sin", z.im * 0.5)
    real = _real("expm1", z.re) * _real("cos", z.im) - half_sine * half_sine * 2.0
    return Number(real, _times(_real("exp", z.re), _real("sin", z.im)))


def _log(z: Number) -> Number:
    return Number(_real("log", abs(z)), _angle(z))


def _log1p(z: Number) -> Number:
    far = _log(Number(z.re + 1.0, z.im))
    near = _real("log1p", z.re * (z.re + 2.0) + z.im * z.im) * 0.5
    return Number(((abs(z.re) < 0.5) & (abs(z.im) < 0.5)).choose(near, far.re), far.im)


def _sin(z: Number) -> Number:
    real = _times(_real("cosh", z.im), _real("sin", z.re))
    return Number(real, _real("sinh", z.im) * _real("cos", z.re))


def _cos(z: Number) -> Number:
    imaginary = _times(_real("sinh", z.im), _real("sin", z.re))
    return Number(_real("cosh", z.im) * _real("cos", z.re), -imaginary)


def _tanh(z: Number) -> Number:
    tanh, cosh = _real("tanh", z.re), _real("cosh", z.re)
    sine, cosine = _real("sin", z.im), _real("cos", z.im)
    scale = cosine * cosine + tanh * tanh * sine * sine
    return Number(tanh, sine * cosine / (cosh * cosh)).over(scale)


def _atan2(y: Number, x: Number) -> Number:
    return _log((x + y.turned()) / _sqrt(x * x + y * y)).turned_back()


def _pow(z: Number, w: Number) -> Number:
    power = _choose(z.is_zero() & (w.re > 0.0), z.like(0.0), _exp(w * _log(z)))
    return _choose(w.is_zero(), z.like(1.0), power)


def _powi(z: Number, n: Expression) -> Number:
    """By squaring, which keeps small whole numbers exact."""

    def trip(_: Sequence[Value], carried: Sequence[Value]) -> list[Value]:
        bits, *parts = map(n.of, carried)
        power, square = Number(*parts[:2]), Number(*parts[2:])
        power, square = _choose(bits & 1 != 0, power * square, power), square * square
        return [x.value for x in (bits.unsigned >> 1, power.re, power.im, square.re, square.im)]

    trips, n = n.width, n.to(i32, signed=True) if n.width < 32 else n
    one = z.like(1.0)
    base = _choose(n < 0, one / z, z)
    initial = [x.value for x in (abs(n), one.re, one.im, base.re, base.im)]
    _, real, imaginary, _, _ = loop_nest(n.builder, [(0, trips, 1)], initial, trip)
    return Number(n.of(real), n.of(imaginary))


FORMULAS: dict[type[Operation], Callable[..., Number | Expression]] = {
    complex.AddOp: add,
    complex.SubOp: sub,
    complex.MulOp: mul,
    complex.DivOp: truediv,
    complex.NegOp: neg,
    complex.ConjOp: lambda z: Number(z.re, -z.im),
    complex.EqualOp: lambda z, w: (z.re == w.re) & (z.im == w.im),
    complex.NotEqualOp: lambda z, w: (z.re != w.re) | (z.im != w.im),
    complex.AbsOp: abs,
    complex.AngleOp: _angle,
    complex.SignOp: lambda z: _choose(z.is_zero(), z, z.over(abs(z))),
    complex.SqrtOp: _sqrt,
    complex.RsqrtOp: lambda z: z.like(1.0) / _sqrt(z),
    complex.ExpOp: _exp,
    complex.Expm1Op: _expm1,
    complex.LogOp: _log,
    complex.Log1pOp: _log1p,
    complex.SinOp: _sin,
    complex.CosOp: _cos,
    complex.TanOp: lambda z: _tanh(z.turned()).turned_back(),
    complex.TanhOp: _tanh,
    complex.Atan2Op: _atan2,
    complex.PowOp: _pow,
    complex.PowiOp: _powi,
}
