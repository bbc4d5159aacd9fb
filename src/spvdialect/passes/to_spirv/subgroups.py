"""Converts the gpu ops by which the lanes of a subgroup exchange and join their values.

Numbers of fewer than 32 bits travel widened, since a device need not exchange those.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import inf, nan
from operator import add, and_, mul, or_, sub, xor
from typing import NamedTuple

from spvdialect.dialects import gpu, spirv
from spvdialect.ir.attributes import DenseAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import FloatType, IntegerType, f32, i1, i32, vector
from spvdialect.meaning.lanes import known_integer
from spvdialect.passes.shader.target import offers
from spvdialect.passes.to_spirv.built_ins import load_built_in
from spvdialect.passes.to_spirv.formulas import exact, has_sign, is_nan
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.rewrite.conversion import Converters, Decline
from spvdialect.rewrite.expression import Expression

CONVERTERS = Converters()
_Capability = spirv.Capability
_SCOPE = spirv.Scope.Subgroup
_WORD_BITS = 32
_BALLOT = vector(4, i32)
_MAX_LANES = _BALLOT.length * _WORD_BITS


def _widened(b: Lowering, value: Value, *, signed: bool = False) -> Expression:
    x = exact(b, value)
    if not isinstance(x.element, IntegerType | FloatType):
        raise Decline(f"can pass only numbers and vectors between lanes, not '{x.type}'")
    return x if x.element.width >= 32 else x.to(f32 if x.is_float else i32, signed=signed)


def _narrowed(x: Expression, original: Value) -> Value:
    return x.to(x.of(original).element).value


def _together(kind: type[Operation], x: Expression, *others: Expression) -> Expression:
    operands = tuple([each.value for each in (x, *others)])
    return x.of(kind.create(operands, (x.type,), {"execution_scope": _SCOPE}))


def _own_lane(b: Lowering, op: Operation) -> Expression:
    return load_built_in(b, op, "SubgroupLocalInvocationId")


# Exchanges.


class _Route(NamedTuple):
    """An op that finds the lane by itself, for a target that lacks the general shuffle."""

    kind: type[Operation]
    capability: spirv.Capability
    operands: tuple[Expression, ...]


def _exchange(
    b: Lowering,
    op: Operation,
    value: Value,
    lanes: tuple[Expression, Expression],
    width: Value | int,
    route: _Route | None,
) -> tuple[Value, Value]:
    """`lanes` are this one and its source. Without a valid source, a lane keeps its own value."""
    (lane, source), x = lanes, _widened(b, value)
    is_valid = (lane < width) & (source < width) & (source < load_built_in(b, op, "SubgroupSize"))
    has_shuffle = offers(b.target, _Capability.GroupNonUniformShuffle)
    if route and not has_shuffle and offers(b.target, route.capability):
        received = is_valid.choose(_together(route.kind, x, *route.operands), x)
    else:
        received = _together(spirv.GroupNonUniformShuffleOp, x, is_valid.choose(source, lane))
    return _narrowed(received, value), is_valid.value


_SOURCES: dict[str, tuple[Callable[..., Expression], type[Operation] | None]] = {
    "idx": (lambda lane, offset: offset, None),
    "xor": (xor, None),
    "up": (sub, spirv.GroupNonUniformShuffleUpOp),
    "down": (add, spirv.GroupNonUniformShuffleDownOp),
}


@CONVERTERS.on(gpu.ShuffleOp)
def _shuffle(
    b: Lowering, op: gpu.ShuffleOp, value: Value, offset: Value, width: Value
) -> tuple[Value, Value]:
    (source_of, relative), lane = _SOURCES[op.mode.bare], _own_lane(b, op)
    distance = exact(b, offset).unsigned
    capability = _Capability.GroupNonUniformShuffleRelative
    route = _Route(relative, capability, (distance,)) if relative else None
    return _exchange(b, op, value, (lane, source_of(lane, distance)), width, route)


@CONVERTERS.on(gpu.RotateOp)
def _rotate(b: Lowering, op: gpu.RotateOp, value: Value) -> tuple[Value, Value]:
    lane = _own_lane(b, op)
    offset, width = lane.like(op.offset), lane.like(op.width)
    kind, capability = spirv.GroupNonUniformRotateKHROp, _Capability.GroupNonUniformRotateKHR
    route = _Route(kind, capability, (offset, width))
    return _exchange(b, op, value, (lane, (lane + offset) % width), width.value, route)


@CONVERTERS.on(gpu.SubgroupBroadcastOp)
def _broadcast(b: Lowering, op: Operation, value: Value, lane: Value | None = None) -> Value:
    x = _widened(b, value)
    if lane is None:
        return _narrowed(_together(spirv.GroupNonUniformBroadcastFirstOp, x), value)
    # Before SPIR-V 1.5, a broadcast takes only a constant.
    is_fixed = known_integer(lane) is not None and offers(
        b.target, _Capability.GroupNonUniformBallot
    )
    kind = spirv.GroupNonUniformBroadcastOp if is_fixed else spirv.GroupNonUniformShuffleOp
    return _narrowed(_together(kind, x, x.of(lane)), value)


# Reductions.


class _Join(NamedTuple):
    """SPIR-V's reduction, the same for two values, and OpenCL's for a whole subgroup."""

    kind: type[Operation]
    of_two: Callable[[Expression, Expression], Expression]
    uniform: type[Operation] | None = None


def _lesser(x: Expression, y: Expression) -> Expression:
    return (y < x).choose(y, x)


def _greater(x: Expression, y: Expression) -> Expression:
    return (y > x).choose(y, x)


_OF_INTEGERS = {
    "add": _Join(spirv.GroupNonUniformIAddOp, add, spirv.GroupIAddOp),
    "mul": _Join(spirv.GroupNonUniformIMulOp, mul),
    "minsi": _Join(spirv.GroupNonUniformSMinOp, _lesser, spirv.GroupSMinOp),
    "maxsi": _Join(spirv.GroupNonUniformSMaxOp, _greater, spirv.GroupSMaxOp),
    "minui": _Join(
        spirv.GroupNonUniformUMinOp, lambda x, y: _lesser(x.unsigned, y), spirv.GroupUMinOp
    ),
    "maxui": _Join(
        spirv.GroupNonUniformUMaxOp, lambda x, y: _greater(x.unsigned, y), spirv.GroupUMaxOp
    ),
    "and": _Join(spirv.GroupNonUniformBitwiseAndOp, and_),
    "or": _Join(spirv.GroupNonUniformBitwiseOrOp, or_),
    "xor": _Join(spirv.GroupNonUniformBitwiseXorOp, xor),
}
_OF_FLOATS = {
    "add": _Join(spirv.GroupNonUniformFAddOp, add, spirv.GroupFAddOp),
    "mul": _Join(spirv.GroupNonUniformFMulOp, mul),
    "min": _Join(spirv.GroupNonUniformFMinOp, _lesser, spirv.GroupFMinOp),
    "max": _Join(spirv.GroupNonUniformFMaxOp, _greater, spirv.GroupFMaxOp),
}
_Reducer = Callable[[_Join, Expression], Expression]


@CONVERTERS.on(gpu.SubgroupReduceOp)
def _reduce(b: Lowering, op: gpu.SubgroupReduceOp, value: Value) -> Value:
    name, reduce = op.op.bare, _reducer(b, op)
    x = _widened(b, value, signed=name.endswith("si"))
    if x.is_float and name not in _OF_FLOATS:
        return _narrowed(_extreme(reduce, x, name[:3], nan_wins=name.endswith("imumf")), value)
    return _narrowed(reduce((_OF_FLOATS if x.is_float else _OF_INTEGERS)[name], x), value)


def _extreme(reduce: _Reducer, x: Expression, which: str, *, nan_wins: bool) -> Expression:
    """SPIR-V's is loose about NaN and the sign of zero, so those are gathered apart, as flags."""
    is_min, lacks_number = which == "min", is_nan(x)
    best = reduce(_OF_FLOATS[which], lacks_number.choose(inf if is_min else -inf, x))
    if not nan_wins:
        return (reduce(_OF_INTEGERS["minui"], lacks_number.to(i32)) != 0).choose(nan, best)
    flags = reduce(
        _OF_INTEGERS["maxui"], lacks_number.to(i32) * 2 + (has_sign(x) == is_min).to(i32)
    )
    magnitude = abs(best)
    return (flags > 1).choose(nan, ((flags == 1) == is_min).choose(-magnitude, magnitude))


