"""Arrays of descriptors: gives each a length, keeps indices inside, and does without indexing."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import prod

from spvdialect.analysis.defaults import Defaults
from spvdialect.analysis.descriptors import points_to_buffers
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import number
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import Type
from spvdialect.meaning.lanes import constant_in
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.constructs import Switch
from spvdialect.runner.vulkan.clamp import clamp_index
from spvdialect.types.spirv_facts import as_pointer, part_type

_Storage = spirv.StorageClass
_HANDLES = (spirv.PointerType, spirv.ImageType, spirv.SamplerType, spirv.SampledImageType)


def state_lengths(module: spirv.ModuleOp, counts: Mapping[str, int]) -> None:
    """`counts` says how many descriptors are bound to each runtime array, by its name."""
    defaults = Defaults(module)
    for op in module.walk():
        if isinstance(op, spirv.GlobalVariableOp) and op.sym_name in counts:
            op.type = _with_length(op.type, counts[op.sym_name], defaults)
        elif isinstance(op, spirv.AddressOfOp) and op.variable in counts:
            op.result.type = _with_length(op.result.type, counts[op.variable], defaults)
            for user in op.result.users:
                if not ("access_chain" in user.traits and user.operands[1:]):
                    raise user.error("takes the whole of a runtime array of descriptors")


def _with_length(type: Type, count: int, defaults: Defaults) -> Type:
    pointer = as_pointer(type)
    element = part_type(pointer.pointee)
    length = max(count // prod(_lengths(element, defaults)), 1)
    return pointer.replace(pointee=spirv.ArrayType(element, length))


def _lengths(type: Type, defaults: Defaults) -> Iterator[int]:
    while isinstance(type, spirv.ArrayType):
        yield defaults.number(type.size) or 1
        type = type.element


def picks(op: Operation, defaults: Defaults) -> list[tuple[int, int]]:
    """The position of each of its operands that picks a descriptor, with the array's length."""
    if "access_chain" not in op.traits:
        return []
    base = as_pointer(op.operands[0].type)
    if not (points_to_buffers(base) or base.storage_class is _Storage.UniformConstant):
        return []
    return list(zip(range(1, len(op.operands)), _lengths(base.pointee, defaults)))


def clamp_picks(module: spirv.ModuleOp) -> None:
    """An index past the array means its last descriptor."""
    defaults = Defaults(module)
    for op in list(module.walk()):
        for position, length in picks(op, defaults):
            clamp_index(op, position, length, defaults)


def switch_over_picks(module: spirv.ModuleOp) -> None:
    """Each op that uses a picked descriptor becomes a switch, with a constant index in a case."""
    defaults = Defaults(module)
    pending = list(module.walk())
    for op in pending:
        op.attributes.pop("non_uniform", None)
    for op in pending:
        for position, length in picks(op, defaults) if op.parent else ():
            known = defaults.number(constant_in(op.operands[position]))
            if known is None or known >= length:
                pending += _switch_over(op, position, length)
                break


def _switch_over(chain: Operation, position: int, length: int) -> list[Operation]:
    """Gives the ops that it makes."""
    derived, users, made = _derived_from(chain), dict[Operation, None](), list[Operation]()
    for op in derived:
        users |= {user: None for user in op.result.users if user not in derived}
    for user in users:
        if "terminator" in user.traits or any(map(_is_handle, user.results)):
            raise user.error("passes on a descriptor from an array, which this device cannot index")
        b, index = Builder.before_op(user), chain.operands[position]
        with Switch(b, index) as switch:
            for element in range(length):
                with switch.case(element) if element < length - 1 else switch.default():
                    copies: dict[Value, Value] = {}
                    made += _copy_with_sources(b, user, derived, copies)
                    picked = copies[chain.result].defining_op
                    assert picked is not None
                    constant = spirv.ConstantOp(number(element, index.type))
                    picked.set_operand(position, Builder.before_op(picked)(constant))
                    switch.break_(*(copies[result] for result in user.results))
        user.replace_all_uses_with(switch.results)
        user.erase()
    for op in derived:
        op.set_operands(())
    for op in derived:
        op.erase()
    return made


def _derived_from(chain: Operation) -> dict[Operation, None]:
    """It and the ops that only make another pointer or handle from it."""
    found = [chain]
    for op in found:
        found += [
            user
            for user in op.result.users
            if not isinstance(user, spirv.FunctionCallOp) and any(map(_is_handle, user.results))
        ]
    return dict.fromkeys(found)


def _is_handle(value: Value) -> bool:
    is_address = getattr(value.type, "storage_class", None) is _Storage.PhysicalStorageBuffer
    return isinstance(value.type, _HANDLES) and not is_address


def _copy_with_sources(
    b: Builder, op: Operation, derived: Mapping[Operation, None], copies: dict[Value, Value]
) -> list[Operation]:
    made = []
    for value in op.operands:
        if (source := value.defining_op) and source in derived and value not in copies:
            made += _copy_with_sources(b, source, derived, copies)
    return [*made, b.insert(op.clone(copies))]
