"""Gives the symbols and structs of all modules different names, and keeps their debug names."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.analysis import debug_names
from spvdialect.analysis.decorations import EXACT_BLOCKS, implied_blocks
from spvdialect.analysis.visibility import entry_name, is_entry_point, is_import
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import Attribute, DictionaryAttr, unit
from spvdialect.ir.core import Operation
from spvdialect.ir.interned import Interned
from spvdialect.ir.symbols import NameSupply, symbol_name
from spvdialect.rewrite.renaming import rename_symbols
from spvdialect.rewrite.replacing import Replacer
from spvdialect.types.spirv_struct import StructType


def keep_apart(modules: Sequence[spirv.ModuleOp]) -> None:
    _rename_symbols([op for module in modules for op in module.body.entry])
    identifiers = NameSupply()
    for module in modules:
        structs = _Structs(module, identifiers)
        structs.replace_throughout(module)
        module.attributes[debug_names.STRUCTS] = DictionaryAttr.of(structs.said)


def _rename_symbols(ops: list[Operation]) -> None:
    entries = {op: entry_name(op) for op in ops if is_entry_point(op)}
    run = {(op.parent, op.fn) for op in entries}
    old = {op: name for op in ops if (name := symbol_name(op)) is not None}
    # An import is about to go, so it takes no name from what replaces it.
    ranked = sorted(old, key=lambda op: ((op.parent, old[op]) not in run, is_import(op)))
    owners = {old[op]: op for op in reversed(ranked)}
    supply = NameSupply(set(owners))
    new = {op: supply.fresh(old[op]) for op in ranked if owners[old[op]] is not op}
    names = {op: debug_names.name_of(op) for op in new}
    rename_symbols(new)
    for op, name in names.items():
        op.attributes.pop(debug_names.NAME, None)
        if said := debug_names.override(name, new[op]):
            op.attributes[debug_names.NAME] = said
    for entry, name in entries.items():
        if name != entry.fn:
            entry.entry_name = name


class _Structs(Replacer):
    """It also spells `Block` out, which one module may leave implied and another not."""

    def __init__(self, module: spirv.ModuleOp, identifiers: NameSupply) -> None:
        super().__init__()
        self.said: dict[str, Attribute] = {}
        self._module = module
        self._identifiers = identifiers
        self._new: dict[str, str] = {}
        self._blocks = () if EXACT_BLOCKS in module.attributes else implied_blocks(module)

    def convert(self, value: Interned) -> Interned:
        if not isinstance(value, StructType):
            return self.rebuilt(value)
        block = [(spirv.Decoration.Block, unit)] * (value in self._blocks)
        decorations = (*self.replaced(value.decorations), *block)
        return self.rebuilt(value, name=value.name and self._name(value), decorations=decorations)

    def _name(self, struct: StructType) -> str:
        if struct.name not in self._new:
            new = self._new[struct.name] = self._identifiers.fresh(struct.name)
            name, members = debug_names.struct_names(self._module, struct)
            if said := debug_names.struct_entry(new, name, members):
                self.said[new] = said
        return self._new[struct.name]
