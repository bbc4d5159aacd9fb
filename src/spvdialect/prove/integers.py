"""A symbol that behaves as Python's `int` does: a bit-vector as wide as its range needs."""

from __future__ import annotations

import operator
from collections.abc import Callable
from itertools import product
from typing import cast

import z3

from spvdialect.meaning.bits import Bits
from spvdialect.prove.paths import Formula, Path, Unprovable

_MAX_SHIFT = 256


def _size(low: int, high: int) -> int:
    if low >= 0:
        return max(high.bit_length(), 1)
    return max((~low).bit_length(), max(high, 0).bit_length()) + 1


class Integer:
    """It lies from `low` to `high`. Its formula is read as signed if it was made with `low < 0`."""

    def __init__(self, path: Path, formula: Formula, low: int, high: int) -> None:
        self.path = path
        self.formula = formula
        self.low = low
        self.high = high
        self._is_signed = low < 0

    def _like(self, number: Integer | int) -> Integer:
        if isinstance(number, Integer):
            return number
        number = int(number)
        return Integer(self.path, z3.BitVecVal(number, _size(number, number)), number, number)

    def sized(self, size: int) -> Formula:
        more = size - self.formula.size()
        if more <= 0:
            return z3.Extract(size - 1, 0, self.formula) if more else self.formula
        return (z3.SignExt if self._is_signed else z3.ZeroExt)(more, self.formula)

    def _wrapping(
        self, function: Callable[..., Formula], other: Integer, low: int, high: int
    ) -> Integer:
        """For operations whose low bits depend only on the low bits of their operands."""
        size = _size(low, high)
        return Integer(
            self.path, z3.simplify(function(self.sized(size), other.sized(size))), low, high
        )

    def _arithmetic(self, function: Callable[..., Formula], number: Integer | int) -> Integer:
        if isinstance(number, Bits):
            return cast(Integer, NotImplemented)  # a lane decides the width, on either side
        other = self._like(number)
        corners = [
            function(*pair) for pair in product((self.low, self.high), (other.low, other.high))
        ]
        return self._wrapping(function, other, min(corners), max(corners))

    def _bitwise(self, function: Callable[..., Formula], number: Integer | int) -> Integer:
        if isinstance(number, Bits):
            return cast(Integer, NotImplemented)
        other = self._like(number)
        bounds = [each.high for each in (self, other) if each.low >= 0]
        if function is operator.and_ and bounds:
            return self._wrapping(function, other, 0, min(bounds))
        low = min(self.low, other.low)
        top = 1 << _size(low, max(self.high, other.high)) - (low < 0)
        return self._wrapping(function, other, -top * (low < 0), top - 1)

    def __add__(self, other: Integer | int) -> Integer:
        return self._arithmetic(operator.add, other)

    def __sub__(self, other: Integer | int) -> Integer:
        return self._arithmetic(operator.sub, other)

    def __mul__(self, other: Integer | int) -> Integer:
        return self._arithmetic(operator.mul, other)

    def __and__(self, other: Integer | int) -> Integer:
        return self._bitwise(operator.and_, other)

    def __or__(self, other: Integer | int) -> Integer:
        return self._bitwise(operator.or_, other)

    def __xor__(self, other: Integer | int) -> Integer:
        return self._bitwise(operator.xor, other)

    __radd__, __rmul__, __rand__, __ror__, __rxor__ = __add__, __mul__, __and__, __or__, __xor__

    def __rsub__(self, other: int) -> Integer:
        return self._like(other) - self

    def __neg__(self) -> Integer:
        return self._like(0) - self

    def __invert__(self) -> Integer:
        return self._like(-1) - self

    def __abs__(self) -> Integer:
        return -self if self < 0 else self

    def __lshift__(self, number: Integer | int) -> Integer:
        count = self._like(number)
        if count > _MAX_SHIFT:
            self.path.guesses.append("a very long shift")
            return self._like(0)
        most = max(count.high, 0)
        low, high = min(self.low, self.low << most), max(self.high, self.high << most)
        size = max(_size(low, high), _size(0, most))
        shifted = z3.Extract(_size(low, high) - 1, 0, self.sized(size) << count.sized(size))
        return Integer(self.path, shifted, low, high)

    def __rshift__(self, number: Integer | int) -> Integer:
        count = self._like(number)
        size = max(_size(self.low, self.high), _size(0, max(count.high, 0)))
        shift = operator.rshift if self.low < 0 else z3.LShR
        ends = [end >> n for end in (self.low, self.high) for n in (max(count.low, 0), size)]
        shifted = z3.Extract(
            _size(min(ends), max(ends)) - 1, 0, shift(self.sized(size), count.sized(size))
        )
        return Integer(self.path, shifted, min(ends), max(ends))

    def __divmod__(self, number: Integer | int) -> tuple[Integer, Integer]:
        """Each sign is a case of its own, which leaves the solver one unsigned division."""
        divisor = self._like(number)
        if not divisor:
            raise ZeroDivisionError
        if divisor < 0:
            quotient, rest = divmod(-self, -divisor)
            return quotient, -rest
        if self < 0:
            quotient, rest = divmod(~self, divisor)
            return ~quotient, divisor + ~rest
        top = max(self.high, divisor.high, 0)
        x, y = self.sized(_size(0, top)), divisor.sized(_size(0, top))
        return Integer(self.path, z3.UDiv(x, y), 0, top), Integer(self.path, z3.URem(x, y), 0, top)

    def __floordiv__(self, other: Integer | int) -> Integer:
        return divmod(self, other)[0]

    def __mod__(self, other: Integer | int) -> Integer:
        return divmod(self, other)[1]

    def __rlshift__(self, other: int) -> Integer:
        return self._like(other) << self

    def __rrshift__(self, other: int) -> Integer:
        return self._like(other) >> self

    def __rfloordiv__(self, other: int) -> Integer:
        return self._like(other) // self

    def __rmod__(self, other: int) -> Integer:
        return self._like(other) % self

    def _each_bit(self) -> tuple[list[Formula], int]:
        magnitude = abs(self)
        size = _size(0, max(magnitude.high, 0))
        return [z3.Extract(n, n, magnitude.sized(size)) for n in range(size)], size

    def bit_count(self) -> Integer:
        bits, size = self._each_bit()
        return Integer(self.path, sum(z3.ZeroExt(_size(0, size) - 1, bit) for bit in bits), 0, size)

    def bit_length(self) -> Integer:
        bits, size = self._each_bit()
        length = z3.BitVecVal(0, _size(0, size))
        for place, bit in enumerate(bits, 1):
            length = z3.If(bit == 1, place, length)
        return Integer(self.path, length, 0, size)

    def _common(self, other: Integer) -> tuple[Formula, Formula]:
        """Both, wide enough to be read as signed."""
        size = max(each.formula.size() + (not each._is_signed) for each in (self, other))
        return self.sized(size), other.sized(size)

    def __lt__(self, number: Integer | int) -> bool:
        """The answer narrows both ranges, for the rest of this path."""
        other = self._like(number)
        if self.high < other.low or self.low >= other.high:
            return self.high < other.low
        if self.path.decide(operator.lt(*self._common(other))):
            self.high, other.low = min(self.high, other.high - 1), max(other.low, self.low + 1)
            return True
        self.low, other.high = max(self.low, other.low), min(other.high, self.high)
        return False

    def __gt__(self, other: Integer | int) -> bool:
        return self._like(other) < self

    def __le__(self, other: Integer | int) -> bool:
        return not self > other

    def __ge__(self, other: Integer | int) -> bool:
        return not self < other

    def equal(self, other: Integer | int) -> Formula:
        return operator.eq(*self._common(self._like(other)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Integer | int) and self.path.decide(self.equal(other))

    def __bool__(self) -> bool:
        return self != 0

    def __index__(self) -> int:
        raise Unprovable("it counts or indexes by a number that it does not know")

    def __pow__(self, *_: object) -> Integer:
        raise Unprovable("it takes a power")
