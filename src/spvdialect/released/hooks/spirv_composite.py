"""`spvdialect.hooks.spirv_composite`."""

from spvdialect.hooks.spirv.composite import element_at, shuffle_of, shuffled, verify_constituents

__all__ = ["element_at", "shuffled", "shuffle_of", "verify_constituents"]
