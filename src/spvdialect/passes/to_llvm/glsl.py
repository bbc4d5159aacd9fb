"""GLSL.std.450, but for its matrix functions."""

from __future__ import annotations

from math import inf, pi

from spvdialect.dialects import llvm, spirv
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import IntegerType, f16, f32, f64, i32, vector
from spvdialect.passes.to_llvm.arithmetic import SMALLEST_NORMAL
from spvdialect.passes.to_llvm.formulas import Formulas, bits, clamped, compare, dot, parts, resized
from spvdialect.passes.to_llvm.lowering import Lowering
from spvdialect.passes.to_llvm.memory import layout_of, store
from spvdialect.rewrite.conversion import Decline
from spvdialect.rewrite.expression import Expression
from spvdialect.types.llvm import bit_width

converters = Formulas()

_FRACTION_BITS = {16: 10, 32: 23, 64: 52}


def _sqrt(x: Expression) -> Expression:
    return x.apply(llvm.SqrtOp)


def _length(x: Expression) -> Expression:
    return abs(x) if x.type is x.element else _sqrt(dot(x, x))


def _highest_bit(x: Expression) -> Expression:
    return x.width - 1 - x.of(llvm.CountLeadingZerosOp(x.value, False))


def _lowest_bit(x: Expression) -> Expression:
    return (x == 0).choose(-1, x.of(llvm.CountTrailingZerosOp(x.value, False)))


