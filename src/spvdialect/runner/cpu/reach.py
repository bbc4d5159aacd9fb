"""Drops what only other entry points use, which the device need not be able to run."""

from __future__ import annotations

from collections.abc import Collection

from spvdialect.analysis.call_graph import CallGraph
from spvdialect.dialects import spirv


def keep_reached(module: spirv.ModuleOp, function: str) -> None:
    """Drops the functions that it does not call, with their entry points and modes."""
    reached = set(CallGraph(module).reached(function))
    for op in module.body.entry.ops:
        name = op.sym_name if isinstance(op, spirv.FuncOp) else getattr(op, "fn", None)
        if name is not None and name not in reached:
            op.discard()


def keep_code(module: spirv.ModuleOp, variables: Collection[spirv.GlobalVariableOp]) -> None:
    """Leaves the functions, without their unused ops, the constants and these variables."""
    for op in module.body.entry.ops:
        if isinstance(op, spirv.FuncOp):
            for inner in reversed(list(op.walk())):
                if "pure" in inner.traits and not any(each.is_used for each in inner.results):
                    inner.discard()
        elif "global_value" not in op.traits and op not in variables:
            op.discard()
