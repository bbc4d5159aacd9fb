"""`--gpu-kernel-outlining`."""

from spvdialect.ir.core import Operation


def outline_kernels(root: Operation) -> None:
    """To be written."""
