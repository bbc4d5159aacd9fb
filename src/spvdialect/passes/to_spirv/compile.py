"""From gpu kernels to a binary for Vulkan."""

from __future__ import annotations

from spvdialect.analysis.requirements import Force
from spvdialect.binary.write.serializer import serialize
from spvdialect.collector import collector_paused
from spvdialect.dialects import gpu, spirv
from spvdialect.errors import Diagnostic
from spvdialect.ir.core import Operation
from spvdialect.ir.location import Location
from spvdialect.ir.symbols import NameSupply, symbol_name
from spvdialect.passes.lower.outlining import outline_kernels
from spvdialect.passes.shader.abi import lower_abi_attrs
from spvdialect.passes.shader.target import TARGET_ENV, VULKAN_1_1, target_of
from spvdialect.passes.shader.vce import declare_needs
from spvdialect.passes.to_spirv.gpu import lower_module
from spvdialect.rewrite.older_versions import widen_condition
from spvdialect.rewrite.renaming import rename_symbols
from spvdialect.types.gpu_attributes import KERNEL


def compile(op: Operation) -> bytes:
    """The kernels in `op`, as one SPIR-V binary for Vulkan 1.1. `op` stays as it is.

    Each kernel is an entry point of its name. Its buffers bind to set 0 in order, and its other
    arguments are push constants.
    """
    with collector_paused():
        return serialize(lower_kernels(op))


def lower_kernels(op: Operation) -> spirv.ModuleOp:
    """The module that `compile` writes. Without kernels, `op` may hold a SPIR-V module."""
    op.verify()
    if any(op.walk(gpu.LaunchOp)):
        op = _copy(op)
        outline_kernels(op)
    sources = [module for module in op.walk(gpu.GPUModuleOp) if _kernels(module)]
    copy = _merged(sources) if sources else _copy(_only_spirv_module(op))
    written_as = _name_by_place(copy)
    module = lower_module(copy, for_compile=True) if isinstance(copy, gpu.GPUModuleOp) else copy
    assert isinstance(module, spirv.ModuleOp)

    def blame(culprit: Operation, message: str) -> Diagnostic:
        name = written_as.get((culprit.origin, culprit.position), culprit.name)
        return Diagnostic(culprit.location, f"'{name}' op {message}")

    lower_abi_attrs(module)
    for select in module.walk(spirv.SelectOp):
        widen_condition(select)
    # A module that says what it requires is taken at its word wherever spirv-val would.
    insist = Force.VALIDATED if module.vce_triple and not sources else Force.SPECIFIED
    declare_needs(module, newest=VULKAN_1_1, insist=insist, blame=blame)
    module.attributes.pop(TARGET_ENV, None)
    return module


def _kernels(module: gpu.GPUModuleOp) -> list[Operation]:
    return [op for op in module.body.entry.ops if KERNEL in op.attributes]


def _only_spirv_module(op: Operation) -> Operation:
    modules = list(op.walk(spirv.ModuleOp))
    if len(modules) != 1:
        raise op.error("has nothing to compile: expected a 'gpu.func' kernel in a 'gpu.module'")
    return modules[0]


def _copy(module: Operation) -> Operation:
    """A module that still knows its target when it stands alone."""
    copy = module.clone()
    if target := target_of(module):
        copy.attributes[TARGET_ENV] = target
    return copy


def _merged(modules: list[gpu.GPUModuleOp]) -> Operation:
    """One module with the functions of all. Helpers are renamed where they would clash."""
    kernels: dict[str | None, Operation] = {}
    for module in modules:
        if target_of(module) is not target_of(modules[0]):
            raise module.error("has another target than the module before it; compile them apart")
        for kernel in _kernels(module):
            if kernels.setdefault(symbol_name(kernel), kernel) is not kernel:
                raise kernel.error("has the name of a kernel in another module; compile them apart")
    names, copies = NameSupply(set(filter(None, kernels))), [_copy(module) for module in modules]
    for copy in copies:
        functions = (op for op in copy.regions[0].entry if "function" in op.traits)
        helpers = (op for op in functions if KERNEL not in op.attributes)
        rename_symbols({op: names.fresh(symbol_name(op) or "") for op in helpers})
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
