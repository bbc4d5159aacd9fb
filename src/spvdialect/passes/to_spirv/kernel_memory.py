"""Makes each access in a kernel name its buffer, and gives each buffer its storage class.

Vulkan's pointers cannot be chosen at run time. A memref that is selected, yielded or carried
around a loop becomes a number, and each access to it a switch over the buffers it may stand for.
"""

from __future__ import annotations

from collections import defaultdict

from spvdialect.dialects import arith, memref, scf, spirv
from spvdialect.ir.attributes import Attribute, IntegerAttr, TypeAttr
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.functions import function_type_of
from spvdialect.ir.signature import types_of
from spvdialect.ir.types import FunctionType, MemRefType, Type, index
from spvdialect.passes.to_spirv.memory_spaces import mapped_space
from spvdialect.rewrite.builder import Builder
from spvdialect.types.gpu_attributes import ATTRIBUTION_KEYS, KERNEL, attributions

_Storage = spirv.StorageClass
_LOOPS = (scf.ForOp, scf.WhileOp)
_CARRIERS = (*_LOOPS, scf.IfOp, scf.IndexSwitchOp, scf.YieldOp, scf.ConditionOp, arith.SelectOp)
_ALLOCATIONS = (memref.AllocOp, memref.AllocaOp)

_HOME = "gpu.attribution"
"""Marks the allocation that stands for an attribution, whose type need not name its space."""


def allocate_attributions(function: Operation) -> None:
    """Turns the memory that a `gpu.func` owns into allocations."""
    entry = function.regions[0].entry
    b = Builder(entry, entry.first, function)
    for space, arguments in attributions(function).items():
        for argument in arguments:
            allocation = memref.AllocaOp.create((), (argument.type,), {}, segments=(0, 0))
            if isinstance(argument.type, MemRefType) and not argument.type.is_static:
                raise function.error(f"needs a static size for its {space.name} memory")
            allocation.attributes[_HOME] = mapped_space(space) or space
            argument.replace_all_uses_with(b(allocation))
    del entry.arguments[len(function_type_of(function).inputs) :]
    for key in ATTRIBUTION_KEYS:
        function.attributes.pop(key, None)


def resolve_memory(function: Operation) -> None:
    """For a function that neither passes memrefs to others nor gets any from them."""
    _number_chosen_buffers(function)
    for op in function.walk():
        if isinstance(op, _ALLOCATIONS):
            is_shared = op.attributes.pop(_HOME, _space(op.result)) is _Storage.Workgroup
            _move(op.result, _Storage.Workgroup if is_shared else _Storage.Function)
    if KERNEL in function.attributes:
        arguments = function.regions[0].entry.arguments
        for argument in filter(_is_memref, arguments):
            space = _space(argument)
            if space not in (_Storage.StorageBuffer, _Storage.Generic, _Storage.Uniform):
                raise function.error(
                    f"takes '{argument.type}', but the host can bind only storage "
                    "and uniform buffers"
                )
            _move(
                argument, _Storage.Uniform if space is _Storage.Uniform else _Storage.StorageBuffer
            )
        function.attributes["function_type"] = TypeAttr(FunctionType(types_of(arguments), ()))


def _is_memref(value: Value) -> bool:
    return isinstance(value.type, MemRefType)


def _space(buffer: Value) -> Attribute | None:
    assert isinstance(buffer.type, MemRefType)
    return mapped_space(buffer.type.memory_space)


def _move(buffer: Value, storage: spirv.StorageClass) -> None:
    buffer.type = buffer.type.replace(memory_space=storage)


def _number_chosen_buffers(function: Operation) -> None:
    carriers = [op for op in function.walk() if isinstance(op, _CARRIERS)]
    chosen: dict[Value, None] = {}
    for op in carriers:
        arguments = [a for region in op.regions for b in region.blocks for a in b.arguments]
        chosen.update(dict.fromkeys(filter(_is_memref, (*op.results, *arguments))))
    if not chosen:
        return

    numbers: dict[Type, dict[Value, int]] = defaultdict(dict)

    def number_of(buffer: Value, user: Operation) -> Value:
        if buffer in chosen or not _is_memref(buffer):
            return buffer
        number = numbers[buffer.type].setdefault(buffer, len(numbers[buffer.type]))
        return Builder.before_op(user)(arith.ConstantOp(IntegerAttr(number, index)))

    for op in carriers:
        op.set_operands([number_of(operand, op) for operand in op.operands])
    carried = {v.type for v in chosen if isinstance(v.owner, Block)}
    for type, buffers in numbers.items():
        for buffer in buffers:
            _hoist(buffer, function, is_carried=type in carried)
    for value in chosen:
        buffers, value.type = numbers[value.type], index
        for user in value.users:
            if isinstance(user, memref.DeallocOp):
                user.erase()
            elif not isinstance(user, _CARRIERS):
                _switch_over(user, value, list(buffers))


def _hoist(buffer: Value, function: Operation, *, is_carried: bool) -> None:
    """Makes a buffer visible to every access that may mean it."""
    op, entry = buffer.defining_op, function.regions[0].entry
    if op is None:
        return
    if not isinstance(op, _ALLOCATIONS) or op.operands:
        raise op.error("gives a memref that is chosen at run time, but is no static allocation")
    if is_carried and any(isinstance(ancestor, _LOOPS) for ancestor in op.ancestors()):
        raise op.error("needs new memory on each trip of a loop that carries memrefs of its type")
    op.detach()
    entry.insert(op, entry.first)


def _switch_over(access: Operation, number: Value, buffers: list[Value]) -> None:
    arms = [Block() for _ in buffers]
    for arm, buffer in zip(arms, buffers):
        copy = arm.append(access.clone({number: buffer}))
        arm.append(scf.YieldOp(copy.results)).locate_at(access)
    attributes = scf.IndexSwitchOp.signature.wrap(range(1, len(buffers)))
    regions = tuple([Region([arm]) for arm in arms])
    switch = scf.IndexSwitchOp.create((number,), types_of(access.results), attributes, (), regions)
    access.replace_all_uses_with(Builder.before_op(access).insert(switch))
    access.erase()
