"""A symbol that behaves as a lane of a float does."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

import z3

from spvdialect.ir.floats import FORMATS
from spvdialect.ir.types import FloatType
from spvdialect.meaning.bits import Bits
from spvdialect.meaning.floats import DECODERS, LARGEST_WHOLE, ROUNDERS, Float
from spvdialect.meaning.no_value import Undefined, Unknown
from spvdialect.prove.integers import Integer
from spvdialect.prove.paths import Formula, Path, Unprovable

_NEAREST = z3.RNE()
_OPERATIONS: dict[str, Callable[..., Formula]] = {
    "add": partial(z3.fpAdd, _NEAREST),
    "subtract": partial(z3.fpSub, _NEAREST),
    "multiply": partial(z3.fpMul, _NEAREST),
    "divide": partial(z3.fpDiv, _NEAREST),
    "fma": partial(z3.fpFMA, _NEAREST),
    "sqrt": partial(z3.fpSqrt, _NEAREST),
    "negate": z3.fpNeg,
    "fabs": z3.fpAbs,
    "floor": partial(z3.fpRoundToIntegral, z3.RTN()),
    "ceil": partial(z3.fpRoundToIntegral, z3.RTP()),
    "trunc": partial(z3.fpRoundToIntegral, z3.RTZ()),
    "round_even": partial(z3.fpRoundToIntegral, _NEAREST),
    "round_away": partial(z3.fpRoundToIntegral, z3.RNA()),
}
_COMPARISONS: dict[str, Callable[..., Formula]] = {
    "equal": z3.fpEQ,
    "less": operator.lt,
    "at_most": operator.le,
    "greater": operator.gt,
    "at_least": operator.ge,
}


def _sort(type: FloatType) -> Formula:
    precision = FORMATS[type.name].precision
    return z3.FPSort(type.width - precision, precision)


class FloatSymbol(Float):
    """The solver has one NaN, so the bits that a float was made from are kept beside it."""

    def __init__(self, path: Path, formula: Formula, type: FloatType, bits: Integer | None = None):
        self.path = path
        self.formula = formula
        self.type = type
        self._made_from = bits

    @property
    def bits(self) -> Bits:
        bits = self._made_from
        if bits is None:
            if self.path.decide(z3.fpIsNaN(self.formula)):
                raise Unknown
            bits = Integer(self.path, z3.fpToIEEEBV(self.formula), 0, 2**self.width - 1)
        return Bits(cast(int, bits), self.width)

    def whole(self) -> int:
        if not abs(self) < LARGEST_WHOLE:
            raise Undefined
        size = 17 if self.type.name == "f16" else 129
        formula = z3.fpToSBV(z3.RTZ(), self.formula, z3.BitVecSort(size))
        return cast(int, Integer(self.path, formula, -(1 << size - 1), (1 << size - 1) - 1))

    def scaled(self, exponent: int) -> Float:
        raise Unprovable("it scales a float")

    def operate(self, operation: str, operands: Sequence[Float]) -> Any:
        formulas = [float_formula(operand) for operand in operands]
        if operation in _COMPARISONS:
            return self.path.decide(_COMPARISONS[operation](*formulas))
        if operation in ("add", "multiply"):  # the solver would not see that they commute
            formulas.sort(key=lambda formula: formula.get_id())
        function = _OPERATIONS.get(operation)
        if function is None:
            self.path.guesses.append(f"`{operation}`")
            function = z3.Function(
                f"{operation}.{self.type}", *[_sort(self.type)] * (len(operands) + 1)
            )
        return FloatSymbol(self.path, function(*formulas), self.type)


def float_formula(lane: Float) -> Formula:
    if isinstance(lane, FloatSymbol):
        return lane.formula
    bits = FORMATS[lane.type.name].to_bits(lane.value)
    return z3.simplify(z3.fpBVToFP(z3.BitVecVal(bits, lane.width), _sort(lane.type)))


def _decoded(bits: Integer, type: FloatType) -> Float:
    return FloatSymbol(bits.path, z3.fpBVToFP(bits.sized(type.width), _sort(type)), type, bits)


def _rounded_integer(number: Integer, type: FloatType) -> Float:
    signed = number.sized(number.formula.size() + 1)
    return FloatSymbol(number.path, z3.fpSignedToFP(_NEAREST, signed, _sort(type)), type)


def _rounded_float(number: FloatSymbol, type: FloatType) -> Float:
    return FloatSymbol(number.path, z3.fpFPToFP(_NEAREST, number.formula, _sort(type)), type)


DECODERS[Integer] = _decoded
ROUNDERS.update({Integer: _rounded_integer, FloatSymbol: _rounded_float})
