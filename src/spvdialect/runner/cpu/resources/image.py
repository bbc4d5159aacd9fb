"""An image of one format, as code that finds, reads and writes its texels."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial, reduce
from operator import and_

from spvdialect.dialects import spirv
from spvdialect.ir.types import f32, i32
from spvdialect.meaning.lanes import known_integer
from spvdialect.rewrite.expression import Expression
from spvdialect.runner.cpu.resources import texels
from spvdialect.runner.cpu.resources.descriptors import Field
from spvdialect.runner.cpu.resources.formulas import Numbers, at_least, only_if
from spvdialect.runner.cpu.resources.hidden import Hidden, HiddenBuffers, element_at
from spvdialect.runner.formats import Format
from spvdialect.runner.memory import Slot

_AXES = {spirv.Dim.Dim1D: 1, spirv.Dim.Buffer: 1, spirv.Dim.Dim3D: 3}


@dataclass(frozen=True)
class Level:
    sizes: Numbers
    """Along each axis, and then the number of layers if there are any."""
    start: Expression | None = None

    def holds(self, point: Numbers) -> Expression:
        return reduce(and_, [x.unsigned < size for x, size in zip(point, self.sizes)])

    def index(self, point: Numbers) -> Expression:
        *inner, (index, _) = zip(point, self.sizes)
        for x, size in reversed(inner):
            index = index * size + x
        return index if self.start is None else index + self.start


@dataclass(frozen=True)
class Shape:
    """What can be asked of an image without its format."""

    type: spirv.ImageType
    record: Expression

    @property
    def axes(self) -> int:
        """Of one layer. The faces of a cube are layers."""
        return _AXES.get(self.type.dim, 2)

    @property
    def is_cube(self) -> bool:
        return self.type.dim is spirv.Dim.Cube

    @property
    def is_arrayed(self) -> bool:
        return self.type.arrayed_info is spirv.ImageArrayedInfo.Arrayed

    def sizes(self, level: Expression | None = None) -> Numbers:
        sizes = [Field(Field.WIDTH + axis).of(self.record) for axis in range(self.axes)]
        if level is not None and known_integer(level.value) != 0:
            sizes = [at_least(size >> level, 1) for size in sizes]
        return [*sizes, Field.LAYERS.of(self.record)] if self.is_arrayed or self.is_cube else sizes


@dataclass(frozen=True)
class Image(Shape):
    format: Format
    has_levels: bool
    slot: Slot | None
    """Where it is known to be the one image of a slot, its texels need no address."""
    hidden: HiddenBuffers
    is_volatile: bool

    def level(self, number: Expression | None = None) -> Level:
        """One that it has."""
        if number is None or not self.has_levels:
            return Level(self.sizes())
        starts = self.hidden.buffer(self.record, Hidden.LEVEL_STARTS, i32)
        start = _loaded(element_at(starts, Field.STARTS.of(self.record) + number))
        return Level(self.sizes(number), start)

    def locate(self, point: Numbers, number: Expression | None) -> tuple[Expression, Expression]:
        """Whether there is such a texel, and its index."""
        if number is None or known_integer(number.value) == 0:
            level = self.level()
            return level.holds(point), level.index(point)
        has_level = number.unsigned < Field.LEVELS.of(self.record)
        level = self.level(has_level.choose(number, 0))
        return has_level & level.holds(point), level.index(point)

    def pointers(self, index: Expression) -> Numbers:
        """To each word of a texel."""
        word, count = texels.word_of(self.format), texels.words_in(self.format)
        if self.slot is None:
            words = self.hidden.addressed(self.record, word)
        else:
            words = self.hidden.buffer(self.record, self.slot, word)
        first = index * count if count > 1 else index
        return [element_at(words, first + n if n else first) for n in range(count)]

    def read(self, index: Expression, is_inside: Expression | None = None) -> Numbers:
        """Only the channels that the format has."""

        def load() -> Numbers:
            return [_loaded(pointer, self._access) for pointer in self.pointers(index)]

        words = load() if is_inside is None else only_if(is_inside, load)
        return texels.decode(self.format, words, self._linear_of_srgb)

    def write(self, index: Expression, is_inside: Expression, texel: Numbers) -> None:
        def store(words: Numbers) -> Numbers:
            for pointer, word in zip(self.pointers(index), words):
                index.builder.insert(spirv.StoreOp(pointer.value, word.value, self._access))
            return []

        only_if(is_inside, partial(store, texels.encode(self.format, texel)))

    @property
    def _access(self) -> spirv.MemoryAccess | None:
        return spirv.MemoryAccess.Volatile if self.is_volatile else None

    def _linear_of_srgb(self, byte: Expression) -> Expression:
        return _loaded(element_at(self.hidden.buffer(byte, Hidden.SRGB, f32), byte))


def _loaded(pointer: Expression, access: spirv.MemoryAccess | None = None) -> Expression:
    return pointer.of(spirv.LoadOp(pointer.value, access))
