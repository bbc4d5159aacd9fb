"""`spvdialect.hooks.spirv_graph`."""

from spvdialect.hooks.spirv.graph import verify_graph, verify_graph_outputs

__all__ = ["verify_graph", "verify_graph_outputs"]
