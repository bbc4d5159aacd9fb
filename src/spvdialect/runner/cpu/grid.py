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
from spvdialect.runner.cpu.steps import calculate

_AXES = ((0, 1, 2), (1, 0, 2), (2, 1, 0))
_MAX_WIDENED_BYTES = 1 << 16
"""With more of an invocation's own memory than this, no lane is added."""


class Grid(NamedTuple):
    size: list[int]
    """Of a workgroup."""
    lanes: int
    lane_axis: int | None = None
    """A gang lies along it, across workgroups. Without one, it is part of a workgroup."""

    @property
    def axes(self) -> tuple[int, int, int]:
        return _AXES[self.lane_axis or 0]

    @property
    def groups_per_strip(self) -> int:
        if self.lane_axis is None:
            return 1
        return self.lanes // gcd(self.lanes, self.size[self.lane_axis])

    @property
    def layers(self) -> int:
        """The lines of invocations in a strip. A row runs one `%layer` at a time."""
        return 1 if self.lane_axis is None else prod(self.size) // self.size[self.lane_axis]

    @property
    def gangs(self) -> int:
        """In one layer of a strip."""
        return -(-prod(self.size) * self.groups_per_strip // self.layers // self.lanes)


def possible_grids(source: Source, widest: int) -> list[Grid]:
    """The last is always right. The others mix workgroups, and are faster if that is."""
    size = source.size
    if source.has_subgroups:
        return [Grid(size, SUBGROUP_SIZE)]
    is_heavy = source.own_bytes > _MAX_WIDENED_BYTES
    # A gang that keeps to one line of its workgroup reads rows of memory.
    lanes = SUBGROUP_SIZE if is_heavy or size[0] % widest == SUBGROUP_SIZE else widest
    plain = Grid(size, min(lanes, 1 << (prod(size) - 1).bit_length()))
    if source.has_workgroups or is_heavy:
        return [plain]
    axes = [axis for axis in range(3) if size[axis] >= min(max(size), 4)]
    return [*[Grid(size, widest, axis) for axis in axes], plain]


class Position:
    """Where the lanes of `%gang` are. `exists` tells which stand for an invocation."""

    def __init__(self, code: Code, grid: Grid) -> None:
        self._code, self._grid = code, grid
        self._sizes = sizes = [word(size) for size in grid.size]
        self._counts = [Scalar("i32", f"%count.{axis}") for axis in "xyz"]
        self._do = do = partial(calculate, code)
        places = dict(zip(grid.axes, ("%strip", "%middle", "%outer")))
        self._group = group = [Scalar("i32", places[axis]) for axis in range(3)]
        self._gang = do("urem", Scalar("i32", "%gang"), word(grid.gangs))  # LLVM learns its range
        self._number = do("add", do("mul", self._gang, word(grid.lanes)), code.lane_numbers())
        self.exists = ALL_LANES
        if grid.lane_axis is None:
            self._local = self._unravelled(self._number, grid.axes)
            self._global = self._in_grid(group)
            if prod(grid.size) % grid.lanes:
                self.exists = code.compare("ult", self._number, word(prod(grid.size)))
            return
        axis, *others = grid.axes
        self._local = self._unravelled(Scalar("i32", "%layer"), tuple(others))
        self._local[axis] = do("urem", self._number, sizes[axis])
        self._global = self._in_grid(group)
        first = do("mul", group[axis], word(grid.groups_per_strip))
        self._global[axis] = do("add", do("mul", first, sizes[axis]), self._number)
        if grid.groups_per_strip > 1:
            group[axis] = do("add", first, do("udiv", self._number, sizes[axis]))
            self.exists = code.compare("ult", group[axis], self._counts[axis])

    def _unravelled(self, number: Scalar, axes: tuple[int, ...]) -> list[Scalar]:
        local, size = [word(0)] * 3, self._grid.size
        for n, axis in enumerate(axes):
            if prod(size[later] for later in axes[n + 1 :]) == 1:  # dividing would hide its steps
                local[axis] = number if size[axis] > 1 else word(0)
                break
            local[axis] = self._do("urem", number, self._sizes[axis])
            number = self._do("udiv", number, self._sizes[axis])
        return local

    def _in_grid(self, group: list[Scalar]) -> list[Scalar]:
        do, triples = self._do, zip(group, self._sizes, self._local)
        return [do("add", do("mul", each, size), local) for each, size, local in triples]

    def _index(self) -> Scalar:
        if self._grid.lane_axis is None:
            return self._number
        do, (x, y, z), sizes = self._do, self._local, self._sizes
        return do("add", do("mul", do("add", do("mul", z, sizes[1]), y), sizes[0]), x)

    def built_in(self, name: str | None) -> list[Scalar]:
        match name:
            case "LocalInvocationIndex":
                return [self._index()]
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
