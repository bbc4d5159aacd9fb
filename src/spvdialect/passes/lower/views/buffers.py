"""The flat buffer behind an argument, an allocation or any other memref that is no view."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from spvdialect.dialects import gpu, memref
from spvdialect.ir.attributes import ArrayAttr, DictionaryAttr, TypeAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.functions import function_type_of
from spvdialect.ir.signature import types_of
from spvdialect.ir.types import DYNAMIC, FunctionType, MemRefType, index
from spvdialect.passes.lower.descriptors import Extent, hidden_arguments
from spvdialect.passes.lower.views.bounds import upper_bound
from spvdialect.passes.lower.views.indices import Index, Indices, folded, mixed
from spvdialect.passes.lower.views.reach import is_open_ended
from spvdialect.passes.lower.views.view import View, element_bytes, element_in, stated_extents
from spvdialect.passes.shader.target import is_opencl, target_of


def is_simple(type: MemRefType) -> bool:
    """Whether the conversion to SPIR-V takes it as it is."""
    return type.layout is None and DYNAMIC not in type.shape[1:] and 0 not in type.shape


def of_allocation(b: Indices, op: Operation, number: int) -> View:
    """Makes it flat, and as large as it can ever be where that is evident."""
    type = _type_of(op.result)
    if type.symbols:
        raise op.error(f"allocates '{type}', whose layout is not constant")
    view = _whole(b, op.result, number, mixed(type.shape, op.operands, DYNAMIC))
    bounds = [upper_bound(size) for size in view.sizes]
    if None in bounds:
        raise op.error(
            "needs a static size, or one with an evident bound: "
            "Vulkan allocates nothing while a kernel runs"
        )
    length = view._replace(sizes=[bound or 0 for bound in bounds]).span(b)
    assert isinstance(length, int)
    op.result.type = _flat(type, max(length, 1))
    op.set_operands(())
    op.segments = (0, 0)
    _hold_what_is_viewed(op.result)
    return view


def of_argument(b: Indices, argument: Value, number: int, hidden: Mapping[Extent, Value]) -> View:
    """Makes an argument of a kernel flat."""
    type = _type_of(argument)
    argument.type = _flat(type, DYNAMIC) if is_open_ended(argument) else _bound_as(b, type)
    sizes: list[Index] = [hidden.get(Extent("size", n), size) for n, size in enumerate(type.shape)]
    if sizes[:1] == [DYNAMIC]:
        row = b.product(sizes[1:])
        assert isinstance(row, int)
        sizes[0] = b.divide(b(memref.DimOp(argument, b.value(0))), row)
    view = _whole(b, argument, number, sizes, type)
    strides = [hidden.get(Extent("stride", n), each) for n, each in enumerate(view.strides)]
    return view._replace(offset=hidden.get(Extent("offset"), view.offset), strides=strides)


def of_any_memref(b: Indices, value: Value, number: int) -> View:
    """Leaves it as it is, and asks it where its elements lie."""
    type = _type_of(value)
    if type.layout is None and type.rank == 1:
        return _whole(b, value, number, [b(memref.DimOp(value, b.value(0)))]).seen_as(type)
    view, base = _described(b, value)
    length = view.span(b)
    flat = b(memref.ReinterpretCastOp(base, [0], [length], [1], _flat(type, length)))
    return view._replace(buffers={number: flat}, choice=number)


def add_hidden_arguments(kernel: Operation) -> dict[Value, dict[Extent, Value]]:
    """For each memref argument, the new ones that describe it."""
    entry, count = kernel.regions[0].entry, len(function_type_of(kernel).inputs)
    hidden = {
        argument: {extent: Value(index, entry) for extent in _hidden(kernel, argument)}
        for argument in entry.arguments[:count]
        if isinstance(argument.type, MemRefType)
    }
    added = [value for extents in hidden.values() for value in extents.values()]
    append_arguments(kernel, added)
    return hidden


def append_arguments(kernel: Operation, added: Sequence[Value]) -> None:
    """Also brings the kernel's type up to date. Its attributions stay last."""
    entry, type = kernel.regions[0].entry, function_type_of(kernel)
    count = len(type.inputs)
    entry.arguments[count:count] = added
    inputs = types_of(entry.arguments[: count + len(added)])
    kernel.attributes["function_type"] = TypeAttr(FunctionType(inputs, type.results))
    if isinstance(notes := kernel.attributes.get("arg_attrs"), ArrayAttr):
        kernel.attributes["arg_attrs"] = ArrayAttr((*notes, *[DictionaryAttr.of({})] * len(added)))


def update_launch(b: Indices, launch: gpu.LaunchFuncOp, kernel: Operation) -> None:
    """Passes what its kernel takes, now that the arguments of that are flat."""
    b.move_before(launch)
    passed, hidden = list(launch.arguments), []
    for position, (value, type) in enumerate(zip(passed, function_type_of(kernel).inputs)):
        if not isinstance(type, MemRefType):
            continue
        view, base = _described(b, value)
        if value.type is not type:
            length = type.length if type.is_static else b.value(view.span(b))
            passed[position] = b(memref.ReinterpretCastOp(base, [0], [length], [1], type))
        for kind, axis in _hidden(kernel, value):
            extents = {"offset": [view.offset], "size": view.sizes, "stride": view.strides}
            hidden.append(b.value(extents[kind][axis]))
    launch.arguments = (*passed, *hidden)


def _hidden(kernel: Operation, argument: Value) -> list[Extent]:
    return hidden_arguments(_type_of(argument), has_length=not is_opencl(target_of(kernel)))


def _type_of(value: Value) -> MemRefType:
    assert isinstance(value.type, MemRefType)
    return value.type


def _hold_what_is_viewed(buffer: Value) -> None:
    """Bytes that are only ever seen as one type are allocated as that."""
    users = [user for user in buffer.users if not isinstance(user, memref.DeallocOp)]
    views = [user for user in users if isinstance(user, memref.ViewOp)]
    elements = {element_in(view.result) for view in views}
    if views != users or len(elements) != 1:
        return
    size, shifts = element_bytes(element := elements.pop()), [folded(v.byte_shift) for v in views]
    if element is index and set(shifts) == {0}:
        size = 4  # the least that it can have
    if size and not any(shift % size for shift in shifts if isinstance(shift, int)):
        length = -(-_type_of(buffer).length // size)
        buffer.type = _type_of(buffer).replace(shape=(length,), element=element)


def _flat(type: MemRefType, length: Index) -> MemRefType:
    return type.replace(shape=(length if isinstance(length, int) else DYNAMIC,), layout=None)


def _bound_as(b: Indices, type: MemRefType) -> MemRefType:
    """SPIR-V has no empty array, but one whose length is left open."""
    if None in stated_extents(type):
        return _flat(type, DYNAMIC)
    length = View(type, {}, 0, 0, type.offset, type.shape, type.strides).span(b)
    return _flat(type, length or DYNAMIC)


def _whole(
    b: Indices, buffer: Value, number: int, sizes: Sequence[Index], type: MemRefType | None = None
) -> View:
    type = type or _type_of(buffer)
    strides = type.strides if type.layout else b.strides(sizes)
    return View(type, {number: buffer}, number, 0, type.offset, sizes, strides)


def _described(b: Indices, value: Value) -> tuple[View, Value]:
    """A view that has no buffer yet, and the memory that it lies in."""
    type = _type_of(value)
    indices = [index] * type.rank
    base, *extents = b.insert(memref.ExtractStridedMetadataOp(value, indices, indices)).results
    return View(type, {}, 0, 0, 0, (), ()).with_extents(extents).seen_as(type), base
