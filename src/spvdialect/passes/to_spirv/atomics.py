"""Atomic updates: one instruction where the target has it, and else a compare-exchange loop."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from spvdialect.dialects import memref, spirv
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.types import FloatType, MemRefType
from spvdialect.passes.shader.target import offers
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.expression import Expression
from spvdialect.types.builtin_facts import bit_width
from spvdialect.types.spirv_target import TargetEnvAttr

ATOMICS = (memref.AtomicRMWOp, memref.GenericAtomicRMWOp)
INSTRUCTIONS: dict[str, type[Operation]] = {
    "addf": spirv.EXTAtomicFAddOp,
    "addi": spirv.AtomicIAddOp,
    "andi": spirv.AtomicAndOp,
    "assign": spirv.AtomicExchangeOp,
    "maxs": spirv.AtomicSMaxOp,
    "maxu": spirv.AtomicUMaxOp,
    "mins": spirv.AtomicSMinOp,
    "minu": spirv.AtomicUMinOp,
    "ori": spirv.AtomicOrOp,
    "xori": spirv.AtomicXorOp,
}
_ARITH_NAMES = {"maxs": "maxsi", "maxu": "maxui", "mins": "minsi", "minu": "minui"}
_UNSHARED = (spirv.StorageClass.Function, spirv.StorageClass.Private)


def expand_atomics(function: Operation, target: TargetEnvAttr | None) -> None:
    """Leaves those that have an instruction, and generic ones on shared memory."""
    for op in [op for op in function.walk() if isinstance(op, ATOMICS)]:
        buffer, indices = op.memref, op.indices
        assert isinstance(buffer.type, MemRefType)
        b = Builder.before_op(op)
        if buffer.type.memory_space in _UNSHARED:
            old = b(memref.LoadOp(buffer, indices))
            b.insert(memref.StoreOp(updated(b, op, old), buffer, indices))
        elif isinstance(op, memref.AtomicRMWOp) and not _has_instruction(op, target):
            old = exchange(b, buffer, indices, partial(updated, b, op))
        else:
            continue
        op.replace_all_uses_with(old)
        op.erase()


def updated(b: Builder, atomic: Operation, old: Value) -> Value:
    """Computes what an atomic op makes of an element."""
    if not isinstance(atomic, memref.AtomicRMWOp):
        *steps, end = atomic.regions[0].entry.ops
        values = {atomic.regions[0].entry.arguments[0]: old}
        for step in steps:
            b.block.insert(step.clone(values), b.before)
        return values.get(end.operands[0], end.operands[0])
    kind, operand = atomic.kind.name, atomic.operands[0]
    if kind == "assign":
        return operand
    if kind.endswith("f") and not isinstance(old.type, FloatType):  # MLIR's verifier misses two
        raise atomic.error(f"with kind '{kind}' expects a floating-point type")
    return Expression(b, old, "arith").apply(arith_name(kind), operand).value


def arith_name(kind: str) -> str:
    """The op of arith that a kind of atomic update applies."""
    return _ARITH_NAMES.get(kind, kind)


def exchange(
    b: Builder, buffer: Value, indices: Sequence[Value], update: Callable[[Value], Value]
) -> Value:
    """Replaces an element by what `update` builds of it, and gives the old one."""
    assert isinstance(buffer.type, MemRefType)
    body = Block([buffer.type.element])
    with b.at(body):
        b.insert(memref.AtomicYieldOp(update(body.arguments[0])))
    return b(memref.GenericAtomicRMWOp(buffer, indices, atomic_body=Region([body])))


def _has_instruction(op: memref.AtomicRMWOp, target: TargetEnvAttr | None) -> bool:
    """Many devices have none for floats, so a target must be stated for those to be used."""
    type = op.result.type
    if op.kind.name not in INSTRUCTIONS or (width := bit_width(type)) not in (32, 64):
        return False
    needed = spirv.Capability.named(f"AtomicFloat{width}AddEXT")
    return not isinstance(type, FloatType) or (target is not None and offers(target, needed))
