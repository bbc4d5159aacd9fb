"""`--convert-complex-to-standard`."""

from spvdialect.ir.core import Operation


def convert_complex_to_standard(root: Operation) -> None:
    """To be written."""
