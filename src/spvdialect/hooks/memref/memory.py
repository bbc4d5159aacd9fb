"""Names for the results of memref ops."""

from __future__ import annotations

from spvdialect.ir.core import Operation


def own_name(op: Operation) -> str:
    return op.name.rpartition(".")[2]
