"""`spvdialect.hooks.traits`."""

from spvdialect.hooks.builtin.traits import verify_nested_in, verify_parent

__all__ = ["verify_parent", "verify_nested_in"]
