"""`spvdialect.hooks.gpu`."""

from spvdialect.hooks.gpu.kernels import (
    axis_name,
    has_three_axes,
    index_attr,
    parse_gpu_function,
    parse_gpu_module,
    print_gpu_function,
    print_gpu_module,
    verify_gpu_function,
)
from spvdialect.types.gpu_attributes import ATTRIBUTION_KEYS, KERNEL, attributions

__all__ = [
    "KERNEL", "ATTRIBUTION_KEYS", "index_attr", "has_three_axes", "axis_name", "parse_gpu_module",
    "print_gpu_module", "attributions", "verify_gpu_function", "parse_gpu_function",
    "print_gpu_function",
]  # fmt: skip
