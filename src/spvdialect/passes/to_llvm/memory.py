"""Variables, access chains, loads, stores and atomics."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.dialects import llvm, spirv
from spvdialect.ir.attributes import IntegerAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import Type, VectorType, i8, i64
from spvdialect.passes.to_llvm.lowering import Lowering, count_parts
from spvdialect.passes.to_llvm.types import Layout
from spvdialect.recursion import recursive
from spvdialect.rewrite.conversion import Converters, Decline
from spvdialect.rewrite.expression import Expression
from spvdialect.types.llvm import ArrayType, StructType, alignment_of, ptr, size_of
from spvdialect.types.llvm_attributes import DYNAMIC_INDEX
from spvdialect.types.spirv_facts import as_pointer, pointee

converters = Converters()

_CHAINS = (spirv.AccessChainOp, spirv.InBoundsAccessChainOp)
_STEPPING_CHAINS = (spirv.PtrAccessChainOp, spirv.InBoundsPtrAccessChainOp)
_KEEP_LAYOUT = (
    *(*_CHAINS, spirv.LoadOp, spirv.StoreOp, spirv.CopyMemoryOp),
    *(spirv.PtrEqualOp, spirv.PtrNotEqualOp),
)
_STRICT = llvm.AtomicOrdering.seq_cst


def layout_of(lowering: Lowering, pointer: Value) -> Layout:
    """Of what a SPIR-V pointer points to."""
    return lowering.layouts.get(pointer) or lowering.types.layout(pointee(pointer.type))


def step_of(lowering: Lowering, pointer: Value) -> Type:
    """As large as the distance from what a SPIR-V pointer points to, to the next element."""
    stride = as_pointer(pointer.type).stride
    return ArrayType(stride, i8) if stride else layout_of(lowering, pointer).storage


def needed_alignment(layout: Layout) -> int | None:
    """For a variable; None where LLVM's own is enough."""
    return layout.alignment if alignment_of(layout.storage) < layout.alignment else None


def _known(index: int | Value) -> int | None:
    if isinstance(index, int):
        return index
    owner = index.owner
    value = owner.value if isinstance(owner, llvm.ConstantOp) else None
    return value.value if isinstance(value, IntegerAttr) else None


def _gep(lowering: Lowering, base: Value, type: Type, indices: Sequence[int | Value]) -> Value:
    def fits(index: int | Value) -> bool:
        return isinstance(index, int) and index < 1 << 28  # MLIR keeps 29 bits of a constant

    values = [
        i if isinstance(i, Value) else lowering.number(i, i64) for i in indices if not fits(i)
    ]
    raw = [i if isinstance(i, int) and fits(i) else DYNAMIC_INDEX for i in indices]
    return lowering(llvm.GEPOp(base, values, raw, type, ptr))


def _descend(
    lowering: Lowering, pointer: Value, layout: Layout, indices: Sequence[int | Value]
) -> tuple[Value, Layout]:
    """Takes as many steps in each `getelementptr` as LLVM's types allow."""
    start, path, reached = layout.indexed, list[int | Value](), layout.indexed

    def flush() -> Value:
        return _gep(lowering, pointer, start, [0, *path]) if path else pointer

    for index in indices:
        if reached is not layout.indexed:
            pointer, start, path = flush(), layout.indexed, []
        if layout.element is not None:
            assert isinstance(layout.indexed, ArrayType)
            path.append(index)
            reached, layout = layout.indexed.element, layout.element
            continue
        member = _known(index)
        if member is None or not 0 <= member < len(layout.members):
            raise Decline("needs a constant index into a struct")
        if layout.is_direct:
            path.append(member)
            reached = layout.members[member].storage
        else:
            pointer, path = _gep(lowering, flush(), i8, [layout.offsets[member]]), []
            start = reached = layout.members[member].indexed
        layout = layout.members[member]
    return flush(), layout


def _alignment(pointer: Value, layout: Layout) -> int | None:
    """SPIR-V aligns a vector only as its components."""
    is_variable = isinstance(pointer.owner, llvm.AllocaOp | llvm.AddressOfOp)
    is_loose = not is_variable and alignment_of(layout.value) > layout.alignment
    return layout.alignment if is_loose else None


