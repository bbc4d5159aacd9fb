"""Finds the SPIR-V in what a caller hands over."""

from __future__ import annotations

import spvdialect
from spvdialect.dialects import spirv
from spvdialect.errors import Diagnostic, Error
from spvdialect.ir.core import Operation


def as_spirv(shader: Operation | bytes) -> Operation:
    """A verified op: a binary is read, gpu kernels are compiled, and the rest stays as it is."""
    if isinstance(shader, bytes | bytearray | memoryview):
        shader = spvdialect.deserialize(bytes(shader))
    if not isinstance(shader, Operation):
        raise Error(f"expected an op or the bytes of a binary, not a {type(shader).__name__}")
    shader.verify()
    if any(map(_needs_compiling, _top_level(shader))):
        from spvdialect.passes.to_spirv.compile import lower_kernels  # slow to import

        return lower_kernels(shader)
    return shader


def spirv_module(shader: Operation | bytes) -> spirv.ModuleOp:
    root = as_spirv(shader)
    modules = [op for op in _top_level(root) if isinstance(op, spirv.ModuleOp)]
    if not modules:
        raise Diagnostic(root.location, "expected a 'spirv.module' or a 'gpu.module'")
    if len(modules) > 1:
        message = f"expected one 'spirv.module', but found {len(modules)}"
        raise Diagnostic(modules[1].location, message)
    return modules[0]


def _needs_compiling(op: Operation) -> bool:
    """A SPIR-V module may be part of the way down, its kernels not yet entry points."""
    if isinstance(op, spirv.ModuleOp):
        return any("spirv.entry_point_abi" in each.attributes for each in op.body.entry.ops)
    return op.name == "gpu.module"


def _top_level(root: Operation) -> list[Operation]:
    ops = [root]
    for op in ops:
        if op.name == "builtin.module":
            ops += op.regions[0].entry.ops
    return ops
