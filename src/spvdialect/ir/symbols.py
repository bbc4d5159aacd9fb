"""Symbols: ops with a `sym_name`, found through the nearest op with the trait `symbol_table`."""

from __future__ import annotations

from collections.abc import Iterator

from spvdialect.errors import Diagnostic, MisuseError
from spvdialect.ir.attributes import Attribute, StringAttr, SymbolRefAttr
from spvdialect.ir.core import Block, Operation
from spvdialect.ir.misuse import expect


def symbol_name(op: Operation) -> str | None:
    name = op.attributes.get("sym_name")
    return name.value if isinstance(name, StringAttr) else None


def name_and_table(symbol: Operation) -> tuple[str, Operation]:
    """Insists that the op is a symbol."""
    expect(symbol, Operation, "a symbol")
    name, table = symbol_name(symbol), symbol.parent_op
    if name is None or table is None or "symbol_table" not in table.traits:
        raise MisuseError(f"'{symbol.name}' is no symbol: it needs a name and a table to stand in")
    return name, table


def symbol_in(table: Operation, name: str) -> Operation | None:
    """The symbol of that name directly inside `table`."""
    if not table.regions or not table.regions[0].blocks:
        return None
    block = table.regions[0].blocks[0]
    found = block.symbols.get(name) if block.symbols else None
    if found is None or found.parent is not block or symbol_name(found) != name:
        block.symbols = dict(_named(block))
        found = block.symbols.get(name)
    return found


def find_symbol(user: Operation, reference: str | Attribute) -> Operation | None:
    """What a name or a symbol reference means where `user` stands."""
    table = user.enclosing("symbol_table")
    if isinstance(reference, SymbolRefAttr):
        found = table and symbol_in(table, reference.name)
        for name in reference.nested:
            found = found and symbol_in(found, name)
        return found
    return symbol_in(table, reference) if table and isinstance(reference, str) else None


def _named(block: Block) -> Iterator[tuple[str, Operation]]:
    op = block.first
    while op is not None:
        if isinstance(name := op.attributes.get("sym_name"), StringAttr):
            yield name.value, op
        op = op.next


def check_unique(block: Block) -> None:
    seen: dict[str, Operation] = {}
    for name, op in _named(block):
        if seen.setdefault(name, op) is not op:
            note = (seen[name].location, "see existing symbol definition here")
            raise Diagnostic(op.location, f"redefinition of symbol named '{name}'", [note])
    block.symbols = seen


class NameSupply:
    """Hands out names that differ from all it has been told of or has handed out."""

    def __init__(self, taken: set[str] | None = None) -> None:
        self._taken = taken or set()
        self._suffixes: dict[str, int] = {}

    def fresh(self, wanted: str) -> str:
        name = wanted
        while name in self._taken:
            suffix = self._suffixes[wanted] = self._suffixes.get(wanted, 0) + 1
            name = f"{wanted}_{suffix}"
        self._taken.add(name)
        return name
