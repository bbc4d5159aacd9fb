"""What a gang holds for a value of the llvm dialect."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from spvdialect.errors import Mismatch
from spvdialect.ir.types import Type, VectorType
from spvdialect.runner.cpu.code import ALL_LANES, Code, Scalar, word
from spvdialect.types.llvm import ArrayType, StructType, offsets_of, size_of

_MAX_VALUE_BYTES = 1 << 16


@dataclass(eq=False)
class Area:
    """A buffer or a variable. One that each invocation has for itself is `interleaved`:
    the lanes' copies of each number lie side by side, and `size` is that of one copy."""

    base: str
    size: Scalar
    what: str
    """Names it in an error."""
    interleaved: bool = False
    is_writable: bool = True
    is_buffer: bool = False
    """Other threads use it too."""
    row: Scalar | None = None
    """In the table of addresses, if it has one."""
    is_constant: bool = False
    """Nothing changes it during a launch."""
    constants: dict[int, Scalar] = field(default_factory=dict)
    """What a read-only area is known to hold, by offset."""


class Check(NamedTuple):
    """An index, which must be less than a length."""

    at: Scalar
    length: int
    stride: int = 0
    """In bytes, if the array runs to the end of its buffer."""


class Pointer(NamedTuple):
    """An offset in bytes. It is into a known area, or into the buffer at a row of addresses."""

    area: Area | Scalar
    offset: Scalar = word(0)
    checks: tuple[Check, ...] = ()

    def in_bounds(self, code: Code) -> Scalar:
        """The lanes that pass its checks."""
        passes = ALL_LANES
        for index, length, _ in self.checks:
            fits = code.compare("ult", index, Scalar(index.type, str(length)))
            passes = code.both(passes, fits)
        return passes

    def checked_offset(self, code: Code) -> Scalar:
        """-1 in the other lanes, which is past the end of any area."""
        if not self.checks:
            return self.offset
        return code.select(self.in_bounds(code), self.offset, word(-1))


Tree: TypeAlias = "Scalar | Pointer | list[Tree]"
"""A value. Vectors and aggregates are lists of their parts."""


def scalar(value: Tree) -> Scalar:
    if not isinstance(value, Scalar):
        raise Mismatch("computes with pointers, which the CPU device lacks")
    return value


def parts(value: Tree) -> list[Tree]:
    return value if isinstance(value, list) else [value]


def parts_of(type: Type) -> list[tuple[int, Type]] | None:
    """The offset and type of each part; None for a scalar or pointer."""
    if isinstance(type, StructType):
        return list(zip(offsets_of(type), type.members))
    if isinstance(type, ArrayType | VectorType):
        step = size_of(type.element)
        return [(n * step, type.element) for n in range(type.length)]
    return None


def check_size(type: Type) -> None:
    if size_of(type) > _MAX_VALUE_BYTES:
        raise Mismatch(f"exceeds the limit of {_MAX_VALUE_BYTES} bytes in one value")
