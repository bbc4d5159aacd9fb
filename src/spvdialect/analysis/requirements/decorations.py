"""What decorations need, built-ins among them."""

from __future__ import annotations

from collections.abc import Iterator

from spvdialect.analysis.requirements.need import Force, Need, Setting, of_case, one_of
from spvdialect.dialects import spirv
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import ArrayAttr, Attribute, IntegerAttr, StringAttr
from spvdialect.ir.enums import Enum
from spvdialect.types.spirv import Decorations
from spvdialect_generated.spirv import enums
from spvdialect_generated.spirv.enums import (
    BuiltIn,
    Capability,
    Decoration,
    ExecutionModel as Stage,
    Feature,
)

_NEEDED_BY_USE = (BuiltIn.PointSize, BuiltIn.ClipDistance, BuiltIn.CullDistance)
"""Every `gl_PerVertex` block has these, so it is their use that counts."""

_BEFORE_GEOMETRY = {
    BuiltIn.Layer: Feature.LayerBeforeGeometry,
    BuiltIn.ViewportIndex: Feature.ViewportIndexBeforeGeometry,
}


def decoration_needs(decorations: Decorations, setting: Setting) -> Iterator[Need]:
    for decoration, value in decorations:
        yield from of_case(decoration)
        if "id" in decoration.parameters:
            yield from of_case(Feature.DecorateId)
        for case in _cases_in(decoration, value):
            if case not in _NEEDED_BY_USE:
                yield from of_case(case)
            if isinstance(case, BuiltIn) and case in _BEFORE_GEOMETRY:
                yield from _layer_needs(_BEFORE_GEOMETRY[case], setting.stages)


def use_needs(decorations: Decorations, setting: Setting) -> Iterator[Need]:
    """What it takes to read or write a variable or member with these decorations."""
    built_in = built_in_among(decorations)
    if built_in and built_in in _NEEDED_BY_USE:
        yield from of_case(built_in, Force.SPECIFIED)
    if built_in is BuiltIn.PointSize:
        if Stage.Geometry in setting.stages:
            yield one_of(Capability.GeometryPointSize, force=Force.POSSIBLE)
        if setting.stages & {Stage.TessellationControl, Stage.TessellationEvaluation}:
            yield one_of(Capability.TessellationPointSize, force=Force.POSSIBLE)


def built_in_among(decorations: Decorations) -> spirv.BuiltIn | None:
    given = (value for decoration, value in decorations if decoration is Decoration.BuiltIn)
    cases = (case for value in given for case in _cases_in(Decoration.BuiltIn, value))
    return next((case for case in cases if isinstance(case, BuiltIn)), None)


def _layer_needs(feature: Feature, stages: set[Stage]) -> list[Need]:
    if stages.isdisjoint((Stage.Vertex, Stage.TessellationEvaluation)):
        return []
    may_be_anothers = stages & {Stage.Geometry, Stage.Fragment, Stage.MeshEXT, Stage.MeshNV}
    return of_case(feature, Force.POSSIBLE if may_be_anothers else Force.SPECIFIED)


def _cases_in(decoration: Decoration, value: Attribute) -> Iterator[Enum]:
    """The values of enums that follow a decoration. The serializer reports those that are none."""
    values = value.elements if isinstance(value, ArrayAttr) else (value,)
    for kind, each in zip(decoration.parameters, values):
        enum: type[Enum] | None = getattr(enums, kind, None)
        try:
            if enum and isinstance(each, StringAttr):
                yield enum.named(each.value)
            elif enum and isinstance(each, IntegerAttr | Enum):
                yield enum(each.value)
        except Mismatch:
            continue
