"""From gpu kernels to a binary."""

from __future__ import annotations

from collections import Counter

from spvdialect.analysis.requirements import Force
from spvdialect.binary.write.serializer import serialize
from spvdialect.collector import collector_paused
from spvdialect.dialects import gpu, spirv
from spvdialect.errors import Diagnostic
from spvdialect.ir.core import Operation
from spvdialect.ir.location import Location
from spvdialect.ir.symbols import NameSupply, name_and_table, symbol_name
from spvdialect.passes.lower.outlining import outline_kernels
from spvdialect.passes.shader.abi import lower_abi_attrs
from spvdialect.passes.shader.target import TARGET_ENV, VULKAN_1_1, is_opencl, target_of
from spvdialect.passes.shader.vce import declare_needs
from spvdialect.passes.to_spirv.block_size import (
    ONE_INVOCATION,
    launched_sizes,
    size_by_constants,
    state_size,
    stated_size,
)
from spvdialect.passes.to_spirv.gpu import kernels_in, lower_module, standalone_copy
from spvdialect.rewrite.older_versions import widen_condition
from spvdialect.rewrite.renaming import rename_symbols


def compile(op: Operation, *, use_64bit_index: bool = False) -> bytes:
    """The kernels in `op`, as one SPIR-V binary. `op` stays as it is.

    It is for Vulkan 1.1, unless the kernels' target is OpenCL. Each kernel is an entry point of its
    name. For Vulkan, its buffers bind to set 0 in order, and the rest are push constants.
    """
    with collector_paused():
        return serialize(lower_kernels(op, use_64bit_index=use_64bit_index))


def lower_kernels(op: Operation, *, use_64bit_index: bool = False) -> spirv.ModuleOp:
    """The module that `compile` writes. Without kernels, `op` may hold a SPIR-V module."""
    op.verify()
    if any(op.walk(gpu.LaunchOp)):
        op = standalone_copy(op)
        outline_kernels(op)
    sources = [module for module in op.walk(gpu.GPUModuleOp) if kernels_in(module)]
    copy = _merged(op, sources) if sources else standalone_copy(_only_spirv_module(op))
    written_as = _name_by_place(copy)
    sizes = {symbol_name(each) or "": stated_size(each) for each in kernels_in(copy)}
    module = copy
    if isinstance(copy, gpu.GPUModuleOp):
        module = lower_module(copy, for_compile=True, use_64bit_index=use_64bit_index)
    assert isinstance(module, spirv.ModuleOp)

    def blame(culprit: Operation, message: str) -> Diagnostic:
        name = written_as.get((culprit.origin, culprit.position), culprit.name)
        return Diagnostic(culprit.location, f"'{name}' op {message}")

    lower_abi_attrs(module)
    if sources and not all(sizes.values()) and not is_opencl(target_of(module)):
        size_by_constants(module, sizes)
    for select in module.walk(spirv.SelectOp):
        widen_condition(select)
    # A module that says what it requires is taken at its word wherever spirv-val would.
    insist = Force.VALIDATED if module.vce_triple and not sources else Force.SPECIFIED
    declare_needs(module, newest=VULKAN_1_1, insist=insist, blame=blame)
    module.attributes.pop(TARGET_ENV, None)
    return module


def _only_spirv_module(op: Operation) -> Operation:
    modules = list(op.walk(spirv.ModuleOp))
    if len(modules) != 1:
        raise op.error("has nothing to compile: expected a 'gpu.func' kernel in a 'gpu.module'")
    return modules[0]


def entry_names(op: Operation) -> dict[Operation, str]:
    """Kernels that share a name take those of their modules instead."""
    kernels = [kernel for module in op.walk(gpu.GPUModuleOp) for kernel in kernels_in(module)]
    own = {kernel: name_and_table(kernel) for kernel in kernels}
    counts = Counter(name for name, _ in own.values())
    names = NameSupply({name for name, count in counts.items() if count == 1})
    return {
        kernel: name if counts[name] == 1 else names.fresh(symbol_name(module) or name)
        for kernel, (name, module) in own.items()
    }


def _merged(op: Operation, modules: list[gpu.GPUModuleOp]) -> Operation:
    """One module with the symbols of all, in which the kernels have their names and sizes."""
    target, entries = target_of(modules[0]), entry_names(op)
    launched = launched_sizes([op, *op.ancestors()][-1])
    unlaunched = None if is_opencl(target) else ONE_INVOCATION
    names = NameSupply(set(entries.values()))
    copies = [standalone_copy(module) for module in modules]
    for module, copy in zip(modules, copies):
        if target_of(module) is not target:
            raise module.error("has another target than the module before it; compile them apart")
        renamed = {}
        for old, new in zip(module.body.entry, copy.regions[0].entry):
            if name := symbol_name(old):
                renamed[new] = entries.get(old) or names.fresh(name)
            if old in entries and (size := launched.get(old, unlaunched)):
                state_size(new, size)
        rename_symbols(renamed)
    for copy in copies[1:]:
        copies[0].regions[0].entry.take_ops(copy.regions[0].entry)
    return copies[0]


def _name_by_place(module: Operation) -> dict[tuple[object, int], str]:
    """An op hands its place on to those that replace it, so an error can name what was written."""
    ops = list(module.walk())
    for serial, op in enumerate(ops):
        if isinstance(op.origin, Location):  # which several may share, and needs no position
            op.position = serial
    return {(op.origin, op.position): op.name for op in reversed(ops)}
