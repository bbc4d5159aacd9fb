"""Gives symbols new names, wherever they are named."""

from __future__ import annotations

from collections.abc import Mapping

from spvdialect.errors import MisuseError
from spvdialect.ir.ancestry import fixed_nesting
from spvdialect.ir.attributes import StringAttr, SymbolRefAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.interned import Interned
from spvdialect.ir.misuse import expect
from spvdialect.ir.symbol_references import (
    held_by,
    references_in,
    symbols_along,
)
from spvdialect.ir.symbols import name_and_table, symbol_name
from spvdialect.rewrite.replacing import Replacer


def rename_symbol(symbol: Operation, name: str) -> None:
    """It reads the whole IR around the symbol, so give many to `rename_symbols` at once."""
    expect(symbol, Operation, "a symbol")
    rename_symbols({symbol: name})


def rename_symbols(names: Mapping[Operation, str]) -> None:
    """Renames all at the same time, so symbols may swap their names."""
    expect(names, Mapping, "the new names")
    tables = dict.fromkeys(name_and_table(symbol)[1] for symbol in names)
    for name in names.values():
        expect(name, str, "a symbol's name")
    for table in tables:
        _check_unique(table, names)
    names = {symbol: name for symbol, name in names.items() if name != symbol_name(symbol)}
    if not names:
        return
    renamers: dict[tuple[Operation | None, bool], _Renamer] = {}
    with fixed_nesting():
        for root in dict.fromkeys([table, *table.ancestors()][-1] for table in tables):
            for op in root.walk():
                if any(map(references_in, held_by(op))):
                    # A table also sees its own symbols.
                    is_table = "symbol_table" in op.traits
                    scope = op if is_table else op.enclosing("symbol_table"), is_table
                    if scope not in renamers:
                        renamers[scope] = _Renamer(names, op)
                    renamers[scope].replace_in(op)
    for symbol, name in names.items():
        symbol.attributes["sym_name"] = StringAttr(name)


def _check_unique(table: Operation, names: Mapping[Operation, str]) -> None:
    holders: dict[str, Operation] = {}
    for op in table.regions[0].entry:
        name = names.get(op, symbol_name(op))
        first = op if name is None else holders.setdefault(name, op)
        if first is not op and (op in names or first in names):
            raise MisuseError(f"cannot rename: '{table.name}' would have two symbols '{name}'")


class _Renamer(Replacer):
    """For the ops of one symbol table, in which a reference means what it does to `user`."""

    def __init__(self, names: Mapping[Operation, str], user: Operation) -> None:
        super().__init__()
        self._names = names
        self._user = user

    def convert(self, value: Interned) -> Interned:
        if isinstance(value, SymbolRefAttr):
            steps = [value.name, *value.nested]
            for place, symbol in enumerate(symbols_along(self._user, value)):
                steps[place] = self._names.get(symbol, steps[place])
            return SymbolRefAttr(steps[0], steps[1:])
        if value._identity and all(self.replaced(each) is each for each in references_in(value)):
            return value  # a recursive struct that is rebuilt is another type
        return self.rebuilt(value)
