"""Arithmetic that keeps track of how the lanes of an index differ.

Most indices are the same in each lane but for a constant, as `row * width + global_id.x` is. Such
a number needs no vector, and the lanes' elements can be checked and moved all at once.
"""

from __future__ import annotations

import operator
from collections.abc import Iterable
from itertools import zip_longest

from spvdialect.runner.cpu.code import Code, Scalar, word

MIN_LINE_LENGTH = 4
"""Shorter runs of neighbours are not worth moving together."""

_RANGE = 1 << 32
_EXACT = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul,
    "udiv": operator.floordiv, "urem": operator.mod, "and": operator.and_,
}  # fmt: skip


def calculate(code: Code, opcode: str, x: Scalar, y: Scalar) -> Scalar:
    """As `code.apply`."""
    if x.type != "i32" or x.is_vector or y.is_vector:
        return code.apply(opcode, x, y)
    if opcode in ("shl", "lshr") and y.known is not None:
        opcode, y = "mul" if opcode == "shl" else "udiv", word(_signed(1 << y.known))
    if opcode in ("mul", "and") and x.known is not None:
        x, y = y, x
    if x.lines or y.lines or (opcode == "mul" and y.known is None and x.varies != y.varies):
        return _with_pitch(code, opcode, x, y) or code.apply(opcode, x, y)
    multiple, exact, by = _multiple(x), _EXACT.get(opcode), (y.known or 0) % _RANGE
    steps: Iterable[int]
    if exact and opcode in ("add", "sub"):
        steps = [exact(*pair) for pair in zip_longest(x.steps, y.steps, fillvalue=0)]
        multiple = min(multiple, _multiple(y))
    elif opcode == "mul" and (y.known is not None or not (x.varies or y.varies)):
        steps, multiple = [step * by for step in x.steps], multiple * _multiple(y)
    elif exact and opcode != "mul" and by and _never_carries(x, 1 if opcode == "and" else by):
        steps = [exact(step, by) for step in x.steps]
        multiple = max(multiple // by, 1) if opcode == "udiv" else multiple
        multiple = 1 if opcode == "udiv" and by.bit_count() > 1 else multiple
        multiple = min(multiple, _multiple(y)) if opcode == "urem" else multiple
    else:
        return code.apply(opcode, x, y)
    first, steps = _first_lane(code, opcode, x.first, y.first), tuple(map(_signed, steps))
    return Scalar("i32", first.text, any(steps), steps * any(steps), min(multiple, _RANGE))


def _with_pitch(code: Code, opcode: str, x: Scalar, y: Scalar) -> Scalar | None:
    """For `row * width`, in a gang that spans a few rows."""
    if opcode == "mul" and y.known is None:
        rows, width = (x, y) if x.varies else (y, x)
        is_few = len(set(rows.steps)) * MIN_LINE_LENGTH <= code.lanes
        if rows.lines or width.varies or not is_few or min(rows.steps) < 0:
            return None
        first = _first_lane(code, "mul", rows.first, width)
        return Scalar("i32", first.text, True, (0,) * code.lanes, 1, rows.steps, width.text)
    lines = x.lines or y.lines
    if opcode not in ("add", "sub", "mul") or y.lines not in ((), lines):
        return None
    factor = y if opcode == "mul" else Scalar("i32", y.pitch)
    pitch = _first_lane(code, opcode, Scalar("i32", x.pitch), factor)
    rest = calculate(code, opcode, x._replace(lines=()), y._replace(lines=()))
    return Scalar("i32", rest.text, True, rest.steps or (0,) * code.lanes, 1, lines, pitch.text)


def _first_lane(code: Code, opcode: str, x: Scalar, y: Scalar) -> Scalar:
    if x.known is not None and y.known is not None:
        return word(_signed(_EXACT[opcode](x.known % _RANGE, y.known % _RANGE)))
    match opcode, x.known, y.known:
        case "add", 0, _:
            return y
        case ("add" | "sub", _, 0) | ("mul" | "udiv", _, 1):
            return x
        case ("mul", _, 0) | ("urem", _, 1):
            return word(0)
    return code.apply(opcode, x, y)


def _never_carries(x: Scalar, divisor: int) -> bool:
    """Whether the first lane and the steps can be divided each by themselves."""
    multiple = _multiple(x)
    if divisor.bit_count() > 1:
        multiple = min(multiple, divisor & -divisor)
    return all(0 <= step < multiple for step in x.steps)


def _multiple(x: Scalar) -> int:
    known = x.first.known
    return x.multiple if known is None else known & -known or _RANGE


def _signed(number: int) -> int:
    return (number + _RANGE // 2) % _RANGE - _RANGE // 2
