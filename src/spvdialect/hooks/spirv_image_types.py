"""Which image types a module may declare."""

from __future__ import annotations

from spvdialect.errors import Mismatch
from spvdialect.ir.types import Type, none
from spvdialect.types.spirv import ArrayType, PointerType, RuntimeArrayType, is_number
from spvdialect_generated.spirv.definitions import ImageType, SampledImageType
from spvdialect_generated.spirv.enums import Dim, ImageFormat, ImageSamplerUseInfo

_HOLDERS = (PointerType, ArrayType, RuntimeArrayType)
_ATTACHMENTS = (Dim.SubpassData, Dim.TileImageDataEXT)


def check_declared(type: Type) -> None:
    """Checks the image that a variable or parameter is, or holds behind pointers and arrays."""
    while isinstance(type, _HOLDERS):
        type = type.pointee if isinstance(type, PointerType) else type.element
    if isinstance(type, SampledImageType):
        _check_sampled(type.image)
    elif isinstance(type, ImageType):
        _check_image(type)


def _check_image(image: ImageType) -> None:
    if not (image.element is none or is_number(image.element)):
        raise Mismatch(f"image elements must be numbers or 'none', got '{image.element}'")
    if image.dim in _ATTACHMENTS and (
        image.sampler_use_info is not ImageSamplerUseInfo.NoSampler
        or image.format is not ImageFormat.Unknown
    ):
        raise Mismatch(f"an image of Dim {image.dim.name} must be NoSampler, of format Unknown")


def _check_sampled(image: Type) -> None:
    if not isinstance(image, ImageType):
        raise Mismatch(f"sampled image must be composed using image type, got '{image}'")
    _check_image(image)
    if image.sampler_use_info is ImageSamplerUseInfo.NoSampler:
        raise Mismatch(f"sampled image must be NeedSampler or SamplerUnknown, got '{image}'")
