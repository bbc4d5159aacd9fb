"""Makes the scf ops that leave their order open run one trip after the other."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from spvdialect.dialects import arith, scf
from spvdialect.ir.attributes import IntegerAttr
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.signature import types_of
from spvdialect.ir.types import index
from spvdialect.rewrite.builder import Builder

Range = tuple[Value | int, Value | int, Value | int]
"""A lower bound, an upper bound and a step."""

_Trip = Callable[[Sequence[Value], Sequence[Value]], Sequence[Value]]


def run_in_sequence(root: Operation) -> None:
    """Turns scf.parallel and scf.forall into scf.for, and inlines scf.execute_region."""
    for op in list(root.walk())[1:]:
        if isinstance(op, scf.ParallelOp):
            results = _parallel(Builder.before_op(op), op)
        elif isinstance(op, scf.ForallOp):
            results = _forall(Builder.before_op(op), op)
        elif isinstance(op, scf.ExecuteRegionOp) and len(op.body.blocks) == 1:
            results = splice(Builder.before_op(op), op.body.entry, ())
        else:
            continue
        op.replace_all_uses_with(results)
        op.discard()


def as_index(b: Builder, number: Value | int) -> Value:
    return number if isinstance(number, Value) else b(arith.ConstantOp(IntegerAttr(number, index)))


def splice(b: Builder, block: Block, arguments: Sequence[Value]) -> Sequence[Value]:
    """Moves all but a block's terminator to the builder, and gives the operands of that."""
    for old, new in zip(block.arguments, arguments):
        old.replace_all_uses_with(new)
    for op in block.ops[:-1]:
        b.block.insert(op.detach(), b.before)
    return block.terminator.operands


def loop_nest(
    b: Builder, ranges: Iterable[Range], initial: Sequence[Value], trip: _Trip
) -> Sequence[Value]:
    """`trip` gets the counts and the carried values, and gives those of the next trip."""
    bounds = [[as_index(b, each) for each in range] for range in ranges]
    types = types_of(initial)
    bodies = [Block([index, *types]) for _ in bounds]
    blocks = [b.block, *bodies]
    carried = [initial, *[body.arguments[1:] for body in bodies]]
    with b.at(blocks[-1], None if bodies else b.before):
        values = trip([body.arguments[0] for body in bodies], carried[-1])
    for level, (lower, upper, step) in reversed(list(enumerate(bounds))):
        with b.at(bodies[level]):
            b.insert(scf.YieldOp(values))
        loop = scf.ForOp(lower, upper, step, carried[level], types, body=Region([bodies[level]]))
        with b.at(blocks[level], None if level else b.before):
            values = b.insert(loop).results
    return values


def _parallel(b: Builder, op: scf.ParallelOp) -> Sequence[Value]:
    def trip(counts: Sequence[Value], totals: Sequence[Value]) -> list[Value]:
        parts, joins = splice(b, op.body.entry, counts), op.body.entry.terminator.regions
        return [splice(b, join.entry, pair)[0] for join, *pair in zip(joins, totals, parts)]

    return loop_nest(b, zip(op.lower_bound, op.upper_bound, op.step), op.init_vals, trip)


def _forall(b: Builder, op: scf.ForallOp) -> Sequence[Value]:
    if op.shared:
        raise op.error("shares tensors, which must be bufferized first")
    ranges = zip(op.mixed_lower_bound, op.mixed_upper_bound, op.mixed_step)
    return loop_nest(b, ranges, (), lambda counts, _: splice(b, op.body.entry, counts))
