"""Floating-point formats. Numbers are kept as bits, so NaN payloads and -0 survive."""

from __future__ import annotations

import math
import struct

_MAX_PADDING = 3


class FloatFormat:
    def __init__(
        self, exponent_bits: int, fraction_bits: int, code: str = "", *, finite: bool = False
    ) -> None:
        self.width = 1 + exponent_bits + fraction_bits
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
            short = f"{value:.5e}"
            if self.to_bits(float(short)) == bits:
                return short.replace("e", "0e")
            full = self._spell_in_full(value)
            if "." in full:
                return full
        return f"0x{bits:0{self.width // 4}X}"

    def _spell_in_full(self, value: float) -> str:
        precision = 2 + (self._fraction_bits + 1) * 59 // 196  # 59/196 is just under log10(2)
        mantissa, _, power = f"{abs(value):.{precision - 1}e}".partition("e")
        digits, exponent = mantissa.replace(".", "").rstrip("0"), int(power)
        zeros = exponent + 1 - len(digits)
        if zeros > _MAX_PADDING or exponent >= precision or exponent < -_MAX_PADDING:
            text = f"{digits[0]}.{digits[1:] or '0'}E{exponent:+d}"
        else:
            text = f"{abs(value):.{max(-zeros, 0)}f}"
        return f"-{text}" if value < 0 else text


FORMATS = {
    "f16": FloatFormat(5, 10, "e"),
    "f32": FloatFormat(8, 23, "f"),
    "f64": FloatFormat(11, 52, "d"),
    "bf16": FloatFormat(8, 7),
    "f8E5M2": FloatFormat(5, 2),
    "f8E4M3FN": FloatFormat(4, 3, finite=True),
}
