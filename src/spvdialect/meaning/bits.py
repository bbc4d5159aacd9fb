"""One lane of an integer. The prover runs this same code on numbers that are symbols."""

from __future__ import annotations

from spvdialect.limits import MAX_INTEGER_WIDTH
from spvdialect.meaning.no_value import Unknown


class Bits:
    """It has a width and no sign, so it offers only what is the same for either sign.

    Arithmetic wraps around, to the width of the leftmost operand that has one.
    """

    __slots__ = ("unsigned", "width")

    def __init__(self, number: int, width: int) -> None:
        if not 0 < width <= 2 * MAX_INTEGER_WIDTH:
            raise Unknown
        self.unsigned = number & ((1 << width) - 1)
        self.width = width

    @property
    def signed(self) -> int:
        half = 1 << (self.width - 1)
        return (self.unsigned ^ half) - half

    @property
    def bits(self) -> Bits:
        return self

    def __add__(self, other: Bits | int) -> Bits:
        return Bits(self.unsigned + _number(other), self.width)

    def __sub__(self, other: Bits | int) -> Bits:
        return Bits(self.unsigned - _number(other), self.width)

    def __rsub__(self, other: int) -> Bits:
        return Bits(other - self.unsigned, self.width)

    def __mul__(self, other: Bits | int) -> Bits:
        return Bits(self.unsigned * _number(other), self.width)

    def __and__(self, other: Bits | int) -> Bits:
        return Bits(self.unsigned & _number(other), self.width)

    def __or__(self, other: Bits | int) -> Bits:
        return Bits(self.unsigned | _number(other), self.width)

    def __xor__(self, other: Bits | int) -> Bits:
        return Bits(self.unsigned ^ _number(other), self.width)

    __radd__, __rmul__, __rand__, __ror__, __rxor__ = __add__, __mul__, __and__, __or__, __xor__

    def __lshift__(self, count: int) -> Bits:
        return Bits(shift_left(self.unsigned, min(count, self.width)), self.width)

    def __pow__(self, exponent: int) -> Bits:
        if exponent < 0:
            raise Unknown
        return Bits(pow(self.unsigned, exponent, 1 << self.width), self.width)

    def __neg__(self) -> Bits:
        return Bits(-self.unsigned, self.width)

    def __invert__(self) -> Bits:
        return Bits(~self.unsigned, self.width)

    def __bool__(self) -> bool:
        return self.unsigned != 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Bits | int):
            return NotImplemented
        return self.unsigned == Bits(_number(other), self.width).unsigned

    def __repr__(self) -> str:
        return f"Bits({self.unsigned}, {self.width})"


def _number(operand: Bits | int) -> int:
    return operand.unsigned if isinstance(operand, Bits) else operand


def shift_left(number: int, count: int) -> int:
    """A count that no type is wide enough for would only fill the memory."""
    if not 0 <= count <= 2 * MAX_INTEGER_WIDTH:
        raise Unknown
    return number << count


def shift_right(number: int, count: int) -> int:
    if count < 0:
        raise Unknown
    return number >> count
