"""Cleans up after conversions."""

from __future__ import annotations

from spvdialect.ir.core import Operation
from spvdialect_generated.builtin.structure_ops import UnrealizedConversionCastOp as CastOp


def reconcile_unrealized_casts(root: Operation) -> None:
    """Removes unused casts, and chains that end in the types they began with."""
    casts = list(root.walk(CastOp))
    for op in casts:
        wanted, source, seen = [result.type for result in op.results], op, set[Operation]()
        while source not in seen and source.operands:
            seen.add(source)
            if [value.type for value in source.operands] == wanted:
                op.replace_all_uses_with(source.operands)
                break
            earlier = source.operands[0].owner
            if isinstance(earlier, CastOp) and earlier.results == source.operands:
                source = earlier
    while casts:
        op = casts.pop()
        if op.parent is not None and not any(result.is_used for result in op.results):
            casts += [value.owner for value in op.operands if isinstance(value.owner, CastOp)]
            op.discard()
