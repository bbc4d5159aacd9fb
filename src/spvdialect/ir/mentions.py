"""Finds an op that names a symbol, without reading the whole module for each symbol."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from weakref import ref

from spvdialect.ir.attributes import SymbolRefAttr
from spvdialect.ir.core import Operation, watchers
from spvdialect.ir.interned import Interned
from spvdialect.ir.memo import memoized
from spvdialect.ir.symbols import symbol_in, symbol_name


class Mentions:
    """The ops under a root that had each name when it was read, and the names used since."""

    def __init__(self, root: Operation) -> None:
        self.ops: dict[str, list[Operation]] = defaultdict(list)
        self.stale: set[str] = set()
        watchers.add(ref(self, watchers.discard))
        for op in root.walk():
            for name in _names(_held_by(op)):
                self.ops[name].append(op)

    def notice(self, added: Iterable[Operation | Interned]) -> None:
        for each in added:
            if isinstance(each, Operation):
                self.stale.update(_names(held for op in each.walk() for held in _held_by(op)))
            else:
                self.stale.update(_names([each]))


def user_of(symbol: Operation) -> Operation | None:
    """An op outside `symbol` that needs it. None if another symbol has taken over its name."""
    name, home, table = symbol_name(symbol), symbol.parent, symbol.parent_op
    if name is None or home is None or table is None or "symbol_table" not in table.traits:
        return None
    *_, root = symbol.ancestors()
    keeper = next(block for region in root.regions for block in region.blocks)
    if keeper.mentions is None or name in keeper.mentions.stale:
        keeper.mentions = Mentions(root)
    for op in keeper.mentions.ops.get(name, ()):
        if op is not symbol and symbol not in op.ancestors() and _looks_in(op, table, name):
            is_replaced = any(o is not symbol and symbol_name(o) == name for o in home.ops)
            return None if is_replaced else op
    return None


def _looks_in(op: Operation, table: Operation, name: str) -> bool:
    """Whether one of the op's references looks `name` up in `table`."""
    for held in _held_by(op):
        for path in _paths(held):
            scope = op.enclosing("symbol_table")
            for step in path:
                if scope is table and step == name:
                    return True
                scope = scope and symbol_in(scope, step)
    return False


def _held_by(op: Operation) -> Iterator[Interned]:
    yield from op.attributes.values()
    for result in op.results:
        yield result.type
    for region in op.regions:
        yield from (argument.type for block in region.blocks for argument in block.arguments)


def _names(values: Iterable[Interned]) -> set[str]:
    return {name for value in values for path in _paths(value) for name in path}


@memoized
def _paths(value: Interned) -> tuple[tuple[str, ...], ...]:
    """The references anywhere inside a type or attribute."""
    inside, seen = [value], {value}
    for each in inside:
        for part in each.parts():
            if part not in seen:
                seen.add(part)
                inside.append(part)
    return tuple((each.name, *each.nested) for each in inside if isinstance(each, SymbolRefAttr))
