"""`spvdialect.link`."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from spvdialect.analysis.visibility import is_entry_point, is_import, linkage_of
from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation
from spvdialect.passes.link import entry_points
from spvdialect.passes.link.header import joint_module
from spvdialect.passes.link.names import keep_apart
from spvdialect.passes.link.symbols import Resolver
from spvdialect.passes.link.twins import structs_in
from spvdialect.passes.link.units import Homes, Input, read_units
from spvdialect.rewrite.replacing import drop_idle_copies


def link(
    modules: Iterable[Input], *, create_library: bool = False, allow_partial_linkage: bool = False
) -> spirv.ModuleOp:
    """A new module of all these, which are ops, binaries or texts, and stay as they are.

    `create_library` keeps the exports, and `allow_partial_linkage` the imports that meet none.
    """
    units = read_units(modules)
    homes = Homes(units)
    entry_points.check_names(homes)
    keep_apart([unit.module for unit in units])
    module = joint_module(units)
    _gather(module, homes)

    resolver = Resolver(module, homes)
    resolver.merge_copies()
    resolver.resolve(allow_partial_linkage)
    resolver.twins.join_namesakes(structs_in(module))
    for op in resolver.losers:
        op.discard()
    resolver.twins.merge()
    drop_idle_copies(module)

    entry_points.confine_workgroup_sizes(module, homes, resolver.winners)
    entry_points.list_interfaces(module, homes)
    if not create_library and any(map(is_entry_point, homes)):
        _drop_exports(module)
    module.verify()
    return module


def _gather(module: spirv.ModuleOp, homes: Homes) -> None:
    """Declarations go before all functions, but for the instructions that followed one."""
    ranks: dict[Operation, int] = {}
    for unit in homes.units:
        is_late = False
        for op in unit.module.body.entry:
            is_late |= "function" in op.traits and not is_import(op)
            if "function" in op.traits:
                ranks[op] = 1
            elif "fn" in op.attributes or (is_late and isinstance(op, spirv.GlobalExtInstOp)):
                ranks[op] = 2
            else:
                ranks[op] = 0
    settings = [op for op in ranks if "with_memory_model" in op.traits]
    for first, repeat in pairwise(settings):
        if repeat.attributes != first.attributes:
            raise homes.clash(first, repeat, f"'{first.name}' differs {homes.both(first, repeat)}")
        del ranks[repeat]
    for op in sorted(ranks, key=ranks.__getitem__):
        module.body.entry.append(op.detach())


def _drop_exports(module: spirv.ModuleOp) -> None:
    ops = module.body.entry.ops
    for op in ops:
        if linkage_of(op) and not is_import(op):
            del op.attributes["linkage_attributes"]
    if (triple := module.vce_triple) and not any(map(linkage_of, ops)):
        module.vce_triple = triple.replace(
            capabilities=[each for each in triple.capabilities if each.name != "Linkage"],
            extensions=[each for each in triple.extensions if each != "SPV_KHR_linkonce_odr"],
        )
