"""Which image types a module may declare. Outside one, MLIR allows the others too."""

from __future__ import annotations

from spvdialect.errors import Mismatch
from spvdialect.ir.types import Type
from spvdialect.types.spirv import ArrayType, PointerType, RuntimeArrayType
from spvdialect_generated.spirv.definitions import ImageType, SampledImageType
from spvdialect_generated.spirv.enums import Dim, ImageFormat, ImageSamplerUseInfo

_HOLDERS = (PointerType, ArrayType, RuntimeArrayType)
_ATTACHMENTS = (Dim.SubpassData, Dim.TileImageDataEXT)


def check_declared(type: Type) -> None:
    """Checks the image that a variable or parameter is, or holds behind pointers and arrays."""
    while isinstance(type, _HOLDERS):
        type = type.pointee if isinstance(type, PointerType) else type.element
    image = type.image if isinstance(type, SampledImageType) else type
    if not isinstance(image, ImageType):
        return
    is_storage = image.sampler_use_info is ImageSamplerUseInfo.NoSampler
    if image.dim in _ATTACHMENTS and not (is_storage and image.format is ImageFormat.Unknown):
        raise Mismatch(f"an image of Dim {image.dim.name} must be NoSampler, of format Unknown")
    if is_storage and image is not type:
        raise Mismatch(f"sampled image must be NeedSampler or SamplerUnknown, got '{image}'")