def _pack(x: Expression, *, signed: bool) -> Expression:
    element = IntegerType(32 * x.width // bit_width(x.type))
    scaled = clamped(x, -signed, 1) * ((1 << element.width - signed) - 1)
    return scaled.apply(llvm.RoundEvenOp).to(i32).to(element).bitcast(i32)


def _unpack(x: Expression, count: int, *, signed: bool) -> Expression:
    fields = x.bitcast(vector(count, IntegerType(32 // count)))
    numbers = fields.to(f32, signed=signed)
    return clamped(numbers / ((1 << fields.width - signed) - 1), -1, 1)


converters.formulas({
    spirv.GLFractOp: lambda x: x - x.apply(llvm.FFloorOp),
    spirv.GLFSignOp: lambda x: compare(x, "one", 0).choose(x.like(1).apply(llvm.CopySignOp, x), x),
    spirv.GLSAbsOp: abs,
    spirv.GLSSignOp: lambda x: clamped(x, -1, 1),
    spirv.GLRadiansOp: lambda x: x * (pi / 180),
    spirv.GLDegreesOp: lambda x: x * (180 / pi),
    spirv.GLInverseSqrtOp: lambda x: 1 / _sqrt(x),
    spirv.GLFClampOp: clamped,
    spirv.GLNClampOp: clamped,
    spirv.GLSClampOp: clamped,
    spirv.GLUClampOp: lambda x, low, high: x.apply(llvm.UMaxOp, low).apply(llvm.UMinOp, high),
    spirv.GLFMixOp: lambda x, y, a: x * (1 - a) + y * a,
    spirv.GLStepOp: lambda edge, x: (x < edge).choose(0, x.like(1)),
    spirv.GLLengthOp: _length,
    spirv.GLDistanceOp: lambda p, q: _length(p - q),
    spirv.GLNormalizeOp: lambda x: x / _length(x),
    spirv.GLFaceForwardOp: lambda n, i, ref: (dot(ref, i) < 0).choose(n, -n),
    spirv.GLReflectOp: lambda i, n: i - n * (dot(n, i) * 2),
    spirv.GLFindILsbOp: _lowest_bit,
    spirv.GLFindUMsbOp: _highest_bit,
    spirv.GLFindSMsbOp: lambda x: _highest_bit((x < 0).choose(~x, x)),
    spirv.GLPackSnorm4x8Op: lambda x: _pack(x, signed=True),
    spirv.GLPackUnorm4x8Op: lambda x: _pack(x, signed=False),
    spirv.GLPackSnorm2x16Op: lambda x: _pack(x, signed=True),
    spirv.GLPackUnorm2x16Op: lambda x: _pack(x, signed=False),
    spirv.GLPackHalf2x16Op: lambda x: x.to(f16).bitcast(i32),
    spirv.GLPackDouble2x32Op: lambda x: x.bitcast(f64),
    spirv.GLUnpackSnorm4x8Op: lambda x: _unpack(x, 4, signed=True),
    spirv.GLUnpackUnorm4x8Op: lambda x: _unpack(x, 4, signed=False),
    spirv.GLUnpackSnorm2x16Op: lambda x: _unpack(x, 2, signed=True),
    spirv.GLUnpackUnorm2x16Op: lambda x: _unpack(x, 2, signed=False),
    spirv.GLUnpackHalf2x16Op: lambda x: x.bitcast(vector(2, f16)).to(f32),
    spirv.GLUnpackDouble2x32Op: lambda x: x.bitcast(vector(2, i32)),
})  # fmt: skip


# LLVM has no inverse hyperbolic functions. In doubles, their formulas neither overflow nor cancel.


@converters.formula(spirv.GLAsinhOp)
def _asinh(x: Expression) -> Expression:
    wide = abs(x.to(f64))
    magnitude = (wide + _sqrt(wide * wide + 1)).apply(llvm.LogOp)
    return magnitude.to(x.element).apply(llvm.CopySignOp, x)


@converters.formula(spirv.GLAcoshOp)
def _acosh(x: Expression) -> Expression:
    wide = x.to(f64)
    return (wide + _sqrt(wide * wide - 1)).apply(llvm.LogOp).to(x.element)


@converters.formula(spirv.GLAtanhOp)
def _atanh(x: Expression) -> Expression:
    wide = x.to(f64)
    return (((wide + 1) / (1 - wide)).apply(llvm.LogOp) * 0.5).to(x.element)


@converters.formula(spirv.GLSmoothStepOp)
def _smooth_step(low: Expression, high: Expression, x: Expression) -> Expression:
    t = clamped((x - low) / (high - low), 0, 1)
    return t * t * (3 - t * 2)


@converters.formula(spirv.GLCrossOp)
def _cross(x: Expression, y: Expression) -> list[Expression]:
    a, b = parts(x), parts(y)
    if len(a) != 3:
        raise Decline("needs vectors of three components")
    return [a[n - 2] * b[n - 1] - b[n - 2] * a[n - 1] for n in range(len(a))]


@converters.formula(spirv.GLRefractOp)
def _refract(incident: Expression, normal: Expression, eta: Expression) -> Expression:
    cosine, eta = dot(normal, incident), eta.to(normal.element)
    k = 1 - eta * eta * (1 - cosine * cosine)
    return (k < 0).choose(0, incident * eta - normal * (eta * cosine + _sqrt(k)))


def _exponent_bias(x: Expression) -> int:
    return (1 << x.width - _FRACTION_BITS[x.width] - 2) - 1


@converters.formula(spirv.GLLdexpOp)
def _ldexp(x: Expression, exponent: Expression) -> Expression:
    """Three powers of two reach from the least number to the greatest."""
    bias, integer = _exponent_bias(x), IntegerType(x.width)
    left = exponent.to(IntegerType(max(exponent.width, 32)), signed=True)
    for _ in range(3):
        step = clamped(left, 1 - bias, bias)
        power = (step + bias).to(integer) << _FRACTION_BITS[x.width]
        x, left = x * power.bitcast(x.type), left - step
    return x


@converters.formula(spirv.GLFrexpStructOp)
def _frexp(x: Expression) -> list[Expression]:
    shift, bias = _FRACTION_BITS[x.width], _exponent_bias(x)
    is_tiny = abs(x) < SMALLEST_NORMAL[x.width]
    word = bits(is_tiny.choose(x * 2.0**shift, x))
    exponent = (word.unsigned >> shift & 2 * bias + 1) - (bias - 1)
    fraction = (word & ~(2 * bias + 1 << shift) | bias - 1 << shift).bitcast(x.type)
    has_none = compare(x, "ueq", 0) | (abs(x) == inf)
    exponent = is_tiny.choose(exponent - shift, exponent)
    return [has_none.choose(x, fraction), has_none.choose(0, exponent)]


@converters.formula(spirv.GLModfStructOp)
def _modf(x: Expression) -> list[Expression]:
    whole = x.apply(llvm.FTruncOp)
    return [(x == whole).choose(0, x - whole).apply(llvm.CopySignOp, x), whole]


@converters.on(spirv.GLModfOp, spirv.GLFrexpOp)
def _split_through_pointer(lowering: Lowering, op: Operation, x: Value, pointer: Value) -> Value:
    split = _modf if isinstance(op, spirv.GLModfOp) else _frexp
    first, second = split(Expression(lowering, x, "llvm"))
    layout = layout_of(lowering, op.operands[1])
    store(lowering, resized(second, layout.value), pointer, layout)
    return first.value
