"""GLSL.std.450, but for its matrix functions."""

from __future__ import annotations

from math import inf, pi

from spvdialect.dialects import llvm, spirv
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import IntegerType, element_of, f16, f32, f64, i32, vector
from spvdialect.passes.to_llvm.arithmetic import SMALLEST_NORMAL
from spvdialect.passes.to_llvm.lowering import Lowering
from spvdialect.passes.to_llvm.memory import layout_of, store
from spvdialect.passes.to_llvm.terms import Formulas, Term
from spvdialect.rewrite.conversion import Decline
from spvdialect.types.llvm import bit_width

patterns = Formulas()

_FRACTION_BITS = {16: 10, 32: 23, 64: 52}

patterns.direct({
    spirv.GLRoundOp: llvm.RoundOp, spirv.GLRoundEvenOp: llvm.RoundEvenOp,
    spirv.GLTruncOp: llvm.FTruncOp, spirv.GLFloorOp: llvm.FFloorOp, spirv.GLCeilOp: llvm.FCeilOp,
    spirv.GLFAbsOp: llvm.FAbsOp, spirv.GLSqrtOp: llvm.SqrtOp, spirv.GLFmaOp: llvm.FMAOp,
    spirv.GLSinOp: llvm.SinOp, spirv.GLCosOp: llvm.CosOp, spirv.GLTanOp: llvm.TanOp,
    spirv.GLAsinOp: llvm.ASinOp, spirv.GLAcosOp: llvm.ACosOp, spirv.GLAtanOp: llvm.ATanOp,
    spirv.GLSinhOp: llvm.SinhOp, spirv.GLCoshOp: llvm.CoshOp, spirv.GLTanhOp: llvm.TanhOp,
    spirv.GLAtan2Op: llvm.ATan2Op, spirv.GLPowOp: llvm.PowOp,
    spirv.GLExpOp: llvm.ExpOp, spirv.GLExp2Op: llvm.Exp2Op,
    spirv.GLLogOp: llvm.LogOp, spirv.GLLog2Op: llvm.Log2Op,
    spirv.GLFMinOp: llvm.MinNumOp, spirv.GLFMaxOp: llvm.MaxNumOp,
    spirv.GLNMinOp: llvm.MinNumOp, spirv.GLNMaxOp: llvm.MaxNumOp,
    spirv.GLSMinOp: llvm.SMinOp, spirv.GLSMaxOp: llvm.SMaxOp,
    spirv.GLUMinOp: llvm.UMinOp, spirv.GLUMaxOp: llvm.UMaxOp,
})  # fmt: skip


def _sqrt(x: Term) -> Term:
    return x.apply(llvm.SqrtOp)


def _length(x: Term) -> Term:
    return abs(x) if x.type is element_of(x.type) else _sqrt(x.dot(x))


def _highest_bit(x: Term) -> Term:
    return x.width - 1 - x.of(llvm.CountLeadingZerosOp(x.value, False))


def _lowest_bit(x: Term) -> Term:
    return x.of(llvm.CountTrailingZerosOp(x.value, False)).unless(x.compare("eq", 0), -1)


