"""Compares two modules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import spvdialect
from spvdialect.collector import collector_paused
from spvdialect.compare.alignment import Alignment, Partners
from spvdialect.compare.items import Item, Line, Mention
from spvdialect.compare.listing import list_items
from spvdialect.compare.matching import match
from spvdialect.compare.model import SECTIONS, Change, Difference
from spvdialect.compare.names import Names, spell
from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation
from spvdialect.reflection.source import spirv_module

_KINDS = ("module", "entry point", "mode", "variable", "struct", "constant", "other", "function")


class _Edit(NamedTuple):
    """A change before anything has a name."""

    old: Item | None
    new: Item | None
    lines: list[tuple[str, Line]]
    """Each with its sign."""
    locals: Partners

    @property
    def item(self) -> Item:
        item = self.new or self.old
        assert item is not None
        return item


def diff(
    old: Operation | bytes, new: Operation | bytes, *, debug_names: bool = False
) -> Difference:
    """What differs between two modules, apart from their ids and the order of their declarations.

    Each is a `spirv.module`, a binary, or gpu kernels as they compile. Debug names and source
    information count only with `debug_names`.
    """
    with collector_paused():
        before, after = (list_items(_as_read(each), debug_names) for each in (old, new))
        partners = match(before, after, trust_names=False)
        edits = _edits(before, after, partners)
        # Names may mislead, but often tell best what became of what.
        if edits and (by_name := match(before, after, trust_names=True)) != partners:
            others = _edits(before, after, by_name)
            if _size(others) <= _size(edits):
                partners, edits = by_name, others
        edits.sort(key=lambda e: (SECTIONS.index(e.item.section), _KINDS.index(e.item.kind)))
        names = Names(partners, _hints(before + after, partners))
        return Difference(tuple([_change(edit, names) for edit in edits]))


def _as_read(shader: Operation | bytes) -> spirv.ModuleOp:
    """A module has many ways to say one thing, and the binary that we write has few."""
    module = spirv_module(shader)
    has_requirements = module.vce_triple is not None
    if not has_requirements:
        module = module.clone()
        module.vce_triple = spirv.VerCapExtAttr((1, 6), [spirv.Capability.LongVectorEXT], [])
    module = spvdialect.deserialize(spvdialect.serialize(module, verify=False))
    if not has_requirements:
        module.vce_triple = None
    return module


def _edits(before: list[Item], after: list[Item], partners: Partners) -> list[_Edit]:
    edits = [_Edit(old, None, _all("-", old), {}) for old in before if old not in partners]
    for new in after:
        old = partners.get(new)
        if not isinstance(old, Item):
            edits.append(_Edit(None, new, _all("+", new), {}))
            continue
        alignment = Alignment(old, new, partners)
        equal = alignment.equal
        if not len(equal) == len(_in_order(old)) == len(_in_order(new)):
            edits.append(_Edit(old, new, list(_interleave(old, new, equal)), alignment.locals))
    return edits


def _in_order(item: Item) -> list[Line]:
    return [item.lines[0], *item.variables, *item.lines[1:]]


def _all(sign: str, item: Item) -> list[tuple[str, Line]]:
    return [(sign, line) for line in _in_order(item)]


def _interleave(old: Item, new: Item, equal: dict[Line, Line]) -> Iterator[tuple[str, Line]]:
    kept = set(equal.values())
    variables = [equal[line] for line in old.variables if line in equal]
    variables += [line for line in new.variables if line not in kept]
    ahead = iter([new.lines[0], *variables, *new.lines[1:]])
    for line in _in_order(old):
        if line not in equal:
            yield "-", line
            continue
        while (other := next(ahead)) is not equal[line]:
            yield "+", other
        yield " ", other
    yield from (("+", line) for line in ahead)


def _size(edits: list[_Edit]) -> int:
    return sum(sign != " " for edit in edits for sign, _ in edit.lines)


def _hints(items: list[Item], partners: Partners) -> dict[Mention, str]:
    """A debug name on either side is better than a role."""
    hints: dict[Mention, str] = {}
    for item in items:
        partner = partners.get(item)
        inherited = partner.debug_name if isinstance(partner, Item) else None
        hints[item] = item.debug_name or inherited or item.role or ""
    for item in items:
        if item.kind == "entry point" and not hints[item.uses[0]]:
            hints[item.uses[0]] = hints[item].partition(" ")[2]
    return hints


def _change(edit: _Edit, names: Names) -> Change:
    item, hints = edit.item, dict[Mention, str]()
    for side in filter(None, (edit.old, edit.new)):
        hints |= side.local_names
    locals = Names(edit.locals, hints)
    name = names.of(item) if item in item.lines[0].mentions else ""
    lines = tuple([sign + spell(line, names, locals) for sign, line in edit.lines])
    if edit.old and edit.new:
        return Change(item.section, item.kind, name, "changed", lines)
    return Change(item.section, item.kind, name, "added" if edit.new else "removed", lines)
