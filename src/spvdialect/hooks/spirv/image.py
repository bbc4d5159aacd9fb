"""What an image's type allows, and the operands that an image access may bring along."""

from __future__ import annotations

from spvdialect.errors import Mismatch
from spvdialect.ir.core import Operation
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import FloatType, IntegerType, Type, f32, i32, none, vector
from spvdialect.types.spirv import ArrayType
from spvdialect.types.spirv_facts import any_sign, component_count, component_of
from spvdialect.types.spirv_struct import StructType
from spvdialect_generated.spirv.definitions import ImageType, SampledImageType
from spvdialect_generated.spirv.enums import (
    Dim,
    ImageArrayedInfo,
    ImageOperands,
    ImageSamplerUseInfo,
    ImageSamplingInfo,
)

_DIMENSIONS = {Dim.Dim1D: 1, Dim.Buffer: 1, Dim.Dim2D: 2, Dim.Cube: 2, Dim.Rect: 2, Dim.Dim3D: 3}
_FLOAT, _INTEGER = (FloatType, "floating-point"), (IntegerType, "integer")
_COMPONENTS = {
    ImageOperands.Bias: _FLOAT,
    ImageOperands.Grad: _FLOAT,
    ImageOperands.MinLod: _FLOAT,
    ImageOperands.ConstOffset: _INTEGER,
    ImageOperands.Offset: _INTEGER,
    ImageOperands.Sample: _INTEGER,
    ImageOperands.ConstOffsets: (ArrayType, "array"),
}
_EXPLICIT = ImageOperands.Lod | ImageOperands.Grad
_NO_OPERANDS = ImageOperands(0)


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


def is_sparse_texel(type: Type) -> bool:
    match type:
        case StructType(members=[IntegerType(), texel]):
            return isinstance(component_of(texel), IntegerType | FloatType)
    return False


@memoized
def texel_of(type: Type, image: Type) -> bool:
    texel = type.members[-1] if isinstance(type, StructType) else type
    element = image_of(image).element
    return element is none or any_sign(component_of(texel), element)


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
    wanted, found = _size_count(image), component_count(type)
    if found not in (wanted, None):
        raise Mismatch(
            f"expected the result to have {wanted} component(s), but found {found} component(s)"
        )
    return True


def _image(op: Operation) -> ImageType:
    return image_of(op.operands[0].type)


def _mask(op: Operation) -> ImageOperands:
    mask = op.attributes.get("image_operands")
    return mask if isinstance(mask, ImageOperands) else _NO_OPERANDS


def _require(holds: bool, rule: str) -> None:
    if not holds:
        raise Mismatch(f"failed to verify that {rule}")


def verify_single_sampled(op: Operation) -> None:
    _require(
        _image(op).sampling_info is ImageSamplingInfo.SingleSampled,
        "the MS operand of the underlying image type must be SingleSampled",
    )


def verify_gather(op: Operation) -> None:
    _require(
        _image(op).dim in (Dim.Dim2D, Dim.Cube, Dim.Rect),
        "the Dim operand of the underlying image must be Dim2D or Cube or Rect",
    )


def verify_fetch(op: Operation) -> None:
    image = _image(op)
    _require(image.dim is not Dim.Cube, "the Dim operand of the underlying image must not be Cube")
    _require(
        image.sampler_use_info is ImageSamplerUseInfo.NeedSampler,
        "the sampled operand of the underlying image must be NeedSampler",
    )


def verify_storage_image(op: Operation) -> None:
    _require(
        _image(op).sampler_use_info is not ImageSamplerUseInfo.NeedSampler,
        "the sampled operand of the underlying image must be SamplerUnknown or NoSampler",
    )


def verify_writable(op: Operation) -> None:
    _require(
        _image(op).dim is not Dim.SubpassData,
        "the Dim operand of the underlying image must not be SubpassData",
    )


def verify_has_no_levels(op: Operation) -> None:
    image = _image(op)
    if (
        image.dim not in (Dim.Buffer, Dim.Rect)
        and image.sampling_info is ImageSamplingInfo.SingleSampled
        and image.sampler_use_info is ImageSamplerUseInfo.NeedSampler
    ):
        raise Mismatch(
            "if Dim is 1D, 2D, 3D, or Cube, "
            "it must also have either an MS of 1 or a Sampled of 0 or 2"
        )


def verify_implicit_lod(op: Operation) -> None:
    if ImageOperands.Lod in _mask(op):
        raise Mismatch("Lod is only valid with explicit-lod and fetch instructions")
    if ImageOperands.Grad in _mask(op):
        raise Mismatch("Grad is only valid with explicit-lod instructions")


def verify_explicit_lod(op: Operation) -> None:
    if _mask(op) & _EXPLICIT is _NO_OPERANDS:
        raise Mismatch("either Lod or Grad image operands must be present")


def verify_no_bias(op: Operation) -> None:
    if ImageOperands.Bias in _mask(op):
        raise Mismatch("Bias is only valid with implicit-lod instructions")


def verify_image_operands(op: Operation) -> None:
    mask = _mask(op)
    if _EXPLICIT in mask:
        raise Mismatch("it is invalid to set both the Lod and Grad bits")
    owners = [flag for flag in mask.flags for _ in flag.parameters]
    is_sampling = isinstance(op.operands[0].type, SampledImageType)
    wanted = _COMPONENTS | {ImageOperands.Lod: _FLOAT if is_sampling else _INTEGER}
    for flag, argument in zip(reversed(owners), reversed(op.operands)):
        kind, noun = wanted.get(flag, (Type, ""))
        if not isinstance(component_of(argument.type), kind):
            raise Mismatch(f"{flag.name} must be of {noun} type, but got '{argument.type}'")
