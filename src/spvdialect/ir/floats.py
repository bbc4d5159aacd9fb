"""Floating-point formats. Numbers are kept as bits, so NaN payloads and -0 survive."""

from __future__ import annotations

import math
import struct

_MAX_PADDING = 3
_SHORT_DIGITS = 6


class FloatFormat:
    def __init__(
        self, exponent_bits: int, fraction_bits: int, code: str = "", *, finite: bool = False
    ) -> None:
        self.width = 1 + exponent_bits + fraction_bits
        self.precision = 1 + fraction_bits
        self._fraction_bits = fraction_bits
        self._code = code and f"<{code}"
        self._finite = finite
        self._min_exponent = 2 - (1 << (exponent_bits - 1))
        self._sign = 1 << (self.width - 1)
        # A format without infinities spends only its last code on NaN.
        self._overflow = self._sign - (1 if finite else 1 << fraction_bits)

    def to_bits(self, value: float) -> int:
        """Rounds to the nearest number of this format, ties to even."""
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
            scale = max((magnitude >> self._fraction_bits) - 1, 0)
            fraction = magnitude - (scale << self._fraction_bits)
            value = math.ldexp(fraction, scale + self._min_exponent - self._fraction_bits)
        return -value if bits & self._sign else value

    def spell(self, bits: int) -> str:
        """As MLIR does: six digits if they are exact, else all of them, else the bits."""
        value = self.to_float(bits)
        if math.isfinite(value):
            sign = "-" * bool(bits & self._sign)
            digits, exponent = _decimal(abs(value), _SHORT_DIGITS)
            short = f"{sign}{digits[0]}.{digits[1:]:0<{_SHORT_DIGITS}}e{exponent:+03d}"
            if self.to_bits(float(short)) == bits:
                return short
            full = self._spell_in_full(abs(value))
            if "." in full:
                return sign + full
        return f"0x{bits:0{self.width // 4}X}"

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


FORMATS = {
    "f16": FloatFormat(5, 10, "e"),
    "f32": FloatFormat(8, 23, "f"),
    "f64": FloatFormat(11, 52, "d"),
    "bf16": FloatFormat(8, 7),
    "f8E5M2": FloatFormat(5, 2),
    "f8E4M3FN": FloatFormat(4, 3, finite=True),
}
