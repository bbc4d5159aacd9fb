"""What image types are made of."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.types import none
from spvdialect.types.spirv import is_number
from spvdialect_generated.spirv.enums import Dim

if TYPE_CHECKING:
    from spvdialect_generated.spirv.definitions import ImageType, SampledImageType


def verify_image_type(image: ImageType) -> None:
    if not (image.element is none or is_number(image.element)):
        raise Mismatch(f"image elements must be numbers or 'none', got '{image.element}'")


def verify_sampled_image_type(sampled: SampledImageType) -> None:
    from spvdialect_generated.spirv.definitions import ImageType  # it imports this module

    if not isinstance(sampled.image, ImageType):
        raise Mismatch(f"sampled image must be composed using image type, got '{sampled.image}'")
    if sampled.image.dim is Dim.SubpassData:
        raise Mismatch("sampled image Dim must not be SubpassData")
