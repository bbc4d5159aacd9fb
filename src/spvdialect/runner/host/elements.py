"""How numbers lie in memory: as NumPy has them, and as kernels expect them."""

from __future__ import annotations

from dataclasses import dataclass
from math import prod
from typing import Any, TypeAlias

import numpy as np

from spvdialect.errors import Error
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import (
    ComplexType,
    FloatType,
    IntegerType,
    TensorType,
    Type,
    VectorType,
    element_of,
    i1,
    i64,
    index,
)
from spvdialect.meaning.bits import Bits
from spvdialect.meaning.floats import float_with_bits
from spvdialect.meaning.lanes import Lane, has_lanes, width_of
from spvdialect.meaning.values import as_lanes, lane_type

Number: TypeAlias = Lane | tuple[Lane, ...]
"""A scalar, or the lanes of a vector or a complex number. The host's `index` has 64 bits."""

_STORED_INDEX = 32


@dataclass(frozen=True)
class Element:
    type: Type
    lane: Type
    """With `i64` for `index`."""
    shape: tuple[int, ...]
    """The last axes of an array of these."""
    lanes: int
    size: int
    """In bytes."""
    width: int
    """Of a lane as the host computes with it, in bits."""
    bits: np.dtype[Any]
    """For one lane."""
    dtypes: tuple[np.dtype[Any], ...]
    """What a caller's array may hold."""

    def number(self, lanes: list[Lane]) -> Number:
        """One lane stands for all."""
        if isinstance(self.type, (VectorType, ComplexType)):
            return tuple(lanes * (self.lanes // len(lanes)))
        return lanes[0]

    def with_bits(self, bits: list[int]) -> Number:
        lanes = [Bits(each, self.width) for each in bits]
        if isinstance(self.lane, FloatType):
            return self.number([float_with_bits(each, self.lane) for each in lanes])
        return self.number([*lanes])

    def encode(self, number: Number) -> list[int]:
        bits = [lane.bits for lane in lanes_of(number)]
        if element_of(self.type) is not index:
            return [each.unsigned for each in bits]
        for each in bits:
            if Bits(each.unsigned, _STORED_INDEX).signed != each.signed:
                raise Error(f"cannot store {each.signed}: an index in a memref is an int32")
        return [each.signed for each in bits]


def lanes_of(number: Number) -> tuple[Lane, ...]:
    return number if isinstance(number, tuple) else (number,)


@memoized
def element_for(type: Type) -> Element:
    lanes = as_lanes(type)
    scalar = element_of(lanes)
    is_number = has_lanes(lanes) and not isinstance(lanes, TensorType)
    width = _STORED_INDEX if scalar is index or not is_number else width_of(scalar)
    if not is_number or width > 64:
        raise Error(f"uses '{type}', which the host cannot compute with")
    size = 1 << max(width - 1 >> 3, 0).bit_length()
    shape = tuple(lanes.shape) if isinstance(lanes, VectorType) else ()
    bits = np.dtype(f"{'i' if scalar is index else 'u'}{size}")
    dtypes = tuple(map(np.dtype, _dtype_codes(type, scalar, size)))
    axes = () if isinstance(type, ComplexType) else shape
    lane, count = lane_type(lanes, i64), prod(shape)
    return Element(type, lane, axes, count, count * size, width_of(lane), bits, dtypes)


def _dtype_codes(type: Type, scalar: Type, size: int) -> list[str]:
    if isinstance(type, ComplexType):
        return [f"c{2 * size}"] if isinstance(scalar, FloatType) and size > 2 else []
    if isinstance(scalar, FloatType):
        return [f"{'u' if scalar.name == 'bf16' else 'f'}{size}"]
    if not isinstance(scalar, IntegerType):
        return [f"i{size}"]
    if scalar is i1:
        return ["?"]
    kinds = {None: "iu", True: "i", False: "u"}[scalar.signed]
    return [f"{kind}{size}" for kind in kinds]
