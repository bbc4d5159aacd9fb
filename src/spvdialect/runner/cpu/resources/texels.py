"""From the words of a texel to the numbers that a shader sees, and back, as Vulkan converts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import inf

from spvdialect.dialects import spirv
from spvdialect.ir.types import IntegerType, f16, f32, i16, i32
from spvdialect.rewrite.expression import Expression
from spvdialect.runner.cpu.resources.formulas import Numbers, at_least, at_most, clamped, rounded
from spvdialect.runner.formats import Encoding, Format

LINEAR_OF_SRGB = [
    x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4
    for x in (byte / 255 for byte in range(256))
]


def word_of(format: Format) -> IntegerType:
    """What a texel is moved in. A gather costs much the same for a wide word as a narrow one."""
    return IntegerType(min(8 * format.size, 64))


def words_in(format: Format) -> int:
    return 8 * format.size // word_of(format).width


def _channels(format: Format) -> Iterator[tuple[Encoding, int, int, int]]:
    """The encoding, width, word and lowest bit of red, green, blue and alpha, if they are there."""
    for channel in "RGBA"[: len(format.channels)]:
        position = format.channels.index(channel)
        encoding = "unorm" if (format.encoding, channel) == ("srgb", "A") else format.encoding
        word, bit = divmod(sum(format.widths[:position]), word_of(format).width)
        yield encoding, format.widths[position], word, bit


def decode(format: Format, words: Numbers, srgb: Callable[[Expression], Expression]) -> Numbers:
    """`srgb` looks a byte up in `LINEAR_OF_SRGB`."""
    texel = []
    for encoding, width, word, bit in _channels(format):
        field = _field(words[word], bit, width, signed=encoding in ("sint", "snorm"))
        texel.append(srgb(field) if encoding == "srgb" else _decoded(field, encoding, width))
    return texel


def _field(word: Expression, bit: int, width: int, *, signed: bool) -> Expression:
    if width < 64:
        word, bit = (word >> 32 if bit >= 32 else word).to(i32), bit % 32
    if width == word.width:
        return word
    return word << 32 - width - bit >> 32 - width if signed else word >> bit & (1 << width) - 1


def _decoded(field: Expression, encoding: Encoding, width: int) -> Expression:
    match encoding:
        case "unorm":
            return field.to(f32) * (1 / ((1 << width) - 1))
        case "snorm":
            return at_least(field.to(f32) * (1 / ((1 << width - 1) - 1)), -1)
        case "float":
            return field.bitcast(f32) if width == 32 else field.to(i16).bitcast(f16).to(f32)
        case "ufloat":
            return _decoded(field << 15 - width, "float", 16)
    return field


def completed(texel: Numbers) -> Numbers:
    """With four components."""
    return texel + [texel[0].like(missing) for missing in (0, 0, 0, 1)[len(texel) :]]


def encode(format: Format, texel: Numbers) -> Numbers:
    words: dict[int, Expression] = {}
    for number, (encoding, width, word, bit) in zip(texel, _channels(format)):
        field = _encoded(number, encoding, width)
        field = field & (1 << width) - 1 if width < field.width else field
        field = field.to(word_of(format), signed=False) << bit
        words[word] = words[word] | field if word in words else field
    return [words[n] for n in range(len(words))]


def _encoded(x: Expression, encoding: Encoding, width: int) -> Expression:
    """A number that the channel cannot hold becomes the nearest that it can."""
    most = (1 << width - (encoding in ("sint", "snorm"))) - 1
    match encoding:
        case "unorm":
            return rounded(clamped(x, 0, 1) * most)
        case "snorm":
            return rounded(clamped((x == x).choose(x, 0), -1, 1) * most)
        case "srgb":
            curve = x.apply(spirv.GLPowOp, 1 / 2.4) * 1.055 - 0.055
            return _encoded((x > 0.0031308).choose(curve, x * 12.92), "unorm", width)
        case "float":
            return x.bitcast(i32) if width == 32 else x.to(f16).bitcast(i16).to(i32)
        case "ufloat":
            return _small_float(x, width)
    if width == x.width:
        return x
    return at_most(x.unsigned, most) if encoding == "uint" else clamped(x, ~most, most)


def _small_float(x: Expression, width: int) -> Expression:
    """It is a half without the sign and the last bits."""
    dropped, greatest = 15 - width, 65536 - (1 << 20 - width)
    half = _encoded((x == inf).choose(x, clamped(x, 0, greatest)), "float", 16)
    return (x == x).choose(half + (1 << dropped - 1) >> dropped, -1)
