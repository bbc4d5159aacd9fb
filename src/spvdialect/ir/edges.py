"""The edges between blocks. An early exit is one too, though it has no successor."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import is_

from spvdialect.ir.ancestry import child_on_the_way, fixed_nesting
from spvdialect.ir.core import Block, Edge, Operation, Region


def edges_of(terminator: Operation) -> list[Edge]:
    """Where a branch or an early exit may go, and with which values."""
    if target := terminator.exit_target():
        return [(target, terminator.operands)]
    return terminator.edges if terminator.successors else []


def set_edges_of(terminator: Operation, edges: Sequence[Edge]) -> None:
    """Of an early exit only the values change, since its place decides its target."""
    if terminator.successors:
        terminator.set_edges(edges)
    else:
        terminator.set_operands(edges[0][1])


def targets_of(terminator: Operation) -> Sequence[Block]:
    target = terminator.exit_target()
    return (target,) if target else terminator.successors


def incoming_in(blocks: Sequence[Block]) -> dict[Block, list[Operation]]:
    """The branches and early exits in some blocks, at any depth, by where they may go."""
    return by_target(terminators_in(blocks))


def by_target(terminators: Iterable[Operation]) -> dict[Block, list[Operation]]:
    found: dict[Block, list[Operation]] = defaultdict(list)
    with fixed_nesting():
        for op in terminators:
            for target in dict.fromkeys(targets_of(op)):
                found[target].append(op)
    return found


def pinned_blocks(region: Region) -> list[Block]:
    """The blocks that a construct needs even if nothing reaches them: continue and merge."""
    traits = region.parent.traits if region.parent else ()
    return region.blocks[-2:] if "loop" in traits else region.blocks[-1:] * ("selection" in traits)


def terminators_in(blocks: Sequence[Block]) -> Iterator[Operation]:
    """The terminators of these blocks and of those inside them, short of isolated ops."""
    pending = [block.first for block in reversed(blocks)]
    while pending:
        op = pending.pop()
        while op is not None:
            following = op.next
            if op.successors or "terminator" in op.traits:
                yield op
            if op.regions and "isolated" not in op.traits:
                pending.append(following)
                pending += [block.first for r in op.regions[::-1] for block in r.blocks[::-1]]
                break
            op = following


def holder_in(region: Region, op: Operation) -> Operation | None:
    """`op` or the op around it that stands directly in the region."""
    if region.parent is None:
        return next(
            (o for o in (op, *op.ancestors()) if o.parent and o.parent.parent is region), None
        )
    child = child_on_the_way(op, is_, region.parent)
    return child if child and child.parent and child.parent.parent is region else None
