"""`spvdialect.hooks.spirv_cooperative_matrix`."""

from spvdialect.hooks.spirv.cooperative_matrix import (
    decode_matrix_access,
    encode_matrix_access,
    verify_multiply_add,
)

__all__ = ["verify_multiply_add", "encode_matrix_access", "decode_matrix_access"]
