"""`convert-memref-to-spirv`, for memrefs that have a storage class."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from spvdialect.dialects import memref, spirv
from spvdialect.ir.attributes import ArrayAttr, Attribute, DenseAttr, ElementsAttr
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.elements import DenseComplexAttr
from spvdialect.ir.types import (
    DYNAMIC,
    IntegerType,
    MemRefType,
    TensorType,
    VectorType,
    element_of,
    i1,
    i8,
    i32,
    index,
)
from spvdialect.meaning.lanes import known_integer
from spvdialect.passes.shader.storage import ORDERED_MEMORY
from spvdialect.passes.to_spirv.atomics import INSTRUCTIONS
from spvdialect.passes.to_spirv.formulas import (
    exact,
    part,
)
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.passes.to_spirv.types import storage_class
from spvdialect.rewrite.conversion import Converters, Decline, Replacement
from spvdialect.rewrite.expression import Expression
from spvdialect.types.builtin_facts import bit_width
from spvdialect.types.spirv_constants import symbol_type

CONVERTERS = Converters()
_Storage = spirv.StorageClass
_Semantics = spirv.MemorySemantics
_READ_ONLY = (_Storage.Uniform, _Storage.UniformConstant, _Storage.PushConstant, _Storage.Input)


def convert_memref_to_spirv(root: Operation, use_64bit_index: bool = False) -> None:
    """Lowers the memrefs that have a storage class to SPIR-V."""
    Lowering(CONVERTERS, use_64bit_index=use_64bit_index).run(root)


def _type_of(buffer: Value) -> MemRefType:
    assert isinstance(buffer.type, MemRefType)
    return buffer.type


def _pointers(b: Lowering, type: MemRefType, base: Value, indices: Sequence[Value]) -> list[Value]:
    """To an element, or to each of its components where they lie apart."""
    stride = b.types.packing(type)[1]
    offset = indices[0] if indices else b.constant(0, b.index)
    for size, at in zip(type.shape[1:], indices[1:]):
        start = b.emit(spirv.IMulOp, (offset, b.constant(size, b.index)), b.index)
        offset = b.emit(spirv.IAddOp, (start, at), b.index)
    offsets = [offset]
    if stride > 1:
        first = exact(b, offset) * stride
        offsets = [first.value, *[(first + lane).value for lane in range(1, stride)]]
    return [b.element(base, at) for at in offsets]


@CONVERTERS.on(memref.LoadOp)
def _load(b: Lowering, op: Operation, base: Value, *indices: Value) -> Replacement:
    type = _type_of(op.operands[0])
    element = b.types[type.element]
    parts = [b.load(pointer) for pointer in _pointers(b, type, base, indices)]
    if parts[0].type is i8 and element_of(element) is i1:
        # Widened first: a target may store bytes and yet not compute with them.
        parts = [(exact(b, byte).unsigned.to(i32) != 0).value for byte in parts]
    return parts if len(parts) == 1 else spirv.CompositeConstructOp(parts, element)


@CONVERTERS.on(memref.StoreOp)
def _store(b: Lowering, op: Operation, value: Value, base: Value, *indices: Value) -> Replacement:
    type = _type_of(op.operands[1])
    if storage_class(type) in _READ_ONLY:
        raise Decline(f"writes to {storage_class(type).name} memory, which can only be read")
    pointers = _pointers(b, type, base, indices)
    for lane, pointer in enumerate(pointers):
        stored = value if len(pointers) == 1 else part(exact(b, value), lane).value
        if stored.type is i1 and b.types.packing(type)[0] is i8:
            stored = exact(b, stored).to(i32).unsigned.to(i8).value
        b.store(pointer, stored)
    return ()


def _scope_of(type: MemRefType, update: str, is_offered: bool) -> spirv.Scope:
    scopes = {_Storage.StorageBuffer: spirv.Scope.Device, _Storage.Workgroup: spirv.Scope.Workgroup}
    if not is_offered or bit_width(type.element) < 32 or storage_class(type) not in scopes:
        raise Decline(f"needs an atomic {update} on '{type}', which Vulkan lacks")
    return scopes[storage_class(type)]


@CONVERTERS.on(memref.AtomicRMWOp)
def _atomic(b: Lowering, op: Operation, value: Value, base: Value, *indices: Value) -> Operation:
    type, name = _type_of(op.operands[1]), op.attributes["kind"].bare
    scope = _scope_of(type, f"'{name}'", name in INSTRUCTIONS)
    (pointer,) = _pointers(b, type, base, indices)
    attributes = INSTRUCTIONS[name].signature.wrap(scope, _Semantics.AcquireRelease)
    return INSTRUCTIONS[name].create((pointer, value), (value.type,), attributes)


@CONVERTERS.on(memref.GenericAtomicRMWOp)
def _compare_exchange(b: Lowering, op: Operation, base: Value, *indices: Value) -> Operation:
    """The body is tried on the latest element, until that has not changed meanwhile."""
    type, element = _type_of(op.operands[0]), b.types[op.result.type]
    scope = _scope_of(type, "compare-exchange", isinstance(element, IntegerType))
    (pointer,) = _pointers(b, type, base, indices)
    entry, again, merge = Block(), Block(), Block([element])
    (attempt,) = op.regions[0].take_blocks()
    (expected,), (new,) = attempt.arguments, attempt.terminator.operands
    attempt.terminator.discard()
    relaxed, ordered = _Semantics(0), _Semantics.AcquireRelease | ORDERED_MEMORY
    first = b(spirv.AtomicLoadOp(pointer, scope, relaxed))
    with b.at(entry):
        b.insert(spirv.BranchOp(attempt, [first]))
    with b.at(attempt):
        found = b(spirv.AtomicCompareExchangeOp(pointer, new, expected, scope, ordered, relaxed))
        has_changed = exact(b, found) != expected
        b.insert(spirv.BranchConditionalOp(has_changed.value, again, merge, (), [found]))
    with b.at(again):
        b.insert(spirv.BranchOp(attempt, [found]))
    with b.at(merge):
        b.insert(spirv.MergeOp(merge.arguments))
    return spirv.LoopOp([element], body=Region([entry, attempt, again, merge]))


@CONVERTERS.on(memref.AllocaOp, memref.AllocOp)
def _allocate(b: Lowering, op: Operation, *sizes: Value) -> Operation:
    if sizes:
        raise Decline("needs a static size: Vulkan allocates nothing while a kernel runs")
    pointer, storage = b.types[op.result.type], storage_class(_type_of(op.result))
    if storage is _Storage.Function:
        return spirv.VariableOp(pointer)
    if storage is not _Storage.Workgroup:
        raise Decline(f"can allocate Function or Workgroup memory, but not {storage.name}")
    scope = b.scope(op)
    name = b.declare(scope, f"__workgroup_mem__{scope.workgroup_variables}", pointer)
    scope.workgroup_variables += 1
    return spirv.AddressOfOp(name, pointer)


@CONVERTERS.on(memref.GlobalOp)
def _global(b: Lowering, op: memref.GlobalOp) -> Operation:
    type, value = symbol_type(op), op.initial_value
    assert isinstance(type, MemRefType)
    if storage_class(type) not in (_Storage.Private, _Storage.Workgroup):
        raise Decline(
            f"can declare Private or Workgroup memory, but not {storage_class(type).name}"
        )
    if not isinstance(value, ElementsAttr):
        return spirv.GlobalVariableOp(op.sym_name, b.types[type])
    if storage_class(type) is _Storage.Workgroup:
        raise Decline("has an initial value, which workgroup memory cannot have")
    return spirv.GlobalVariableOp(op.sym_name, b.types[type], ArrayAttr([_array(b, type, value)]))


def _array(b: Lowering, type: MemRefType, value: ElementsAttr) -> Attribute:
    element = b.types[type.element]
    if isinstance(value, DenseComplexAttr) and isinstance(element, VectorType):
        pairs = [DenseAttr(pair, element) for pair in value.values]
        return ArrayAttr(pairs * (type.length // len(pairs)))
    if not isinstance(value, DenseAttr):
        raise Decline("has an initial value that is not dense")
    if type.element is index and not all(map(b.index.holds, value.values)):
        raise Decline(f"does not fit the {b.index.width} bits that an index has")
    return DenseAttr(value.values, TensorType((type.length,), element))


@CONVERTERS.on(memref.GetGlobalOp)
def _get_global(b: Lowering, op: memref.GetGlobalOp) -> Operation:
    type = _type_of(op.result)
    declared = b.scope(op).symbols.get(op.name_)
    if isinstance(declared, memref.GlobalOp):
        if "symbol_table" not in b.root.traits:
            raise Decline("names a global that keeps its type")
        _global(b, declared).discard()  # declines where that does
    return spirv.AddressOfOp(op.name_, b.types[type])


@CONVERTERS.on(memref.DeallocOp)
def _deallocate(b: Lowering, op: Operation, base: Value) -> Replacement:
    if storage_class(_type_of(op.operands[0])) not in (_Storage.Function, _Storage.Workgroup):
        raise Decline("can free only Function or Workgroup memory")
    return ()


@CONVERTERS.on(memref.DimOp)
def _dim(b: Lowering, op: Operation, base: Value, axis: Value) -> Value:
    type, known = _type_of(op.operands[0]), known_integer(op.operands[1])

    def size(number: int) -> Expression:
        if type.shape[number] != DYNAMIC:
            return exact(b, b.constant(type.shape[number], b.index))
        length = exact(b, b(spirv.ArrayLengthOp(base, 0, i32))).unsigned.to(b.index)
        row = prod(type.shape[1:]) * b.types.packing(type)[1]
        return length if row == 1 else length.unsigned / row

    if known is not None and not 0 <= known < type.rank:
        raise Decline(f"asks for dimension {known} of '{type}'")
    chosen = size(known or 0)
    for number in range(1, type.rank) if known is None else ():
        chosen = (exact(b, axis) == number).choose(size(number), chosen)
    return chosen.value
