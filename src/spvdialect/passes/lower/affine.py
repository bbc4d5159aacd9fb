"""`--lower-affine`: maps become arith, loops and choices scf, and accesses memref or vector ops."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice
from math import inf
from operator import and_

from spvdialect.dialects import affine, arith, memref, scf, vector
from spvdialect.ir.affine import AffineMap, IntegerSet
from spvdialect.ir.affine_expressions import AffineConstant, AffineDim, AffineExpr, AffineSymbol
from spvdialect.ir.attributes import number
from spvdialect.ir.core import Operation, Region, Value
from spvdialect.ir.signature import types_of
from spvdialect.ir.types import IntegerType
from spvdialect.passes.lower.sequential import as_index, loop_nest, splice
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.conversion import Converters, Decline
from spvdialect.rewrite.expression import Expression

_LOWERINGS = Converters()

_NEUTRAL = {
    "addf": 0.0,
    "mulf": 1.0,
    "maximumf": -inf,
    "minimumf": inf,
    "addi": 0,
    "muli": 1,
    "andi": -1,
    "ori": 0,
}
"""The kinds of reduction, which are named as arith's ops, and what each starts from."""


def lower_affine(root: Operation) -> None:
    """Lowers the affine dialect to arith, scf, memref and vector."""
    for op in list(root.walk())[1:]:
        if lower := _LOWERINGS.get(op.__class__):
            try:
                op.replace_all_uses_with(lower(Builder.before_op(op), op))
            except Decline as reason:
                raise op.error(str(reason)) from None
            op.discard()


def apply_map(b: Builder, map: AffineMap, inputs: Sequence[Value]) -> list[Value]:
    """The results of a map, worked out by arith ops."""
    return [each.value for each in _evaluate(b, map, map.results, inputs)]


def _evaluate(
    b: Builder, over: AffineMap | IntegerSet, results: Iterable[AffineExpr], inputs: Sequence[Value]
) -> list[Expression]:
    def leaf(part: AffineExpr) -> Value | int:
        if isinstance(part, AffineConstant):
            return part.value
        assert isinstance(part, AffineDim | AffineSymbol)
        return inputs[part.position + over.dims * isinstance(part, AffineSymbol)]

    def join(kind: str, lhs: Value | int, rhs: Value | int) -> Value | int:
        return _operate(kind, _index(b, lhs), rhs).value

    return [_index(b, result.reduce(leaf, join)) for result in results]


def _index(b: Builder, number: Value | int) -> Expression:
    return Expression(b, as_index(b, number), "arith")


def _operate(kind: str, x: Expression, y: Value | int) -> Expression:
    if kind in ("+", "*"):
        return x + y if kind == "+" else x * y
    if isinstance(y, int) and y <= 0:
        raise Decline(f"has '{kind} {y}', but a divisor must be positive")
    if kind == "ceildiv":
        return x.apply("ceildivsi", y)
    if isinstance(y, int) and y.bit_count() == 1 and y < 1 << 32:
        return x & y - 1 if kind == "mod" else x >> y.bit_length() - 1
    return x % y if kind == "mod" else x // y


def _extreme(b: Builder, kind: str, values: Iterable[Value]) -> Value:
    return reduce(lambda x, y: _index(b, x).apply(kind, y).value, values)


@_LOWERINGS.on(affine.ApplyOp)
def _apply(b: Builder, op: affine.ApplyOp) -> list[Value]:
    return apply_map(b, op.map_, op.operands)


@_LOWERINGS.on(affine.MinOp, affine.MaxOp)
def _min_or_max(b: Builder, op: affine.MinOp | affine.MaxOp) -> Value:
    kind = "minsi" if isinstance(op, affine.MinOp) else "maxsi"
    return _extreme(b, kind, apply_map(b, op.map_, op.operands))


@_LOWERINGS.on(affine.DelinearizeIndexOp)
def _delinearize(b: Builder, op: affine.DelinearizeIndexOp) -> list[Value]:
    """The size of the outermost digit is only a promise."""
    rest, digits = _index(b, op.linear_index), []
    for _, size in zip(op.results[1:], reversed(op.mixed_basis)):
        quotient = _operate("floordiv", rest, size)
        digits.append((rest - quotient * size).value)
        rest = quotient
    return [rest.value, *reversed(digits)][: len(op.results)]


@_LOWERINGS.on(affine.LinearizeIndexOp)
def _linearize(b: Builder, op: affine.LinearizeIndexOp) -> Value:
    first, *others = op.multi_index or [as_index(b, 0)]
    total, basis = _index(b, first), op.mixed_basis
    for digit, size in zip(others, basis[len(basis) - len(others) :]):
        total = total * size + digit
    return total.value


