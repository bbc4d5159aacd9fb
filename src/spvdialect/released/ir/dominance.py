"""`spvdialect.ir.dominance`."""

from spvdialect.analysis.dominance import Dominance, DominatorTree, Node, reverse_postorder

__all__ = ["Node", "reverse_postorder", "DominatorTree", "Dominance"]
