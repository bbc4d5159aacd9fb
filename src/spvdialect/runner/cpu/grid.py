"""Which invocations run side by side, and the built-ins that follow from that.

A thread takes a *strip* at a time: one workgroup, or as many neighbours as fill whole gangs.
Strips form rows along the first of the `axes`, and `%strip`, `%middle` and `%outer` place one.
"""

from __future__ import annotations

import re
from functools import partial
from math import gcd, prod
from typing import NamedTuple

from spvdialect.errors import Mismatch
from spvdialect.runner.cpu.code import ALL_LANES, Code, Scalar, word
from spvdialect.runner.cpu.lanes import SUBGROUP_SIZE, lane_mask
from spvdialect.runner.cpu.source import Source
from spvdialect.runner.cpu.steps import MIN_LINE_LENGTH, calculate

_AXES = ((0, 1, 2), (1, 0, 2), (2, 1, 0))
_HEIGHT = 4
_MAX_WIDENED_BYTES = 1 << 16
"""With more of an invocation's own memory than this, no lane is added."""


class Grid(NamedTuple):
    size: list[int]
    """Of a workgroup."""
    lanes: int
    lane_axis: int | None = None
    """A gang lies along it, across workgroups. Without one, it is part of a workgroup."""
    height: int = 1
    """Over how many lines such a gang extends."""

    @property
    def axes(self) -> tuple[int, int, int]:
        return _AXES[self.lane_axis or 0]

    @property
    def extents(self) -> tuple[int, int, int]:
        """Of a gang that has a `lane_axis`. This and the next two go by `axes`."""
        return self.lanes // self.height, self.height, 1

    @property
    def merged(self) -> list[int]:
        """The workgroups of a strip."""
        if self.lane_axis is None:
            return [1, 1, 1]
        return [n // gcd(n, self.size[axis]) for n, axis in zip(self.extents, self.axes)]

    @property
    def counts(self) -> list[int]:
        """The gangs of a strip."""
        if self.lane_axis is None:
            return [-(-prod(self.size) // self.lanes), 1, 1]
        return [self.size[a] * m // n for a, m, n in zip(self.axes, self.merged, self.extents)]

    @property
    def gangs(self) -> int:
        """In one `%layer` of a strip."""
        return self.counts[0]

    @property
    def layers(self) -> int:
        return prod(self.counts[1:])

    @property
    def line_length(self) -> int:
        """So many lanes at a time are neighbours."""
        if self.lane_axis is not None:
            return self.extents[0]
        length = gcd(self.lanes, self.size[0])
        return self.lanes if self.size[0] == prod(self.size) or length < MIN_LINE_LENGTH else length


def plain_grid(source: Source, lanes: int) -> Grid:
    """It suits any shader. `lanes` fill one of the processor's registers."""
    if source.has_subgroups:
        return Grid(source.size, SUBGROUP_SIZE)
    if source.takes_locks:  # the lane that held one would wait for the others to leave the loop
        return Grid(source.size, 1)
    if source.own_bytes > _MAX_WIDENED_BYTES:
        lanes = SUBGROUP_SIZE
    elif source.is_short:
        lanes *= 4  # a barrier costs time for each gang, and none if there is only one
    return Grid(source.size, min(lanes, 1 << (prod(source.size) - 1).bit_length()))


def mixing_grids(source: Source, lanes: int) -> list[Grid]:
    """Those that mix workgroups, if a shader cannot tell."""
    if source.has_subgroups or source.has_workgroups or source.own_bytes > _MAX_WIDENED_BYTES:
        return []
    size, lanes = source.size, lanes * 2 if source.is_short else lanes
    return [Grid(size, lanes, axis) for axis in range(3) if size[axis] >= min(max(size), 4)]


def stacked(grid: Grid) -> Grid | None:
    """With twice the lanes, on four lines, which may then share what they read."""
    is_free = grid.size[grid.axes[1]] % _HEIGHT == 0 or prod(grid.size) == 1
    return grid._replace(lanes=2 * grid.lanes, height=_HEIGHT) if is_free else None


class Position:
    """Where the lanes of `%gang` are. `exists` tells which stand for an invocation."""

    def __init__(self, code: Code, grid: Grid) -> None:
        self._code, self._grid, self._do = code, grid, partial(calculate, code)
        self._sizes = [word(size) for size in grid.size]
        self._counts = [Scalar("i32", f"%count.{axis}") for axis in "xyz"]
        places = dict(zip(grid.axes, ("%strip", "%middle", "%outer")))
        self._group = [Scalar("i32", places[axis]) for axis in range(3)]
        self._gang = self._do("urem", Scalar("i32", "%gang"), word(grid.gangs))  # for its range
        self.exists = ALL_LANES
        self._in_workgroup() if grid.lane_axis is None else self._across_workgroups()

    def _in_workgroup(self) -> None:
        code, do, grid, sizes = self._code, self._do, self._grid, self._sizes
        self._index = rest = self._linear(self._gang, word(grid.lanes), code.lane_numbers())
        self._local = [word(0)] * 3
        for axis in (axis for axis in range(3) if grid.size[axis] > 1):
            is_last = prod(grid.size[axis + 1 :]) == 1  # there, dividing could hide the steps
            self._local[axis] = rest if is_last else do("urem", rest, sizes[axis])
            rest = do("udiv", rest, sizes[axis])
        self._global = list(map(self._linear, self._group, sizes, self._local))
        if prod(grid.size) % grid.lanes:
            self.exists = code.compare("ult", self._index, word(prod(grid.size)))

    def _across_workgroups(self) -> None:
        code, do, grid, sizes = self._code, self._do, self._grid, self._sizes
        layer, lane = Scalar("i32", "%layer"), code.lane_numbers()
        gangs = self._gang, *[do(op, layer, word(grid.counts[1])) for op in ("urem", "udiv")]
        lanes = *[do(op, lane, word(grid.extents[0])) for op in ("urem", "udiv")], word(0)
        self._local, self._global = [word(0)] * 3, [word(0)] * 3
        for axis, gang, extent, lane, merged in zip(
            grid.axes, gangs, grid.extents, lanes, grid.merged
        ):
            number = self._linear(gang, word(extent), lane)
            first = do("mul", self._group[axis], word(merged))
            self._local[axis] = do("urem", number, sizes[axis])
            self._global[axis] = self._linear(first, sizes[axis], number)
            if merged > 1:
                self._group[axis] = do("add", first, do("udiv", number, sizes[axis]))
                exists = code.compare("ult", self._group[axis], self._counts[axis])
                self.exists = code.both(self.exists, exists)
        x, y, z = self._local
        self._index = self._linear(self._linear(z, sizes[1], y), sizes[0], x)

    def _linear(self, row: Scalar, length: Scalar, column: Scalar) -> Scalar:
        return self._do("add", self._do("mul", row, length), column)

    def built_in(self, name: str | None) -> list[Scalar]:
        match name:
            case "LocalInvocationIndex":
                return [self._index]
            case "LocalInvocationId":
                return self._local
            case "WorkgroupId":
                return self._group
            case "WorkgroupSize":
                return self._sizes
            case "NumWorkgroups":
                return self._counts
            case "GlobalInvocationId":
                return self._global
            case "SubgroupSize":
                return [word(SUBGROUP_SIZE)]
            case "NumSubgroups":
                return [word(self._grid.gangs)]
            case "SubgroupId":
                return [self._gang]
            case "SubgroupLocalInvocationId":
                return [self._code.lane_numbers()]
        if mask := re.fullmatch("Subgroup(Eq|Ge|Gt|Le|Lt)Mask(KHR)?", name or ""):
            return [lane_mask(self._code, mask[1]), *[word(0)] * 3]
        raise Mismatch(f"is the input {name or 'of a graphics stage'}, which the CPU device lacks")
