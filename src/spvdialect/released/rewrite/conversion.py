"""`spvdialect.rewrite.conversion`."""

from spvdialect.rewrite.conversion import Converters as Patterns, OpConverter as Pattern

__all__ = ["Pattern", "Patterns"]
