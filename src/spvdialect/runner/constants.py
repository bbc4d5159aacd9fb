"""Turns Python numbers into push constants, uniform blocks and values of spec constants."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from spvdialect.analysis.layout import Layout
from spvdialect.dialects import spirv
from spvdialect.errors import Error
from spvdialect.ir.types import FloatType, IntegerType, Type, VectorType, i32
from spvdialect.rewrite.spec_values import constant_for, set_defaults
from spvdialect.runner.device_array import DeviceArray
from spvdialect.runner.memory import Block, view_of
from spvdialect.runner.staging import Staging
from spvdialect.types.spirv import MatrixType, PointerType

_MAX_PUSHED = 1 << 16
"""Bytes. Devices allow a few hundred."""

_BLOCK = "the block of push constants"
_ADDRESS = IntegerType(64, False)
_PLAIN = frozenset((int, float, bool))
_CODES = {"f16": "e", "f32": "f", "f64": "d", "i8": "b", "i16": "h", "i32": "i", "i64": "q"}


class _Field(NamedTuple):
    """One number of a block."""

    put: Callable[[bytearray, int, Any], None]
    """Refuses at least all that does not fit."""
    offset: int
    type: Type
    name: str


class Packer:
    """Lays out numbers as a block has them. `noun` is what errors call a member."""

    def __init__(self, block: Layout, noun: str = "push constant") -> None:
        if block.size is None:
            raise Error(f"the shader's {noun}s have no offsets or strides")
        if block.size > _MAX_PUSHED:
            raise Error(f"the {noun}s take {block.size} bytes; the limit is {_MAX_PUSHED}")
        self._block, self.size, self._raw = block, block.size, Block(block)
        self._noun = noun
        self._names = [member.name or f"#{n}" for n, member in enumerate(block.members)]
        self._members = [
            _fields(member.layout, member.offset or 0, name)
            for name, member in zip(self._names, block.members)
        ]
        self._fields = [*chain(*self._members)] if block.members else _fields(block, 0, "")

    def pack(self, given: Any, staging: Staging | None = None) -> bytes:
        """From a list of numbers in order, a dict by member name, or the bytes themselves.

        With `staging`, an array may stand for its address.
        """
        data = bytearray(self.size)
        if isinstance(given, (list, tuple)):
            self._fill(data, self._fields, given, staging, None)
        elif isinstance(given, (dict, Mapping)):
            if given.keys() != set(self._names):
                keys = ", ".join(map(str, given)) or "none"
                raise Error(f"the {self._noun}s are {', '.join(self._names)}, but {keys} are given")
            for name, fields in zip(self._names, self._members):
                self._fill(data, fields, [given[name]], staging, name)
        elif given is None:
            members = zip(self._names, self._block.members)
            wanted = ", ".join(f"{name}: {member.layout.name}" for name, member in members)
            raise Error(f"the shader needs push constants ({wanted}), but none are given")
        else:
            view = view_of(given, _BLOCK)
            self._raw.check(view, view.nbytes, _BLOCK)
            return view.tobytes()[: self.size].ljust(self.size, b"\0")
        return bytes(data)

    def _fill(
        self,
        data: bytearray,
        fields: list[_Field],
        given: Sequence[Any],
        staging: Staging | None,
        member: str | None,
    ) -> None:
        values = given if _PLAIN.issuperset(map(type, given)) else _numbers(given, fields, staging)
        if len(values) != len(fields):
            what = f"the {self._noun}s" if member is None else f"{self._noun} '{member}'"
            is_wide = any(
                _size(each.type) == 8 and isinstance(each.type, IntegerType) for each in fields
            )
            hint = "; for an array's address in an integer, give to_device(array)" * is_wide
            raise Error(f"expected {len(fields)} values for {what}, but got {len(values)}{hint}")
        for (put, offset, held, name), value in zip(fields, values):
            try:
                put(data, offset, value)
            except (struct.error, OverflowError, TypeError):
                held = _ADDRESS if isinstance(held, PointerType) else held
                bits = constant_for(value, held, f"{self._noun} '{name}'").bits
                data[offset : offset + _size(held)] = bits.to_bytes(_size(held), "little")


def pack_push_constants(given: Any, block: Layout) -> bytes:
    return Packer(block).pack(given)


def number_count(block: Layout) -> int:
    return sum(1 for _ in islice(_scalars(block, 0, ""), _MAX_PUSHED))


def _fields(layout: Layout, start: int, name: str) -> list[_Field]:
    scalars = islice(_scalars(layout, start, name), _MAX_PUSHED)
    return [_Field(packing(type).pack_into, offset, type, name) for name, offset, type in scalars]


def packing(type: Type) -> struct.Struct:
    """One without a code takes no number."""
    type = _ADDRESS if isinstance(type, PointerType) else type
    if isinstance(type, IntegerType):
        code = _CODES.get(f"i{type.width}", "")
        return struct.Struct("<" + (code.upper() if type.signed is False else code))
    return struct.Struct("<" + _CODES.get(type.text, "") if isinstance(type, FloatType) else "")


def bits_of(packed: struct.Struct, type: Type, what: str, value: Any) -> int:
    """Those of a number as a scalar type, whose `packing` is given."""
    try:
        if value.__class__ in _PLAIN:
            return int.from_bytes(packed.pack(value), "little")
    except (struct.error, OverflowError):
        pass
    return constant_for(value, type, what).bits


def _numbers(
    given: Any, fields: Sequence[_Field] = (), staging: Staging | None = None
) -> list[Any]:
    """Flat, and Python's own. An array in the place of a pointer becomes its address."""
    numbers: list[Any] = []
    pending = [given]
    while pending:
        item = pending.pop()
        if staging and len(numbers) < len(fields) and _is_pointee(item, fields[len(numbers)].type):
            item = staging.address(item, f"the array for '{fields[len(numbers)].name}'")
        elif staging and isinstance(item, DeviceArray) and _is_pair(fields[len(numbers) :][:2]):
            high, low = divmod(staging.address(item, "the array for an address"), 1 << 32)
            item = low, high
        elif hasattr(item, "tolist"):
            item = item.tolist()
        if isinstance(item, (list, tuple)):
            pending += reversed(item)
        else:
            numbers.append(item)
    return numbers


def _is_pointee(item: Any, type: Type) -> bool:
    """Shaders also pass addresses as integers, but there a plain array is that many numbers."""
    if isinstance(item, DeviceArray):
        return isinstance(type, PointerType) or (isinstance(type, IntegerType) and type.width == 64)
    is_array = isinstance(item, (bytes, bytearray, array)) or bool(getattr(item, "ndim", 0))
    return is_array and isinstance(type, PointerType)


def _is_pair(fields: Sequence[_Field]) -> bool:
    """Whether they are a `uvec2`, which holds an address where there are no 64-bit integers."""
    return [each.type for each in fields] == [i32, i32] and fields[0].name == fields[1].name


def leaves(given: Any) -> Sequence[Any]:
    if isinstance(given, (list, tuple)) and _PLAIN.issuperset(map(type, given)):
        return given
    return _numbers(given)


def _size(scalar: Type) -> int:
    return scalar.width // 8 if isinstance(scalar, IntegerType | FloatType) else 0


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
