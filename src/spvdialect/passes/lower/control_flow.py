"""`--lift-cf-to-scf`."""

from spvdialect.ir.core import Operation


def lift_cf_to_scf(root: Operation) -> None:
    """To be written."""
