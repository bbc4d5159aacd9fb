"""Gives symbols new names, wherever they are named."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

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
    values_defined_by,
)
from spvdialect.ir.symbols import name_and_table, symbol_name
from spvdialect.recursion import recursive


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
    renamers: dict[Operation | None, _Renamer] = {}
    with fixed_nesting():
        for root in dict.fromkeys([table, *table.ancestors()][-1] for table in tables):
            for op in root.walk():
                if any(map(references_in, held_by(op))):
                    scope = op.enclosing("symbol_table")
                    if scope not in renamers:
                        renamers[scope] = _Renamer(names)
                    renamers[scope].rename_in(op)
    for symbol, name in names.items():
        symbol.attributes["sym_name"] = StringAttr(name)


def _check_unique(table: Operation, names: Mapping[Operation, str]) -> None:
    holders: dict[str, Operation] = {}
    for op in table.regions[0].entry:
        name = names.get(op, symbol_name(op))
        first = op if name is None else holders.setdefault(name, op)
        if first is not op and (op in names or first in names):
            raise MisuseError(f"cannot rename: '{table.name}' would have two symbols '{name}'")


class _Renamer:
    """For the ops of one symbol table, in which a reference means one thing."""

    def __init__(self, names: Mapping[Operation, str]) -> None:
        self._names = names
        self._done: dict[Interned, Interned] = {}

    def rename_in(self, op: Operation) -> None:
        for key, attribute in list(op.attributes.items()):
            if references_in(attribute):
                op.attributes[key] = self._renamed(attribute, op)
        for value in values_defined_by(op):
            if references_in(value.type):
                value.type = self._renamed(value.type, op)

    @recursive
    def _renamed(self, field: Any, user: Operation) -> Any:
        if isinstance(field, tuple):
            return tuple([self._renamed(each, user) for each in field])
        if isinstance(field, SymbolRefAttr):
            return self._reference(field, user)
        if not isinstance(field, Interned):
            return field
        if field not in self._done:
            self._done[field] = self._rebuilt(field, user)
        return self._done[field]

    def _reference(self, reference: SymbolRefAttr, user: Operation) -> SymbolRefAttr:
        steps = [reference.name, *reference.nested]
        for place, symbol in enumerate(symbols_along(user, reference)):
            steps[place] = self._names.get(symbol, steps[place])
        return SymbolRefAttr(steps[0], steps[1:])

    def _rebuilt(self, value: Interned, user: Operation) -> Interned:
        old = {name: getattr(value, name) for name in value.__match_args__}
        if value._identity is None:
            new = {name: self._renamed(field, user) for name, field in old.items()}
            return value if new == old else value.replace(**new)
        if all(self._reference(each, user) is each for each in references_in(value)):
            return value
        # A recursive struct must exist before the members that lead back to it.
        twin = self._done[value] = value._distinct(os.urandom(16), **old)
        new = {name: self._renamed(field, user) for name, field in old.items()}
        twin.__dict__.update(new, depth=value.depth, weight=value.weight)
        return twin
