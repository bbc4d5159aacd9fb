"""Puts records in the place of images, samplers and the buffers in arrays.

A variable becomes a buffer of records at its own slot. So whatever passes a handle on passes a
record on, and the core's check of an index is that of an array of descriptors too.
"""

from __future__ import annotations

from collections.abc import Container, Iterator

from spvdialect.analysis.descriptors import points_to_buffers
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
from spvdialect.runner.cpu.resources.origins import HANDLES
from spvdialect.types.spirv_facts import as_pointer, part_type, pointee

_Storage = spirv.StorageClass


class Handles:
    """`variables` name those that hold descriptors. Ops on images are left to their lowering."""

    def __init__(self, module: spirv.ModuleOp, variables: Container[str]) -> None:
        self._module, self._variables = module, variables
        self._lone_records: dict[tuple[Operation, str], Value] = {}
        self._loads: set[Operation] = set()

    def replace(self) -> None:
        module, records = self._module, _Records()
        picks = {op: pick for op in module.walk() if (pick := _indices_to_buffer(op))}
        loads = [op for op in module.walk(spirv.LoadOp) if _loads_handle(op)]
        for op in module.walk():
            records.replace_in(op)
        for op in loads:
            replace(op, self.load(Builder.before_op(op), op.operands[0]))
        for op, (depth, type) in picks.items():
            self._pick_buffer(op, depth, type)
        for op in module.walk():
            if isinstance(op, spirv.SampledImageOp):
                image, sampler = (Expression(Builder.before_op(op), x) for x in op.operands)
                fields = [f.of(sampler if f is Field.SAMPLER else image).value for f in Field]
                replace(op, image.builder(spirv.CompositeConstructOp(fields, RECORD)))
            elif isinstance(op, spirv.ImageOp):
                replace(op, op.operands[0])

    def load(self, b: Builder, pointer: Value) -> Value:
        """A record that is in no array is loaded once, where its function starts."""
        address, function = pointer.owner, b.block.terminator.enclosing("function")
        if not (isinstance(address, spirv.AddressOfOp) and function):
            return self._load_fields(b, pointer)
        if (key := (function, address.variable)) not in self._lone_records:
            start = function.regions[0].entry
            b = Builder(start, start.first, b.source)
            self._lone_records[key] = self._load_fields(b, b(address.clone()))
        return self._lone_records[key]

    def finish(self) -> None:
        """Drops the fields that nothing reads, and makes each variable a block."""
        for op in reversed(list(self._module.walk())):
            if (op in self._loads or "pure" in op.traits) and not any(
                r.is_used for r in op.results
            ):
                op.discard()
            elif isinstance(op, spirv.GlobalVariableOp) and op.sym_name in self._variables:
                op.type = _in_block(op.type)
            elif isinstance(op, spirv.AddressOfOp) and op.variable in self._variables:
                b = Builder.before_op(op)
                replace(
                    op, _member(b, b(spirv.AddressOfOp(op.variable, _in_block(op.result.type))), 0)
                )

    def _load_fields(self, b: Builder, pointer: Value) -> Value:
        loads = [b.insert(spirv.LoadOp(_member(b, pointer, field.value))) for field in Field]
        self._loads.update(loads)
        return b(spirv.CompositeConstructOp([each.result for each in loads], RECORD))

    def _pick_buffer(self, chain: Operation, depth: int, type: Type) -> None:
        (array, *indices), b = chain.operands, Builder.before_op(chain)
        record = Expression(b, self.load(b, b(spirv.AccessChainOp(array, indices[:depth]))))
        buffer = Field.ADDRESS.of(record).apply(spirv.ConvertUToPtrOp, type=type).value
        replace(
            chain, b(spirv.AccessChainOp(buffer, indices[depth:])) if indices[depth:] else buffer
        )
        for user in final_users(buffer):
            if isinstance(user, spirv.ArrayLengthOp):
                size = Field.WIDTH.of(Expression(Builder.before_op(user), record.value))
                replace(user, _array_length(pointee(type), size).to(user.result.type).value)


def final_users(value: Value) -> Iterator[Operation]:
    """Its own and those of its copies, such as `NonUniform` makes."""
    copies = [value]
    for user in (user for copy in copies for user in copy.users):
        if isinstance(user, spirv.CopyObjectOp):
            copies.append(user.result)
        else:
            yield user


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


def _loads_handle(load: Operation) -> bool:
    is_bound = as_pointer(load.operands[0].type).storage_class is _Storage.UniformConstant
    return is_bound and isinstance(load.result.type, HANDLES)


def _member(b: Builder, pointer: Value, index: int) -> Value:
    return b(spirv.AccessChainOp(pointer, [b(spirv.ConstantOp(number(index, i32)))]))


def _in_block(pointer: Type) -> Type:
    return spirv.PointerType(block_of(pointee(pointer)), _Storage.Uniform)


def _is_buffer_array(pointer: Type) -> bool:
    return points_to_buffers(pointer) and not isinstance(pointee(pointer), spirv.StructType)


def _of_records(type: Type) -> Type:
    if isinstance(type, spirv.ArrayType | spirv.RuntimeArrayType):
        return type.replace(element=_of_records(type.element), stride=0)
    return RECORD


def _indices_to_buffer(op: Operation) -> tuple[int, Type] | None:
    """For a chain that picks a buffer from an array: how many indices do, and the pointer then."""
    if not ("access_chain" in op.traits and _is_buffer_array(op.operands[0].type)):
        return None
    pointer = as_pointer(op.operands[0].type)
    type, depth = pointer.pointee, 0
    while not isinstance(type, spirv.StructType):
        type, depth = part_type(type), depth + 1
    return (depth, pointer.replace(pointee=type)) if depth < len(op.operands) else None


def _array_length(block: Type, size: Expression) -> Expression:
    assert isinstance(block, spirv.StructType)
    array = block.members[-1]
    assert isinstance(array, spirv.RuntimeArrayType)
    room = at_least(size - (block.offsets[-1] or 0), 0)
    return room.unsigned / array.stride
