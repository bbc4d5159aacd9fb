"""Finds an op that names a symbol, without reading the whole module for each symbol."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from weakref import ref

from spvdialect.ir.core import Operation, watchers
from spvdialect.ir.interned import Interned
from spvdialect.ir.symbol_references import held_by, references_in
from spvdialect.ir.symbols import symbol_in, symbol_name


class Mentions:
    """The ops under a root that had each name when it was read, and the names used since.

    It hears of changes to any module, so it gives up once that has cost more than reading again.
    """

    def __init__(self, root: Operation) -> None:
        self.ops: dict[str, list[Operation]] = defaultdict(list)
        self._stale: set[str] = set()
        self._patience = 0
        for op in root.walk():
            self._patience += 1
            for name in _names(held_by(op)):
                self.ops[name].append(op)
        watchers.add(ref(self, watchers.discard))

    def knows(self, name: str) -> bool:
        return self._patience >= 0 and name not in self._stale

    def notice(self, added: Iterable[Operation | Interned]) -> None:
        for each in added:
            groups = map(held_by, each.walk()) if isinstance(each, Operation) else [[each]]
            for held in groups:
                self._patience -= 1
                if self._patience < 0:
                    watchers.discard(ref(self))
                    return
                self._stale.update(_names(held))


def user_of(symbol: Operation) -> Operation | None:
    """An op outside `symbol` that needs it. None if another symbol has taken over its name."""
    name, home, table = symbol_name(symbol), symbol.parent, symbol.parent_op
    if name is None or home is None or table is None or "symbol_table" not in table.traits:
        return None
    *_, root = symbol.ancestors()
    keeper = next(block for region in root.regions for block in region.blocks)
    if keeper.mentions is None or not keeper.mentions.knows(name):
        keeper.mentions = Mentions(root)
    for op in keeper.mentions.ops.get(name, ()):
        if op is not symbol and symbol not in op.ancestors() and _looks_in(op, table, name):
            is_replaced = any(o is not symbol and symbol_name(o) == name for o in home.ops)
            return None if is_replaced else op
    return None


def _looks_in(op: Operation, table: Operation, name: str) -> bool:
    """Whether one of the op's references looks `name` up in `table`."""
    for held in held_by(op):
        for reference in references_in(held):
            scope = op.enclosing("symbol_table")
            for step in (reference.name, *reference.nested):
                if scope is table and step == name:
                    return True
                scope = scope and symbol_in(scope, step)
    return False


def _names(values: Iterable[Interned]) -> set[str]:
    references = (reference for value in values for reference in references_in(value))
    return {name for reference in references for name in (reference.name, *reference.nested)}
