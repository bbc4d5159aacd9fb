"""Pointers as a known area and a checked offset, and the loads and stores through them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from spvdialect.errors import Mismatch
from spvdialect.ir.core import Operation
from spvdialect.ir.types import Type, VectorType
from spvdialect.recursion import recursive
from spvdialect.runner.cpu.code import Code, Scalar, bits_in, held_type, word, zero
from spvdialect.runner.cpu.helpers import helper
from spvdialect.types.llvm import ArrayType, StructType, offsets_of, ptr, round_up, size_of

MAX_BYTES = 1 << 31
"""Of a buffer, and of all variables together. Two offsets below it add up without wrapping."""

_MAX_STACK_VARIABLE = 1 << 12
_MAX_STACK = 1 << 16
CACHE_LINE = 64


@dataclass(eq=False)
class Area:
    """A buffer or a variable. One that each invocation has for itself is `interleaved`:
    the lanes' copies of each number lie side by side, and `size` is that of one copy."""

    base: str
    size: Scalar
    interleaved: bool = False
    is_writable: bool = True
    constants: dict[int, Scalar] = field(default_factory=dict)
    """What a read-only area is known to hold, by offset."""


@dataclass(frozen=True)
class Pointer:
    """`fixed` plus `offset` bytes into an area. `in_bounds` is None where all indices are."""

    area: Area
    fixed: int = 0
    offset: Scalar | None = None
    in_bounds: Scalar | None = None


Tree: TypeAlias = "Scalar | Pointer | list[Tree]"
"""A value. Vectors and aggregates are lists of their parts."""


def parts_of(type: Type) -> list[tuple[int, Type]] | None:
    """The offset and type of each part; None for a scalar or pointer."""
    if isinstance(type, StructType):
        return list(zip(offsets_of(type), type.members))
    if isinstance(type, ArrayType | VectorType):
        step = size_of(type.element)
        return [(n * step, type.element) for n in range(type.length)]
    return None


