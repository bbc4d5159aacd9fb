"""`pick-entry-point`: keeps one entry point, and drops all that only the others needed."""

from __future__ import annotations

from spvdialect.analysis import debug_info
from spvdialect.analysis.debug_info import is_debug_info
from spvdialect.analysis.symbols import symbols_used_by
from spvdialect.analysis.visibility import (
    EntryPoint,
    entry_name,
    hidden_symbols,
    is_entry_point,
    linkage_of,
)
from spvdialect.dialects import spirv
from spvdialect.errors import Error
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import symbol_name
from spvdialect.passes.optimize.symbol_dce import needed_by, remove_unneeded
from spvdialect.passes.shader.modules import modules_in
from spvdialect.passes.shader.shedding import shedding_needs
from spvdialect.passes.shader.workgroup_size import Mode, has_workgroups, is_size_constant


def pick_entry_point(root: Operation, name: str | None = None, stage: str | None = None) -> None:
    """Keeps the entry point of this name, or stage, or both, and drops the others."""
    entries = [op for module in modules_in(root) for op in module.body.entry if is_entry_point(op)]
    picked = _choose(entries, name, stage)
    module = picked.parent_op
    assert isinstance(module, spirv.ModuleOp)
    others = [op for op in entries if op is not picked and op.parent is picked.parent]
    if others:
        with shedding_needs(module):
            _drop(module, picked, others)
    for other in dict.fromkeys(op.parent_op for op in entries):
        if other is not None and other is not module:
            other.erase()


def _stage_of(entry: EntryPoint) -> str:
    is_graph = isinstance(entry, spirv.ARMGraphEntryPointOp)
    return "Graph" if is_graph else entry.attributes["execution_model"].bare


def _choose(entries: list[EntryPoint], name: str | None, stage: str | None) -> EntryPoint:
    named = [op for op in entries if name in (None, entry_name(op))]
    found = [op for op in named if stage is None or _stage_of(op).lower() == str(stage).lower()]
    if len(found) == 1:
        return found[0]
    listed = ", ".join(f"'{entry_name(op)}' ({_stage_of(op)})" for op in found or entries)
    if found:
        raise Error(f"several entry points fit: {listed}; give a name and a stage")
    wanted = f" '{name}'" * (name is not None) + f" of stage {stage}" * (stage is not None)
    raise Error(f"the shader has no entry point{wanted}" + f"; it has {listed}" * bool(listed))


def _drop(module: spirv.ModuleOp, picked: EntryPoint, others: list[EntryPoint]) -> None:
    ops = module.body.entry.ops
    gone = {op.fn for op in others} - {picked.fn}
    modes = [op for op in ops if isinstance(op, Mode) and op.fn in gone]
    going = [*others, *modes, *_notes_on(module, {op for op in ops if symbol_name(op) in gone})]
    symbols = {op for op in ops if symbol_name(op) is not None and not linkage_of(op)}
    listed = [symbol for op in others for symbol in symbols_used_by(op)]
    sizes = [op for op in ops if is_size_constant(op)]
    theirs = {*listed, *needed_by([*going, *listed, *sizes], symbols), *sizes}
    # An input or output is part of the interface even if no code touches it.
    ours = {*symbols_used_by(picked), *(sizes if has_workgroups(picked) else ())}
    for op in going:
        op.discard()
    _remove_with_descriptions(module, (theirs & symbols) - ours)


def _remove_with_descriptions(module: spirv.ModuleOp, optional: set[Operation]) -> None:
    notes = [op for op in module.body.entry if is_debug_info(op)]
    if notes:
        unused = optional - needed_by([module], {*optional, *notes, *hidden_symbols(module)})
        unused.difference_update(notes)
        variables = (op for op in notes if op.instruction == debug_info.GLOBAL_VARIABLE)
        optional |= {op for op in variables if not unused.isdisjoint(symbols_used_by(op))}
    remove_unneeded(module, optional)
    is_source_gone = False
    for op in notes:
        if op.instruction == debug_info.SOURCE:
            is_source_gone = op.parent is None
        elif op.instruction == debug_info.SOURCE_CONTINUED and is_source_gone:
            op.discard()


def _notes_on(module: spirv.ModuleOp, functions: set[Operation]) -> list[Operation]:
    """The extended instructions that speak of these functions as entry points."""
    described: set[Operation] = set()
    for function in functions:
        for op in function.walk():
            if is_debug_info(op) and op.instruction == debug_info.FUNCTION_DEFINITION:
                described.update(symbols_used_by(op)[:1])
    found, lost = list[Operation](), set(functions)
    for op in module.body.entry:
        if is_debug_info(op):
            is_entry = op.instruction == debug_info.ENTRY_POINT
            if is_entry and not described.isdisjoint(symbols_used_by(op)):
                found.append(op)
        elif isinstance(op, spirv.GlobalExtInstOp) and not lost.isdisjoint(symbols_used_by(op)):
            found.append(op)
            lost.add(op)
    return found
