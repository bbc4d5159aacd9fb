"""`--flatten-memref`."""

from spvdialect.ir.core import Operation


def flatten_memrefs(root: Operation) -> None:
    """To be written."""
