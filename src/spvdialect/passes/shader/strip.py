"""`strip-debug`: removes locations, names, sources and debug information."""

from __future__ import annotations

from itertools import count

from spvdialect.analysis import debug_names
from spvdialect.analysis.debug_info import Extended, is_debug_info
from spvdialect.analysis.flow import ARGUMENT_ATTRS
from spvdialect.analysis.visibility import hidden_symbols, is_entry_point, linkage_of
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import ArrayAttr, Attribute, DictionaryAttr, unit
from spvdialect.ir.core import Operation
from spvdialect.ir.interned import Interned
from spvdialect.ir.location import UNKNOWN
from spvdialect.ir.symbols import symbol_name
from spvdialect.passes.optimize.symbol_dce import needed_by
from spvdialect.passes.shader.modules import modules_in
from spvdialect.rewrite.renaming import rename_symbols
from spvdialect.rewrite.replacing import Replacer

_ON_ARGUMENTS = ("arg_attrs", "res_attrs", ARGUMENT_ATTRS)


def strip_debug(root: Operation) -> None:
    """Removes locations, and a SPIR-V module's names, sources and debug information."""
    names: dict[Operation, str] = {}
    for module in modules_in(root):
        _remove_instructions(module)
        _remove_extensions(module)
        _Anonymizer().replace_throughout(module)
        names |= _hide_symbols(module)
    rename_symbols(names)
    for op in root.walk():
        op.origin = UNKNOWN


def _remove_instructions(module: spirv.ModuleOp) -> None:
    """All but those that some other tool's instruction refers to."""
    found: list[Operation] = [op for op in module.walk() if is_debug_info(op)]
    if not found:
        return
    constants = {op for op in hidden_symbols(module) if isinstance(op, spirv.GlobalOp)}
    symbols = {op for op in found if not op.results} | needed_by(found, constants)
    for op in reversed(found):
        if op.results and not op.result.is_used:
            sources = dict.fromkeys(operand.defining_op for operand in op.operands)
            op.erase()
            for source in sources:
                if isinstance(source, spirv.StringOp) and not source.result.is_used:
                    source.erase()
    for op in symbols - needed_by([module], symbols):
        op.discard()


def _remove_extensions(module: spirv.ModuleOp) -> None:
    if (triple := module.vce_triple) is None:
        return
    left = [op for op in module.walk() if isinstance(op, Extended)]
    is_needed = {
        "SPV_KHR_non_semantic_info": any(op.set.startswith("NonSemantic.") for op in left),
        "SPV_KHR_relaxed_extended_instruction": any(op.forward_refs for op in left),
    }
    extensions = [name for name in triple.extensions if is_needed.get(name, True)]
    module.vce_triple = triple.replace(extensions=extensions)


def _is_debug(key: str) -> bool:
    return key.startswith("debug.") and key != debug_names.AFTER_TERMINATOR


class _Anonymizer(Replacer):
    """A struct's name also tells it from its twins, so it gets a made-up one."""

    def __init__(self) -> None:
        super().__init__()
        self._structs: dict[str, str] = {}

    def convert(self, value: Interned) -> Interned:
        if isinstance(value, spirv.StructType) and value.name:
            name = debug_names.made_up("struct", len(self._structs))
            return self.rebuilt(value, name=self._structs.setdefault(value.name, name))
        if isinstance(value, DictionaryAttr):
            value = DictionaryAttr([entry for entry in value.entries if not _is_debug(entry[0])])
        return self.rebuilt(value)

    def replace_in(self, op: Operation) -> None:
        for key in [*filter(_is_debug, op.attributes)]:
            del op.attributes[key]
        super().replace_in(op)
        for key in _ON_ARGUMENTS:
            if _says_nothing(op.attributes.get(key)):
                del op.attributes[key]


def _says_nothing(attribute: Attribute | None) -> bool:
    return isinstance(attribute, ArrayAttr) and not any(map(debug_names.entries, attribute))


def _hide_symbols(module: spirv.ModuleOp) -> dict[Operation, str]:
    """New names. What others call by its symbol keeps that, but no longer as a debug name."""
    ops = module.body.entry.ops
    entries, hidden = {op.fn for op in ops if is_entry_point(op)}, set(hidden_symbols(module))
    symbols = {op: name for op in ops if (name := symbol_name(op)) is not None}
    kept = set()
    for op, name in symbols.items():
        if linkage_of(op) or ("function" in op.traits and (name in entries or op not in hidden)):
            kept.add(name)
            if debug_names.name_of(op) is not None:
                op.attributes[debug_names.NAME] = unit
    serials = count()
    return {
        op: next(new for n in serials if (new := debug_names.made_up(_kind(op), n)) not in kept)
        for op, name in symbols.items()
        if name not in kept
    }


def _kind(symbol: Operation) -> str:
    if isinstance(symbol, spirv.GlobalExtInstOp):
        return "ext"
    if "global_value" in symbol.traits:
        return "spec_const"
    return "fn" if "function" in symbol.traits else "var"
