"""`--convert-vector-to-scf`."""

from spvdialect.ir.core import Operation


def lower_vectors(root: Operation) -> None:
    """To be written."""