@_LOWERINGS.on(affine.ForOp)
def _for(b: Builder, op: affine.ForOp) -> Sequence[Value]:
    lower = _extreme(b, "maxsi", apply_map(b, op.lower_bound_map, op.lower_bound_operands))
    upper = _extreme(b, "minsi", apply_map(b, op.upper_bound_map, op.upper_bound_operands))
    step, types = as_index(b, op.step), types_of(op.results)
    return b.insert(scf.ForOp(lower, upper, step, op.inits, types, body=_taken(op.body))).results


@_LOWERINGS.on(affine.IfOp)
def _if(b: Builder, op: affine.IfOp) -> Operation:
    set = op.condition
    values = zip(_evaluate(b, set, set.constraints, op.operands), set.equalities)
    holds = reduce(and_, [x == 0 if is_equality else x >= 0 for x, is_equality in values])
    return b.insert(scf.IfOp(holds.value, types_of(op.results), *map(_taken, op.regions)))


def _taken(region: Region) -> Region:
    """The blocks of a region, for an op of scf."""
    for end in [block.terminator for block in region.blocks]:
        Builder.before_op(end).insert(scf.YieldOp(end.operands))
        end.discard()
    return Region(region.take_blocks())


@_LOWERINGS.on(affine.ParallelOp)
def _parallel(b: Builder, op: affine.ParallelOp) -> Sequence[Value]:
    def bounds(
        kind: str, map: AffineMap, groups: Sequence[int], inputs: Sequence[Value]
    ) -> list[Value]:
        results = iter(apply_map(b, map, inputs))
        return [_extreme(b, kind, islice(results, size)) for size in groups]

    split = op.lower_bounds_map.inputs
    lower = bounds("maxsi", op.lower_bounds_map, op.lower_bounds_groups, op.operands[:split])
    upper = bounds("minsi", op.upper_bounds_map, op.upper_bounds_groups, op.operands[split:])
    joins, initial = [], []
    for kind, type in zip(op.reductions, types_of(op.results)):
        name = arith.AtomicRMWKind(kind).name
        if name not in _NEUTRAL or (isinstance(type, IntegerType) and type.signed is not None):
            raise Decline(f"reduces '{type}' by '{name}', for which arith has no op")
        joins.append(name)
        initial.append(b(arith.ConstantOp(number(_NEUTRAL[name], type))))

    def trip(counts: Sequence[Value], totals: Sequence[Value]) -> list[Value]:
        return [
            Expression(b, total, "arith").apply(join, part).value
            for join, total, part in zip(joins, totals, splice(b, op.body.entry, counts))
        ]

    return loop_nest(b, zip(lower, upper, op.steps), initial, trip)


@_LOWERINGS.on(affine.LoadOp)
def _load(b: Builder, op: affine.LoadOp) -> Operation:
    return b.insert(memref.LoadOp(op.memref, apply_map(b, op.map_, op.indices)))


@_LOWERINGS.on(affine.StoreOp)
def _store(b: Builder, op: affine.StoreOp) -> Operation:
    return b.insert(memref.StoreOp(op.value, op.memref, apply_map(b, op.map_, op.indices)))


@_LOWERINGS.on(affine.VectorLoadOp)
def _vector_load(b: Builder, op: affine.VectorLoadOp) -> Operation:
    return b.insert(vector.LoadOp(op.memref, apply_map(b, op.map_, op.indices), op.result.type))


@_LOWERINGS.on(affine.VectorStoreOp)
def _vector_store(b: Builder, op: affine.VectorStoreOp) -> Operation:
    return b.insert(vector.StoreOp(op.value, op.memref, apply_map(b, op.map_, op.indices)))


@_LOWERINGS.on(affine.PrefetchOp)
def _prefetch(b: Builder, op: affine.PrefetchOp) -> Operation:
    hints = op.is_write, op.locality_hint, op.is_data_cache
    return b.insert(memref.PrefetchOp(op.memref, apply_map(b, op.map_, op.indices), *hints))


@_LOWERINGS.on(affine.DmaStartOp)
def _dma_start(b: Builder, op: affine.DmaStartOp) -> Operation:
    rest = iter(op.operands)
    source, target, tag = (_place(b, map, rest) for map in (op.src_map, op.dst_map, op.tag_map))
    count, *stride = rest
    return b.insert(memref.DmaStartOp([*source, *target, count, *tag, *stride]))


@_LOWERINGS.on(affine.DmaWaitOp)
def _dma_wait(b: Builder, op: affine.DmaWaitOp) -> Operation:
    tag, *indices = _place(b, op.tag_map, iter(op.operands))
    return b.insert(memref.DmaWaitOp(tag, indices, op.operands[-1]))


def _place(b: Builder, map: AffineMap, operands: Iterator[Value]) -> list[Value]:
    """Takes a memref and the inputs of its map, and gives the memref and its indices."""
    return [next(operands), *apply_map(b, map, list(islice(operands, map.inputs)))]
