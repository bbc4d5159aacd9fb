"""`symbol-dce`: removes the functions, variables and constants that nothing needs."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from itertools import filterfalse

from spvdialect.analysis import debug_names
from spvdialect.analysis.debug_info import INFO_NONE, is_debug_info
from spvdialect.analysis.symbols import symbols_used_by
from spvdialect.analysis.visibility import hidden_symbols, tables_in
from spvdialect.dialects import spirv
from spvdialect.ir.ancestry import fixed_nesting
from spvdialect.ir.attributes import ArrayAttr, Attribute, SymbolRefAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.misuse import expect
from spvdialect.ir.symbol_references import references_in
from spvdialect.ir.symbols import NameSupply, find_symbol, symbol_name
from spvdialect.ir.types import none


def eliminate_dead_symbols(root: Operation) -> None:
    """Removes unused private symbols. A shader's interface and exports stay."""
    expect(root, Operation, "what a pass runs on")
    remove_unneeded(root)


def remove_unneeded(root: Operation, also: Iterable[Operation] = ()) -> None:
    """`also` are visible symbols that may go as well."""
    optional = {*also, *(symbol for table in tables_in(root) for symbol in hidden_symbols(table))}
    needed, mentions = _trace([root], optional)
    dead = optional - needed
    nones: dict[tuple[Operation | None, str], Attribute] = {}
    for op in mentions:
        if op.parent is not None and not dead.isdisjoint(symbols_used_by(op)):
            _forget(op, dead, nones)
    for symbol in dead:
        symbol.discard()


def needed_by(users: Iterable[Operation], optional: Collection[Operation]) -> set[Operation]:
    """Those of the optional symbols that these ops need, however indirectly."""
    return _trace(users, optional)[0]


def _trace(
    users: Iterable[Operation], optional: Collection[Operation]
) -> tuple[set[Operation], list[Operation]]:
    """The symbols that are needed, and the ops that name one without needing it."""
    needed: set[Operation] = set()
    mentions: dict[Operation, None] = {}
    pending = list(users)
    with fixed_nesting():
        while pending and len(needed) < len(optional):
            op = pending.pop()
            for region in op.regions:
                for block in region.blocks:
                    pending += filterfalse(optional.__contains__, block.ops)
            for symbol in symbols_used_by(op) if _may_name_symbols(op) else ():
                if symbol not in optional or symbol in needed:
                    continue
                if _only_mentions(op, symbol):
                    mentions[op] = None
                else:
                    needed.add(symbol)
                    pending.append(symbol)
    return needed, list(mentions)


def _may_name_symbols(op: Operation) -> bool:
    """A quick no for most ops, which have only operands and a plain result."""
    if op.attributes or op.regions or len(op.results) > 1:
        return True
    return bool(op.results and references_in(op.results[0].type))


def _only_mentions(op: Operation, symbol: Operation) -> bool:
    if isinstance(op, spirv.EntryPointOp):
        return "global_variable" in symbol.traits
    if isinstance(op, spirv.AddressOfOp):
        return all(is_debug_info(user) and not user.result.is_used for user in op.result.users)
    is_used = any(result.is_used for result in op.results)
    return is_debug_info(op) and not is_used and "global_value" not in symbol.traits


def _forget(
    op: Operation, dead: set[Operation], nones: dict[tuple[Operation | None, str], Attribute]
) -> None:
    if isinstance(op, spirv.EntryPointOp):
        op.interface = [name for name in op.interface if find_symbol(op, name) not in dead]
    elif isinstance(op, spirv.GlobalExtInstOp):
        key = op.parent_op, op.set
        nothing = nones[key] = nones.get(key) or _declare_none(op)
        op.words = ArrayAttr(
            [nothing if find_symbol(op, word) in dead else word for word in op.words]
        )
    else:
        for each in (*op.result.users, op):
            each.erase()


def _declare_none(user: spirv.GlobalExtInstOp) -> Attribute:
    assert user.parent is not None
    body = user.parent
    names = NameSupply({name for op in body if (name := symbol_name(op)) is not None})
    name = names.fresh(debug_names.made_up("ext", 0))
    body.insert(spirv.GlobalExtInstOp(name, user.set, INFO_NONE, ArrayAttr(()), none), body.first)
    return SymbolRefAttr(name)
