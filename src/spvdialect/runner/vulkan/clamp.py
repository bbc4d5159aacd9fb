"""Keeps indices inside the memory that a Vulkan driver does not guard."""

from __future__ import annotations

from spvdialect.analysis.defaults import Defaults
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import IntegerAttr, unit
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import IntegerType, Type
from spvdialect.meaning.lanes import constant_in
from spvdialect.rewrite.builder import Builder
from spvdialect.types.spirv_facts import part_count, part_type

_Storage = spirv.StorageClass
_GUARDED = (
    _Storage.StorageBuffer,
    _Storage.Uniform,
    _Storage.UniformConstant,
    _Storage.PhysicalStorageBuffer,
)
"""By the driver, or by the rewrites for descriptors and addresses."""
_FIRST_INDEX: dict[type[Operation], int] = {
    spirv.AccessChainOp: 1,
    spirv.InBoundsAccessChainOp: 1,
    spirv.PtrAccessChainOp: 2,
    spirv.InBoundsPtrAccessChainOp: 2,
}


def clamp_indices(module: spirv.ModuleOp) -> None:
    """An index past an array's end, or before its start, then means its last element.

    On a driver that runs in the caller's process, it could otherwise mean any of that memory.
    """
    defaults = Defaults(module)
    for op in list(module.walk()):
        if type(op) in _FIRST_INDEX and op.enclosing("function"):
            _clamp_chain(op, defaults)


def _clamp_chain(chain: Operation, defaults: Defaults) -> None:
    base = chain.operands[0].type
    if not isinstance(base, spirv.PointerType) or base.storage_class in _GUARDED:
        return
    type = base.pointee
    for position in range(_FIRST_INDEX[chain.__class__], len(chain.operands)):
        if isinstance(type, spirv.StructType):
            known = defaults.number(constant_in(chain.operands[position]))
            if known is None:
                return
            type = part_type(type, known)
            continue
        if length := _length(type, defaults):
            clamp_index(chain, position, length, defaults)
        type = part_type(type)


def clamp_index(chain: Operation, position: int, length: int, defaults: Defaults) -> None:
    index = chain.operands[position]
    known = defaults.number(constant_in(index))
    if known is None or known > _last(index, length):
        chain.set_operand(position, _clamped(Builder.before_op(chain), index, length))


def _length(type: Type, defaults: Defaults) -> int | None:
    return defaults.number(type.size) if isinstance(type, spirv.ArrayType) else part_count(type)


def _last(index: Value, length: int) -> int:
    """An index counts as signed, whatever its type."""
    assert isinstance(index.type, IntegerType)
    return min(length, 1 << index.type.width - 1) - 1


def _clamped(b: Builder, index: Value, length: int) -> Value:
    last = b(spirv.ConstantOp(IntegerAttr(_last(index, length), index.type)))
    clamped = b.insert(spirv.SelectOp(b(spirv.ULessThanOp(index, last)), index, last))
    if index.defining_op and "non_uniform" in index.defining_op.attributes:
        clamped.attributes["non_uniform"] = unit
    return clamped.result
