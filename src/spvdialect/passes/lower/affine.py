"""`--lower-affine`."""

from spvdialect.ir.core import Operation


def lower_affine(root: Operation) -> None:
    """To be written."""
