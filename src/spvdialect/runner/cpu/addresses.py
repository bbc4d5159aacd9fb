"""Buffer device addresses. The upper half of one is a row of the launch's table of buffers."""

from __future__ import annotations

from collections.abc import Callable

from spvdialect.runner.cpu.cells import Cell
from spvdialect.runner.cpu.code import Code, Scalar, word
from spvdialect.runner.cpu.lanes import first_active, in_lane
from spvdialect.runner.cpu.state import State, field
from spvdialect.runner.cpu.values import Area, Pointer, Tree, scalar

_HALF = Scalar("i64", "32")
_FIRST_BOUND_ROW = 1 << 30


def bound_row(position: int) -> Scalar:
    """A bound buffer has an address too, which lets a shader compare and choose its pointers."""
    return word(_FIRST_BOUND_ROW + position)


def as_pointer(code: Code, value: Tree) -> Pointer:
    if isinstance(value, Pointer):
        return value
    row = code.cast("trunc", code.apply("lshr", scalar(value), _HALF), "i32")
    return Pointer(row, code.cast("trunc", scalar(value), "i32"))


def as_number(code: Code, value: Tree) -> Tree:
    """The reverse of `as_pointer`. Any other value stays as it is."""
    if not isinstance(value, Pointer):
        return value
    if (row := value.area.row if isinstance(value.area, Area) else value.area) is None:
        return value
    row, offset = (code.cast("zext", n, "i64") for n in (row, value.checked_offset(code)))
    return code.apply("or", code.apply("shl", row, _HALF), offset)


def in_each_area(code: Code, pointer: Pointer, access: Callable[[Area], Tree]) -> Tree:
    """Lanes that point into different buffers take turns."""
    rows = pointer.area
    if isinstance(rows, Area):
        return access(rows)
    if not rows.varies:
        return access(_area_at(code, rows))
    waiting, outer, again, done = code.slot("i1"), code.mask, code.name(), code.name()
    code.write(waiting, outer)
    code.do(f"br label {again}")
    code.start(again)
    code.mask = lanes = code.read(waiting)
    row = in_lane(code, rows, first_active(code))
    code.mask = code.both(lanes, code.compare("eq", rows, row))
    result = access(_area_at(code, row))
    results = Cell(code, [result], keeps_steps=False)
    results.write(result, code.mask)
    code.write(waiting, others := code.apply("xor", lanes, code.mask))
    code.do(f"br i1 {code.any(others)}, label {again}, label {done}")
    code.start(done)
    code.mask = outer
    return results.read()


def _area_at(code: Code, row: Scalar) -> Area:
    """Row 0 is empty, and stands for all that do not exist."""
    table, rows, buffers, base, size = (code.name() for _ in range(5))
    code.body += field(table, "ptr", State.TABLE) + field(rows, "i32", State.TABLE_ROWS)
    code.body += field(buffers, "i32", State.BUFFER_COUNT)
    position = code.apply("sub", row, bound_row(0))
    row = code.select(code.compare("ult", row, Scalar("i32", rows)), row, word(0))
    listed = code.value(f"getelementptr [2 x i64], ptr {table}, i32 {row.text}")
    bound = code.value(
        f"getelementptr [2 x i64], ptr %state, i32 {position.text}, i32 {State.BUFFERS}"
    )
    is_bound = code.compare("ult", position, Scalar("i32", buffers))
    entry = code.value(f"select i1 {is_bound.text}, ptr {bound}, ptr {listed}")
    code.body += field(base, "ptr", 0, entry) + field(size, "i32", 1, entry)
    return Area(base, Scalar("i32", size), "what an address points to", is_buffer=True)
