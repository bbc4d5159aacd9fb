"""Makes the globals of a `gpu.module` flat."""

from __future__ import annotations

from typing import Any

from spvdialect.dialects import gpu, memref
from spvdialect.ir.attributes import DenseAttr, ElementsAttr, TypeAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.elements import DenseComplexAttr, DenseResourceAttr, SparseAttr
from spvdialect.ir.types import ComplexType, MemRefType, TensorType, Type
from spvdialect.limits import MAX_ELEMENTS
from spvdialect.passes.lower.views.indices import Indices
from spvdialect.passes.lower.views.view import element_bytes
from spvdialect.types.spirv_constants import symbol_type


def flatten_globals(module: gpu.GPUModuleOp) -> None:
    """Each use gets a view with the old type. Only kernels could use them, so the rest go."""
    used = {use.name_ for use in module.walk(memref.GetGlobalOp)}
    b, flat = Indices(), {}
    for op in module.body.entry.ops:
        if isinstance(op, memref.GlobalOp) and isinstance(type := symbol_type(op), MemRefType):
            if op.sym_name not in used:
                op.discard()
                continue
            if type.layout:
                raise op.error(f"has type '{type}', but a kernel's global can have no layout")
            length, value = type.length or 1, op.initial_value
            if isinstance(value, ElementsAttr):
                numbers = _numbers(op, value) if type.length else [_zero(type.element)]
                kind = DenseComplexAttr if isinstance(type.element, ComplexType) else DenseAttr
                op.initial_value = kind(numbers, TensorType((length,), type.element))
            if type.shape != (length,):
                flat[op.sym_name] = type.replace(shape=(length,))
                op.attributes["type"] = TypeAttr(flat[op.sym_name])
    for use in module.walk(memref.GetGlobalOp):
        if use.name_ in flat and isinstance(type := use.result.type, MemRefType):
            b.move_before(use)
            buffer = b(memref.GetGlobalOp(use.name_, flat[use.name_]))
            strides = b.strides(type.shape)
            use.replace_all_uses_with(
                b(memref.ReinterpretCastOp(buffer, [0], type.shape, strides, type))
            )
            use.erase()


def _zero(element: Type) -> Any:
    return (0, 0) if isinstance(element, ComplexType) else 0


def _numbers(op: Operation, value: ElementsAttr) -> list[Any]:
    """The bits of each element in row-major order, or of one for all."""
    if isinstance(value, DenseAttr | DenseComplexAttr):
        return list(value.values)
    type = symbol_type(op)
    assert isinstance(type, MemRefType)
    if type.length > MAX_ELEMENTS:
        raise op.error(f"exceeds the limit of {MAX_ELEMENTS} elements")
    if isinstance(value, SparseAttr):
        numbers, given = [_zero(type.element)] * type.length, _numbers(op, value.values)
        for n, place in reversed(list(enumerate(value.places))):
            position = sum(at * stride for at, stride in zip(place, type.strides))
            numbers[position] = given[n % len(given)]
        return numbers
    size = 0 if isinstance(type.element, ComplexType) else element_bytes(type.element)
    if (
        isinstance(value, DenseResourceAttr)
        and size
        and len(value.data or b"") == size * type.length
    ):
        data = value.data or b""
        return [int.from_bytes(data[n : n + size], "little") for n in range(0, len(data), size)]
    raise op.error("has an initial value that does not give a number for each element")
