"""Building and rewriting IR."""

from spvdialect.rewrite.builder import Builder

__all__ = ["Builder"]
