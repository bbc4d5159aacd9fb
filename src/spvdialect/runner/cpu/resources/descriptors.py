"""A descriptor as plain data: the host writes it, and the shader loads it in a handle's place."""

from __future__ import annotations

import struct
from enum import IntEnum
from itertools import count
from typing import NamedTuple

from spvdialect.dialects import spirv
from spvdialect.ir.types import i32, i64
from spvdialect.rewrite.expression import Expression
from spvdialect.runner.device import Descriptor, Texture
from spvdialect.runner.formats import Format
from spvdialect.runner.sampler import Sampler


class Field(IntEnum):
    ADDRESS = 0
    WIDTH = 1
    """Of a buffer, in bytes."""
    HEIGHT = 2
    DEPTH = 3
    LAYERS = 4
    LEVELS = 5
    STARTS = 6
    """Where its levels are, in the table of the texels that levels start at."""
    FORMAT = 7
    SAMPLER = 8

    def of(self, record: Expression) -> Expression:
        """From the record's parts if they are in sight, so that the others need not be loaded."""
        maker = record.value.owner
        while isinstance(maker, spirv.CopyObjectOp):
            maker = maker.operands[0].owner
        if isinstance(maker, spirv.CompositeConstructOp):
            return record.of(maker.operands[self])
        return record.of(spirv.CompositeExtractOp(record.value, [self.value]))


RECORD = spirv.StructType((i64, *[i32] * 8), (0, *range(8, 40, 4)))
_PACKED = struct.Struct("=Q8I")

_numbers: dict[Format | Sampler | None, int] = {}
_unused_numbers = count()


def number_of(choice: Format | Sampler | None) -> int:
    """What tells it from the others in a record. There are only a few thousand."""
    if choice not in _numbers:
        _numbers.setdefault(choice, next(_unused_numbers))
    return _numbers[choice]


def pack(descriptor: Descriptor, address: int, starts: int) -> bytes:
    if isinstance(descriptor, Texture):
        _, format, size, layers, levels, sampler = descriptor
        choices = number_of(format), number_of(sampler)
        return _PACKED.pack(address, *size, layers, levels, starts, *choices)
    if isinstance(descriptor, Sampler):
        return _PACKED.pack(0, 0, 0, 0, 0, 0, 0, 0, number_of(descriptor))
    return _PACKED.pack(address, descriptor.size, 0, 0, 0, 0, 0, 0, 0)


def level_starts(texture: Texture) -> list[int]:
    width, height, depth = texture.size
    starts = [0]
    for level in range(texture.levels - 1):
        texels = (width >> level or 1) * (height >> level or 1) * (depth >> level or 1)
        starts.append(starts[-1] + texels * texture.layers)
    return starts


class Look(NamedTuple):
    """What code is compiled for. All else about a descriptor is read when the shader runs."""

    format: Format | None = None
    has_levels: bool = False
    sampler: Sampler | None = None


def look_of(descriptor: Descriptor) -> Look:
    if isinstance(descriptor, Texture):
        return Look(descriptor.format, descriptor.levels > 1, descriptor.sampler)
    return Look(sampler=descriptor if isinstance(descriptor, Sampler) else None)
