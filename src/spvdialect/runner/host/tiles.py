"""Splits a grid that is past a device's limit into tiles, each of which is one dispatch."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from spvdialect.dialects import arith, gpu
from spvdialect.ir.attributes import ArrayAttr, IntegerAttr, TypeAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.functions import attributes_at, function_type_of
from spvdialect.ir.types import FunctionType, index
from spvdialect.meaning.bits import Bits
from spvdialect.rewrite.builder import Builder
from spvdialect.runner.device import Groups
from spvdialect.types.gpu_attributes import KERNEL

_Query = gpu.BlockIdOp | gpu.GridDimOp | gpu.GlobalIdOp
_PLACE = (index,) * 6
"""A tile's first block, and the size of the whole grid."""


def tiles_of(grid: Groups, most: Groups) -> Iterator[tuple[list[Bits], Groups]]:
    """The further arguments and the size of each."""
    for first in product(*(range(0, count, limit) for count, limit in zip(grid, most))):
        x, y, z = (min(limit, count - start) for start, count, limit in zip(first, grid, most))
        yield [Bits(number, 64) for number in (*first, *grid)], (x, y, z)


def can_be_tiled(kernel: Operation) -> bool:
    assert kernel.parent_op is not None
    helpers = (op for op in kernel.parent_op.regions[0].entry if KERNEL not in op.attributes)
    return not any(isinstance(op, _Query) for helper in helpers for op in helper.walk())


def take_tile(kernel: Operation, block: Sequence[int]) -> None:
    """Makes a kernel take the place of its tile, and see the whole grid as before."""
    types, entry = (*function_type_of(kernel).inputs, *_PLACE), kernel.regions[0].entry
    place = [entry.add_argument(type) for type in _PLACE]
    own = len(types) - len(place)
    entry.arguments[own:] = [*place, *entry.arguments[own : -len(place)]]  # before its own memory
    kernel.attributes["function_type"] = TypeAttr(FunctionType(types, ()))
    if "arg_attrs" in kernel.attributes:
        notes = [attributes_at(kernel, "arg_attrs", n) for n in range(len(types))]
        kernel.attributes["arg_attrs"] = ArrayAttr(tuple(notes))
    for key in ("known_grid_size", "gpu.known_grid_size"):
        kernel.attributes.pop(key, None)

    for op in [op for op in kernel.walk() if isinstance(op, _Query)]:
        axis = "xyz".index(op.dimension.name)
        if isinstance(op, gpu.GridDimOp):
            op.replace_all_uses_with(place[3 + axis])
        else:
            b, skipped = Builder.before_op(op), place[axis]
            if isinstance(op, gpu.GlobalIdOp):
                size = b(arith.ConstantOp(IntegerAttr(block[axis], index)))
                skipped = b(arith.MulIOp(skipped, size))
            op.replace_all_uses_with(b(arith.AddIOp(b(op.clone()), skipped)))
        op.erase()
