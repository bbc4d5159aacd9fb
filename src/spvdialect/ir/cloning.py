"""Deep copies of ops and regions, made without recursion."""

from __future__ import annotations

from spvdialect.ir.core import Block, Op, Operation, Region, Value


def clone_op(op: Op, values: dict[Value, Value]) -> Op:
    copy = _bare_copy(op, values)
    _fill_copies([*zip(op.regions, copy.regions)], [(op, copy)], values)
    return copy


def clone_region(region: Region, values: dict[Value, Value]) -> Region:
    copy = Region()
    _fill_copies([(region, copy)], [], values)
    return copy


def _bare_copy(op: Op, values: dict[Value, Value]) -> Op:
    """Without operands or successors, and with its regions empty."""
    regions = op.regions and tuple([Region() for _ in op.regions])
    results = op.results
    types = (results[0].type,) if len(results) == 1 else [result.type for result in results]
    copy = op.create((), types, op.attributes, (), regions, op.segments)
    if results:
        values.update(zip(results, copy.results))
    copy.origin, copy.position = op.origin, op.position
    return copy


def _fill_copies(
    regions: list[tuple[Region, Region]],
    ops: list[tuple[Operation, Operation]],
    values: dict[Value, Value],
) -> None:
    """Each pair is an original and its bare copy. Operands come last, as they may lie ahead."""
    blocks: dict[Block, Block] = {}
    for region, target in regions:
        for block in region.blocks:
            twin = blocks[block] = target.append(Block([a.type for a in block.arguments]))
            values.update(zip(block.arguments, twin.arguments))
            for op in block.ops:
                copy = twin.append(_bare_copy(op, values))
                ops.append((op, copy))
                if op.regions:
                    regions += zip(op.regions, copy.regions)
    for original, copy in ops:
        if operands := original.operands:
            copy.set_operands(map(values.get, operands, operands))
        if successors := original.successors:
            copy.successors = tuple(map(blocks.get, successors, successors))
