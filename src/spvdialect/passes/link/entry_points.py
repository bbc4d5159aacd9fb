"""Keeps each entry point's name, workgroup size and interface right in the linked module."""

from __future__ import annotations

from collections.abc import Hashable

from spvdialect.analysis.calls import ShaderCalls, storage_of
from spvdialect.analysis.defaults import Defaults
from spvdialect.analysis.requirements import interface_of
from spvdialect.analysis.visibility import entry_name, is_entry_point
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import Attribute, SymbolRefAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import symbol_in, symbol_name
from spvdialect.passes.link.units import Homes
from spvdialect.passes.shader.workgroup_size import has_workgroups, is_size_constant, set_sizes

_FIRST_WITH_SIZE_IDS = (1, 2)


def check_names(homes: Homes) -> None:
    taken: dict[Hashable, Operation] = {}
    for op in filter(is_entry_point, homes):
        stage, name = op.attributes.get("execution_model"), entry_name(op)
        first = taken.setdefault((stage, name, op.attributes.get("condition")), op)
        if first is not op:
            what = f"{stage.bare} entry point" if stage else "graph"
            raise homes.clash(first, op, f"there is a {what} '{name}' {homes.both(first, op)}")


def confine_workgroup_sizes(module: spirv.ModuleOp, homes: Homes, winners: dict[str, str]) -> None:
    """The built-in sizes all entry points, so where they differ it gives way to modes."""
    given = {homes[op].module: symbol_name(op) or "" for op in homes if is_size_constant(op)}
    given = {home: winners.get(name, name) for home, name in given.items()}
    wanted = {op.fn: given.get(homes[op].module) for op in homes if has_workgroups(op)}
    if len({*given.values(), *wanted.values()}) < 2:
        return
    defaults, sizes = Defaults(module), dict[str, list[Attribute]]()
    for function, name in wanted.items():
        if name is not None:
            sizes[function] = _parts(module, name, defaults)
    for op in filter(is_size_constant, module.body.entry):
        del op.attributes["built_in"]
    set_sizes(module, sizes)
    triple = module.vce_triple
    if triple and any(isinstance(op, spirv.ExecutionModeIdOp) for op in module.body.entry):
        module.vce_triple = triple.replace(version=max(triple.version, _FIRST_WITH_SIZE_IDS))


def _parts(module: spirv.ModuleOp, name: str, defaults: Defaults) -> list[Attribute]:
    symbol = symbol_in(module, name)
    assert symbol is not None
    parts = [part for part in defaults.parts(SymbolRefAttr(name), 3) if part]
    if len(parts) < 3 or any(symbol.walk(spirv.SpecConstantOperationOp)):
        raise symbol.error("computes a workgroup size that other modules do not share; freeze it")
    return parts


def list_interfaces(module: spirv.ModuleOp, homes: Homes) -> None:
    if module.vce_triple is None:
        return
    calls = ShaderCalls(module)
    for entry in module.body.entry:
        if isinstance(entry, spirv.EntryPointOp):
            entry.interface = interface_of(entry, module.vce_triple.version, calls)
            _check_places(entry, calls.variables(entry.fn), homes)


def _check_places(
    entry: spirv.EntryPointOp, used: list[spirv.GlobalVariableOp], homes: Homes
) -> None:
    """Had two modules declared one place alike, their variables would have merged."""
    taken: dict[Hashable, Operation] = {}
    for op in used:
        if place := _place_of(op):
            first = taken.setdefault((storage_of(op), place), op)
            if homes[first] is not homes[op]:
                message = f"'{entry_name(entry)}' would use {place}, declared differently"
                raise homes.clash(first, op, f"{message} {homes.both(first, op)}")


def _place_of(variable: spirv.GlobalVariableOp) -> str | None:
    storage = storage_of(variable)
    if storage is spirv.StorageClass.PushConstant:
        return "push constants"
    if storage not in (spirv.StorageClass.Input, spirv.StorageClass.Output):
        return None
    keys = ("built_in", "location", "component", "index")
    said = [f"{key} {variable.attributes[key].bare}" for key in keys if key in variable.attributes]
    return ", ".join(said) or None
