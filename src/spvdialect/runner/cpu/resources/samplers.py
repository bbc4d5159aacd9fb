"""The settings of a sampler that is one of a few."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import reduce
from operator import or_

from spvdialect.rewrite.expression import Expression
from spvdialect.runner.cpu.resources.descriptors import Field, number_of
from spvdialect.runner.cpu.resources.formulas import Flag, Numbers, either, floor
from spvdialect.runner.sampler import Sampler


class Samplers:
    """Only where the candidates differ does the code ask which one it has."""

    def __init__(self, candidates: Collection[Sampler], record: Expression) -> None:
        self._candidates = sorted(candidates, key=number_of)
        self._record = record

    def flag(self, test: Callable[[Sampler], bool]) -> Flag:
        passing = [each for each in self._candidates if test(each)]
        if len(passing) in (0, len(self._candidates)):
            return bool(passing)
        number = Field.SAMPLER.of(self._record)
        return reduce(or_, [number == number_of(each) for each in passing])

    def wrapped(self, x: Expression, size: Expression, axis: int) -> Expression:
        """A whole number of texels, brought into the image by a mode that repeats it."""

        def mirrored() -> Expression:
            forwards = _modulo(x, size * 2)
            return (forwards < size).choose(forwards, size * 2 - 1 - forwards)

        mirrors = self.flag(lambda each: each.address[axis] == "mirrored_repeat")
        repeats = self.flag(lambda each: each.address[axis] == "repeat")
        return either(
            repeats, lambda: _modulo(x, size), lambda: either(mirrors, mirrored, lambda: x)
        )

    def meets_border(self, x: Expression, size: Expression, axis: int) -> Expression | None:
        has_border = self.flag(lambda each: each.address[axis] == "clamp_to_border")
        if has_border is False:
            return None
        is_outside = (x < 0) | (x >= size)
        return is_outside if has_border is True else is_outside & has_border

    def border(self, like: Expression) -> Numbers:
        is_white = self.flag(lambda each: each.border == "opaque_white")
        is_opaque = self.flag(lambda each: each.border != "transparent_black")
        colour, alpha = (
            like.like(flag) if isinstance(flag, bool) else flag.to(like.type)
            for flag in (is_white, is_opaque)
        )
        return [colour, colour, colour, alpha]


def _modulo(x: Expression, size: Expression) -> Expression:
    """In floats, since processors divide integers one lane at a time."""
    return x - floor((x + 0.5) * (1 / size)) * size
