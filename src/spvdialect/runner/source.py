"""Finds the host functions and the kernels in what a caller hands over."""

from __future__ import annotations

from spvdialect.dialects import builtin, func, gpu
from spvdialect.ir.core import Operation
from spvdialect.passes.shader.target import TARGET_ENV, target_of


def private_copy(source: Operation | bytes) -> Operation | bytes:
    """One that nobody else can change."""
    if isinstance(source, bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, Operation):
        return source
    source.verify()
    return standalone(source)


def standalone(op: Operation) -> Operation:
    """A copy that still knows its target."""
    copy = op.clone()
    if isinstance(copy, func.FuncOp):  # its launches need a place for their kernels
        function, copy = copy, builtin.ModuleOp().locate_at(op)
        copy.regions[0].entry.append(function)
    if op.parent is not None and (target := target_of(op)):
        copy.attributes[TARGET_ENV] = target
    return copy


def host_functions(source: Operation | bytes) -> dict[str, func.FuncOp]:
    """Those with a body, by name. An outer one hides one in a module inside."""
    found: dict[str, func.FuncOp] = {}
    ops = [source] if isinstance(source, Operation) else []
    for op in ops:
        if isinstance(op, builtin.ModuleOp):
            ops += op.regions[0].entry.ops
        elif isinstance(op, func.FuncOp) and op.body.blocks:
            found.setdefault(op.sym_name, op)
    return found


def outlined(source: Operation) -> Operation:
    """Without a `gpu.launch`. It is a copy if there was one."""
    if any(source.walk(gpu.LaunchOp)):
        from spvdialect.passes.lower.outlining import outline_kernels

        source.verify()
        source = standalone(source)
        outline_kernels(source)
    return source


def able_to_print(source: Operation) -> Operation:
    """A copy if it prints, whose targets all allow that: no device will see the instruction."""
    if not any(source.walk(gpu.PrintfOp)):
        return source
    source.verify()
    source = standalone(source)
    for module in source.walk(gpu.GPUModuleOp):
        if target := target_of(module):
            vce = target.vce
            extensions = tuple(dict.fromkeys((*vce.extensions, "SPV_KHR_non_semantic_info")))
            module.attributes[TARGET_ENV] = target.replace(vce=vce.replace(extensions=extensions))
            module.attributes.pop("targets", None)
    return source


def kernel_named(source: Operation, entry_point: str) -> Operation | None:
    """The gpu kernel that became an entry point."""
    if not any(source.walk(gpu.GPUModuleOp)):
        return None
    from spvdialect.passes.to_spirv.compile import entry_names  # slow to import

    return next((op for op, name in entry_names(source).items() if name == entry_point), None)
