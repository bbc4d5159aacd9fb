"""Memory that is declared `Volatile` or `Coherent`, so that each access to it must happen."""

from __future__ import annotations

from collections.abc import Mapping

from spvdialect.ir.attributes import Attribute, DictionaryAttr
from spvdialect.ir.core import Block, Value
from spvdialect.ir.functions import attributes_at
from spvdialect.ir.interned import Interned
from spvdialect.ir.memo import memoized
from spvdialect.ir.symbols import find_symbol
from spvdialect.types.spirv import PointerType
from spvdialect.types.spirv_struct import StructType
from spvdialect_generated.spirv.enums import Decoration, StorageClass

_DECORATIONS = (Decoration.Volatile, Decoration.Coherent)
_MAX_STEPS = 64

_UNDECLARED = (
    *(StorageClass.Function, StorageClass.Private, StorageClass.Generic),
    *(StorageClass.CrossWorkgroup, StorageClass.PhysicalStorageBuffer),
)
"""A pointer into these that comes out of memory, a call or a phi has lost no decoration."""


def is_declared_volatile(value: Value) -> bool:
    """For a pointer or an image. True also where its declaration is out of sight."""
    pending = [value]
    for each in pending:
        if len(pending) > _MAX_STEPS or _has_volatile_member(each.type):
            return True
        if (declared := _declaration(each)) is not None:
            if _is_marked(declared):
                return True
        elif sources := _sources(each):
            pending += sources
        elif _storage(each) not in _UNDECLARED:
            return True
    return False


def _storage(value: Value) -> StorageClass | None:
    return value.type.storage_class if isinstance(value.type, PointerType) else None


def _declaration(value: Value) -> Mapping[str, Attribute] | None:
    """The decorations of a parameter or a variable."""
    owner = value.owner
    if isinstance(owner, Block):
        function = owner.parent_op
        if function and "function" in function.traits and owner is function.regions[0].entry:
            return dict(attributes_at(function, "arg_attrs", owner.arguments.index(value)).entries)
        return None
    if "declaration" in owner.traits and (name := owner.attributes.get("variable")):
        variable = find_symbol(owner, name)
        return variable.attributes if variable else None
    return owner.attributes if "variable" in owner.traits else None


def _sources(value: Value) -> list[Value]:
    """The pointers that a pointer is made from, or the descriptor that an image is loaded from."""
    op = value.defining_op
    if op is None:
        return []
    if _storage(value) is None:
        return [each for each in op.operands if _storage(each) is StorageClass.UniformConstant]
    return [each for each in op.operands if _storage(each) is not None and "pure" in op.traits]


def _is_marked(attributes: Mapping[str, Attribute]) -> bool:
    several = attributes.get("spirv.decorations")
    keys = dict(several.entries) if isinstance(several, DictionaryAttr) else attributes
    return (
        "volatile" in keys
        or "coherent" in keys
        or attributes.get("spirv.decoration") in _DECORATIONS
    )


@memoized
def _has_volatile_member(type: Interned) -> bool:
    inside, seen = [type], {type}
    for each in inside:
        members = each.member_decorations if isinstance(each, StructType) else ()
        if any(decoration in _DECORATIONS for member in members for decoration, _ in member):
            return True
        parts = {part for part in each.parts() if not isinstance(part, PointerType)} - seen
        inside += parts
        seen |= parts
    return False
