"""Puts records in the place of images, samplers and the buffers in arrays.

A variable becomes a buffer of records at its own slot. So whatever passes a handle on passes a
record on, and the core's check of an index is that of an array of descriptors too.
"""

from __future__ import annotations

from collections.abc import Container

from spvdialect.analysis.requirements.variables import without_arrays
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import TypeAttr, number
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.interned import Interned
from spvdialect.ir.types import Type, i32
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.expression import Expression
from spvdialect.rewrite.replacing import Replacer
from spvdialect.runner.cpu.resources.descriptors import RECORD, Field
from spvdialect.runner.cpu.resources.formulas import at_least
from spvdialect.runner.cpu.resources.hidden import block_of
from spvdialect.runner.cpu.resources.origins import CHAINS, HANDLES
from spvdialect.types.spirv_facts import as_pointer, part_type, pointee

_Storage = spirv.StorageClass
_BLOCKS = (spirv.Decoration.Block, spirv.Decoration.BufferBlock)


def replace_handles(module: spirv.ModuleOp, variables: Container[str]) -> None:
    """`variables` name those that hold descriptors. Ops on images are left to their lowering."""
    picks = [(op, depth) for op in module.walk() if (depth := _indices_to_buffer(op))]
    records = _Records()
    for op in module.walk():
        records.replace_in(op)
    for op, depth in picks:
        _pick_buffer(op, depth)
    for op in module.walk():
        if isinstance(op, spirv.GlobalVariableOp) and op.sym_name in variables:
            op.type = _in_block(op.type)
        elif isinstance(op, spirv.AddressOfOp) and op.variable in variables:
            b = Builder.before_op(op)
            block = b(spirv.AddressOfOp(op.variable, _in_block(op.result.type)))
            replace(op, b(spirv.AccessChainOp(block, [b(spirv.ConstantOp(number(0, i32)))])))
        elif isinstance(op, spirv.SampledImageOp):
            image, sampler = op.operands
            b, field = Builder.before_op(op), [Field.SAMPLER.value]
            chosen = b(spirv.CompositeExtractOp(sampler, field))
            replace(op, b(spirv.CompositeInsertOp(chosen, image, field)))
        elif isinstance(op, spirv.ImageOp):
            replace(op, op.operands[0])


def replace(op: Operation, *values: Value) -> None:
    op.replace_all_uses_with(values)
    op.erase()


class _Records(Replacer):
    def convert(self, value: Interned) -> Interned:
        if isinstance(value, HANDLES):
            return RECORD
        if not isinstance(value, spirv.PointerType):
            return self.rebuilt(value) if isinstance(value, Type | TypeAttr) else value
        if _is_buffer_array(value):
            return spirv.PointerType(_of_records(value.pointee), _Storage.Uniform)
        if value.storage_class is _Storage.UniformConstant:
            return self.rebuilt(value, storage_class=_Storage.Uniform)
        is_own = value.storage_class in (_Storage.Function, _Storage.Private)
        return self.rebuilt(value) if is_own else value


def _in_block(pointer: Type) -> Type:
    return spirv.PointerType(block_of(pointee(pointer)), _Storage.Uniform)


def _is_buffer_array(pointer: Type) -> bool:
    if not isinstance(pointer, spirv.PointerType):
        return False
    block = without_arrays(pointer.pointee)
    return (
        block is not pointer.pointee
        and pointer.storage_class in (_Storage.Uniform, _Storage.StorageBuffer)
        and isinstance(block, spirv.StructType)
        and any(decoration in _BLOCKS for decoration, _ in block.decorations)
    )


def _of_records(type: Type) -> Type:
    if isinstance(type, spirv.ArrayType | spirv.RuntimeArrayType):
        return type.replace(element=_of_records(type.element), stride=0)
    return RECORD


def _indices_to_buffer(op: Operation) -> tuple[int, Type] | None:
    """For a chain that picks a buffer from an array: how many indices do, and the pointer then."""
    if not (isinstance(op, CHAINS) and _is_buffer_array(op.operands[0].type)):
        return None
    pointer = as_pointer(op.operands[0].type)
    type, depth = pointer.pointee, 0
    while not isinstance(type, spirv.StructType):
        type, depth = part_type(type), depth + 1
    return (depth, pointer.replace(pointee=type)) if depth < len(op.operands) else None


def _pick_buffer(chain: Operation, pick: tuple[int, Type]) -> None:
    (array, *indices), (depth, type) = chain.operands, pick
    b = Builder.before_op(chain)
    record = Expression(b, b(spirv.LoadOp(b(spirv.AccessChainOp(array, indices[:depth])))))
    buffer = Field.ADDRESS.of(record).apply(spirv.ConvertUToPtrOp, type=type).value
    replace(chain, b(spirv.AccessChainOp(buffer, indices[depth:])) if indices[depth:] else buffer)
    copies = [buffer]
    for user in (user for copy in copies for user in copy.users):
        if isinstance(user, spirv.CopyObjectOp):
            copies.append(user.result)
        elif isinstance(user, spirv.ArrayLengthOp):
            size = Field.WIDTH.of(Expression(Builder.before_op(user), record.value))
            replace(user, _array_length(pointee(type), size).to(user.result.type).value)


def _array_length(block: Type, size: Expression) -> Expression:
    assert isinstance(block, spirv.StructType)
    array = block.members[-1]
    assert isinstance(array, spirv.RuntimeArrayType)
    room = at_least(size - (block.offsets[-1] or 0), 0)
    return room.unsigned / array.stride
