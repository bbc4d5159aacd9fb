"""A shader's interface as tables for people."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from spvdialect.analysis.layout import Layout, Member
from spvdialect.ir.strings import printable
from spvdialect.reflection.model import Binding, EntryPoint, ShaderInfo, Variable, check_listable

_Row: TypeAlias = Sequence[object]

_LAYOUT = ("name", "type", "offset", "size", "notes")
_MAX_INDENT = 16


def to_table(shader: ShaderInfo) -> str:
    """A table for each kind of thing that the shader has."""
    entries = [(e.name, e.stage, _workgroup(e)) for e in shader.entry_points]
    constants = [(c.id, c.name, c.layout.name, _spell(c.default)) for c in shader.spec_constants]
    check_listable(shader)
    bindings = [row for binding in shader.bindings for row in _binding_rows(binding)]
    pushed = [row[2:] for block in shader.push_constants for row in _variable_rows(block)]
    inputs = [row for variable in shader.inputs for row in _variable_rows(variable)]
    outputs = [row for variable in shader.outputs for row in _variable_rows(variable)]
    tables = [
        _table("Entry points", ("name", "stage", "workgroup size"), entries),
        _table("Bindings", ("set", "binding", "kind", *_LAYOUT), bindings),
        _table("Push constants", _LAYOUT, pushed),
        _table("Inputs", ("location", "built-in", *_LAYOUT), inputs),
        _table("Outputs", ("location", "built-in", *_LAYOUT), outputs),
        _table("Spec constants", ("id", "name", "type", "default"), constants),
    ]
    return "\n".join(filter(None, tables)) or "The module has no entry points and no interface.\n"


def _spell(default: float) -> str:
    return f"{default:.9g}" if isinstance(default, float) else str(default).lower()


def _workgroup(entry: EntryPoint) -> str:
    return " x ".join(
        ("?" if size is None else str(size)) + ("" if id is None else f" (spec id {id})")
        for size, id in zip(entry.workgroup_size or (), entry.workgroup_size_ids or ())
    )


def _binding_rows(binding: Binding) -> Iterator[_Row]:
    kind = binding.kind.replace("_", " ") + "".join(f"[{n or ''}]" for n in binding.array)
    yield binding.set, binding.binding, kind, *_cells(binding.name, binding.layout)
    for _, _, *cells in _member_rows(binding.layout):
        yield None, None, None, *cells


def _variable_rows(variable: Variable) -> Iterator[_Row]:
    location = f"{variable.location}.{variable.component}" if variable.component else None
    yield location or variable.location, variable.built_in, *_cells(variable.name, variable.layout)
    yield from _member_rows(variable.layout)


def _member_rows(layout: Layout) -> Iterator[_Row]:
    pending = _stacked_members(layout, 1)
    while pending:
        depth, index, member = pending.pop()
        name = "  " * min(depth, _MAX_INDENT) + (member.name or f"#{index}")
        yield member.location, member.built_in, *_cells(name, member.layout, member.offset)
        pending += _stacked_members(member.layout, depth + 1)


def _stacked_members(layout: Layout, depth: int) -> list[tuple[int, int, Member]]:
    while layout.element:
        layout = layout.element
    return [(depth, index, member) for index, member in enumerate(layout.members)][::-1]


def _cells(name: str, layout: Layout, offset: int | None = None) -> _Row:
    notes, inner = [], layout
    while inner.element:
        notes += [f"stride {inner.array_stride}"] * bool(inner.array_stride)
        inner = inner.element
    if inner.matrix_stride:
        notes.append(f"{'row' if inner.row_major else 'column'} stride {inner.matrix_stride}")
    grows = layout.size is not None and _is_open_ended(layout)
    return name, layout.name, offset, f"{layout.size}+" if grows else layout.size, ", ".join(notes)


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
