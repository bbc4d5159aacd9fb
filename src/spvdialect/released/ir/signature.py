"""`spvdialect.ir.signature`."""

from spvdialect.ir.signature import join_groups as flatten

__all__ = ["flatten"]