def _pack(x: Term, *, signed: bool) -> Term:
    element = IntegerType(32 * x.width // bit_width(x.type))
    scaled = x.clamped(-signed, 1) * ((1 << element.width - signed) - 1)
    return (
        scaled.apply(llvm.RoundEvenOp).cast(llvm.FPToSIOp, i32).resized(element).reinterpreted(i32)
    )


def _unpack(x: Term, count: int, *, signed: bool) -> Term:
    fields = x.reinterpreted(vector(count, IntegerType(32 // count)))
    numbers = fields.cast(llvm.SIToFPOp if signed else llvm.UIToFPOp, f32)
    return (numbers / ((1 << fields.width - signed) - 1)).clamped(-1, 1)


patterns.formulas({
    spirv.GLFractOp: lambda x: x - x.apply(llvm.FFloorOp),
    spirv.GLFSignOp: lambda x: x.unless(x.compare("one", 0), x.like(1).apply(llvm.CopySignOp, x)),
    spirv.GLSAbsOp: abs,
    spirv.GLSSignOp: lambda x: x.clamped(-1, 1),
    spirv.GLRadiansOp: lambda x: x * (pi / 180),
    spirv.GLDegreesOp: lambda x: x * (180 / pi),
    spirv.GLInverseSqrtOp: lambda x: 1 / _sqrt(x),
    spirv.GLFClampOp: Term.clamped,
    spirv.GLNClampOp: Term.clamped,
    spirv.GLSClampOp: Term.clamped,
    spirv.GLUClampOp: lambda x, low, high: x.apply(llvm.UMaxOp, low).apply(llvm.UMinOp, high),
    spirv.GLFMixOp: lambda x, y, a: x * (1 - a) + y * a,
    spirv.GLStepOp: lambda edge, x: x.like(1).unless(x.compare("olt", edge), 0),
    spirv.GLLengthOp: _length,
    spirv.GLDistanceOp: lambda p, q: _length(p - q),
    spirv.GLNormalizeOp: lambda x: x / _length(x),
    spirv.GLFaceForwardOp: lambda n, i, ref: (-n).unless(ref.dot(i).compare("olt", 0), n),
    spirv.GLReflectOp: lambda i, n: i - n * (n.dot(i) * 2),
    spirv.GLFindILsbOp: _lowest_bit,
    spirv.GLFindUMsbOp: _highest_bit,
    spirv.GLFindSMsbOp: lambda x: _highest_bit(x.unless(x.compare("slt", 0), ~x)),
    spirv.GLPackSnorm4x8Op: lambda x: _pack(x, signed=True),
    spirv.GLPackUnorm4x8Op: lambda x: _pack(x, signed=False),
    spirv.GLPackSnorm2x16Op: lambda x: _pack(x, signed=True),
    spirv.GLPackUnorm2x16Op: lambda x: _pack(x, signed=False),
    spirv.GLPackHalf2x16Op: lambda x: x.resized(f16).reinterpreted(i32),
    spirv.GLPackDouble2x32Op: lambda x: x.reinterpreted(f64),
    spirv.GLUnpackSnorm4x8Op: lambda x: _unpack(x, 4, signed=True),
    spirv.GLUnpackUnorm4x8Op: lambda x: _unpack(x, 4, signed=False),
    spirv.GLUnpackSnorm2x16Op: lambda x: _unpack(x, 2, signed=True),
    spirv.GLUnpackUnorm2x16Op: lambda x: _unpack(x, 2, signed=False),
    spirv.GLUnpackHalf2x16Op: lambda x: x.reinterpreted(vector(2, f16)).resized(f32),
    spirv.GLUnpackDouble2x32Op: lambda x: x.reinterpreted(vector(2, i32)),
})  # fmt: skip


# LLVM has no inverse hyperbolic functions. In doubles, their formulas neither overflow nor cancel.


@patterns.formula(spirv.GLAsinhOp)
def _asinh(x: Term) -> Term:
    wide = abs(x.resized(f64))
    magnitude = (wide + _sqrt(wide * wide + 1)).apply(llvm.LogOp)
    return magnitude.resized(element_of(x.type)).apply(llvm.CopySignOp, x)


@patterns.formula(spirv.GLAcoshOp)
def _acosh(x: Term) -> Term:
    wide = x.resized(f64)
    return (wide + _sqrt(wide * wide - 1)).apply(llvm.LogOp).resized(element_of(x.type))


@patterns.formula(spirv.GLAtanhOp)
def _atanh(x: Term) -> Term:
    wide = x.resized(f64)
    return (((wide + 1) / (1 - wide)).apply(llvm.LogOp) * 0.5).resized(element_of(x.type))


@patterns.formula(spirv.GLSmoothStepOp)
def _smooth_step(low: Term, high: Term, x: Term) -> Term:
    t = ((x - low) / (high - low)).clamped(0, 1)
    return t * t * (3 - t * 2)


@patterns.formula(spirv.GLCrossOp)
def _cross(x: Term, y: Term) -> list[Term]:
    a, b = x.parts, y.parts
    if len(a) != 3:
        raise Decline("needs vectors of three components")
    return [a[n - 2] * b[n - 1] - b[n - 2] * a[n - 1] for n in range(len(a))]


@patterns.formula(spirv.GLRefractOp)
def _refract(incident: Term, normal: Term, eta: Term) -> Term:
    cosine, eta = normal.dot(incident), eta.resized(element_of(normal.type))
    k = 1 - eta * eta * (1 - cosine * cosine)
    return (incident * eta - normal * (eta * cosine + _sqrt(k))).unless(k.compare("olt", 0), 0)


def _exponent_bias(x: Term) -> int:
    return (1 << x.width - _FRACTION_BITS[x.width] - 2) - 1


@patterns.formula(spirv.GLLdexpOp)
def _ldexp(x: Term, exponent: Term) -> Term:
    """Three powers of two reach from the least number to the greatest."""
    bias, integer = _exponent_bias(x), IntegerType(x.width)
    left = exponent.resized(IntegerType(max(exponent.width, 32)), signed=True)
    for _ in range(3):
        step = left.clamped(1 - bias, bias)
        power = (step + bias).resized(integer) << _FRACTION_BITS[x.width]
        x, left = x * power.reinterpreted(x.type), left - step
    return x


@patterns.formula(spirv.GLFrexpStructOp)
def _frexp(x: Term) -> list[Term]:
    shift, bias = _FRACTION_BITS[x.width], _exponent_bias(x)
    is_tiny = abs(x).compare("olt", SMALLEST_NORMAL[x.width])
    bits = x.unless(is_tiny, x * 2.0**shift).bits
    exponent = (bits >> shift & 2 * bias + 1) - (bias - 1)
    fraction = (bits & ~(2 * bias + 1 << shift) | bias - 1 << shift).reinterpreted(x.type)
    has_none = x.compare("ueq", 0) | abs(x).compare("oeq", inf)
    exponent = exponent.unless(is_tiny, exponent - shift)
    return [fraction.unless(has_none, x), exponent.unless(has_none, 0)]


@patterns.formula(spirv.GLModfStructOp)
def _modf(x: Term) -> list[Term]:
    whole = x.apply(llvm.FTruncOp)
    return [(x - whole).unless(x.compare("oeq", whole), 0).apply(llvm.CopySignOp, x), whole]


@patterns.on(spirv.GLModfOp, spirv.GLFrexpOp)
def _split_through_pointer(lowering: Lowering, op: Operation, x: Value, pointer: Value) -> Value:
    first, second = (_modf if isinstance(op, spirv.GLModfOp) else _frexp)(Term(lowering, x))
    layout = layout_of(lowering, op.operands[1])
    store(lowering, lowering.resize(second.value, layout.value, llvm.SExtOp), pointer, layout)
    return first.value
