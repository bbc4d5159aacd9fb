"""`spvdialect.ir.verifier`."""

from spvdialect.analysis.verifier import verify

__all__ = ["verify"]
