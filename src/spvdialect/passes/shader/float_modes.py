"""Asks for NaN, the infinities and the sign of zero, which Vulkan otherwise may ignore."""

from __future__ import annotations

from collections.abc import Container

from spvdialect.dialects import spirv
from spvdialect.ir.types import FloatType, element_of
from spvdialect.rewrite.builder import Builder
from spvdialect.types.spirv_target import VerCapExtAttr

_PRESERVE = spirv.ExecutionMode.SignedZeroInfNanPreserve


def can_preserve(target: VerCapExtAttr) -> bool:
    has_controls = target.version >= (1, 4) or "SPV_KHR_float_controls" in target.extensions
    return has_controls and spirv.Capability.SignedZeroInfNanPreserve in target.capabilities


def preserve_special_floats(
    module: spirv.ModuleOp, kernels: list[spirv.FuncOp], widths: Container[int] = (16, 32, 64)
) -> None:
    """For each of `widths` that the module's floats have."""
    types = {
        element_of(value.type) for op in module.walk() for value in (*op.operands, *op.results)
    }
    used = sorted({t.width for t in types if isinstance(t, FloatType) and t.width in widths})
    modes = module.walk(spirv.ExecutionModeOp)
    asked = {(op.fn, *op.values) for op in modes if op.execution_mode is _PRESERVE}
    for kernel in kernels:
        for width in used:
            if (kernel.sym_name, width) not in asked:
                mode = spirv.ExecutionModeOp(kernel.sym_name, _PRESERVE, (width,))
                Builder(module.body.entry, None, kernel).insert(mode)
