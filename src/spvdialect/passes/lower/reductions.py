"""`--gpu-lower-reductions`."""

from spvdialect.ir.core import Operation


def lower_group_reductions(root: Operation) -> None:
    """To be written."""