def _reducer(b: Lowering, op: gpu.SubgroupReduceOp) -> _Reducer:
    """SPIR-V's own op where it fits and the target has it, and else shuffles."""
    size = op.cluster_size and op.cluster_size % (1 << 32)
    stride, has = op.cluster_stride % (1 << 32), partial(offers, b.target)
    own = _Capability.GroupNonUniformClustered if size else _Capability.GroupNonUniformArithmetic
    if op.uniform and not size and not has(own) and has(_Capability.Groups):
        return lambda join, x: _by_one_op(None, join._replace(kind=join.uniform or join.kind), x)
    others = (_Capability.GroupNonUniformBallot, _Capability.GroupNonUniformShuffle)
    can_shuffle = all(map(has, others))
    if stride == 1 and (has(own) or not can_shuffle):
        return partial(_by_one_op, size)
    return partial(_by_shuffles, _partners(_own_lane(b, op), size or _MAX_LANES, stride))


def _by_one_op(size: int | None, join: _Join, x: Expression) -> Expression:
    how = spirv.GroupOperation.ClusteredReduce if size else spirv.GroupOperation.Reduce
    operands = (x.value, x.constant(size, i32).value) if size else (x.value,)
    return x.of(join.kind.create(operands, (x.type,), join.kind.signature.wrap(_SCOPE, how)))


