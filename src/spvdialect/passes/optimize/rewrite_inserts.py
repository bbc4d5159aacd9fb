"""`--spirv-rewrite-inserts`: inserts that fill a composite in order become one construction."""

from __future__ import annotations

from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation, Value
from spvdialect.rewrite import Rewriter, apply_patterns, pattern
from spvdialect.types.spirv_facts import part_count


@pattern(spirv.CompositeInsertOp)
def _construct_at_once(last: spirv.CompositeInsertOp, rewriter: Rewriter) -> None:
    parts: list[Value] = []
    composite = last.result
    for index in reversed(range(part_count(composite.type) or 0)):
        insert = composite.defining_op
        if not isinstance(insert, spirv.CompositeInsertOp) or insert.indices != (index,):
            return
        part, composite = insert.operands
        if part.is_block_local:
            return
        parts.append(part)
    if parts:
        construct = rewriter.insert(spirv.CompositeConstructOp(parts[::-1], last.result.type))
        construct.attributes |= {k: v for k, v in last.attributes.items() if k != "indices"}
        rewriter.replace(last, construct)


def rewrite_inserts(root: Operation) -> None:
    """Turns inserts that fill a composite into one construction."""
    apply_patterns(root, [_construct_at_once])
