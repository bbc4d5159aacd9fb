"""A gang's variables, and the checked loads and stores through its pointers."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.errors import Mismatch
from spvdialect.ir.core import Operation
from spvdialect.ir.types import Type, VectorType
from spvdialect.recursion import recursive
from spvdialect.runner.cpu.accesses import access_helper, is_close, pattern_helper
from spvdialect.runner.cpu.atomics import update_helper
from spvdialect.runner.cpu.code import ALL_LANES, Code, Scalar, bits_in, held_type, word, zero
from spvdialect.runner.cpu.lanes import in_lane, last_active
from spvdialect.runner.cpu.steps import calculate
from spvdialect.runner.cpu.values import Area, Check, Pointer, Tree, parts_of
from spvdialect.types.llvm import ArrayType, StructType, offsets_of, round_up, size_of

MAX_BYTES = 1 << 31
"""Of a buffer, and of all variables together. Two offsets below it add up without wrapping."""

CACHE_LINE = 64
_MAX_STACK_VARIABLE = 1 << 13
_MAX_STACK = 1 << 16
_NEVER = Check(word(0), 0)
_TRIPS = 8
"""A guess at how often a loop runs."""


def element(code: Code, pointer: Pointer, type: Type, indices: Sequence[Scalar]) -> Pointer:
    """As `getelementptr`, whose first index has no bounds of its own."""
    pointer = _step(code, pointer, indices[0], size_of(type), None)
    for index in indices[1:]:
        if isinstance(type, StructType):
            member = index.known or 0
            pointer, type = _moved(code, pointer, offsets_of(type)[member]), type.members[member]
        else:
            assert isinstance(type, ArrayType | VectorType)
            stride = size_of(type.element)
            most = MAX_BYTES // max(stride, 1)
            pointer = _step(code, pointer, index, stride, min(type.length or most, most))
            type = type.element
    return pointer


def _step(code: Code, pointer: Pointer, index: Scalar, stride: int, length: int | None) -> Pointer:
    area, offset, checks = pointer
    if (known := index.known) is not None:
        if length is None or 0 <= known < length:
            return _moved(code, pointer, known * stride)
        return Pointer(area, offset, (_NEVER,))
    if bits_in(index.type) < 32:
        index = code.cast("sext", index, "i32")
    distance = calculate(code, "mul", code.cast("trunc", index, "i32"), word(stride % (1 << 32)))
    checks += () if length is None else (Check(index, length),)
    return Pointer(area, calculate(code, "add", offset, distance), checks)


def _moved(code: Code, pointer: Pointer, by: int) -> Pointer:
    if abs(by) >= MAX_BYTES:
        return pointer._replace(checks=(_NEVER,))
    return pointer._replace(offset=calculate(code, "add", pointer.offset, word(by)))


class Memory:
    """Variables too large for the stack lie in the thread's scratch, at `%shared` and `%own`."""

    def __init__(self, code: Code) -> None:
        self.code = code
        self.shared_bytes = self.own_bytes = self.stack_bytes = 0
        self.atomic_bytes = 0
        """The size of the widest number that an atomic changes in a buffer."""
        self.spread_writes = 0
        """How many writes to buffers go to another place in each lane."""
        self.scattering = 0
        """A guess at how often the lanes' places in a buffer lie far apart."""
        self.sites: list[Operation] = []
        """The ops that may fault. The program reports one by its position, counted from 1."""

    def shared_variable(self, size: int) -> Area:
        base = self.code.value(f"getelementptr i8, ptr %shared, i64 {self.shared_bytes}")
        self.shared_bytes += round_up(size, CACHE_LINE)
        return Area(base, word(size))

    def own_variable(self, size: int, *, cleared: bool = False) -> Area:
        """Stack memory is always cleared: LLVM could take checks of undefined values for passed."""
        code, total = self.code, size * self.code.lanes
        if total <= _MAX_STACK_VARIABLE and self.stack_bytes + total <= _MAX_STACK:
            base, cleared = code.name(), True
            code.allocas.append(f"{base} = alloca [{total} x i8], align 32")
            self.stack_bytes += total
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

    @recursive
    def load(self, op: Operation, pointer: Pointer, type: Type) -> Tree:
        code, parts = self.code, parts_of(type)
        if parts is not None:
            return [self.load(op, _moved(code, pointer, by), part) for by, part in parts]
        if held_type(type) == "i1":
            return code.compare("ne", self._load(op, pointer, "i8"), zero("i8"))
        return self._load(op, pointer, held_type(type))

    def _load(self, op: Operation, pointer: Pointer, type: str) -> Scalar:
        code, area, at = self.code, _area_of(pointer), _safe_offset(pointer, type)
        if at in area.constants and area.constants[at].type == type:
            return area.constants[at]
        if at is not None and area.interleaved:
            return code.read(self.slot(area, at, type))
        if at is not None and area.is_constant:
            place = code.value(f"getelementptr i8, ptr {area.base}, i64 {at}")
            load = f"load {type}, ptr {place}, align 1, !invariant.load !{{}}"
            return Scalar(type, code.value(load))
        return self._move(op, "load", pointer, type)

    @recursive
    def store(self, op: Operation, pointer: Pointer, type: Type, value: Tree) -> None:
        code, area = self.code, _area_of(pointer, writes=True)
        if isinstance(value, list):
            for (by, part), each in zip(parts_of(type) or (), value):
                self.store(op, _moved(code, pointer, by), part, each)
            return
        if isinstance(value, Pointer):
            raise Mismatch("writes a pointer to memory, which the CPU device lacks")
        value = code.cast("zext", value, "i8") if value.type == "i1" else value
        if area.interleaved and (at := _safe_offset(pointer, value.type)) is not None:
            code.write(self.slot(area, at, value.type), value, code.mask)
        else:
            self._move(op, "store", pointer, value.type, value)

    def update(
        self, op: Operation, kind: str, pointer: Pointer, value: Scalar, expected: Scalar
    ) -> Scalar:
        """An atomic operation, by each lane in turn."""
        code, type, area = self.code, value.type, _area_of(pointer, writes=True)
        place, pointer = self._locate(op, pointer, type, writes=True)
        offset = pointer.checked_offset(code)
        if area.is_buffer:
            self.atomic_bytes = max(self.atomic_bytes, _bytes_in(type))
        operands = [code.typed(each) for each in (offset, code.mask, value, expected)]
        helper = update_helper(code, kind, type, in_one_place=area.is_buffer and not offset.varies)
        return code.call(
            type, helper, [place, *operands, f"i1 {int(area.is_buffer)}"], code.is_wide
        )

    def _move(
        self, op: Operation, kind: str, pointer: Pointer, type: str, *value: Scalar
    ) -> Scalar:
        code = self.code
        place, pointer = self._locate(op, pointer, type, writes=bool(value))
        offset = pointer.checked_offset(code)
        if not offset.varies:
            last = [in_lane(code, v, last_active(code)) if v.varies else v for v in value]
            arguments = [place, *[code.typed(each, False) for each in (offset, *last)]]
            return code.call(type, access_helper(code, f"{kind}_one", type), arguments, False)
        arguments = [place, *map(code.typed, (offset, code.mask, *value))]
        steps = pointer.offset.steps
        if not steps or (passes := self._all_pass(pointer.checks)) is None:
            return code.call(type, access_helper(code, kind, type), arguments, True)
        lowest = calculate(code, "add", pointer.offset.first, word(min(steps)))
        arguments.append(code.typed(code.select(passes, lowest, word(-1)), False))
        return code.call(type, pattern_helper(code, kind, type, steps), arguments, True)

    def _all_pass(self, checks: Sequence[Check]) -> Scalar | None:
        """Whether every lane does, active or not. None if only a vector could tell."""
        code, passes = self.code, ALL_LANES
        for index, length in checks:
            low, high = min(index.steps, default=0), max(index.steps, default=0)
            if index.is_vector or high - low >= length:
                return None
            lowest = calculate(code, "add", index.first, word(low)) if low else index.first
            limit = Scalar(index.type, str(length - (high - low)))
            passes = code.both(passes, code.compare("ult", lowest, limit))
        return passes

    def slot(self, area: Area, offset: int, type: str) -> Scalar:
        """The lanes' copies of a number."""
        place = f"getelementptr i8, ptr {area.base}, i64 {offset * self.code.lanes}"
        return self.code.per_lane(type, self.code.value(place))

    def _locate(
        self, op: Operation, pointer: Pointer, type: str, *, writes: bool
    ) -> tuple[str, Pointer]:
        """A helper's first arguments, and the pointer with each lane's true offset."""
        code, area, width = self.code, _area_of(pointer), _bytes_in(type)
        offset, size = pointer.offset, area.size
        if area.interleaved:
            rows = calculate(code, "mul", offset, word(code.lanes))
            offset = calculate(code, "add", rows, code.lane_numbers(width))
            size = word((size.known or 0) * code.lanes)
        if area.is_buffer and offset.varies:
            self.spread_writes += writes
            if not is_close(offset.steps, width):
                self.scattering += _TRIPS ** min(code.loop_depth, 4)
        place = f"ptr {area.base}, i32 {size.text}, ptr %state, i32 {self.site(op)}"
        return place, pointer._replace(offset=offset)


def _area_of(pointer: Pointer, *, writes: bool = False) -> Area:
    assert isinstance(pointer.area, Area)
    if writes and not pointer.area.is_writable:
        raise Mismatch("writes to memory that is read-only")
    return pointer.area


def _safe_offset(pointer: Pointer, type: str) -> int | None:
    """Where it points, if that is known, and known to be within bounds."""
    at, size = pointer.offset.known, _area_of(pointer).size.known or 0
    return None if pointer.checks or at is None or not 0 <= at <= size - _bytes_in(type) else at


def _bytes_in(type: str) -> int:
    if bits_in(type) not in (8, 16, 32, 64):
        raise Mismatch(f"keeps an '{type}' in memory, which the CPU device lacks")
    return bits_in(type) // 8
