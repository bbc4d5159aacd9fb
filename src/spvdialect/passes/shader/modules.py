"""Finds what a pass over whole SPIR-V modules runs on."""

from __future__ import annotations

from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation
from spvdialect.ir.misuse import expect


def modules_in(root: Operation) -> list[spirv.ModuleOp]:
    expect(root, Operation, "what a pass runs on")
    return [root] if isinstance(root, spirv.ModuleOp) else list(root.walk(spirv.ModuleOp))
