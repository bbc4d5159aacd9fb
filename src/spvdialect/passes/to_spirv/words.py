"""Turns a buffer into one of whole integers, where its own elements cannot be used.

That is so for narrow numbers that the target cannot store, and for the narrow numbers and floats
of a compare-exchange. The bytes of the buffer stay the same.
"""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.dialects import arith, builtin, gpu, memref, spirv, vector
from spvdialect.ir.attributes import TypeAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import (
    DYNAMIC,
    FloatType,
    IntegerType,
    MemRefType,
    element_of,
    i1,
    i32,
    index,
)
from spvdialect.passes.lower.views.accesses import memref_position
from spvdialect.passes.lower.views.buffers import append_arguments
from spvdialect.passes.lower.views.indices import Index, Indices, folded
from spvdialect.passes.shader.storage import lanes
from spvdialect.passes.shader.target import can_store
from spvdialect.passes.to_spirv.atomics import exchange, updated
from spvdialect.rewrite.expression import Expression
from spvdialect.types.builtin_facts import bit_width
from spvdialect.types.spirv_target import TargetEnvAttr

_WIDTHS = (1, 8, 16, 32, 64)


def pack_words(function: Operation, target: TargetEnvAttr | None) -> None:
    """Each access must name its buffer, and each buffer have its storage class."""
    arguments = [each for each in function.regions[0].entry.arguments if _is_buffer(each)]
    made = [each for op in function.walk() for each in op.results if _is_buffer(each)]
    lengths = _ByteLengths(function, arguments)
    for buffer in (*arguments, *made):
        if _needs_words(buffer, target):
            for each in _aliases(buffer):
                _Words(each, lengths).rewrite()


def _is_buffer(value: Value) -> bool:
    return isinstance(value.type, MemRefType)


def _needs_words(buffer: Value, target: TargetEnvAttr | None) -> bool:
    assert isinstance(buffer.type, MemRefType)
    number = element_of(buffer.type.element)
    if bit_width(number) not in _WIDTHS or lanes(buffer.type.element) > 4:
        return False
    if isinstance(number, IntegerType) and number.signed is not None:
        return False  # arith cannot take it apart
    if any(isinstance(user, builtin.UnrealizedConversionCastOp) for user in buffer.users):
        return False  # an earlier conversion has settled its type
    is_bound = buffer.type.memory_space is spirv.StorageClass.StorageBuffer
    if is_bound and not can_store(target, number):
        return True
    is_exchanged = any(isinstance(user, memref.GenericAtomicRMWOp) for user in buffer.users)
    return is_exchanged and (isinstance(number, FloatType) or bit_width(number) < 32)


def _aliases(buffer: Value) -> list[Value]:
    """A global changes its type for all who name it."""
    op = buffer.defining_op
    if not isinstance(op, memref.GetGlobalOp) or not (module := op.enclosing(gpu.GPUModuleOp)):
        return [buffer]
    return [use.result for use in module.walk(memref.GetGlobalOp) if use.name_ == op.name_]


class _ByteLengths:
    """A buffer's length in words does not tell how full the last is. So the kernel takes more
    arguments: the bytes of its first, second and further buffers, as far as it needs them."""

    def __init__(self, kernel: Operation, buffers: Sequence[Value]) -> None:
        self._kernel = kernel
        self._buffers = buffers
        self._lengths: list[Value] = []

    def of(self, buffer: Value) -> Value:
        position, entry = self._buffers.index(buffer), self._kernel.regions[0].entry
        added = [Value(index, entry) for _ in range(len(self._lengths), position + 1)]
        append_arguments(self._kernel, added)
        self._lengths += added
        return self._lengths[position]


