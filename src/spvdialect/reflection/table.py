"""A shader's interface as tables for people."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from spvdialect.analysis.layout import Layout, Member
from spvdialect.ir.strings import printable
from spvdialect.reflection.model import (
    Binding,
    EntryPoint,
    Mode,
    ShaderInfo,
    Variable,
    check_listable,
)

_Row: TypeAlias = Sequence[object]

_LAYOUT = ("name", "type", "offset", "size", "notes", "used by")
_PLACE = ("location", "index", "built-in")
_MAX_INDENT = 16


def to_table(shader: ShaderInfo) -> str:
    """A table for each kind of thing that the shader has."""
    entries = [(e.name, e.stage, _workgroup(e), e.instructions) for e in shader.entry_points]
    modes = [(e.name, m.name, _operands(m)) for e in shader.entry_points for m in e.modes]
    constants = [(c.id, c.name, c.layout.name, _spell(c.default)) for c in shader.spec_constants]
    check_listable(shader)
    bindings = [row for binding in shader.bindings for row in _binding_rows(binding)]
    pushed = [
        row[len(_PLACE) :] for block in shader.push_constants for row in _variable_rows(block)
    ]
    inputs = [row for variable in shader.inputs for row in _variable_rows(variable)]
    outputs = [row for variable in shader.outputs for row in _variable_rows(variable)]
    pointees = [row for each in enumerate(shader.pointees) for row in _pointee_rows(*each)]
    tables = [
        _table("Entry points", ("name", "stage", "workgroup size", "instructions"), entries),
        _table("Execution modes", ("entry point", "mode", "operands"), modes),
        _table("Bindings", ("set", "binding", "kind", *_LAYOUT), bindings),
        _table("Push constants", _LAYOUT, pushed),
        _table("Inputs", (*_PLACE, *_LAYOUT), inputs),
        _table("Outputs", (*_PLACE, *_LAYOUT), outputs),
        _table("Spec constants", ("id", "name", "type", "default"), constants),
        _table("Pointees of buffer references", ("pointee", *_LAYOUT), pointees),
    ]
    if not any(tables):
        tables.append("The module has no entry points and no interface.\n")
    if counts := shader.instructions:
        functions = [(each.count, each.name or each.function) for each in counts.functions]
        opcodes = [
            (counts.total, "in all"),
            *[(each.count, each.opcode) for each in counts.opcodes],
        ]
        tables.append(_table("Functions", ("instructions", "name"), functions))
        tables.append(_table("Instructions", ("count", "opcode"), opcodes))
    return "\n".join(filter(None, tables))


def _spell(default: float) -> str:
    return f"{default:.9g}" if isinstance(default, float) else str(default).lower()


def _workgroup(entry: EntryPoint) -> str:
    return " x ".join(map(_operand, entry.workgroup_size or (), entry.workgroup_size_ids or ()))


def _operands(mode: Mode) -> str:
    return ", ".join(map(_operand, mode.operands, mode.spec_ids))


def _operand(value: int | str | None, id: int | None) -> str:
    return ("?" if value is None else str(value)) + ("" if id is None else f" (spec id {id})")


def _place(of: Variable | Member) -> _Row:
    location = f"{of.location}.{of.component}" if of.component else of.location
    return location, of.index, of.built_in


def _binding_rows(binding: Binding) -> Iterator[_Row]:
    kind = binding.kind.replace("_", " ") + "".join(f"[{n or ''}]" for n in binding.array)
    yield binding.set, binding.binding, kind, *_cells(binding.name, binding)
    yield from ((None, None, None, *row[len(_PLACE) :]) for row in _member_rows(binding.layout))


def _pointee_rows(place: int, layout: Layout) -> Iterator[_Row]:
    yield place, *_cells("", Member("", None, layout))
    yield from ((None, *row[len(_PLACE) :]) for row in _member_rows(layout))


def _variable_rows(variable: Variable) -> Iterator[_Row]:
    yield *_place(variable), *_cells(variable.name, variable)
    yield from _member_rows(variable.layout)


def _member_rows(layout: Layout) -> Iterator[_Row]:
    pending = _stacked_members(layout, 1)
    while pending:
        depth, index, member = pending.pop()
        name = "  " * min(depth, _MAX_INDENT) + (member.name or f"#{index}")
        yield *_place(member), *_cells(name, member, member.offset)
        pending += _stacked_members(member.layout, depth + 1)


def _stacked_members(layout: Layout, depth: int) -> list[tuple[int, int, Member]]:
    while layout.element:
        layout = layout.element
    return [(depth, index, member) for index, member in enumerate(layout.members)][::-1]


def _cells(name: str, of: Binding | Variable | Member, offset: int | None = None) -> _Row:
    layout = of.layout
    notes, inner = [], layout
    while inner.element:
        notes += [f"stride {inner.array_stride}"] * bool(inner.array_stride)
        inner = inner.element
    if inner.matrix_stride:
        notes.append(f"{'row' if inner.row_major else 'column'} stride {inner.matrix_stride}")
    notes += [f"to pointee {inner.pointee}"] * (inner.pointee is not None)
    users = None if of.used_by is None else ", ".join(of.used_by) or "-"
    grows = layout.size is not None and _is_open_ended(layout)
    size = f"{layout.size}+" if grows else layout.size
    return name, layout.name, offset, size, ", ".join(notes), users


def _is_open_ended(layout: Layout) -> bool:
    last = layout.members[-1].layout if layout.members else layout
    return last.element is not None and last.length is None


def _table(title: str, header: Sequence[str], rows: Iterable[_Row]) -> str:
    """Without its empty columns; nothing at all if it has no rows."""
    cells = [["" if cell is None else printable(str(cell)) for cell in row] for row in rows]
    columns = [(name, *column) for name, column in zip(header, zip(*cells)) if any(column)]
    widths = [max(map(len, column)) for column in columns]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in zip(*columns)]
    return f"{title}\n" + "".join(f"  {line}\n" for line in lines) if lines else ""
