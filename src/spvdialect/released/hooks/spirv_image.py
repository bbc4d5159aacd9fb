"""`spvdialect.hooks.spirv_image`."""

from spvdialect.hooks.spirv.image import (
    image_of,
    is_sparse_texel,
    sampled_type,
    size_of,
    size_type,
    texel_of,
    texel_type,
    verify_explicit_lod,
    verify_fetch,
    verify_gather,
    verify_has_no_levels,
    verify_image_operands,
    verify_implicit_lod,
    verify_no_bias,
    verify_single_sampled,
    verify_storage_image,
    verify_writable,
    with_residency,
    with_sampler,
)

__all__ = [
    "image_of", "with_sampler", "sampled_type", "texel_type", "with_residency", "is_sparse_texel",
    "texel_of", "size_type", "size_of", "verify_single_sampled", "verify_gather", "verify_fetch",
    "verify_storage_image", "verify_writable", "verify_has_no_levels", "verify_implicit_lod",
    "verify_explicit_lod", "verify_no_bias", "verify_image_operands",
]  # fmt: skip
