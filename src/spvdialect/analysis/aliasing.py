"""Which accesses may touch the same memory."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from spvdialect.analysis.places import Path, Uses, may_meet, path_of, traced
from spvdialect.dialects import spirv
from spvdialect.dialects.builtin import VariableLike
from spvdialect.ir.attributes import StringAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import Type
from spvdialect.meaning.effects import effects_of, is_volatile

_S = spirv.StorageClass
_TEXTURE = spirv.ImageSamplerUseInfo.NeedSampler

ANYWHERE = "anywhere"
"""The space that may be any other, but for a variable that is a space by itself."""
UNCHANGING = "unchanging"
_BOUND = "bound"
"""Buffers and images, of which the client may bind one memory several times."""

_SPACES: dict[_S, Hashable] = {
    **dict.fromkeys((_S.Input, _S.UniformConstant, _S.PushConstant), UNCHANGING),
    **{each: each for each in (_S.Function, _S.Private, _S.Output, _S.Workgroup)},
    _S.Generic: ANYWHERE,
}
_SHIFTING_INPUTS = ("Helper", "RayT", "Subgroup", "SMID", "WarpID", "CoreID")
"""Built-ins that a demotion or a call of another shader may change."""


class Place(NamedTuple):
    """Memory in different spaces is apart, and so is that of two roots that are both `own`."""

    space: Hashable
    root: Operation | Value | None
    path: Path = ()
    is_own: bool = False

    @property
    def is_local(self) -> bool:
        """Whether it lies in a variable that only plain loads and stores reach."""
        return isinstance(self.space, Operation)

    def may_overlap(self, other: Place) -> bool:
        if self.space != other.space:
            return ANYWHERE in (self.space, other.space) and not (self.is_local or other.is_local)
        if self.root is not other.root or self.root is None:
            return not (self.is_own and other.is_own)
        # The first index of an array of descriptors picks a binding, and two may be one.
        picks_binding = self.space == _BOUND and _is_array_of_descriptors(self.root)
        return (picks_binding and self.path[:1] != other.path[:1]) or may_meet(
            self.path, other.path
        )

    def covers(self, other: Place) -> bool:
        is_same = self.root is other.root and self.root is not None
        return is_same and other.path[: len(self.path)] == self.path


EVERYWHERE = Place(ANYWHERE, None)


class Aliasing:
    """Remembers each root, so it is good for as long as no pointer gets a new kind of use."""

    def __init__(self) -> None:
        self._roots: dict[Value, Place] = {}

    def place(self, pointer: Value | None, indices: Sequence[Value] = ()) -> Place:
        """Behind a pointer, an image or a buffer."""
        if pointer is None:
            return EVERYWHERE
        base, steps = traced(pointer)
        root = self._roots.get(base) or self._roots.setdefault(base, _root_place(base))
        if not (steps or indices):
            return root
        return Place(root[0], root[1], path_of((*steps, *indices)), root[3])

    def touched(self, op: Operation, *, nested: bool) -> tuple[list[Place], list[Place]]:
        """What an op may read, and what it may change."""
        reads: list[Place] = []
        writes: list[Place] = []
        for kind, value in effects_of(op, nested=nested):
            if kind != "allocate":
                # A matrix load or a sized copy goes on past what its pointer points to.
                (reads if kind == "read" else writes).append(self.place(value)._replace(path=()))
        if reads and is_volatile(op):  # which may bring to light what others have written
            writes.append(EVERYWHERE)
        return reads, writes


def _root_place(base: Value) -> Place:
    op, type = base.defining_op, base.type
    is_variable = op is not None and VariableLike.covers(op)
    if is_variable and not Uses([base]).others:
        return Place(op, op, is_own=True)
    if not isinstance(type, spirv.PointerType):
        return Place(_space_of_handle(type), op if is_variable else base, is_own=is_variable)
    space = _SPACES.get(type.storage_class, _BOUND)
    if type.storage_class is _S.Uniform and _has_decoration(type.pointee, spirv.Decoration.Block):
        space = UNCHANGING
    variable = find_symbol(op, op.variable) if isinstance(op, spirv.AddressOfOp) else None
    if variable is None:
        return Place(space, op if is_variable else base, is_own=is_variable)
    built_in = variable.attributes.get("built_in")
    if isinstance(built_in, StringAttr) and built_in.value.startswith(_SHIFTING_INPUTS):
        space = type.storage_class
    is_shared = space == _BOUND and "restrict" not in variable.attributes
    is_overlaid = space is _S.Workgroup and _has_decoration(type.pointee, spirv.Decoration.Block)
    is_aliased = "aliased" in variable.attributes or "data_type" in variable.attributes
    return Place(space, variable, is_own=not (is_shared or is_overlaid or is_aliased))


def _space_of_handle(type: Type) -> Hashable:
    if isinstance(type, spirv.SampledImageType):
        return UNCHANGING
    if isinstance(type, spirv.ImageType):
        return UNCHANGING if type.sampler_use_info is _TEXTURE else _BOUND
    return ANYWHERE


def _has_decoration(type: Type, decoration: spirv.Decoration) -> bool:
    while isinstance(type, spirv.ArrayType | spirv.RuntimeArrayType):
        type = type.element
    return isinstance(type, spirv.StructType) and decoration in dict(type.decorations)


def _is_array_of_descriptors(root: Operation | Value) -> bool:
    pointer = root.type if isinstance(root, Value | spirv.GlobalVariableOp) else None
    return isinstance(pointer, spirv.PointerType) and (
        pointer.storage_class in (_S.Uniform, _S.StorageBuffer)
        and isinstance(pointer.pointee, spirv.ArrayType | spirv.RuntimeArrayType)
    )
