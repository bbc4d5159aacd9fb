"""A gang's variables, and the checked loads and stores through its pointers."""

from __future__ import annotations

from spvdialect.errors import Mismatch
from spvdialect.ir.core import Operation
from spvdialect.ir.types import Type
from spvdialect.recursion import recursive
from spvdialect.runner.cpu.accesses import pattern_helper, plain_helper, rows_helper
from spvdialect.runner.cpu.atomics import update_helper
from spvdialect.runner.cpu.code import Code, Scalar, bits_in, held_type, word, zero
from spvdialect.runner.cpu.lanes import in_lane, last_active
from spvdialect.runner.cpu.patterns import Traffic
from spvdialect.runner.cpu.pointers import MAX_BYTES, as_one, is_regular, moved, variables
from spvdialect.runner.cpu.steps import calculate
from spvdialect.runner.cpu.values import Area, Pointer, Tree, parts_of
from spvdialect.types.llvm import round_up

CACHE_LINE = 64
_MAX_STACK_VARIABLE = 1 << 13
_MAX_STACK = 1 << 16


class Memory:
    """Variables too large for the stack lie in the thread's scratch, at `%shared` and `%own`."""

    def __init__(self, code: Code) -> None:
        self.code = code
        self.shared_bytes = self.own_bytes = self.stack_bytes = 0
        self.atomic_bytes = 0
        """The size of the widest number that an atomic changes in a buffer."""
        self.traffic = Traffic()
        self.written_rows: set[Scalar | None] = set()
        """Of the buffers that it writes to. None stands for any, through an address."""
        self.sites: list[tuple[Operation, str]] = []
        """The ops that may fault, and how. The code reports one by its position, counted from 1."""

    def shared_variable(self, size: int, what: str) -> Area:
        if size + self.shared_bytes > MAX_BYTES:
            raise Mismatch(f"exceeds the limit of {MAX_BYTES} bytes of variables")
        base = self.code.value(f"getelementptr i8, ptr %shared, i64 {self.shared_bytes}")
        self.shared_bytes += round_up(size, CACHE_LINE)
        return Area(base, word(size), what)

    def own_variable(self, size: int, what: str, *, cleared: bool = False) -> Area:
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
        return Area(base, word(size), what, interleaved=True)

    def site(self, op: Operation, fault: str) -> int:
        if self.sites[-1:] != [(op, fault)]:
            self.sites.append((op, fault))
        return len(self.sites)

    @recursive
    def load(self, op: Operation, pointer: Pointer, type: Type) -> Tree:
        code, parts = self.code, parts_of(type)
        if parts is not None:
            return [self.load(op, moved(code, pointer, by), part) for by, part in parts]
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
                self.store(op, moved(code, pointer, by), part, each)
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
        operands = (*[code.mask] * code.is_wide, offset, value, expected)
        arguments = [*map(code.typed, operands), place, f"i1 {int(area.is_buffer)}"]
        helper = update_helper(code, kind, type, in_one_place=area.is_buffer and not offset.varies)
        return code.call(type, helper, arguments, code.is_wide)

    def _move(
        self, op: Operation, kind: str, pointer: Pointer, type: str, *value: Scalar
    ) -> Scalar:
        code = self.code
        place, pointer = self._locate(op, pointer, type, writes=bool(value))
        if not (pointer.offset.varies or any(check.at.varies for check in pointer.checks)):
            last = [in_lane(code, v, last_active(code)) if v.varies else v for v in value]
            operands = (*as_one(code, pointer)[:2], *last)
            arguments = [place, *[code.typed(each, False) for each in operands]]
            return code.call(type, plain_helper(code, f"{kind}_one", type), arguments, False)
        arguments = [place, *map(code.typed, (code.mask, *value))]
        if is_regular(pointer) and (helper := pattern_helper(code, kind, type, pointer)):
            arguments += [
                code.typed(n, False) for n in (*as_one(code, pointer), *variables(pointer))
            ]
            return code.call(type, helper, arguments, True)
        arguments.append(code.typed(pointer.checked_offset(code)))
        return code.call(type, rows_helper(code, kind, type), arguments, True)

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
        if area.is_buffer:
            self.traffic.count(code, offset, width, writes=writes)
        if area.is_buffer and writes:
            self.written_rows.add(area.row)
        site = self.site(
            op, f"tried to {'write' if writes else 'read'} out of bounds of {area.what}"
        )
        place = f"ptr {area.base}, i32 {size.text}, ptr %state, i32 {site}"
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
