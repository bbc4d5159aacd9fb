"""Gives each value of a narrow type that the target lacks 32 bits."""

from __future__ import annotations

from collections.abc import Container, Mapping

from spvdialect.dialects import arith, memref
from spvdialect.ir.attributes import (
    Attribute,
    DenseAttr,
    FloatAttr,
    IntegerAttr,
    TypeAttr,
    scalar_from_bits,
)
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.signature import types_of
from spvdialect.ir.symbol_references import values_defined_by
from spvdialect.ir.types import (
    FunctionType,
    MemRefType,
    Type,
    VectorType,
    bf16,
    element_of,
    f16,
    f32,
    i8,
    i16,
    i32,
    with_element,
)
from spvdialect.passes.lower.narrow.numbers import fitted, holder_of
from spvdialect.passes.lower.narrow.ops import Site
from spvdialect.passes.lower.narrow.rounding import expand_rounding_modes
from spvdialect.passes.shader.target import can_compute, can_store, target_of
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.conversion import TypeConverter
from spvdialect.rewrite.expression import Expression
from spvdialect.types.gpu_attributes import KERNEL

_NARROW: tuple[Type, ...] = (i8, i16, f16, bf16)


class _Widened(TypeConverter):
    def __init__(self, narrow: set[Type]) -> None:
        self._narrow = narrow

    def convert(self, type: Type) -> Type:
        if isinstance(type, FunctionType):
            sides = (type.inputs, type.results)
            return FunctionType(*[tuple([self[each] for each in side]) for side in sides])
        if isinstance(type, VectorType | MemRefType):
            return type.replace(element=self[type.element])
        return holder_of(type) if type in self._narrow else type

    def attribute(self, attribute: Attribute) -> Attribute:
        if isinstance(attribute, TypeAttr):
            return TypeAttr(self[attribute.value])
        if isinstance(attribute, IntegerAttr | FloatAttr) and attribute.type in self._narrow:
            return _held(attribute)
        if isinstance(attribute, DenseAttr) and (element := attribute.type.element) in self._narrow:
            elements = [_held(scalar_from_bits(each, element)) for each in attribute.values]
            return DenseAttr.of(elements, attribute.type.replace(element=holder_of(element)))
        return attribute


def _held(scalar: IntegerAttr | FloatAttr) -> IntegerAttr | FloatAttr:
    if isinstance(scalar, FloatAttr):
        return FloatAttr.of(scalar.value, f32)
    return IntegerAttr(scalar.value, i32)


def widen_narrow_numbers(module: Operation, *, push_constants: bool = True) -> None:
    """Each access must name its buffer. Those of the host keep their types."""
    expand_rounding_modes(module)
    target = target_of(module)
    narrow = {each for each in _NARROW if not can_compute(target, each)}
    unpassed = {each for each in _NARROW if not can_store(target, each, is_pushed=push_constants)}
    types, ops = _Widened(narrow), list(module.walk())
    kernels = [op for op in ops if KERNEL in op.attributes]
    arguments = {each: each.type for op in kernels for each in op.regions[0].entry.arguments}
    buffers = {each for each, type in arguments.items() if isinstance(type, MemRefType)}
    changed = [
        value
        for op in ops
        for value in values_defined_by(op)
        if types[value.type] is not value.type and value not in buffers
    ]

    numbers = [value for value in changed if element_of(value.type) in narrow]
    touched = {op for value in numbers for op in (value.owner, *value.users)}
    sites = [Site(op, narrow) for op in ops if op in touched]
    for value in changed:
        value.type = types[value.type]
    for op in ops:
        if isinstance(op, arith.ConstantOp | memref.GlobalOp) or "function" in op.traits:
            for key in {"value", "initial_value", "type", "function_type"} & op.attributes.keys():
                op.attributes[key] = types.attribute(op.attributes[key])
    for site in sites:
        site.rewrite()
    for kernel in kernels:
        _receive_arguments(kernel, arguments, unpassed)


def _receive_arguments(
    kernel: Operation, written: Mapping[Value, Type], unpassed: Container[Type]
) -> None:
    """The host passes a number as it is written if it can, and else in 32 bits."""
    entry = kernel.regions[0].entry
    b = Builder(entry, entry.first, kernel)
    for position, old in enumerate(entry.arguments):
        type, element = written[old], element_of(written[old])
        if element in unpassed or old.type is not type:
            passed = with_element(type, holder_of(element)) if element in unpassed else type
            entry.arguments[position] = Value(passed, entry)
            x = Expression(b, entry.arguments[position], "arith")
            new = fitted(x, element) if passed is old.type else x.to(element_of(old.type))
            old.replace_all_uses_with(new.value)
    kernel.attributes["function_type"] = TypeAttr(FunctionType(types_of(entry.arguments), ()))
