"""`spvdialect.ir.flow`."""

from spvdialect.analysis.flow import ARGUMENT_ATTRS, ExactDominance, FlatBlock, Flow, flatten

__all__ = ["ARGUMENT_ATTRS", "FlatBlock", "Flow", "flatten", "ExactDominance"]
