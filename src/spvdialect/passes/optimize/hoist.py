"""`--loop-invariant-code-motion`: an op goes before the outermost loop that it does not vary in."""

from __future__ import annotations

from spvdialect.analysis.control_graph import Stretch
from spvdialect.dialects.builtin import LoopLike
from spvdialect.ir.core import Operation, Value
from spvdialect.meaning.effects import is_pure
from spvdialect.passes.optimize.function import Function, function_pass
from spvdialect.passes.optimize.speculation import is_harmless


@function_pass
def hoist_loop_invariants(function: Function) -> None:
    """Moves pure ops that may be speculated out of the loops that they do not depend on."""
    graph = function.graph
    nests: dict[Stretch | None, tuple[Operation, ...]] = {None: ()}
    """The loops around what stands in the op that ends a stretch."""
    depths: dict[Value, int] = {}
    for stretch in graph.preorder:
        loops = nests[stretch.outer]
        floor = len(nests[stretch.host.outer]) if stretch.host else 0
        for op in stretch.ops:
            if floor < len(loops) and is_harmless(op) and is_pure(op):
                homes = ((value, graph.defining(value)) for value in op.operands)
                needed = (depths.get(v, len(nests[s.outer]) if s else 0) for v, s in homes)
                if (depth := max([floor, *needed])) < len(loops):
                    op.move_before(loops[depth])
                    depths.update(dict.fromkeys(op.results, depth))
                    function.changed = True
        if stretch.ops and (last := stretch.ops[-1]).regions:
            nests[stretch] = (*loops, last) if LoopLike.covers(last) else loops
