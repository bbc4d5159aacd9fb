"""Which ops name a symbol: in any attribute, however deep, and in the types of their values."""

from __future__ import annotations

from spvdialect.ir.ancestry import fixed_nesting
from spvdialect.ir.core import Operation
from spvdialect.ir.misuse import expect
from spvdialect.ir.symbol_references import held_by, references_in, symbols_along
from spvdialect.ir.symbols import name_and_table, symbol_name


def symbol_uses(root: Operation) -> dict[Operation, list[Operation]]:
    """Each symbol under `root` or named from there, with the ops there that name it."""
    expect(root, Operation, "the root")
    users: dict[Operation, list[Operation]] = {}
    with fixed_nesting():
        for op in root.walk():
            if symbol_name(op) is not None:
                users.setdefault(op, [])
            for symbol in symbols_used_by(op):
                users.setdefault(symbol, []).append(op)
    return users


def symbol_users(symbol: Operation) -> list[Operation]:
    """The ops that name a symbol, those inside it too. It reads the whole IR around it."""
    name_and_table(symbol)
    *_, root = symbol.ancestors()
    return symbol_uses(root)[symbol]


def symbols_used_by(op: Operation) -> list[Operation]:
    """Those that the op itself names. `@outer::@inner` names two."""
    expect(op, Operation, "what names symbols")
    symbols: dict[Operation, None] = {}
    for held in held_by(op):
        for reference in references_in(held):
            symbols |= dict.fromkeys(symbols_along(op, reference))
    return [*symbols]
