"""`spvdialect.hooks.spirv_casts`."""

from spvdialect.hooks.spirv.casts import (
    converts,
    decode_explicit_cast,
    encode_explicit_cast,
    generic_of,
    generic_pointer,
    resizes,
    same_bits,
    specific_of,
    verify_physical,
)

__all__ = [
    "converts", "resizes", "same_bits", "verify_physical", "generic_pointer", "generic_of",
    "specific_of", "encode_explicit_cast", "decode_explicit_cast",
]  # fmt: skip
