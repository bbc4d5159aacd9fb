"""The types that follow from an image's, and the arguments of its image operands."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.errors import Mismatch
from spvdialect.ir.core import Value
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import Type, f32, i32, none, vector
from spvdialect.types.spirv_facts import component_count
from spvdialect.types.spirv_struct import StructType
from spvdialect_generated.spirv.definitions import ImageType, SampledImageType
from spvdialect_generated.spirv.enums import Dim, ImageArrayedInfo, ImageOperands

_DIMENSIONS = {Dim.Dim1D: 1, Dim.Buffer: 1, Dim.Dim2D: 2, Dim.Cube: 2, Dim.Rect: 2, Dim.Dim3D: 3}


def image_of(type: Type) -> ImageType:
    """An image, with or without its sampler."""
    image = type.image if isinstance(type, SampledImageType) else type
    if not isinstance(image, ImageType):
        raise Mismatch(f"expected an image, but got '{type}'")
    return image


def with_sampler(image: Type) -> Type:
    return SampledImageType(image)


def sampled_type(image: Type) -> Type:
    """A kernel's image has none, and is most often read as floats."""
    element = image_of(image).element
    return f32 if element is none else element


def texel_type(image: Type) -> Type:
    return vector(4, sampled_type(image))


def with_residency(texel: Type) -> Type:
    return StructType((i32, texel))


def texel_in(type: Type) -> Type:
    """A texel, without its residency code."""
    return type.members[-1] if isinstance(type, StructType) and type.members else type


@memoized
def fixed_count(type: Type) -> int:
    """The number of components, or 0 where specialization decides it."""
    return component_count(type) or 0


def _size_count(type: Type) -> int:
    image = image_of(type)
    if image.dim not in _DIMENSIONS:
        raise Mismatch(
            "the Dim operand of the image type must be 1D, 2D, 3D, Buffer, Cube, or Rect"
        )
    return _DIMENSIONS[image.dim] + (image.arrayed_info is ImageArrayedInfo.Arrayed)


def size_type(image: Type) -> Type:
    count = _size_count(image)
    return i32 if count == 1 else vector(count, i32)


def size_of(type: Type, image: Type) -> bool:
    wanted, found = _size_count(image), fixed_count(type)
    if found != wanted:
        raise Mismatch(
            f"expected the result to have {wanted} component(s), but found {found} component(s)"
        )
    return True


def arguments_of(
    flags: ImageOperands, mask: ImageOperands, arguments: Sequence[Value]
) -> Sequence[Value]:
    """Those among the arguments of all the image operands in `mask` that belong to `flags`."""
    owners = (flag for flag in mask.flags for _ in flag.parameters)
    return [argument for owner, argument in zip(owners, arguments) if owner in flags]
