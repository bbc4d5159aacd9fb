"""Floating-point formats. Numbers are kept as bits, so NaN payloads and -0 survive."""

from __future__ import annotations

import math
import struct

from spvdialect.errors import Mismatch

_MAX_PADDING = 3
_SHORT_DIGITS = 6


class FloatFormat:
    """A `finite` format has no infinities, and spends only its last code on NaN."""

    def __init__(
        self,
        exponent_bits: int,
        fraction_bits: int,
        code: str = "",
        *,
        finite: bool = False,
        bias: int | None = None,
    ) -> None:
        self.width = 1 + exponent_bits + fraction_bits
        self.precision = 1 + fraction_bits
        self._fraction_bits = fraction_bits
        self._code = code and f"<{code}"
        self._finite = finite
        self._min_exponent = 1 - (bias or (1 << (exponent_bits - 1)) - 1)
        self._sign = 1 << (self.width - 1)
        self._overflow = self._sign - (1 if finite else 1 << fraction_bits)
        self._largest = self.to_float(self._overflow - 1) if code else 0.0

    def to_bits(self, value: float) -> int:
        """Rounds to the nearest number of this format, ties to even."""
        if self._code and abs(value) <= self._largest:
            return int.from_bytes(struct.pack(self._code, value), "little")
        sign = self._sign if math.copysign(1, value) < 0 else 0
        if math.isnan(value):
            return sign | self._overflow | 1 << (self._fraction_bits - 1)
        if math.isinf(value):
            return sign | self._overflow
        if not value:
            return sign
        exponent = max(math.frexp(value)[1] - 1, self._min_exponent)
        fraction = round(math.ldexp(abs(value), self._fraction_bits - exponent))
        magnitude = ((exponent - self._min_exponent) << self._fraction_bits) + fraction
        return sign | min(magnitude, self._overflow)

    def to_float(self, bits: int) -> float:
        if self._code:
            return float(struct.unpack(self._code, bits.to_bytes(self.width // 8, "little"))[0])
        magnitude = bits & (self._sign - 1)
        if magnitude >= self._overflow:
            value = math.nan if self._finite or magnitude > self._overflow else math.inf
        else:
            value = self._magnitude(magnitude)
        return -value if bits & self._sign else value

    def _magnitude(self, bits: int) -> float:
        scale = max((bits >> self._fraction_bits) - 1, 0)
        fraction = bits - (scale << self._fraction_bits)
        try:
            return math.ldexp(fraction, scale + self._min_exponent - self._fraction_bits)
        except OverflowError:  # of a format that is wider than Python's
            return math.inf

    def spell(self, bits: int) -> str:
        """As MLIR does: six digits if they are exact, else all of them, else the bits.

        A decimal is read as an `f64`, so a wider number that is none is spelled by its bits.
        """
        value = self.to_float(bits)
        if math.isfinite(value) and (self.width <= 64 or self.to_bits(value) == bits):
            sign = "-" * (math.copysign(1, value) < 0)
            digits, exponent = _decimal(abs(value), _SHORT_DIGITS)
            short = f"{sign}{digits[0]}.{digits[1:]:0<{_SHORT_DIGITS}}e{exponent:+03d}"
            if self._is_exact(short, bits):
                return short
            full = self._spell_in_full(abs(value))
            if "." in full:
                return sign + full
        return f"0x{bits:X}"

    def _is_exact(self, decimal: str, bits: int) -> bool:
        if self.width <= 64:
            return self.to_bits(float(decimal)) == bits
        from fractions import Fraction

        return Fraction(decimal) == self.to_float(bits)

    def _spell_in_full(self, value: float) -> str:
        precision = 2 + _digits_in(self._fraction_bits + 1)
        digits, exponent = _decimal(value, precision)
        zeros = exponent + 1 - len(digits)
        if zeros > _MAX_PADDING or exponent >= precision or exponent < -_MAX_PADDING:
            return f"{digits[0]}.{digits[1:] or '0'}E{exponent:+d}"
        if exponent < 0:
            return f"0.{'0' * (-exponent - 1)}{digits}"
        return digits + "0" * zeros if zeros >= 0 else f"{digits[:zeros]}.{digits[zeros:]}"


def _digits_in(bits: int) -> int:
    return bits * 59 // 196  # just under log10(2)


def _decimal(value: float, precision: int) -> tuple[str, int]:
    """At most `precision` digits, and the power of ten of the first.

    To agree with LLVM in the last place, this cuts off by an estimate and then rounds half up.
    """
    if not value:
        return "0", 0
    numerator, denominator = value.as_integer_ratio()
    places = denominator.bit_length() - 1
    whole = numerator * 5**places
    cut = _digits_in(max(whole.bit_length() - (precision * 196 + 58) // 59, 0))
    digits = str(whole // 10**cut)
    exponent = len(digits) - 1 + cut - places
    if digits[precision : precision + 1] >= "5":
        digits = str(int(digits[:precision]) + 1)
        exponent += len(digits) - precision
    return digits[:precision].rstrip("0"), exponent


class _Saturating(FloatFormat):
    """Every code is a number."""

    def to_bits(self, value: float) -> int:
        return super().to_bits(value) if math.isfinite(value) else self._sign * (value < 0)

    def to_float(self, bits: int) -> float:
        value = self._magnitude(bits & (self._sign - 1))
        return -value if bits & self._sign else value


class _UnsignedZero(_Saturating):
    """The code of -0 is NaN, which also stands for what is too large."""

    def to_bits(self, value: float) -> int:
        last = self._sign - 1
        if not abs(value) < (self._magnitude(last) + self._magnitude(last + 1)) / 2:
            return self._sign
        bits = super().to_bits(value)
        return 0 if bits == self._sign else bits

    def to_float(self, bits: int) -> float:
        return math.nan if bits == self._sign else super().to_float(bits)


class _PowerOfTwo(FloatFormat):
    """Only an exponent: no sign, no zero, and NaN in the last code."""

    def to_bits(self, value: float) -> int:
        if value < 0:
            raise Mismatch("'f8E8M0FNU' has no negative numbers")
        if not math.isfinite(value):
            return 0xFF
        fraction, exponent = math.frexp(value)
        return min(max(exponent + 126 + (fraction >= 0.75), 0), 0xFF) if value else 0

    def to_float(self, bits: int) -> float:
        return math.nan if bits == 0xFF else math.ldexp(1, bits - 127)


class _Extended(FloatFormat):
    """x87's, which stores the leading bit that the others imply."""

    _LEADING = 63

    def __init__(self) -> None:
        super().__init__(15, self._LEADING)
        self.width += 1

    def to_bits(self, value: float) -> int:
        high, fraction = divmod(super().to_bits(value), 1 << self._LEADING)
        return (high << 1 | bool(high & 0x7FFF)) << self._LEADING | fraction

    def to_float(self, bits: int) -> float:
        high, fraction = divmod(bits, 1 << self._LEADING)
        return super().to_float(high >> 1 << self._LEADING | fraction)


FORMATS = {
    "f16": FloatFormat(5, 10, "e"),
    "f32": FloatFormat(8, 23, "f"),
    "f64": FloatFormat(11, 52, "d"),
    "bf16": FloatFormat(8, 7),
    "f8E5M2": FloatFormat(5, 2),
    "f8E4M3FN": FloatFormat(4, 3, finite=True),
    "tf32": FloatFormat(8, 10),
    "f80": _Extended(),
    "f128": FloatFormat(15, 112),
    "f8E4M3": FloatFormat(4, 3),
    "f8E3M4": FloatFormat(3, 4),
    "f8E5M2FNUZ": _UnsignedZero(5, 2, finite=True, bias=16),
    "f8E4M3FNUZ": _UnsignedZero(4, 3, finite=True, bias=8),
    "f8E4M3B11FNUZ": _UnsignedZero(4, 3, finite=True, bias=11),
    "f8E8M0FNU": _PowerOfTwo(7, 0),
    "f6E2M3FN": _Saturating(2, 3, finite=True),
    "f6E3M2FN": _Saturating(3, 2, finite=True),
    "f4E2M1FN": _Saturating(2, 1, finite=True),
}
