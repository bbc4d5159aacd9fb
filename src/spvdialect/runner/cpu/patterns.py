"""Moves a gang's numbers between a vector and memory, where their places form a known pattern."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from spvdialect.runner.cpu.code import Code, Scalar, mangle
from spvdialect.runner.cpu.steps import MIN_LINE_LENGTH

_MAX_SPREAD = 4
"""Up to this many numbers for each lane, moving all that lie between beats moving each alone."""
_TRIPS = 8
"""A guess at how often a loop runs."""


class Run(NamedTuple):
    """Numbers that are moved at once. They start `offset` bytes into a line."""

    line: int
    offset: int
    picks: dict[int, int]
    """For some lanes, which of the numbers each has."""

    @property
    def length(self) -> int:
        return max(self.picks.values()) + 1


def runs_of(offsets: Scalar, width: int) -> list[Run] | None:
    """Their offsets count from the lowest step. None if a gather or a scatter is faster."""
    steps, lowest = offsets.steps, min(offsets.steps, default=0)
    if not steps or any(step % width for step in steps):
        return None
    places = [(line, (step - lowest) // width) for line, step in lines_and_steps(offsets)]
    starts = sorted({(line, at) for line, at in places if (line, at - 1) not in places})
    most = max(len(steps) // MIN_LINE_LENGTH, 1)
    if len(starts) > most:
        starts = sorted({(line, 0) for line, _ in places})
        if (max(steps) - lowest) * len(starts) >= _MAX_SPREAD * len(steps) * width:
            return None
    runs = [Run(line, at * width, {}) for line, at in starts]
    for lane, place in enumerate(places):
        run = runs[bisect(starts, place) - 1]
        run.picks[lane] = place[1] - run.offset // width
    return runs


def lines_and_steps(offsets: Scalar) -> list[tuple[int, int]]:
    return list(zip_longest(offsets.lines, offsets.steps, fillvalue=0))


class Traffic:
    """A guess at what a gang's use of buffers costs, to choose among ways of filling its lanes."""

    def __init__(self) -> None:
        self.widest_write = 0
        """To how many places."""
        self.scattered = self.numbers = 0
        """How often lanes lie far apart, and how many different numbers move."""

    def count(self, code: Code, offsets: Scalar, width: int, *, writes: bool) -> None:
        places = code.lanes if offsets.is_vector else len(set(lines_and_steps(offsets))) or 1
        times = _TRIPS ** min(code.loop_depth, 4)
        self.widest_write = max(self.widest_write, places * writes)
        self.numbers += times * places
        self.scattered += times * (offsets.varies and not runs_of(offsets, width))


def loads(code: Code, type: str, runs: list[Run]) -> list[str]:
    """They end by returning the vector. `%lineN` must point to each line."""
    lanes, whole, lines, so_far = range(code.lanes), code.spell(type), [], "poison"
    for n, run in enumerate(runs):
        part = f"<{run.length} x {type}>"
        picks = vector(run.picks.get(lane, "poison") for lane in lanes)
        blend = vector(lane + code.lanes * (lane in run.picks) for lane in lanes)
        lines += [
            f"%place{n} = getelementptr inbounds i8, ptr %line{run.line}, i32 {run.offset}",
            f"%run{n} = load {part}, ptr %place{n}, align 1",
            f"%spread{n} = shufflevector {part} %run{n}, {part} poison, {picks}",
            f"%values{n} = shufflevector {whole} {so_far}, {whole} %spread{n}, {blend}",
        ]
        so_far = f"%values{n}"
    return [*lines, f"ret {whole} {so_far}"]


def stores(code: Code, type: str, runs: list[Run]) -> list[str]:
    """Of `%values` under `%mask`. No two lanes may share a place.

    Even where a processor has masked stores, plain ones are faster.
    """
    whole, flags, lines = code.spell(type), code.spell("i1"), []
    for n, run in enumerate(runs):
        lane_at, length = {pick: lane for lane, pick in run.picks.items()}, run.length
        order = vector(lane_at.get(pick, code.lanes) for pick in range(length))
        part, chosen = f"<{length} x {type}>", f"<{length} x i1>"
        store = f"void @llvm.masked.store.v{length}{mangle(type)}.p0"
        code.helpers[store] = f"declare {store}({part}, ptr, i32, {chosen})"
        lines += [
            f"%place{n} = getelementptr inbounds i8, ptr %line{run.line}, i32 {run.offset}",
            f"%run{n} = shufflevector {whole} %values, {whole} poison, {order}",
            f"%chosen{n} = shufflevector {flags} %mask, {flags} zeroinitializer, {order}",
            f"%bits{n} = bitcast {chosen} %chosen{n} to i{length}",
            f"%is_all{n} = icmp eq i{length} %bits{n}, -1",
            f"br i1 %is_all{n}, label %all{n}, label %some{n}",
            f"all{n}:", f"store {part} %run{n}, ptr %place{n}, align 1", f"br label %next{n}",
            f"some{n}:", f"call {store}({part} %run{n}, ptr %place{n}, i32 1, {chosen} %chosen{n})",
            f"br label %next{n}",
            f"next{n}:",
        ]  # fmt: skip
    return [*lines, f"ret {whole} zeroinitializer"]


def vector(numbers: Iterable[object]) -> str:
    parts = [f"i32 {number}" for number in numbers]
    return f"<{len(parts)} x i32> <{', '.join(parts)}>"
