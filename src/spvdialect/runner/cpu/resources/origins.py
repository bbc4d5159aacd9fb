"""Which of a shader's resources an image or a sampler may be."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.interned import Interned
from spvdialect.ir.types import Type
from spvdialect.rewrite.inlining import inline_call, why_not_inline
from spvdialect.runner.shader import Resource

HANDLES = (spirv.ImageType, spirv.SamplerType, spirv.SampledImageType)
CHAINS = (spirv.AccessChainOp, spirv.InBoundsAccessChainOp)

_MAX_INLINED = 2000
_SAME_ORIGIN = (*CHAINS, spirv.LoadOp, spirv.CopyObjectOp, spirv.ImageOp, spirv.CompositeExtractOp)


def expose_origins(function: spirv.FuncOp) -> None:
    """Undoes calls and variables that hide them. What stays hidden is slower, and no less right."""
    calls = list[Operation](function.walk(spirv.FunctionCallOp))
    for call in calls:
        passes_handles = any(holds_handle(each.type) for each in (*call.operands, *call.results))
        if passes_handles and len(calls) < _MAX_INLINED and not why_not_inline(call):
            calls += inline_call(call)
    if any(holds_handle(op.result.type) for op in function.walk(spirv.VariableOp)):
        from spvdialect.passes.optimize.promote import promote_variables
        from spvdialect.passes.optimize.split import split_variables

        split_variables(function)
        promote_variables(function)


def holds_handle(type: Type) -> bool:
    found: list[Interned] = [type]
    for each in found:
        found += [part for part in each.parts() if part not in found]
    return any(isinstance(each, HANDLES) for each in found)


def image_type(type: Type) -> spirv.ImageType:
    """Of an image, a sampled image, or a pointer to one."""
    type = type.pointee if isinstance(type, spirv.PointerType) else type
    type = type.image if isinstance(type, spirv.SampledImageType) else type
    assert isinstance(type, spirv.ImageType)
    return type


def images_of(handle: Value, resources: Sequence[Resource]) -> list[Resource]:
    type = image_type(handle.type)
    alike = [
        each
        for each in resources
        if each.image and (each.image.dim, each.image.element) == (type.dim, type.element)
    ]
    return _narrowed(alike, handle, 0)


def samplers_of(handle: Value, resources: Sequence[Resource]) -> list[Resource]:
    return _narrowed([each for each in resources if "sampler" in each.kind], handle, 1)


def _narrowed(candidates: list[Resource], handle: Value, half: int) -> list[Resource]:
    """`half` is the operand of `spirv.SampledImage` to follow."""
    op = handle.owner
    while isinstance(op, (spirv.SampledImageOp, *_SAME_ORIGIN)):
        op = op.operands[half if isinstance(op, spirv.SampledImageOp) else 0].owner
    name = op.variable if isinstance(op, spirv.AddressOfOp) else None
    return [each for each in candidates if each.variable.sym_name == name] or candidates
