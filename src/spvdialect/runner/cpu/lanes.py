"""Moves numbers between the lanes of a gang."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.runner.cpu.code import Code, Scalar, bits_in, word, zero

SUBGROUP_SIZE = 8
EVERY_LANE = word((1 << SUBGROUP_SIZE) - 1)


def as_word(code: Code, x: Scalar) -> Scalar:
    return resized(code, x, "i32")


def resized(code: Code, x: Scalar, type: str) -> Scalar:
    return code.cast("zext" if bits_in(type) > bits_in(x.type) else "trunc", x, type)


def ballot(code: Code, predicate: Scalar) -> Scalar:
    """A bit for each active lane in which it holds."""
    return as_word(code, _as_bits(code, code.both(code.mask, predicate)))


def _as_bits(code: Code, flags: Scalar) -> Scalar:
    type = f"i{code.lanes}"
    return Scalar(type, code.value(f"bitcast {code.typed(flags)} to {type}"))


def lowest_bit(code: Code, bits: Scalar) -> Scalar:
    return code.intrinsic("cttz", bits, has_flag=True)


def first_active(code: Code) -> Scalar:
    return as_word(code, lowest_bit(code, _as_bits(code, code.mask)))


def last_active(code: Code) -> Scalar:
    above = code.intrinsic("ctlz", _as_bits(code, code.mask), has_flag=True)
    return code.apply("sub", word(code.lanes - 1), as_word(code, above))


def lane_mask(code: Code, relation: str) -> Scalar:
    """For each lane, the bits of those that are `Eq`, `Lt`, `Le`, `Gt` or `Ge` to it."""
    own = code.apply("shl", word(1), code.lane_numbers())
    if relation == "Eq":
        return own
    lower = code.apply("sub", own, word(1))
    lower = code.apply("or", lower, own) if relation in ("Le", "Gt") else lower
    return code.apply("xor", lower, EVERY_LANE) if relation[0] == "G" else lower


def split(code: Code, x: Scalar) -> list[Scalar]:
    return [in_lane(code, x, word(lane)) for lane in range(code.lanes)]


def join(code: Code, numbers: Sequence[Scalar]) -> Scalar:
    """The reverse of `split`."""
    if len(set(numbers)) == 1:
        return numbers[0]
    type, text = numbers[0].type, "poison"
    for lane, number in enumerate(numbers):
        text = code.value(
            f"insertelement {code.spell(type)} {text}, {type} {number.text}, i32 {lane}"
        )
    return code.per_lane(type, text)


def read_lane(code: Code, x: Scalar, source: Scalar) -> Scalar:
    """What `x` is in the lane that each one names; zero if that is inactive or does not exist."""
    if x.type == "i1":  # a processor can index words, but not bits
        return code.cast("trunc", read_lane(code, as_word(code, x), source), "i1")
    offered = code.select(code.mask, x, zero(x.type))
    exists = code.compare("ult", source, word(code.lanes))
    source = code.apply("and", source, word(code.lanes - 1))
    sources = split(code, source) if source.varies else [source]
    read = join(code, [in_lane(code, offered, each) for each in sources])
    return code.select(exists, read, zero(x.type))


def in_lane(code: Code, x: Scalar, lane: Scalar) -> Scalar:
    if not x.varies:
        return x
    return Scalar(x.type, code.value(f"extractelement {code.typed(x)}, i32 {lane.text}"))
