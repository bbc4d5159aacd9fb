"""Facts about a whole module. An analysis changes nothing unless its name says so."""

from typing import TYPE_CHECKING

from spvdialect.exports import exports_of

if TYPE_CHECKING:
    from spvdialect.analysis.block_graph import (
        branches_in,
        branches_to,
        dominator_tree,
        post_dominator_tree,
        predecessors,
    )
    from spvdialect.analysis.call_graph import CallGraph
    from spvdialect.analysis.dominance import Dominance, DominatorTree
    from spvdialect.analysis.loops import LoopInfo, Loops
    from spvdialect.analysis.symbols import symbol_users, symbol_uses, symbols_used_by
else:
    __getattr__, __dir__ = exports_of(
        __name__, "dominance", "symbols", "block_graph", "call_graph", "loops"
    )

__all__ = [
    "Dominance", "DominatorTree", "dominator_tree", "post_dominator_tree", "Loops", "LoopInfo",
    "predecessors", "branches_to", "branches_in",
    "CallGraph", "symbol_users", "symbol_uses", "symbols_used_by",
]  # fmt: skip