_Partner = tuple[Expression, Expression]
"""Whether there is one, and its lane."""


def _by_shuffles(partners: list[_Partner], join: _Join, x: Expression) -> Expression:
    for exists, lane in partners:
        x = exists.choose(join.of_two(x, _together(spirv.GroupNonUniformShuffleOp, x, lane)), x)
    return x


def _partners(lane: Expression, size: int, stride: int) -> list[_Partner]:
    """Each step joins two halves of a growing block, in which every active lane has the total of
    its half. The lane straight across may be inactive, so any active one of that half serves."""
    active = lane.of(spirv.GroupNonUniformBallotOp(lane.constant(1, i1).value, _SCOPE))
    partners, step = [], stride
    while step < min(size * stride, _MAX_LANES):
        candidates = active & _lanes_like(lane ^ step, ignored=step - stride)
        exists = (candidates != 0).apply(spirv.AnyOp, type=i1)
        first = lane.of(spirv.GroupNonUniformBallotFindLSBOp(candidates.value, _SCOPE))
        partners.append((exists, exists.choose(first, lane)))
        step *= 2
    return partners


def _lanes_like(lane: Expression, ignored: int) -> Expression:
    """A ballot of the lanes whose numbers differ from this one only in the bits `ignored`."""
    lowest = lane & ~ignored
    pattern = sum(1 << n for n in range(_WORD_BITS) if not n & ~ignored)
    starts = tuple([n & ~ignored for n in range(0, _MAX_LANES, _WORD_BITS)])
    words = lane.of(spirv.ConstantOp(DenseAttr(starts, _BALLOT)))
    return (words == lowest & -_WORD_BITS).choose(pattern << (lowest & _WORD_BITS - 1), 0)
