"""`--spirv-tidy-debug-info`: drops the lines and scopes whose instructions are gone."""

from __future__ import annotations

from spvdialect.analysis.debug_info import LINE, NO_LINE, NO_SCOPE, SCOPE
from spvdialect.dialects import spirv
from spvdialect.ir.core import Block
from spvdialect.passes.optimize.function import Function, function_pass

_KINDS = {LINE: LINE, NO_LINE: LINE, SCOPE: SCOPE, NO_SCOPE: SCOPE}
"""Each holds until the next of its kind, or the end of its block."""


@function_pass
def tidy_debug_info(function: Function) -> None:
    """Removes each debug line or scope that covers no instruction, or repeats the one in force."""
    notes = {
        op
        for op in function.graph.notes
        if isinstance(op, spirv.ExtInstOp) and op.instruction in _KINDS
    }
    for block in dict.fromkeys(op.parent for op in function.graph.notes if op in notes):
        assert block is not None
        _tidy(function, block, notes)


def _tidy(function: Function, block: Block, notes: set[spirv.ExtInstOp]) -> None:
    waiting: dict[int, spirv.ExtInstOp] = {}
    in_force: dict[int, object] = {}
    for op in block.ops:
        if isinstance(op, spirv.ExtInstOp) and op in notes:
            if earlier := waiting.get(_KINDS[op.instruction]):
                function.remove(earlier)
            waiting[_KINDS[op.instruction]] = op
        elif op.traits.isdisjoint(("declaration", "variable")):
            is_glue = not op.traits.isdisjoint(("jump", "exit"))
            for kind, note in waiting.items():
                if is_glue or in_force.get(kind) == note.attributes:
                    function.remove(note)
                in_force[kind] = note.attributes
            waiting.clear()
            if op.regions:
                in_force.clear()
