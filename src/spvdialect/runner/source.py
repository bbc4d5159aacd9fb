"""Finds the host functions and the kernels in what a caller hands over."""

from __future__ import annotations

from spvdialect.dialects import builtin, func, gpu
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import symbol_name
from spvdialect.passes.shader.target import TARGET_ENV, target_of
from spvdialect.types.gpu_attributes import KERNEL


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


def kernels_in(source: Operation | bytes) -> dict[str, Operation]:
    """By `module::kernel`."""
    modules = source.walk(gpu.GPUModuleOp) if isinstance(source, Operation) else ()
    return {
        f"{module.sym_name}::{symbol_name(op)}": op
        for module in modules
        for op in module.body.entry.ops
        if KERNEL in op.attributes
    }
