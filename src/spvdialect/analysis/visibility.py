"""Which symbols can be seen from outside their module, and so stay even if nothing uses them."""

from __future__ import annotations

from operator import attrgetter
from typing import TypeAlias, TypeGuard

from spvdialect.analysis.calls import storage_of
from spvdialect.analysis.debug_info import DETAILS, is_debug_info
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import StringAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import symbol_name

EntryPoint: TypeAlias = (
    spirv.EntryPointOp | spirv.ARMGraphEntryPointOp | spirv.INTELConditionalEntryPointOp
)

_regions_of = attrgetter("regions")
_PRIVATE = (spirv.StorageClass.Private, spirv.StorageClass.Workgroup)
_HANDLES = frozenset(
    {"spec_id", "built_in", "binding", "location", "host_access_intel"}
    | {"referenced_indirectly_intel", "spirv.entry_point_abi"}
)
"""What a client finds a symbol by."""


def linkage_of(op: Operation) -> spirv.LinkageAttributesAttr | None:
    linkage = op.attributes.get("linkage_attributes")
    return linkage if isinstance(linkage, spirv.LinkageAttributesAttr) else None


def is_import(op: Operation) -> bool:
    linkage = linkage_of(op)
    return linkage is not None and linkage.linkage_type is spirv.LinkageType.Import


def is_entry_point(op: Operation) -> TypeGuard[EntryPoint]:
    return isinstance(op, EntryPoint)


def entry_name(entry: EntryPoint) -> str:
    return entry.fn if entry.entry_name is None else entry.entry_name


def tables_in(root: Operation) -> list[Operation]:
    """The symbol tables at any depth, outer ones first."""
    holders = [root]
    for op in holders:
        for region in op.regions:
            for block in region.blocks:
                holders += filter(_regions_of, block.ops)
    return [op for op in holders if "symbol_table" in op.traits]


def hidden_symbols(table: Operation) -> list[Operation]:
    """By MLIR's visibility; or in a SPIR-V module, those that are no part of its interface."""
    ops = [op for region in table.regions for block in region.blocks for op in block]
    symbols = [op for op in ops if symbol_name(op) is not None]
    if not isinstance(table, spirv.ModuleOp):
        return [op for op in symbols if _is_private(op, table)]
    # Until a module says what it offers, any function may be what it is for.
    is_complete = any(is_entry_point(op) or linkage_of(op) for op in ops)
    return [op for op in symbols if _is_private(op, table) or _is_internal(op, is_complete)]


def _is_private(symbol: Operation, table: Operation) -> bool:
    visibility = symbol.attributes.get("sym_visibility")
    is_outermost = table.parent is None
    return visibility is StringAttr("private") or (
        is_outermost and visibility is StringAttr("nested")
    )


def _is_internal(symbol: Operation, is_complete: bool) -> bool:
    if not _HANDLES.isdisjoint(symbol.attributes):
        return False
    if linkage_of(symbol):
        return is_import(symbol)
    if isinstance(symbol, spirv.GlobalVariableOp):
        is_table = storage_of(symbol) is spirv.StorageClass.UniformConstant and symbol.initializer
        return bool(is_table) or storage_of(symbol) in _PRIVATE
    if isinstance(symbol, spirv.GlobalExtInstOp):
        return is_debug_info(symbol) and symbol.instruction in DETAILS
    return "global_value" in symbol.traits or (is_complete and isinstance(symbol, spirv.FuncOp))
