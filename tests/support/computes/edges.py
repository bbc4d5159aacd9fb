"""The numbers on which arithmetic goes wrong, as bits."""

import functools
import math
import os
import random

from spvdialect.ir import FloatType, i1, i64, index
from spvdialect.ir.floats import FORMATS

_GRID = 10
ROWS = _GRID**2 + 48 * int(os.environ.get("SPVDIALECT_SEEDS", 1))


def width(type):
    return (i64 if type is index else type).width


def as_float(bits, type):
    return FORMATS[type.name].to_float(bits)


def smallest_normal(type):
    infinity = FORMATS[type.name].to_bits(math.inf)
    return infinity & -infinity


def _integers(size):
    top = 1 << size - 1
    first = [0, 1, -1, 2, -7, top, top - 1, size - 1, size, 5]
    # Halfway between two floats of each format, and just beyond.
    ties = [(1 << digits) + 1 for digits in (8, 11, 24, 53)] + [(1 << 60) + (1 << 36) + 1]
    limits = [(1 << bits) + step for bits in (7, 8, 15, 16, 23, 31) for step in (-1, 0)]
    return first, [3, 4, -2, -126, -150, size // 2, size + 1, top + 1, 0x3C00C000, *ties, *limits]


def _floats(type):
    to_bits, sign, normal = FORMATS[type.name].to_bits, 1 << type.width - 1, smallest_normal(type)
    one, largest = to_bits(1.0), to_bits(math.inf) - 1
    first = [*map(to_bits, (0.0, -0.0, 1.0, -2.5, 0.75, math.inf, -math.inf, math.nan)), 1, largest]
    halves = [0.5, -0.5, 1.5, 2.5, -1.5, 127.5, 255.5]
    limits = [2.0**7, -129.0, 2.0**8, 65520.0, 2.0**31, -(2.0**31), 2.0**32, 2.0**63, 2.0**64]
    others = [-1.0, 2.0, 3.0, -6.0, 0.1, -0.3, 1 + 2**-11, 1 + 2**-24, 2**-14, 2**-24]
    near = [normal, normal - 1, sign | 1, sign | largest, one + 1, one - 1, to_bits(0.5) - 1]
    return first, [*map(to_bits, halves + limits + others), *near]


@functools.cache
def column(type, position):
    """A lane for each row. Rows pair the first edges in every way, and then the rest at random."""
    rng, size = random.Random(f"{type} {position}"), width(type)
    if type is i1:
        return [rng.getrandbits(1) for _ in range(ROWS)]
    first, rest = _floats(type) if isinstance(type, FloatType) else _integers(size)
    grid = [
        [first[row // _GRID], first[row % _GRID], rng.choice(first)][min(position, 2)]
        for row in range(_GRID**2)
    ]
    rest += [rng.getrandbits(size) for _ in range(ROWS - len(grid) - len(rest))]
    rng.shuffle(rest)
    if isinstance(type, FloatType):  # a signalling NaN is no operand that any of them promises for
        quiet = first[7]
        rest = [quiet if math.isnan(as_float(bits, type)) else bits for bits in rest]
    return [bits % (1 << size) for bits in grid + rest]


@functools.cache
def lane_column(type, position, lane):
    """Every other row is the same in all lanes, since one undefined lane spoils a vector."""
    bits = column(type, position)
    return [bits[(row + row % 2 * lane * 11) % ROWS] for row in range(ROWS)]