@recursive
def load(
    lowering: Lowering, pointer: Value, layout: Layout, source: Operation | None = None
) -> Value:
    if layout.is_direct:
        op = llvm.LoadOp(pointer, layout.value, _alignment(pointer, layout))
        return lowering(_with_access(op, layout, source))
    places = (_descend(lowering, pointer, layout, [n]) for n in range(count_parts(layout.value)))
    return lowering.join(layout.value, [load(lowering, *place, source) for place in places])


@recursive
def store(
    lowering: Lowering,
    value: Value,
    pointer: Value,
    layout: Layout,
    source: Operation | None = None,
) -> None:
    if layout.is_direct:
        op = llvm.StoreOp(value, pointer, _alignment(pointer, layout))
        lowering.insert(_with_access(op, layout, source))
        return
    for index, part in enumerate(lowering.split(value)):
        store(lowering, part, *_descend(lowering, pointer, layout, [index]), source)


def _with_access(
    op: llvm.LoadOp | llvm.StoreOp, layout: Layout, source: Operation | None
) -> Operation:
    access = source and source.attributes.get("memory_access")
    if source and isinstance(access, spirv.MemoryAccess):
        op.volatile = spirv.MemoryAccess.Volatile in access
        op.nontemporal = spirv.MemoryAccess.Nontemporal in access
        alignment = source.attributes.get("alignment")
        if isinstance(alignment, IntegerAttr) and alignment.bits.bit_count() == 1:
            # It is promised for the whole, so a part can count on no more than its own.
            op.alignment = min(alignment.bits, layout.alignment)
    return op


def first_contents(lowering: Lowering, value: Value, layout: Layout) -> Value:
    """A constant whose bytes lie as `layout` says, for a global's initializer."""
    if layout.is_direct:
        return value
    if isinstance(value.owner, llvm.ZeroOp):
        return lowering(llvm.ZeroOp(layout.storage))
    fields: list[Value] = []
    end = 0
    for offset, part in sorted(_scalars(lowering, value, layout, 0), key=lambda each: each[0]):
        if offset < end:
            raise Decline("has an initializer whose parts overlap")
        if offset > end:
            fields.append(lowering(llvm.ZeroOp(ArrayType(offset - end, i8))))
        fields.append(part)
        end = offset + size_of(part.type)
    fields.append(lowering(llvm.ZeroOp(ArrayType(max(size_of(layout.storage) - end, 0), i8))))
    return lowering.join(StructType(tuple([field.type for field in fields]), True), fields)


@recursive
def _scalars(lowering: Lowering, value: Value, layout: Layout, at: int) -> list[tuple[int, Value]]:
    if not isinstance(value.type, ArrayType | StructType | VectorType):
        return [(at, value)]
    found = []
    for index, part in enumerate(lowering.split(value)):
        offset = layout.offsets[index] if layout.members else index * _stride(layout)
        found += _scalars(lowering, part, layout.part(index), at + offset)
    return found


def _stride(layout: Layout) -> int:
    assert isinstance(layout.indexed, ArrayType)
    return size_of(layout.indexed.element)


@converters.on(spirv.VariableOp)
def _variable(lowering: Lowering, op: Operation, *initializer: Value) -> Value:
    layout, function = layout_of(lowering, op.result), op.enclosing("function")
    # Inside a loop, an alloca would take more of the stack each time round.
    block = function.regions[0].entry if function else lowering.block
    with lowering.at(block, op if block is op.parent else block.last):
        one = lowering.number(1)
        pointer = lowering(llvm.AllocaOp(one, layout.storage, ptr, needed_alignment(layout)))
    for value in initializer:
        store(lowering, value, pointer, layout)
    return pointer


@converters.on(*_CHAINS, *_STEPPING_CHAINS)
def _access_chain(lowering: Lowering, op: Operation, pointer: Value, *indices: Value) -> Value:
    layout = layout_of(lowering, op.operands[0])
    if isinstance(op, _STEPPING_CHAINS):
        step = step_of(lowering, op.operands[0])
        pointer, indices = _gep(lowering, pointer, step, indices[:1]), indices[1:]
    pointer, layout = _descend(lowering, pointer, layout, indices)
    if layout is not layout_of(lowering, op.result):
        for user in op.result.users:
            is_stored = isinstance(user, spirv.StoreOp) and user.value is op.result
            if is_stored or not isinstance(user, _KEEP_LAYOUT):
                raise Decline(f"points into a matrix with a layout, which '{user.name}' would lose")
        lowering.layouts[op.result] = layout
    return pointer


