"""Names for the results of memref ops, and what an atomic update may not do."""

from __future__ import annotations

from spvdialect.ir.core import Operation


def own_name(op: Operation) -> str:
    return op.name.rpartition(".")[2]


def touches_memory(op: Operation) -> bool:
    from spvdialect.meaning.effects import effects_of  # only a rare op needs it

    return "unregistered" not in op.traits and any(effects_of(op))
