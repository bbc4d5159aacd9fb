"""Gives each buffer of a kernel its storage class, once each access names its buffer."""

from __future__ import annotations

from spvdialect.dialects import builtin, memref, spirv
from spvdialect.ir.attributes import Attribute, TypeAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.functions import function_type_of
from spvdialect.ir.signature import types_of
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import FunctionType, MemRefType
from spvdialect.passes.lower.views.flatten import unflattened
from spvdialect.passes.shader.target import target_of
from spvdialect.passes.to_spirv.atomics import expand_atomics
from spvdialect.passes.to_spirv.memory_spaces import HOME, is_private, mapped_space
from spvdialect.passes.to_spirv.words import pack_words
from spvdialect.rewrite.builder import Builder
from spvdialect.types.gpu_attributes import ATTRIBUTION_KEYS, KERNEL, attributions

_Storage = spirv.StorageClass
_BOUND = (_Storage.StorageBuffer, _Storage.Generic, _Storage.CrossWorkgroup, _Storage.Uniform)


def allocate_attributions(function: Operation) -> None:
    """Turns the memory that a `gpu.func` owns into allocations."""
    entry = function.regions[0].entry
    b = Builder(entry, entry.first, function)
    for space, arguments in attributions(function).items():
        for argument in arguments:
            allocation = memref.AllocaOp.create((), (argument.type,), {}, segments=(0, 0))
            if isinstance(argument.type, MemRefType) and not argument.type.is_static:
                raise function.error(f"needs a static size for its {space.name} memory")
            allocation.attributes[HOME] = mapped_space(space) or space
            argument.replace_all_uses_with(b(allocation))
    del entry.arguments[len(function_type_of(function).inputs) :]
    for key in ATTRIBUTION_KEYS:
        function.attributes.pop(key, None)


def resolve_memory(function: Operation) -> None:
    """For a function that neither passes memrefs to others nor gets any from them."""
    for op in unflattened(function):
        if not isinstance(op, builtin.UnrealizedConversionCastOp):  # an earlier conversion's
            raise op.error("cannot be converted to SPIR-V")
    for op in function.walk():
        if isinstance(op, memref.AllocOp | memref.AllocaOp):
            _move(op.result, _Storage.Function if is_private(op.result) else _Storage.Workgroup)
            op.attributes.pop(HOME, None)
        elif isinstance(op, memref.GetGlobalOp):
            _place_global(op)
    if KERNEL in function.attributes:
        for argument in filter(_is_memref, function.regions[0].entry.arguments):
            space = _space(argument)
            if space not in _BOUND:
                raise function.error(
                    f"takes '{argument.type}', but the host can bind only storage "
                    "and uniform buffers"
                )
            _move(
                argument, _Storage.Uniform if space is _Storage.Uniform else _Storage.StorageBuffer
            )
    expand_atomics(function, target_of(function))
    pack_words(function, target_of(function))
    if KERNEL in function.attributes:
        inputs = types_of(function.regions[0].entry.arguments)
        function.attributes["function_type"] = TypeAttr(FunctionType(inputs, ()))


def _place_global(use: memref.GetGlobalOp) -> None:
    """Each invocation has its own copy of a constant."""
    declared, space = find_symbol(use, use.name_), _space(use.result)
    assert isinstance(declared, memref.GlobalOp)
    if declared.initial_value is None and space is not _Storage.Workgroup:
        raise declared.error("is only declared, and a kernel cannot be linked with its definition")
    if declared.constant:
        for user in use.result.users:
            if not isinstance(user, memref.LoadOp | memref.DimOp):
                raise user.error(f"writes to the constant '{use.name_}'")
    elif space not in (_Storage.Workgroup, _Storage.Private, _Storage.Function):
        raise declared.error(
            "is neither constant nor in workgroup or private memory; pass it to the kernel instead"
        )
    is_shared = space is _Storage.Workgroup and not declared.constant
    _move(use.result, _Storage.Workgroup if is_shared else _Storage.Private)
    declared.attributes["type"] = TypeAttr(use.result.type)


def _is_memref(value: Value) -> bool:
    return isinstance(value.type, MemRefType)


def _space(buffer: Value) -> Attribute | None:
    assert isinstance(buffer.type, MemRefType)
    return mapped_space(buffer.type.memory_space)


def _move(buffer: Value, storage: spirv.StorageClass) -> None:
    buffer.type = buffer.type.replace(memory_space=storage)
