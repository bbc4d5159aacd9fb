"""`spvdialect.hooks.spirv_raw`."""

from spvdialect.hooks.spirv.raw import verify_extended, verify_instruction, verify_words

__all__ = ["verify_words", "verify_instruction", "verify_extended"]
