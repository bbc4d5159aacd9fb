"""The order in which a `gpu.module` is lowered."""

from __future__ import annotations

from spvdialect.ir.core import Operation
from spvdialect.passes.lower.affine import lower_affine
from spvdialect.passes.lower.complex import convert_complex_to_standard
from spvdialect.passes.lower.complex.pairs import pair_complex_numbers
from spvdialect.passes.lower.control_flow import lift_cf_to_scf
from spvdialect.passes.lower.index import convert_index_to_arith
from spvdialect.passes.lower.reductions import lower_group_reductions
from spvdialect.passes.lower.sequential import run_in_sequence
from spvdialect.passes.lower.vectors import lower_vectors
from spvdialect.passes.lower.views import flatten_memrefs


def lower_control_flow(module: Operation) -> None:
    """Before helpers are inlined, since a region of scf takes only one block."""
    lift_cf_to_scf(module)
    run_in_sequence(module)


def lower_data(module: Operation) -> None:
    """Leaves scf, arith and math on scalars and short vectors, and flat memrefs."""
    lower_affine(module)
    convert_index_to_arith(module)
    lower_group_reductions(module)
    lower_vectors(module)
    flatten_memrefs(module)
    convert_complex_to_standard(module)
    pair_complex_numbers(module)
    # For what the steps above leave: memrefs of long vectors, and parts of complex numbers.
    lower_vectors(module)