@converters.on(spirv.LoadOp)
def _load(lowering: Lowering, op: Operation, pointer: Value, *_: Value) -> Value:
    return load(lowering, pointer, layout_of(lowering, op.operands[0]), op)


@converters.on(spirv.StoreOp)
def _store(lowering: Lowering, op: Operation, pointer: Value, value: Value, *_: Value) -> tuple[()]:
    store(lowering, value, pointer, layout_of(lowering, op.operands[0]), op)
    return ()


@converters.on(spirv.CopyMemoryOp)
def _copy(lowering: Lowering, op: Operation, target: Value, source: Value, *_: Value) -> tuple[()]:
    value = load(lowering, source, layout_of(lowering, op.operands[1]))
    store(lowering, value, target, layout_of(lowering, op.operands[0]))
    return ()


@converters.on(spirv.ArrayLengthOp)
def _array_length(lowering: Lowering, op: Operation, pointer: Value) -> Value:
    """The host defines a global `NAME_size`, with the buffer's size in bytes."""
    address = op.operands[0].owner
    if not (isinstance(address, spirv.AddressOfOp) and isinstance(pointer.owner, llvm.AddressOfOp)):
        raise Decline("needs the address of a global variable itself")
    variable, layout = lowering.symbols.ops[address.variable], layout_of(lowering, address.result)
    if variable not in lowering.buffer_sizes:
        name = lowering.names.fresh(f"{pointer.owner.global_name}_size")
        lowering.buffer_sizes[variable] = llvm.GlobalOp(name, i64, 0, constant=True)
        lowering.declare(lowering.buffer_sizes[variable])
    place = lowering(llvm.AddressOfOp(lowering.buffer_sizes[variable].sym_name, ptr))
    size = Expression(lowering, lowering(llvm.LoadOp(place, i64)), "llvm")
    room = (size - layout.offsets[-1]).apply(llvm.SMaxOp, 0)
    length = room.unsigned / max(_stride(layout.members[-1]), 1)
    return length.to(lowering.result_type(op)).value


_UPDATES: dict[type[Operation], str] = {
    spirv.AtomicExchangeOp: "xchg", spirv.AtomicIAddOp: "add", spirv.AtomicISubOp: "sub",
    spirv.AtomicIIncrementOp: "add", spirv.AtomicIDecrementOp: "sub",
    spirv.AtomicSMinOp: "min", spirv.AtomicSMaxOp: "max",
    spirv.AtomicUMinOp: "umin", spirv.AtomicUMaxOp: "umax",
    spirv.AtomicAndOp: "and", spirv.AtomicOrOp: "or", spirv.AtomicXorOp: "xor",
    spirv.EXTAtomicFAddOp: "fadd", spirv.EXTAtomicFMinOp: "fmin", spirv.EXTAtomicFMaxOp: "fmax",
}  # fmt: skip


def _atomic_type(lowering: Lowering, op: Operation) -> Type:
    type = layout_of(lowering, op.operands[0]).value
    if isinstance(type, VectorType):
        raise Decline("on a vector has no conversion to LLVM")
    return type


@converters.on(*_UPDATES)
def _atomic_update(lowering: Lowering, op: Operation, pointer: Value, *given: Value) -> Operation:
    held = _atomic_type(lowering, op)
    value = given[0] if given else lowering.number(1, held)
    return llvm.AtomicRMWOp(pointer, value, llvm.AtomicBinOp.named(_UPDATES[type(op)]), _STRICT)


@converters.on(spirv.AtomicCompareExchangeOp, spirv.AtomicCompareExchangeWeakOp)
def _exchange_if(
    lowering: Lowering, op: Operation, pointer: Value, new: Value, old: Value
) -> Value:
    return lowering.extract(lowering(llvm.AtomicCmpXchgOp(pointer, old, new, _STRICT, _STRICT)), 0)


@converters.on(spirv.AtomicLoadOp)
def _atomic_load(lowering: Lowering, op: Operation, pointer: Value) -> Operation:
    type = _atomic_type(lowering, op)
    return llvm.LoadOp(pointer, type, size_of(type), ordering=_STRICT)


@converters.on(spirv.AtomicStoreOp)
def _atomic_store(lowering: Lowering, op: Operation, pointer: Value, value: Value) -> Operation:
    return llvm.StoreOp(value, pointer, size_of(_atomic_type(lowering, op)), ordering=_STRICT)
