"""Reads a built-in from wherever a shader has it. An entry point may have each only once."""

from __future__ import annotations

from spvdialect.analysis.calls import storage_of
from spvdialect.analysis.vulkan_inputs import INPUTS, Input
from spvdialect.dialects import spirv
from spvdialect.errors import MisuseError
from spvdialect.ir.attributes import IntegerAttr
from spvdialect.ir.core import Value
from spvdialect.ir.symbols import symbol_name
from spvdialect.ir.types import Type, i32
from spvdialect.recursion import recursive
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.module_index import BuiltInPlace
from spvdialect.rewrite.upkeep import Upkeep, cannot_be_interpolated
from spvdialect.types.spirv import ArrayType, PointerType
from spvdialect.types.spirv_constants import symbol_type
from spvdialect.types.spirv_facts import any_sign, part_type, pointee
from spvdialect_generated.spirv.enums import BuiltIn, ExecutionModel, StorageClass

_IN_AND_OUT = (BuiltIn.SampleMask, BuiltIn.PrimitiveId)
"""A stage that has one of these as an output has another value of it as an input."""


def load_built_in(
    b: Builder, upkeep: Upkeep, function: spirv.FuncOp, which: BuiltIn, type: Type
) -> Value:
    place = _find(upkeep, function, which, type)
    if place is None:
        if not upkeep.setting.is_kernel:
            _check_input(upkeep, function, which, type)
        name, pointer = upkeep.index.fresh_name(which.name), PointerType(type, StorageClass.Input)
        with b.at(upkeep.module.body.entry, function):
            variable = b.insert(spirv.GlobalVariableOp(name, pointer, built_in=which.name))
        place = BuiltInPlace(variable)
    held = _type_at(place)
    if not _is_alike(held, type):
        raise MisuseError(f"the module has {which.name} as a '{held}', not as a '{type}'")
    return _converted(b, _load(b, place), type)


def _check_input(upkeep: Upkeep, function: spirv.FuncOp, which: BuiltIn, type: Type) -> None:
    if which is BuiltIn.WorkgroupSize:
        raise MisuseError("WorkgroupSize is a constant, not an input, and the module has none")
    wanted, stages = INPUTS.get(which, Input(type))
    if not _is_alike(type, wanted):
        raise MisuseError(f"{which.name} is a '{wanted}', not a '{type}'")
    if stages and upkeep.setting.stages.difference(stages):
        for entry in upkeep.entry_points_of(function.sym_name):
            if entry.execution_model not in stages:
                stage = entry.execution_model.name
                raise MisuseError(f"{which.name} is no input of the {stage} stage")


def _find(
    upkeep: Upkeep, function: spirv.FuncOp, which: BuiltIn, type: Type
) -> BuiltInPlace | None:
    places = upkeep.index.places_of(which)
    if which in _IN_AND_OUT:
        places = [each for each in places if storage_of(each.symbol) is not StorageClass.Output]
    if not places:
        return None
    places.sort(key=lambda each: storage_of(each.symbol) is StorageClass.Output)
    entries = upkeep.entry_points_of(function.sym_name)
    listed = {name for entry in entries for name in entry.interface}
    stages = {entry.execution_model for entry in entries}
    is_flat = ExecutionModel.Fragment in stages and cannot_be_interpolated(type)

    def can_be_shared(place: BuiltInPlace) -> bool:
        is_alone = place.member is None and storage_of(place.symbol) is not StorageClass.Output
        return not entries or (is_alone and ("flat" in place.symbol.attributes) == is_flat)

    own = (each for each in places if symbol_name(each.symbol) in listed)
    return next(own, None) or next(filter(can_be_shared, places), None)


def _type_at(place: BuiltInPlace) -> Type:
    """A member of an array of blocks, one for each vertex, is read as an array."""
    type = symbol_type(place.symbol)
    if not isinstance(place.symbol, spirv.GlobalVariableOp):
        return type
    held = pointee(type)
    if place.member is None:
        return held
    if isinstance(held, ArrayType):
        return ArrayType(part_type(held.element, place.member), held.size)
    return part_type(held, place.member)


def _load(b: Builder, place: BuiltInPlace) -> Value:
    name, type = symbol_name(place.symbol) or "", symbol_type(place.symbol)
    if not isinstance(place.symbol, spirv.GlobalVariableOp):
        return b(spirv.ReferenceOfOp(name, type))
    address = b(spirv.AddressOfOp(name, type))

    def load(*path: int) -> Value:
        indices = [b(spirv.ConstantOp(IntegerAttr(index, i32))) for index in path]
        return b(spirv.LoadOp(b(spirv.AccessChainOp(address, indices)) if path else address))

    held = pointee(type)
    if place.member is None:
        return load()
    if not isinstance(held, ArrayType):
        return load(place.member)
    parts = [load(vertex, place.member) for vertex in range(held.length or 0)]
    return b(spirv.CompositeConstructOp(parts, _type_at(place)))


def _is_alike(held: Type, wanted: Type) -> bool:
    """Whether two types differ at most in whether their integers have a sign."""
    while isinstance(held, ArrayType) and isinstance(wanted, ArrayType) and held is not wanted:
        if held.length is None or held.length != wanted.length:
            return False
        held, wanted = held.element, wanted.element
    return held is wanted or any_sign(held, wanted)


@recursive
def _converted(b: Builder, value: Value, type: Type) -> Value:
    if value.type is type:
        return value
    if not isinstance(type, ArrayType):
        return b(spirv.BitcastOp(value, type))
    parts = [b(spirv.CompositeExtractOp(value, [index])) for index in range(type.length or 0)]
    return b(
        spirv.CompositeConstructOp([_converted(b, each, type.element) for each in parts], type)
    )
