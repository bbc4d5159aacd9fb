"""Reads and writes an element of a view."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.dialects import memref, scf, ub
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.signature import types_of
from spvdialect.ir.types import FloatType, IntegerType, Type, i8, index
from spvdialect.passes.lower.views.indices import Index, Indices, folded
from spvdialect.passes.lower.views.view import View, element_in
from spvdialect.rewrite.expression import Expression
from spvdialect.types.builtin_facts import bit_width

ACCESSES = (memref.LoadOp, memref.StoreOp, memref.AtomicRMWOp, memref.GenericAtomicRMWOp)


def memref_position(access: Operation) -> int:
    """Among its operands: a value may come before the memref, and the indices follow it."""
    return int(isinstance(access, memref.StoreOp | memref.AtomicRMWOp))


def redirect(b: Indices, access: Operation, view: View) -> Sequence[Value]:
    """Inserts what an access does to a view, and gives its results."""
    indices = access.operands[memref_position(access) + 1 :]
    place = b.dot(view.offset, map(folded, indices), view.strides)
    buffers = view.buffers
    if isinstance(view.choice, int) and view.choice in buffers:
        buffers = {view.choice: buffers[view.choice]}
    if not buffers:
        return [b(ub.PoisonOp(result.type)) for result in access.results]
    if len(buffers) == 1:
        return _access(b, access, view, next(iter(buffers.values())), place)
    arms = [Block() for _ in buffers]
    default, *cases = [Region([arm]) for arm in arms]
    choice, types = b.value(view.choice), types_of(access.results)
    switch = b.insert(scf.IndexSwitchOp(choice, list(buffers)[1:], types, default, cases))
    for arm, buffer in zip(arms, buffers.values()):
        with b.at(arm):
            b.insert(scf.YieldOp(_access(b, access, view, buffer, place)))
    return switch.results


def load(b: Indices, value: Value, view: View, indices: Sequence[Index]) -> Value:
    """`value` is the memref that the view stands for."""
    operands = (value, *map(b.value, indices))
    return _through(b, memref.LoadOp.create(operands, (view.type.element,), {}), view)[0]


def copy(b: Indices, op: Operation, source: View, target: View) -> None:
    if len(source.sizes) != len(target.sizes):
        raise op.error(f"copies from rank {len(source.sizes)} to rank {len(target.sizes)}")
    indices: list[Value] = []
    for sizes in zip(source.sizes, target.sizes):
        size, body = min(sizes, key=lambda each: isinstance(each, Value)), Block([index])
        b.insert(scf.ForOp(b.value(0), b.value(size), b.value(1), body=Region([body])))
        b.move(body, body.append(scf.YieldOp()).locate_at(op), op)
        indices += body.arguments
    element = load(b, op.operands[0], source, indices)
    _through(b, memref.StoreOp.create((element, op.operands[1], *indices), (), {}), target)


def _through(b: Indices, model: Operation, view: View) -> Sequence[Value]:
    results = redirect(b, model, view)
    model.discard()
    return results


def _access(
    b: Indices, access: Operation, view: View, buffer: Value, place: Index
) -> Sequence[Value]:
    if element_in(buffer) is not view.type.element:
        return _by_bytes(b, access, view, buffer, place)
    new, at = access.clone(), b.value(b.add(view.start, place))
    new.set_operands((*access.operands[: memref_position(access)], buffer, at))
    return b.insert(new).results


def _by_bytes(
    b: Indices, access: Operation, view: View, buffer: Value, place: Index
) -> Sequence[Value]:
    """For bytes that are seen as several types. The lowest comes first."""
    element = view.type.element
    assert b.source is not None
    if not isinstance(access, memref.LoadOp | memref.StoreOp) or not _has_whole_bytes(element):
        raise b.source.error(f"cannot reach an '{element}' in this buffer of bytes")
    bits, count = IntegerType(bit_width(element)), bit_width(element) // 8
    first = b.add(view.start, b.multiply(place, count))
    places = [b.value(b.add(first, n)) for n in range(count)]
    if isinstance(access, memref.StoreOp):
        whole = Expression(b, access.operands[0], "arith").bitcast(bits)
        for n, at in enumerate(places):
            b.insert(memref.StoreOp((whole >> 8 * n if n else whole).to(i8).value, buffer, [at]))
        return ()
    whole, *higher = (
        Expression(b, b(memref.LoadOp(buffer, [at])), "arith").unsigned.to(bits) for at in places
    )
    for n, byte in enumerate(higher, 1):
        whole |= byte << 8 * n
    return [whole.bitcast(element).value]


def _has_whole_bytes(element: Type) -> bool:
    return isinstance(element, IntegerType | FloatType) and bit_width(element) % 8 == 0
