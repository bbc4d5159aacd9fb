"""Which of a shader's resources an image or a sampler may be.

Behind a call, a phi or a variable, it may be any of its type. That is slower, and no less right.
"""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.dialects import spirv
from spvdialect.ir.core import Value
from spvdialect.ir.types import Type
from spvdialect.runner.shader import Resource

HANDLES = (spirv.ImageType, spirv.SamplerType, spirv.SampledImageType)

_SAME_ORIGIN = (spirv.LoadOp, spirv.CopyObjectOp, spirv.ImageOp, spirv.CompositeExtractOp)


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
    op = handle.defining_op
    while op and (
        "access_chain" in op.traits or isinstance(op, (spirv.SampledImageOp, *_SAME_ORIGIN))
    ):
        op = op.operands[half if isinstance(op, spirv.SampledImageOp) else 0].defining_op
    name = op.variable if isinstance(op, spirv.AddressOfOp) else None
    return [each for each in candidates if each.variable.sym_name == name] or candidates
