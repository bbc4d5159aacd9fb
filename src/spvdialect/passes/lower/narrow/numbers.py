"""How 32 bits stand for a narrower number: an integer with its sign extended, a float as it is."""

from __future__ import annotations

from spvdialect.ir.types import FloatType, Type, bf16, f32, i32, with_element
from spvdialect.rewrite.expression import Expression
from spvdialect.types.builtin_facts import bit_width

_SIGN, _INFINITY, _QUIET = -(1 << 31), 0x7F800000, 0x00400000
_SINGLE_PRECISION = 24

# An `f16`, in the bits of an `f32`.
_LOST_BITS = 13
_REBIAS = 127 - 15 << 23
_SMALLEST_NORMAL = 127 - 14 << 23
_OVERFLOW = 127 + 16 << 23
_SUBNORMAL_STEP = 2.0**-24


def holder_of(narrow: Type) -> Type:
    return f32 if isinstance(narrow, FloatType) else i32


def zero_extended(x: Expression, narrow: Type) -> Expression:
    return x & (1 << bit_width(narrow)) - 1


def fitted(x: Expression, narrow: Type) -> Expression:
    """What a result of 32 bits wraps or rounds to."""
    if not x.is_float:
        spare = 32 - bit_width(narrow)
        return x.of((x << spare).value) >> spare
    bits, lost = _as_integer(x), 16 if narrow is bf16 else _LOST_BITS
    size = bits & ~_SIGN
    nearest = size + ((1 << lost - 1) - 1) + (size >> lost & 1) & -(1 << lost)
    if narrow is not bf16:
        steps = (_as_float(size) * (1 / _SUBNORMAL_STEP)).apply("math.roundeven")
        nearest = (size < _SMALLEST_NORMAL).choose(_as_integer(steps * _SUBNORMAL_STEP), nearest)
        nearest = (nearest >= _OVERFLOW).choose(_INFINITY, nearest)
    nearest = (size > _INFINITY).choose(size & -(1 << lost) | _QUIET, nearest)
    return _as_float(nearest | bits & _SIGN)


def from_bits(bits: Expression, narrow: Type) -> Expression:
    """The float whose bits are the low 16."""
    if narrow is bf16:
        return _as_float(bits << 16)
    size = bits & 0x7FFF
    moved = size << _LOST_BITS
    wide = (size >= 0x7C00).choose(moved | _INFINITY, moved + _REBIAS)
    wide = (size < 0x400).choose(_as_integer(size.to(f32) * _SUBNORMAL_STEP), wide)
    return _as_float(wide | bits << 16 & _SIGN)


def to_bits(x: Expression, narrow: Type) -> Expression:
    """The 16 bits of a float, with their sign extended."""
    bits = _as_integer(x)
    if narrow is bf16:
        return bits >> 16
    size = bits & ~_SIGN
    short = (size >= _INFINITY).choose(size >> _LOST_BITS & 0x7FFF, size - _REBIAS >> _LOST_BITS)
    is_subnormal = size < _SMALLEST_NORMAL
    steps = (_as_float(is_subnormal.choose(size, 0)) * (1 / _SUBNORMAL_STEP)).to(i32)
    return is_subnormal.choose(steps, short) | bits >> 16 & -0x8000


def rounded_to_odd(x: Expression, *, signed: bool = True) -> Expression:
    """As an `f32` whose last bit tells whether any was lost, so that it can be rounded again."""
    if x.element is f32:
        return x
    if x.is_float:
        single = x.to(f32)
        size, wanted, bits = abs(single.to(x.element)), abs(x), _as_integer(single)
        odd = (size > wanted).choose(bits - 1, bits) | 1
        return _as_float(((size > wanted) | (size < wanted)).choose(odd, bits))
    size = abs(x) if signed else x
    excess = x.width - _SINGLE_PRECISION - size.apply("math.ctlz")
    lost = (1 << excess.apply("maxsi", 0)) - 1
    single = ((size | (size & lost) + lost) & ~lost).to(f32, signed=False)
    return (x < 0).choose(-single, single) if signed else single


def _as_integer(x: Expression) -> Expression:
    return x.bitcast(with_element(x.type, i32))


def _as_float(x: Expression) -> Expression:
    return x.bitcast(with_element(x.type, f32))
