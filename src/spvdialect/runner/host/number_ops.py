"""Arithmetic on the host. What an op gives is what its spec `computes`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from spvdialect.dialects import arith, complex, index, memref, ub, vector
from spvdialect.errors import Error, Mismatch
from spvdialect.ir import registry
from spvdialect.ir.core import Block, Operation
from spvdialect.ir.floats import FORMATS
from spvdialect.ir.types import BaseMemRefType, Type, VectorType, i64
from spvdialect.meaning.floats import Float
from spvdialect.meaning.lanes import Lane, bits_in
from spvdialect.meaning.no_value import Unknown
from spvdialect.meaning.stated import Computed
from spvdialect.meaning.values import as_lanes, compute
from spvdialect.passes.to_spirv.atomics import arith_name
from spvdialect.runner.host.arguments import python_number
from spvdialect.runner.host.elements import Number, element_for, lanes_of
from spvdialect.runner.host.interpreter import Frame, Handlers, Values, as_index

HANDLERS = Handlers()


@HANDLERS.on(arith.ConstantOp, index.ConstantOp, index.BoolConstantOp, complex.ConstantOp)
def _constant(op: Operation, frame: Frame) -> Values:
    known = frame.machine.constants
    if op not in known:
        type = op.results[0].type
        if (bits := bits_in(op.attributes["value"], as_lanes(type))) is None:
            raise Error("has a value that the host cannot read")
        known[op] = [element_for(type).with_bits(list(bits))]
    return known[op]


@HANDLERS.on(index.SizeOfOp)
def _size_of(op: Operation, frame: Frame) -> Values:
    return [as_index(64)]


@HANDLERS.on(ub.PoisonOp)
def _poison(op: ub.PoisonOp, frame: Frame) -> Values:
    if isinstance(op.result.type, BaseMemRefType):
        raise Error("gives no memref that the host could use")
    return [element_for(op.result.type).with_bits([0])]


@HANDLERS.on(arith.SelectOp)
def _select(op: arith.SelectOp, frame: Frame) -> Values:
    """It may also choose between what is no number."""
    if isinstance(op.condition.type, VectorType):
        return _computed(op, frame)
    return [frame[op.true_value if frame[op.condition] else op.false_value]]


@HANDLERS.on(vector.FromElementsOp)
def _from_elements(op: Operation, frame: Frame) -> Values:
    return [tuple(frame.all(op.operands))]


@HANDLERS.on(vector.ToElementsOp)
def _to_elements(op: Operation, frame: Frame) -> Values:
    return lanes_of(frame[op.operands[0]])


@HANDLERS.on(memref.AtomicRMWOp)
def _combine(op: memref.AtomicRMWOp, frame: Frame) -> Values:
    indices, new = frame.integers(op.indices), frame[op.value]
    old = frame[op.memref].load(indices)
    if op.kind is not arith.AtomicRMWKind.assign:
        update = _op_named(f"arith.{arith_name(op.kind.name)}", op.value.type)
        [new] = results_of(update, [old, new])
    frame[op.memref].store(indices, new)
    return [old]


def _op_named(name: str, type: Type) -> Computed:
    kind, block = registry.find_op(name), Block()
    assert kind is not None and issubclass(kind, Computed)
    operands = block.add_argument(type), block.add_argument(type)
    return kind.create(operands, [type], kind.signature.defaults)


@HANDLERS.on(Computed)
def _computed(op: Computed, frame: Frame) -> Values:
    return results_of(op, frame.all(op.operands))


def results_of(op: Computed, operands: Sequence[Number]) -> list[Number]:
    columns: list[Sequence[Any]] = [
        [list(lanes_of(each))] if n in op._whole_operands else lanes_of(each)
        for n, each in enumerate(operands)
    ]
    count = max(map(len, columns), default=1)
    rows = [_row(op, [column[n % len(column)] for column in columns]) for n in range(count)]
    outputs = [[lane for row in rows for lane in row]] if len(op.results) == 1 else zip(*rows)
    return [element_for(v.type).number(list(lanes)) for v, lanes in zip(op.results, outputs)]


def _row(op: Computed, lanes: list[Any]) -> list[Lane]:
    """Where a spec leaves the result to the device, the host is that device, and chooses."""
    for choose in (None, _as_host_float, _as_positive_zero):
        try:
            chosen = list(map(choose, lanes)) if choose else lanes
            return list(map(_settled, compute(op, chosen, i64)))
        except Unknown:
            continue
        except (ArithmeticError, Mismatch):
            break
    given = (
        str(python_number(lane, operand.type))
        for each, operand in zip(lanes, op.operands)
        for lane in (each if isinstance(each, list) else [each])
    )
    raise Error(f"has no defined result for {', '.join(given)}")


def _settled(lane: Lane) -> Lane:
    """A new NaN gets its bits."""
    if isinstance(lane, Float) and math.isnan(lane.value):
        try:
            return Float(lane.value, lane.type, lane.bits.unsigned)
        except Unknown:
            return Float(math.nan, lane.type, FORMATS[lane.type.name].to_bits(math.nan))
    return lane


class _HostFloat(Float):
    """Gives C's infinity or NaN where Python's `math` raises, as for `log(0)`."""

    __slots__ = ()

    def operate(self, operation: str, operands: Sequence[Float]) -> Any:
        try:
            return _as_host_float(super().operate(operation, operands))
        except Unknown:
            name = f"arc{operation[1:]}" if operation.startswith("a") else operation
            with np.errstate(all="ignore"):
                function = getattr(np, "power" if name == "pow" else name)
                value = float(function(*(operand.value for operand in operands)))
            return _as_host_float(Float(value, self.type))


def _as_positive_zero(lane: Any) -> Any:
    """Either zero will do as the greater of two."""
    return Float(0.0, lane.type) if isinstance(lane, Float) and lane == 0 else lane


def _as_host_float(lane: Any) -> Any:
    if isinstance(lane, list):
        return list(map(_as_host_float, lane))
    if isinstance(lane, Float):
        return _HostFloat(lane.value, lane.type, _settled(lane).bits.unsigned)
    return lane
