"""Turns Python numbers into push constants and values of spec constants."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from spvdialect.analysis.layout import Layout
from spvdialect.dialects import spirv
from spvdialect.errors import Error
from spvdialect.ir.types import FloatType, IntegerType, Type, VectorType
from spvdialect.recursion import recursive
from spvdialect.rewrite.spec_values import constant_for, set_defaults
from spvdialect.runner.memory import as_bytes
from spvdialect.types.spirv import MatrixType

_MAX_PUSHED = 1 << 16
"""Bytes. Devices allow a few hundred."""


def pack_push_constants(given: Any, block: Layout) -> bytes:
    """From a list of numbers in order, a dict by member name, or the bytes themselves."""
    if block.size is None:
        raise Error("the shader's push constants have no offsets or strides")
    if block.size > _MAX_PUSHED:
        raise Error(f"the push constants take {block.size} bytes; the limit is {_MAX_PUSHED}")
    names = [member.name or f"#{n}" for n, member in enumerate(block.members)]
    if given is None:
        wanted = ", ".join(f"{n}: {m.layout.name}" for n, m in zip(names, block.members))
        raise Error(f"the shader needs push constants ({wanted}), but none are given")
    if not isinstance(given, list | tuple | Mapping):
        return bytes(as_bytes(given, block, "the block of push constants")[: block.size])
    data = bytearray(block.size)
    if not isinstance(given, Mapping):
        _fill(data, _scalars(block, 0, ""), given, "the push constants")
        return bytes(data)
    if set(given) != set(names):
        keys = ", ".join(map(str, given)) or "none"
        raise Error(f"the push constants are {', '.join(names)}, but {keys} are given")
    for name, member in zip(names, block.members):
        scalars = _scalars(member.layout, member.offset or 0, name)
        _fill(data, scalars, given[name], f"push constant '{name}'")
    return bytes(data)


def number_count(block: Layout) -> int:
    return sum(1 for _ in islice(_scalars(block, 0, ""), _MAX_PUSHED))


def _fill(data: bytearray, places: Iterable[tuple[str, int, Type]], given: Any, what: str) -> None:
    scalars, values = list(islice(places, _MAX_PUSHED)), leaves(given)
    if len(values) != len(scalars):
        raise Error(f"expected {len(scalars)} values for {what}, but got {len(values)}")
    for (name, offset, type), value in zip(scalars, values):
        bits = constant_for(value, type, f"push constant '{name}'").bits
        data[offset : offset + _size(type)] = bits.to_bytes(_size(type), "little")


def _size(scalar: Type) -> int:
    return scalar.width // 8 if isinstance(scalar, IntegerType | FloatType) else 0


@recursive
def leaves(given: Any) -> list[Any]:
    given = given.tolist() if hasattr(given, "tolist") else given
    if isinstance(given, list | tuple):
        return [value for each in given for value in leaves(each)]
    return [given]


def _scalars(block: Layout, start: int, name: str) -> Iterator[tuple[str, int, Type]]:
    """The name, offset and type of each number."""
    open_parts = [iter([(block, start, name)])]
    while open_parts:
        place = next(open_parts[-1], None)
        if place is None:
            open_parts.pop()
        elif place[0].element or isinstance(place[0].type, spirv.StructType):
            open_parts.append(_parts(*place))
        else:
            yield from _components(*place)


def _parts(layout: Layout, start: int, name: str) -> Iterator[tuple[Layout, int, str]]:
    if layout.element:
        for n in range(layout.length or 0):
            yield layout.element, start + n * (layout.array_stride or 0), name
    for n, member in enumerate(layout.members):
        inner = f"{name}.{member.name or f'#{n}'}".lstrip(".")
        yield member.layout, start + (member.offset or 0), inner


def _components(layout: Layout, start: int, name: str) -> Iterator[tuple[str, int, Type]]:
    """A matrix goes column by column."""
    type = layout.type
    if isinstance(type, MatrixType):
        steps = layout.matrix_stride or 0, _size(type.element)
        across, down = reversed(steps) if layout.row_major else steps
        for column in range(type.columns):
            for row in range(type.rows):
                yield name, start + column * across + row * down, type.element
    elif isinstance(type, VectorType):
        yield from (
            (name, start + n * _size(type.element), type.element) for n in range(type.length)
        )
    else:
        yield name, start, type


def specialize(module: spirv.ModuleOp, values: Mapping[Any, Any]) -> spirv.ModuleOp:
    """A copy of the module in which spec constants, by id or name, have other defaults."""
    module = module.clone() if isinstance(values, Mapping) and values else module
    set_defaults([module], values)
    return module
