"""`spvdialect.hooks.spirv_image`."""

from spvdialect.errors import Mismatch
from spvdialect.hooks.spirv.image import (
    image_of,
    sampled_type,
    size_of,
    size_type,
    texel_type,
    with_residency,
    with_sampler,
)
from spvdialect.ir.core import Operation
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import FloatType, IntegerType, Type, none
from spvdialect.released.hooks.spirv_types import any_sign, component_of
from spvdialect.types.spirv import ArrayType
from spvdialect.types.spirv_struct import StructType
from spvdialect_generated.spirv.definitions import ImageType, SampledImageType
from spvdialect_generated.spirv.enums import (
    Dim,
    ImageOperands,
    ImageSamplerUseInfo,
    ImageSamplingInfo,
)

__all__ = [
    "image_of", "with_sampler", "sampled_type", "texel_type", "with_residency", "is_sparse_texel",
    "texel_of", "size_type", "size_of", "verify_single_sampled", "verify_gather", "verify_fetch",
    "verify_storage_image", "verify_writable", "verify_has_no_levels", "verify_implicit_lod",
    "verify_explicit_lod", "verify_no_bias", "verify_image_operands",
]  # fmt: skip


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
