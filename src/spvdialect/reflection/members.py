"""Which members of a block an entry point uses."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from spvdialect.analysis.descriptors import without_arrays
from spvdialect.analysis.layout import number
from spvdialect.dialects import builtin, spirv
from spvdialect.ir.attributes import Attribute, TypeAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import Type
from spvdialect.meaning.effects import is_volatile
from spvdialect.meaning.lanes import constant_in
from spvdialect.reflection.usage import parameters_for
from spvdialect.types.spirv import PointerType
from spvdialect.types.spirv_facts import part_type
from spvdialect.types.spirv_struct import StructType

_CHAINS = (
    *(spirv.AccessChainOp, spirv.InBoundsAccessChainOp),
    *(spirv.KHRUntypedAccessChainOp, spirv.KHRUntypedInBoundsAccessChainOp),
)
_DEBUG_SETS = ("NonSemantic.Shader.DebugInfo.", "OpenCL.DebugInfo.", "DebugInfo")


class _Whole(NamedTuple):
    """A value that is or points to all of the block, or to an array of such blocks."""

    value: Value
    held: Type
    is_copy: bool = False


def used_members(
    variable: spirv.GlobalVariableOp,
    held: Type,
    addresses: Mapping[spirv.GlobalVariableOp, Sequence[Value]],
) -> set[int]:
    """`addresses` are those of the entry point. All count once the block is out of sight."""
    block = without_arrays(held)
    assert isinstance(block, StructType)
    used, everything = set[int](), set(range(len(block.members)))
    pending = [_Whole(pointer, held) for pointer in addresses[variable]]
    seen = set(pending)
    for whole in pending:
        for user in whole.value.users:
            for found in _follow(user, whole, addresses):
                if found is None:
                    return everything
                if isinstance(found, int):
                    used.add(found)
                elif found not in seen:
                    seen.add(found)
                    pending.append(found)
    return used if pending else everything


def _follow(
    user: Operation, whole: _Whole, addresses: Mapping[spirv.GlobalVariableOp, Sequence[Value]]
) -> Iterator[int | _Whole | None]:
    """The member that an op uses, or where it takes the block to; None if that is unknown."""
    value, held, is_copy = whole
    if isinstance(user, _CHAINS) and _sees(user.attributes.get("base_type"), held):
        indices = [number(constant_in(index)) for index in user.operands[1:]]
        yield from _descend(user.result, whole, indices)
    elif isinstance(user, spirv.CompositeExtractOp):
        yield from _descend(user.result, whole, user.indices)
    elif isinstance(user, spirv.ArrayLengthOp | spirv.KHRUntypedArrayLengthOp):
        is_block = _sees(user.attributes.get("structure"), held)
        yield number(user.attributes["array_member"]) if is_block else None
    elif isinstance(user, spirv.CopyObjectOp | spirv.SelectOp):
        yield whole._replace(value=user.result)
    elif isinstance(user, spirv.CopyLogicalOp):
        yield _Whole(user.result, user.result.type, True)
    elif isinstance(user, spirv.LoadOp) and user.result.type is held and not is_volatile(user):
        yield _Whole(user.result, held, True)
    elif isinstance(user, spirv.StoreOp | spirv.CopyMemoryOp) and not is_volatile(user):
        if user.operands[0] is not value:
            yield from _copies(user.operands[0], held, addresses)
        elif not is_copy:
            yield None
    elif call := builtin.CallLike.of(user):
        parameters = parameters_for(call, value)
        yield from [None] if parameters is None else [whole._replace(value=p) for p in parameters]
    elif not (isinstance(user, spirv.ExtInstOp) and user.set.startswith(_DEBUG_SETS)):
        yield None


def _sees(stated: Attribute | None, held: Type) -> bool:
    """An op on an untyped pointer may take the memory for another type."""
    return not isinstance(stated, TypeAttr) or stated.value is held


def _descend(
    result: Value, whole: _Whole, indices: Sequence[int | None]
) -> Iterator[int | _Whole | None]:
    held = whole.held
    for index in indices:
        if isinstance(held, StructType):
            yield from [index] * result.is_used
            return
        held = part_type(held)
    yield _Whole(result, held, whole.is_copy)


def _copies(
    target: Value, held: Type, addresses: Mapping[spirv.GlobalVariableOp, Sequence[Value]]
) -> Sequence[_Whole | None]:
    """All the pointers to `target`, if it is a variable that only this invocation sees."""
    type, op = target.type, target.owner
    if not isinstance(type, PointerType) or type.pointee is not held:
        return [None]
    if isinstance(op, spirv.VariableOp):
        return [_Whole(target, held, True)]
    if isinstance(op, spirv.AddressOfOp) and type.storage_class is spirv.StorageClass.Private:
        variable = find_symbol(op, op.variable)
        if isinstance(variable, spirv.GlobalVariableOp) and variable in addresses:
            return [_Whole(pointer, held, True) for pointer in addresses[variable]]
    return [None]
