"""Steps through a gang's pointers, and works out what will check all lanes at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from spvdialect.ir.types import Type, VectorType
from spvdialect.runner.cpu.code import ALL_LANES, Code, Scalar, bits_in, word
from spvdialect.runner.cpu.steps import calculate
from spvdialect.runner.cpu.values import Check, Pointer
from spvdialect.types.llvm import ArrayType, StructType, offsets_of, size_of

MAX_BYTES = 1 << 31
"""Of a buffer, and of all variables together. Two offsets below it add up without wrapping."""

_NEVER = Check(word(0), 0)
_MAX_LINES = 1 << 8


def element(code: Code, pointer: Pointer, type: Type, indices: Sequence[Scalar]) -> Pointer:
    """As `getelementptr`, whose first index has no bounds of its own."""
    pointer = _step(code, pointer, indices[0], size_of(type), None)
    for index in indices[1:]:
        if isinstance(type, StructType):
            member = index.known or 0
            pointer, type = moved(code, pointer, offsets_of(type)[member]), type.members[member]
        else:
            assert isinstance(type, ArrayType | VectorType)
            pointer = _step(code, pointer, index, size_of(type.element), type.length)
            type = type.element
    return pointer


def _step(code: Code, pointer: Pointer, index: Scalar, stride: int, length: int | None) -> Pointer:
    """A runtime array has the length 0."""
    (area, offset, checks), most = pointer, MAX_BYTES // max(stride, 1)
    limit = min(length or most, most)
    if (known := index.known) is not None:
        if length is None or 0 <= known < limit:
            return moved(code, pointer, known * stride)
        return Pointer(area, offset, (_NEVER,))
    if bits_in(index.type) < 32:
        index = code.cast("sext", index, "i32")
    if length != 0 or offset.lines or max(index.lines, default=0) > _MAX_LINES:
        index = code.without_pitch(index)  # so that a pitch always comes from one runtime array
    distance = calculate(code, "mul", code.cast("trunc", index, "i32"), word(stride % (1 << 32)))
    checks += () if length is None else (Check(index, limit, 0 if length else stride),)
    return Pointer(area, calculate(code, "add", offset, distance), checks)


def moved(code: Code, pointer: Pointer, by: int) -> Pointer:
    if abs(by) >= MAX_BYTES:
        return pointer._replace(checks=(_NEVER,))
    return pointer._replace(offset=calculate(code, "add", pointer.offset, word(by)))


def is_regular(pointer: Pointer) -> bool:
    """Whether its lanes lie in a known pattern, so that `as_one` can speak for them."""
    for index, length, stride in pointer.checks:
        low, high = min(index.steps, default=0), max(index.steps, default=0)
        if index.is_vector or high - low >= length or (index.lines and (low or not stride)):
            return False
    return bool(pointer.offset.steps)


def as_one(code: Code, pointer: Pointer) -> tuple[Scalar, Scalar, Scalar]:
    """The lowest offset in the last line; whether all lanes pass, active or not; and the pitch.

    The offset has 64 bits and cannot wrap, so checking it checks a runtime array's index too.
    """

    def wide(number: Scalar, factor: int = 1) -> Scalar:
        return code.apply("mul", code.cast("zext", number, "i64"), Scalar("i64", str(factor)))

    rest, passes, pitch = pointer.offset.first, ALL_LANES, Scalar("i64", "0")
    lowest = Scalar("i64", str(min(pointer.offset.steps, default=0)))
    for index, length, stride in pointer.checks:
        low, high = min(index.steps, default=0), max(index.steps, default=0)
        if stride and not low and index.type == "i32":
            rest = calculate(code, "sub", rest, calculate(code, "mul", index.first, word(stride)))
            lowest = code.apply("add", lowest, wide(index.first, stride))
            pitch = wide(Scalar("i32", index.pitch), stride) if index.lines else pitch
        else:
            least = calculate(code, "add", index.first, word(low)) if low else index.first
            limit = Scalar(index.type, str(length - (high - low)))
            passes = code.both(passes, code.compare("ult", least, limit))
    lowest = code.apply("add", lowest, wide(rest))
    if lines := pointer.offset.lines:
        for number in (lowest, pitch):  # then no line starts before the buffer, and nothing wraps
            passes = code.both(passes, code.compare("ult", number, Scalar("i64", str(MAX_BYTES))))
        lowest = code.apply("add", lowest, wide(pitch, max(lines)))
    return lowest, passes, pitch


def variables(pointer: Pointer) -> Iterator[Scalar]:
    """What tells a regular pointer from others whose lanes lie alike."""
    for number in (pointer.offset, *[check.at for check in pointer.checks]):
        yield number.first
        if number.lines:
            yield Scalar("i32", number.pitch)


def pattern_of(pointer: Pointer) -> Pointer:
    """The same, with a helper's parameters for its `variables`."""

    def renamed(number: Scalar, n: int) -> Scalar:
        return number._replace(text=f"%first{n}", pitch=f"%pitch{n}", multiple=1)

    checks = [each._replace(at=renamed(each.at, n)) for n, each in enumerate(pointer.checks, 1)]
    return Pointer(pointer.area, renamed(pointer.offset, 0), tuple(checks))
