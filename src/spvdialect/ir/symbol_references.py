"""The references to symbols that an op holds, in its attributes and types."""

from __future__ import annotations

from collections.abc import Iterator

from spvdialect.ir.attributes import SymbolRefAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.interned import Interned
from spvdialect.ir.memo import memoized
from spvdialect.ir.symbols import symbol_in


def symbols_along(user: Operation, reference: SymbolRefAttr) -> list[Operation]:
    """The symbol for each step of a reference, as far as there is one."""
    table = user.enclosing("symbol_table")
    symbol = table and symbol_in(table, reference.name)
    if symbol is None and "symbol_table" in user.traits:  # a module may speak of its own
        symbol = symbol_in(user, reference.name)
    found, steps = [], iter(reference.nested)
    while symbol is not None:
        found.append(symbol)
        step = next(steps, None)
        symbol = None if step is None else symbol_in(symbol, step)
    return found


def held_by(op: Operation) -> Iterator[Interned]:
    yield from op.attributes.values()
    for value in values_defined_by(op):
        yield value.type


def values_defined_by(op: Operation) -> Iterator[Value]:
    yield from op.results
    for region in op.regions:
        for block in region.blocks:
            yield from block.arguments


@memoized
def references_in(value: Interned) -> tuple[SymbolRefAttr, ...]:
    """The references anywhere inside a type or attribute."""
    inside, seen = [value], {value}
    for each in inside:
        for part in each.parts():
            if part not in seen:
                seen.add(part)
                inside.append(part)
    return tuple([each for each in inside if isinstance(each, SymbolRefAttr)])