class Memory:
    """Variables too large for the stack lie in the host's memory, at `%shared` and `%own`."""

    def __init__(self, code: Code) -> None:
        self.code = code
        self.shared_bytes = 0
        self.own_bytes = 0
        self.sites: list[Operation] = []
        """The ops that may fault. The program reports one by its position, counted from 1."""
        self._stack_bytes = 0

    def shared_variable(self, size: int) -> Area:
        base = self.code.value(f"getelementptr i8, ptr %shared, i64 {self.shared_bytes}")
        self.shared_bytes += round_up(size, CACHE_LINE)
        return Area(base, word(size))

    def own_variable(self, size: int, *, cleared: bool = False) -> Area:
        """Stack memory is always cleared: LLVM could take checks of undefined values for passed."""
        code, total = self.code, size * self.code.lanes
        if total <= _MAX_STACK_VARIABLE and self._stack_bytes + total <= _MAX_STACK:
            base, cleared = code.name(), True
            code.allocas.append(f"{base} = alloca [{total} x i8], align 32")
            self._stack_bytes += total
        else:
            base = code.value(f"getelementptr i8, ptr %own, i64 {self.own_bytes}")
            self.own_bytes += round_up(total, CACHE_LINE)
            if self.own_bytes > MAX_BYTES:
                raise Mismatch(f"exceeds the limit of {MAX_BYTES} bytes of variables")
        if cleared:
            code.do(f"call void @llvm.memset.p0.i64(ptr {base}, i8 0, i64 {total}, i1 false)")
        return Area(base, word(size), interleaved=True)

    def site(self, op: Operation) -> int:
        if not self.sites or self.sites[-1] is not op:
            self.sites.append(op)
        return len(self.sites)

    def element(self, pointer: Pointer, type: Type, indices: Sequence[Scalar]) -> Pointer:
        """As `getelementptr`, whose first index has no bounds of its own."""
        pointer = self._step(pointer, indices[0], size_of(type), None)
        for index in indices[1:]:
            if isinstance(type, StructType):
                member = index.known or 0
                pointer = replace(pointer, fixed=pointer.fixed + offsets_of(type)[member])
                type = type.members[member]
            else:
                assert isinstance(type, ArrayType | VectorType)
                stride = size_of(type.element)
                most = MAX_BYTES // max(stride, 1)
                pointer = self._step(pointer, index, stride, min(type.length or most, most))
                type = type.element
        return pointer

    def _step(self, pointer: Pointer, index: Scalar, stride: int, length: int | None) -> Pointer:
        code, known, in_bounds = self.code, index.known, pointer.in_bounds
        if known is not None:
            if abs(known * stride) < MAX_BYTES and (length is None or 0 <= known < length):
                return replace(pointer, fixed=pointer.fixed + known * stride)
            return replace(pointer, in_bounds=zero("i1"))
        if bits_in(index.type) < 32:
            index = code.cast("sext", index, "i32")
        if length is not None:
            fits = code.compare("ult", index, Scalar(index.type, str(length)))
            in_bounds = code.apply("and", in_bounds, fits) if in_bounds else fits
        offset = code.apply("mul", code.cast("trunc", index, "i32"), word(stride % (1 << 32)))
        offset = code.apply("add", pointer.offset, offset) if pointer.offset else offset
        return replace(pointer, offset=offset, in_bounds=in_bounds)

    def whole_offset(self, pointer: Pointer) -> Scalar:
        fixed = word(pointer.fixed % (1 << 32))
        return self.code.apply("add", pointer.offset, fixed) if pointer.offset else fixed

    @recursive
    def load(self, op: Operation, pointer: Pointer, type: Type) -> Tree:
        parts = parts_of(type)
        if parts is not None:
            return [self.load(op, _moved(pointer, by), part) for by, part in parts]
        if type is ptr:
            raise Mismatch("reads a pointer from memory, which the CPU device lacks")
        if held_type(type) == "i1":
            return self.code.compare("ne", self._load(op, pointer, "i8"), zero("i8"))
        return self._load(op, pointer, held_type(type))

    def _load(self, op: Operation, pointer: Pointer, type: str) -> Scalar:
        code = self.code
        if slot := self._slot(pointer, type):
            constant = pointer.area.constants.get(pointer.fixed)
            return constant if constant and constant.type == type else code.read(slot)
        place, offset = self._locate(op, pointer, type)
        if not offset.varies:
            arguments = [place, f"i32 {offset.text}"]
            return code.call(type, helper(code, "load_one", type), arguments, varies=False)
        arguments = [place, code.typed(offset), code.typed(code.mask)]
        return code.call(type, helper(code, "load", type), arguments, varies=True)

    @recursive
    def store(self, op: Operation, pointer: Pointer, type: Type, value: Tree) -> None:
        if isinstance(value, list):
            for (by, part), each in zip(parts_of(type) or (), value):
                self.store(op, _moved(pointer, by), part, each)
            return
        if isinstance(value, Pointer):
            raise Mismatch("writes a pointer to memory, which the CPU device lacks")
        code = self.code
        value = code.cast("zext", value, "i8") if value.type == "i1" else value
        if pointer.area.is_writable and (slot := self._slot(pointer, value.type)):
            code.write(slot, value, code.mask)
        else:
            self._write(op, "store", pointer, value)

    def atomic(
        self, op: Operation, kind: str, pointer: Pointer, value: Scalar, expected: Scalar
    ) -> Scalar:
        return self._write(op, kind, pointer, value, expected)

    def _write(self, op: Operation, kind: str, pointer: Pointer, *values: Scalar) -> Scalar:
        if not pointer.area.is_writable:
            raise Mismatch("writes to memory that is read-only")
        code, type = self.code, values[0].type
        place, offset = self._locate(op, pointer, type)
        operands = (offset, code.mask, *values) if code.is_wide else (offset, *values)
        function = helper(code, kind if code.is_wide else f"{kind}_one", type)
        return code.call(type, function, [place, *map(code.typed, operands)], code.is_wide)

    def _slot(self, pointer: Pointer, type: str) -> Scalar | None:
        """The lanes' copies of a number, where their place is known and within bounds."""
        area, code = pointer.area, self.code
        if not area.interleaved or pointer.offset or pointer.in_bounds:
            return None
        if not 0 <= pointer.fixed <= (area.size.known or 0) - _bytes_in(type):
            return None
        place = code.value(f"getelementptr i8, ptr {area.base}, i64 {pointer.fixed * code.lanes}")
        return code.per_lane(type, place)

    def _locate(self, op: Operation, pointer: Pointer, type: str) -> tuple[str, Scalar]:
        """A helper's first arguments, and the offset, which is -1 after an index out of bounds."""
        code, area = self.code, pointer.area
        offset, size, width = self.whole_offset(pointer), area.size, _bytes_in(type)
        if area.interleaved:
            rows = code.apply("mul", offset, word(code.lanes))
            offset = code.apply("add", rows, code.lane_numbers(width))
            size = word((size.known or 0) * code.lanes)
        if pointer.in_bounds:
            offset = code.select(pointer.in_bounds, offset, word(-1))
        return f"ptr {area.base}, i32 {size.text}, ptr %state, i32 {self.site(op)}", offset


def _moved(pointer: Pointer, by: int) -> Pointer:
    return replace(pointer, fixed=pointer.fixed + by)


def _bytes_in(type: str) -> int:
    if bits_in(type) not in (8, 16, 32, 64):
        raise Mismatch(f"keeps an '{type}' in memory, which the CPU device lacks")
    return bits_in(type) // 8
