"""`spvdialect.rewrite.conversion`."""

from spvdialect.rewrite.conversion import OpConverter as Pattern

__all__ = ["Pattern"]