class _Words:
    """Each number has a slot in a word, the first in the lowest bits. A boolean's is a byte."""

    def __init__(self, buffer: Value, lengths: _ByteLengths) -> None:
        assert isinstance(buffer.type, MemRefType)
        self._b = Indices()
        self._buffer = buffer
        self._lengths = lengths
        self._type = buffer.type
        self._number = element_of(buffer.type.element)
        self._lanes = lanes(buffer.type.element)
        self._width = max(bit_width(self._number), 8)
        self._word = IntegerType(max(self._width, 32))
        self._slots = self._word.width // self._width

    def rewrite(self) -> None:
        type, buffer = self._type, self._buffer
        length = -(-type.length * self._lanes // self._slots) if type.is_static else DYNAMIC
        buffer.type = type.replace(shape=(length,), element=self._word)
        if isinstance(use := buffer.defining_op, memref.GetGlobalOp):
            declared = find_symbol(use, use.name_)
            assert declared is not None
            declared.attributes["type"] = TypeAttr(buffer.type)
        for user in buffer.users:
            if not isinstance(user, memref.DeallocOp):
                self._b.move_before(user)
                user.replace_all_uses_with(self._lowered(user))
                user.erase()
        self._b.sweep()

    def _lowered(self, op: Operation) -> Sequence[Value]:
        b, is_vector = self._b, self._number is not self._type.element
        if isinstance(op, memref.DimOp):
            return [b.value(self._size(op))]
        indices = map(folded, op.operands[memref_position(op) + 1 :])
        first = b.dot(0, indices, b.strides(self._type.shape, self._lanes))
        places = [self._locate(b.add(first, lane)) for lane in range(self._lanes)]
        if isinstance(op, memref.LoadOp):
            words = [(b(memref.LoadOp(self._buffer, [at])), shift) for at, shift in places]
            numbers = [self._extracted(*each) for each in words]
            if is_vector:
                return [b(vector.FromElementsOp.create(tuple(numbers), (op.result.type,), {}))]
            return numbers
        if isinstance(op, memref.StoreOp):
            stored: Sequence[Value] = op.operands[:1]
            if is_vector:
                types = [self._number] * self._lanes
                stored = b.insert(vector.ToElementsOp.create(tuple(stored), types, {})).results
            for number, place in zip(stored, places):
                self._store(number, *place)
            return ()
        ((at, shift),) = places

        def update(word: Value) -> Value:
            bits = self._placed(updated(b, op, self._extracted(word, shift)), shift)
            return bits.value if shift is None else (bits | ~self._mask(shift) & word).value

        return [self._extracted(exchange(b, self._buffer, [at], update), shift)]

    def _size(self, op: memref.DimOp) -> Index:
        b, type, axis = self._b, self._type, folded(op.dimension)
        if isinstance(axis, int) and not 0 <= axis < type.rank:
            raise op.error(f"asks for dimension {axis} of '{type}'")
        sizes: list[Index] = [*type.shape]
        if not type.is_static and not (isinstance(axis, int) and axis > 0):
            row = abs(type.length) * self._lanes
            if row % self._slots:
                sizes[0] = b.divide(self._lengths.of(self._buffer), row * self._width // 8)
            else:
                sizes[0] = b.divide(b(memref.DimOp(self._buffer, b.value(0))), row // self._slots)
        return b.pick(axis, sizes)

    def _locate(self, position: Index) -> tuple[Value, Expression | None]:
        """A number's word, and its lowest bit there unless it fills that."""
        b = self._b
        if self._slots == 1:
            return b.value(position), None
        slot = self._expression(b.value(position)).to(i32) & self._slots - 1
        return b.value(b.divide(position, self._slots)), slot * self._width

    def _store(self, number: Value, at: Value, shift: Expression | None) -> None:
        """Other invocations may be storing the rest of the word, or the same number here."""
        bits = self._placed(number, shift)
        if shift is None:
            self._b.insert(memref.StoreOp(bits.value, self._buffer, [at]))
            return
        kinds = arith.AtomicRMWKind
        for kind, operand in ((kinds.andi, bits | ~self._mask(shift)), (kinds.ori, bits)):
            self._b.insert(memref.AtomicRMWOp(operand.value, self._buffer, [at], kind))

    def _extracted(self, word: Value, shift: Expression | None) -> Value:
        bits = self._expression(word) if shift is None else self._expression(word) >> shift
        if self._number is i1:
            return (bits & 0xFF != 0).value
        return bits.to(IntegerType(self._width)).bitcast(self._number).value

    def _placed(self, number: Value, shift: Expression | None) -> Expression:
        bits = self._expression(number).bitcast(IntegerType(bit_width(number.type)))
        bits = bits.to(self._word, signed=False)
        return bits if shift is None else bits << shift

    def _mask(self, shift: Expression) -> Expression:
        return ((1 << self._width) - 1) << shift

    def _expression(self, value: Value) -> Expression:
        return Expression(self._b, value, "arith").unsigned
