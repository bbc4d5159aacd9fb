"""One lane of a floating-point number, with IEEE 754's arithmetic in its own format."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

from spvdialect.ir.floats import FORMATS
from spvdialect.ir.types import FloatType, Type
from spvdialect.meaning.bits import Bits
from spvdialect.meaning.no_value import Undefined, Unknown

LARGEST_WHOLE = 2.0**128
"""No float at or beyond this converts to an integer."""

_DOUBLE_PRECISION = 53


class Float:
    """Each operation rounds to the nearest, ties to even. A Python number takes its format."""

    __slots__ = ("value", "type", "_bits")

    def __init__(self, value: float, type: FloatType, bits: int | None = None) -> None:
        format = FORMATS[type.name]
        self.value = value if bits is not None else format.to_float(format.to_bits(value))
        self.type = type
        self._bits = bits

    @property
    def width(self) -> int:
        return self.type.width

    @property
    def bits(self) -> Bits:
        """Those of a NaN that an operation gave are up to the device."""
        if self._bits is not None:
            return Bits(self._bits, self.width)
        if math.isnan(self.value):
            raise Unknown
        return Bits(FORMATS[self.type.name].to_bits(self.value), self.width)

    def whole(self) -> int:
        """Rounded toward zero."""
        if not abs(self.value) < LARGEST_WHOLE:
            raise Undefined
        return int(self.value)

    def scaled(self, exponent: int) -> Float:
        """Times a power of two."""
        try:
            return Float(math.ldexp(self.value, exponent), self.type)
        except OverflowError:
            return Float(math.copysign(math.inf, self.value), self.type)

    def apply(self, operation: str, *others: Float | float) -> Float:
        result: Float = _operate(operation, self, *others)
        return result

    def operate(self, operation: str, operands: Sequence[Float]) -> Any:
        """In doubles. Rounding those again to 32 bits or fewer is the same as rounding once."""
        values = [operand.value for operand in operands]
        if operation == "fma":
            return _fused(*values, type=self.type)
        if operation in _COMPARISONS:
            return _COMPARISONS[operation](*values)
        try:
            return Float(
                (_OPERATIONS.get(operation) or getattr(math, operation))(*values), self.type
            )
        except (ValueError, OverflowError):  # at a pole, and where a NaN or infinity is due
            raise Unknown from None

    def __add__(self, other: Float | float) -> Float:
        return self.apply("add", other)

    def __sub__(self, other: Float | float) -> Float:
        return self.apply("subtract", other)

    def __rsub__(self, other: float) -> Float:
        return nearest(other, self.type) - self

    def __mul__(self, other: Float | float) -> Float:
        return self.apply("multiply", other)

    def __truediv__(self, other: Float | float) -> Float:
        return self.apply("divide", other)

    def __rtruediv__(self, other: float) -> Float:
        return nearest(other, self.type) / self

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Float:
        return self.apply("negate")

    def __abs__(self) -> Float:
        return self.apply("fabs")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Float | float | int) and bool(_operate("equal", self, other))

    def __lt__(self, other: Float | float) -> bool:
        return bool(_operate("less", self, other))

    def __le__(self, other: Float | float) -> bool:
        return bool(_operate("at_most", self, other))

    def __gt__(self, other: Float | float) -> bool:
        return bool(_operate("greater", self, other))

    def __ge__(self, other: Float | float) -> bool:
        return bool(_operate("at_least", self, other))

    def __repr__(self) -> str:
        return f"Float({self.value}, {self.type})"


def _operate(operation: str, first: Float, *others: Float | float) -> Any:
    """Where one operand is the prover's, so is the operation."""
    operands = [first, *[nearest(other, first.type) for other in others]]
    leader = next((each for each in operands if type(each) is not Float), first)
    return leader.operate(operation, operands)


def _float_type(type: Type) -> FloatType:
    if not isinstance(type, FloatType):
        raise Unknown
    return type


ROUNDERS: dict[type, Callable[[Any, FloatType], Float]] = {}
DECODERS: dict[type, Callable[[Any, FloatType], Float]] = {}
"""For the prover's own classes of numbers. `singledispatch` would show at start-up."""


def nearest(number: Float | float, type: Type) -> Float:
    if isinstance(number, Float) and number.type is type:
        return number
    return ROUNDERS.get(number.__class__, _rounded)(number, _float_type(type))


def float_with_bits(bits: Bits, type: Type) -> Float:
    return DECODERS.get(bits.unsigned.__class__, _decoded)(bits.unsigned, _float_type(type))


def _decoded(bits: Any, type: FloatType) -> Float:
    return Float(FORMATS[type.name].to_float(bits), type, bits)


def _rounded(number: Any, type: FloatType) -> Float:
    if isinstance(number, int):
        return _nearest_ratio(number, 1, type)
    return Float(number.value if isinstance(number, Float) else number, type)


def _nearest_ratio(numerator: int, denominator: int, type: FloatType) -> Float:
    try:
        double = numerator / denominator
    except OverflowError:
        return Float(math.inf if numerator > 0 else -math.inf, type)
    top, bottom = double.as_integer_ratio()
    error = numerator * bottom - top * denominator
    is_even = int(math.ldexp(math.frexp(double)[0], _DOUBLE_PRECISION)) % 2 == 0
    if error and is_even and type.width < 64:
        # An odd last bit keeps an inexact double from passing for a tie in the narrower format.
        double = math.nextafter(double, math.inf if error > 0 else -math.inf)
    return Float(double, type)


def _fused(x: float, y: float, z: float, *, type: FloatType) -> Float:
    if not (math.isfinite(x) and math.isfinite(y) and x and y):
        return Float(x * y + z, type)
    if not math.isfinite(z):
        return Float(z, type)
    (a, b), (c, d), (e, f) = (number.as_integer_ratio() for number in (x, y, z))
    return _nearest_ratio(a * c * f + e * b * d, b * d * f, type)


def _divide(x: float, y: float) -> float:
    return x / y if y else x * math.copysign(math.inf, y)


def _to_whole(choose: Callable[[float], int]) -> Callable[[float], float]:
    return lambda x: math.copysign(choose(x), x) if math.isfinite(x) else x


def _half_away(x: float) -> int:
    return math.trunc(abs(x)) + (abs(x) % 1 >= 0.5)


_COMPARISONS: dict[str, Callable[..., bool]] = {
    "equal": operator.eq,
    "less": operator.lt,
    "at_most": operator.le,
    "greater": operator.gt,
    "at_least": operator.ge,
}
_OPERATIONS: dict[str, Callable[..., float]] = {
    # The rest are Python's `math` functions of their names.
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": _divide,
    "negate": operator.neg,
    "floor": _to_whole(math.floor),
    "ceil": _to_whole(math.ceil),
    "trunc": _to_whole(math.trunc),
    "round_even": _to_whole(round),
    "round_away": _to_whole(_half_away),
    "sqrt": lambda x: math.nan if x < 0 else math.sqrt(x),
    "fmod": lambda x, y: math.fmod(x, y) if y and math.isfinite(x) else math.nan,
}
