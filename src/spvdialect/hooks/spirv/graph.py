"""How one of Arm's dataflow graphs ends."""

from __future__ import annotations

from spvdialect.hooks.builtin.functions import verify_return
from spvdialect.ir.core import Operation


def verify_graph_outputs(op: Operation) -> None:
    if op.operands or not any("sets_output" in other.traits for other in op.parent or ()):
        verify_return(op)
