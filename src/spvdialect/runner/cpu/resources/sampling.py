"""Filtering, by the formulas of the Vulkan specification's chapter on image operations."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce
from itertools import product
from operator import add, or_
from typing import NamedTuple

from spvdialect.dialects import spirv
from spvdialect.ir.types import f32, i32
from spvdialect.rewrite.expression import Expression
from spvdialect.runner.cpu.resources.cubes import Face
from spvdialect.runner.cpu.resources.descriptors import Field
from spvdialect.runner.cpu.resources.formulas import (
    Flag,
    Numbers,
    at_least,
    clamped,
    either,
    floor,
    only_if,
    rounded,
)
from spvdialect.runner.cpu.resources.image import Image, Level
from spvdialect.runner.cpu.resources.samplers import Samplers


class _Step(NamedTuple):
    """Where a texel is along one axis."""

    at: Expression
    is_outside: Expression | None
    """Whether it is in the border, or past the edge of a cube's face."""


class Sample:
    """A point of an image. `offset` moves it by whole texels."""

    def __init__(self, image: Image, samplers: Samplers, point: Numbers, offset: Numbers) -> None:
        self._image, self._samplers, self._offset = image, samplers, offset
        self._face, self._layer = None, []
        count = 3 if image.is_cube else image.axes
        self._point = point[:count]
        if image.is_cube:
            self._face = Face(self._point)
            *self._on_face, self._distance = self._face.project(self._point)
            self._point = [x / self._distance * 0.5 + 0.5 for x in self._on_face]
        if image.is_arrayed:
            faces = 6 if image.is_cube else 1
            last = (Field.LAYERS.of(image.record).unsigned / faces - 1).to(f32)
            self._layer = [rounded(clamped(point[count], 0, last)) * faces]

    def detail(self, gradients: Sequence[Numbers]) -> Expression:
        """The level of detail where the point moves so far from one pixel to the next."""
        sizes, squares = [size.to(f32) for size in self._image.sizes()], []
        for gradient in gradients:
            if self._face:
                *across, away = self._face.project(gradient)
                scale = 0.5 / (self._distance * self._distance)
                pairs = zip(across, self._on_face)
                gradient = [(step * self._distance - x * away) * scale for step, x in pairs]
            texels = [step * size for step, size in zip(gradient, sizes)]
            squares.append(reduce(add, [each * each for each in texels]))
        return reduce(at_least, squares).apply(spirv.GLLog2Op) * 0.5

    @property
    def needs_detail(self) -> bool:
        differ = self._samplers.flag(lambda each: each.filter != each.min_filter)
        return self._image.has_levels or differ is not False

    def filtered(self, detail: Expression | None) -> Numbers:
        """Without a level of detail, it is 0."""
        is_linear = self._is_linear("filter")
        if detail is None:
            return self._within(self._image.level(), is_linear)
        if (minifying := self._is_linear("min_filter")) is not is_linear:
            is_far = detail > 0
            is_linear = is_far & minifying | ~is_far & is_linear
        if not self._image.has_levels:
            return self._within(self._image.level(), is_linear)
        detail = clamped(detail, 0, (Field.LEVELS.of(self._image.record) - 1).to(f32))
        blends = self._is_linear("mip_filter")
        whole = either(blends, lambda: floor(detail), lambda: abs(floor(0.5 - detail)))
        number = whole.to(i32)
        finer = self._within(self._image.level(number), is_linear)
        if blends is False:
            return finer
        weight = detail - whole
        is_between = (weight > 0) & blends
        coarser = only_if(
            is_between, lambda: self._within(self._image.level(number + 1), is_linear)
        )
        return _chosen(is_between, _mix(finer, coarser, weight), finer)

    def gathered(self, detail: Expression | None) -> list[Numbers]:
        """The four texels that a linear filter would blend, in the order of `ImageGather`."""
        level = self._image.level()
        if detail is not None:
            last = (Field.LEVELS.of(self._image.record) - 1).to(f32)
            level = self._image.level(rounded(clamped(detail, 0, last)))
        firsts = map(_before, self._in_texels(level))
        texels = self._texels(level, [[x, x + 1] for x in firsts])
        return [texels[n] for n in (1, 3, 2, 0)]

    def _is_linear(self, setting: str) -> Flag:
        if self._image.format.is_integer:
            return False
        return self._samplers.flag(lambda each: getattr(each, setting) == "linear")

    def _in_texels(self, level: Level) -> Numbers:
        counts_texels = self._samplers.flag(lambda each: each.unnormalized)
        point = [
            x * either(counts_texels, partial(x.like, 1), partial(size.to, f32))
            for x, size in zip(self._point, level.sizes)
        ]
        return [x + by.to(f32) for x, by in zip(point, self._offset)] or point

    def _within(self, level: Level, is_linear: Flag) -> Numbers:
        point = self._in_texels(level)
        if is_linear is False:
            return self._texels(level, [[self._nearest(x, level)] for x in point])[0]
        firsts = [
            either(is_linear, partial(_before, x), partial(self._nearest, x, level)) for x in point
        ]
        blended = texels = self._texels(level, [[x, x + 1] for x in firsts])
        for x, first in reversed([*zip(point, firsts)]):
            weight = x - 0.5 - first
            blended = [_mix(*pair, weight) for pair in zip(blended[::2], blended[1::2])]
        return blended[0] if is_linear is True else _chosen(is_linear, blended[0], texels[0])

    def _nearest(self, x: Expression, level: Level) -> Expression:
        """It is never on another face."""
        return clamped(floor(x), 0, level.sizes[0].to(f32) - 1) if self._face else floor(x)

    def _texels(self, level: Level, positions: list[Numbers]) -> list[Numbers]:
        """At each combination of the positions along the axes. The last axis changes first."""
        steps = [
            [self._step(x, level.sizes[axis], axis) for x in along]
            for axis, along in enumerate(positions)
        ]
        places = list(product(*steps))
        texels = [self._texel(level, place) for place in places]
        if self._face and len(texels) > 1 and not self._image.format.is_integer:
            return [_corner(texels, n, place) for n, place in enumerate(places)]
        return texels

    def _step(self, x: Expression, size: Expression, axis: int) -> _Step:
        size = size.to(f32)
        if self._face:
            return _Step(clamped(x, -1, size).to(i32), (x < 0) | (x >= size))
        index = clamped(self._samplers.wrapped(x, size, axis), 0, size - 1).to(i32)
        return _Step(index, self._samplers.meets_border(x, size, axis))

    def _texel(self, level: Level, place: Sequence[_Step]) -> Numbers:
        point = [step.at for step in place]
        if self._face:
            *point, face = self._face.texel(point, level.sizes[0])
            return self._image.read(level.index([*point, reduce(add, self._layer, face)]))
        texel = self._image.read(level.index(point + self._layer))
        if not (tests := [step.is_outside for step in place if step.is_outside is not None]):
            return texel
        return _chosen(reduce(or_, tests), self._samplers.border(texel[0]), texel)


def _before(x: Expression) -> Expression:
    """The last texel whose centre is not past a coordinate."""
    return floor(x - 0.5)


def _mix(first: Numbers, second: Numbers, weight: Expression | float) -> Numbers:
    """In this form, equal texels give just what they hold."""
    return [a + (b - a) * weight for a, b in zip(first, second)]


def _chosen(condition: Expression, yes: Numbers, no: Numbers) -> Numbers:
    return [condition.choose(*pair) for pair in zip(yes, no)]


def _corner(texels: list[Numbers], number: int, place: Sequence[_Step]) -> Numbers:
    """Only three faces meet at a cube's corner. The fourth texel is the mean of theirs."""
    across, down = (step.is_outside for step in place)
    assert across is not None and down is not None
    a, b, c = *texels[:number], *texels[number + 1 :]
    mean = _mix(_mix(a, b, 1 / 2), c, 1 / 3)
    return _chosen(across & down, mean, texels[number])
