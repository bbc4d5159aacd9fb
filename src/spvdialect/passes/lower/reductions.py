"""`--gpu-lower-reductions`: `gpu.all_reduce` goes through workgroup memory and barriers."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from spvdialect.analysis.uniformity import is_reached_together
from spvdialect.dialects import arith, gpu, memref, scf, vector
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.types import FloatType, MemRefType, Type, VectorType, index
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.expression import Expression

_SLOTS = 128
"""The most values that change hands in one step, which bounds the memory for any workgroup."""

_MAX_COMPONENTS = 4
_EXCHANGES = (gpu.SubgroupReduceOp, gpu.ShuffleOp, gpu.RotateOp, gpu.SubgroupBroadcastOp)


def lower_group_reductions(root: Operation) -> None:
    """Lowers gpu.all_reduce to workgroup memory, and subgroup ops on long vectors to scalars."""
    reductions = list(root.walk(gpu.AllReduceOp))
    for op in reductions:
        if not op.uniform and not is_reached_together(op):
            raise op.error(
                "may be reached by only a part of the workgroup, which cannot be lowered; "
                "mark it 'uniform' if all invocations come here together"
            )
    scratch: dict[tuple[Block, Type], Value] = {}
    for op in reductions:
        key = _kernel_entry(op), op.result.type
        if key not in scratch:
            scratch[key] = _allocate(*key, op)
        op.result.replace_all_uses_with(_reduce(op, scratch[key]))
        op.erase()
    for each in list(root.walk()):
        if isinstance(each, _EXCHANGES):
            _split_long_vector(each)


def _kernel_entry(op: Operation) -> Block:
    for outer in op.ancestors():
        if isinstance(outer, gpu.LaunchOp) or "function" in outer.traits:
            return outer.regions[0].entry
    raise op.error("must stand in a function or a 'gpu.launch'")


def _allocate(entry: Block, element: Type, source: Operation) -> Value:
    type = MemRefType((_SLOTS,), element, memory_space=gpu.AddressSpace.workgroup)
    return Builder(entry, entry.first, source)(memref.AllocaOp((), (), type))


def _reduce(op: gpu.AllReduceOp, slots: Value) -> Value:
    """While several invocations hold a part of the result, the last of them hand theirs on."""
    b = Builder.before_op(op)
    rank, size = _place_in_workgroup(b)
    types = (index, op.result.type)
    test, step = Block(types), Block(types)
    loop = b.insert(scf.WhileOp((size.value, op.value), types, Region([test]), Region([step])))
    with b.at(test):
        b.insert(scf.ConditionOp((size.of(test.arguments[0]).unsigned > 1).value, test.arguments))
    with b.at(step):
        holders, part = size.of(step.arguments[0]).unsigned, step.arguments[1]
        givers = (holders >> 1).apply(arith.MinUIOp, _SLOTS)
        keepers = holders - givers
        slot = rank - keepers
        with _only_if(slot < givers):
            b.insert(memref.StoreOp(part, slots, (slot.value,)))
        b.insert(gpu.BarrierOp())
        joins, waits = Block(), Block()
        joined = b(scf.IfOp((rank < givers).value, (part.type,), Region([joins]), Region([waits])))
        with b.at(joins):
            given = b(memref.LoadOp(slots, (rank.value,)))
            b.insert(scf.YieldOp((_join(b, op, part, given),)))
        with b.at(waits):
            b.insert(scf.YieldOp((part,)))
        b.insert(gpu.BarrierOp())
        b.insert(scf.YieldOp((keepers.value, joined)))

    first = rank.like(0)
    with _only_if(rank == first):
        b.insert(memref.StoreOp(loop.results[1], slots, (first.value,)))
    b.insert(gpu.BarrierOp())
    result = b(memref.LoadOp(slots, (first.value,)))
    b.insert(gpu.BarrierOp())  # before the next reduction takes the slots
    return result


def _place_in_workgroup(b: Builder) -> tuple[Expression, Expression]:
    """The invocation's number, and how many there are."""
    (x, y, z), (width, height, depth) = (
        [Expression(b, b(kind(gpu.Dimension.named(axis))), "arith").unsigned for axis in "xyz"]
        for kind in (gpu.ThreadIdOp, gpu.BlockDimOp)
    )
    return (z * height + y) * width + x, width * height * depth


@contextmanager
def _only_if(condition: Expression) -> Iterator[None]:
    b, block = condition.builder, Block()
    b.insert(scf.IfOp(condition.value, (), Region([block])))
    with b.at(block):
        yield
        b.insert(scf.YieldOp(()))


def _join(b: Builder, op: gpu.AllReduceOp, x: Value, y: Value) -> Value:
    if op.op is None:
        if len(op.body.blocks) > 1:
            raise op.error("needs a region of one block: run --lift-cf-to-scf first")
        *steps, end = op.body.entry.ops
        values = dict(zip(op.body.entry.arguments, (x, y)))
        for step in steps:
            b.block.append(step.clone(values))
        return values[end.operands[0]]
    name = op.op.bare
    if name in ("add", "mul", "and", "or", "xor"):
        name += "f" if isinstance(x.type, FloatType) else "i"
    return Expression(b, x, "arith").apply(name, y).value


def _split_long_vector(op: Operation) -> None:
    """One op for each element of a vector for which SPIR-V has no type."""
    whole, type = op.operands[0], op.operands[0].type
    if not isinstance(type, VectorType) or (type.rank == 1 and 1 < type.length <= _MAX_COMPONENTS):
        return
    b, others = Builder.before_op(op), [each.type for each in op.results[1:]]
    copies = [
        b.insert(op.create((each, *op.operands[1:]), (each.type, *others), dict(op.attributes)))
        for each in b.insert(vector.ToElementsOp(whole, [type.element] * type.length)).results
    ]
    joined = b(vector.FromElementsOp([each.results[0] for each in copies], type))
    op.replace_all_uses_with([joined, *copies[0].results[1:]])
    op.erase()
