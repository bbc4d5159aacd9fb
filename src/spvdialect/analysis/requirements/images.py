"""What images need: their types, and the ops that read and write them."""

from __future__ import annotations

from collections.abc import Iterator

from spvdialect.analysis.requirements.need import Force, Need, Setting, one_of
from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation
from spvdialect.ir.types import IntegerType, f16
from spvdialect_generated.spirv import opcodes as o
from spvdialect_generated.spirv.enums import (
    Capability,
    Dim,
    ImageOperands,
    ImageSamplerUseInfo as Use,
)

_STORAGE = {
    Dim.Dim1D: Capability.Image1D,
    Dim.Rect: Capability.ImageRect,
    Dim.Buffer: Capability.ImageBuffer,
}
_ATTACHMENTS = (Dim.SubpassData, Dim.TileImageDataEXT)


def image_needs(image: spirv.ImageType, setting: Setting) -> Iterator[Need]:
    if isinstance(image.element, IntegerType) and image.element.width == 64:
        yield one_of(Capability.Int64ImageEXT)
    if setting.is_kernel:
        yield one_of(Capability.ImageBasic, force=Force.POSSIBLE)
        if image.access is spirv.AccessQualifier.ReadWrite:
            yield one_of(Capability.ImageReadWrite, force=Force.POSSIBLE)
    elif image.element is f16:
        yield one_of(Capability.Float16ImageAMD, force=Force.POSSIBLE)
    if image.dim is Dim.Cube and image.arrayed_info is spirv.ImageArrayedInfo.Arrayed:
        yield one_of(Capability.SampledCubeArray, force=Force.SPECIFIED)
    if image.sampler_use_info is not Use.NeedSampler:
        is_storage = image.sampler_use_info is Use.NoSampler
        force = Force.SPECIFIED if is_storage else Force.POSSIBLE
        yield from (one_of(each, force=force) for each in _for_storage(image))


def texel_needs(op: Operation, setting: Setting) -> Iterator[Need]:
    """Of an op that reads or writes a storage image."""
    image = op.operands[0].type
    if not isinstance(image, spirv.ImageType):
        return
    if image.sampler_use_info is Use.NoSampler:
        yield from map(one_of, _for_storage(image))
    if setting.is_kernel:
        if _has_any(op, ImageOperands.Lod):
            yield one_of(Capability.ImageMipmap, force=Force.POSSIBLE)
        return
    if _has_any(op, ImageOperands.Lod):
        yield one_of(Capability.ImageReadWriteLodAMD)
    if image.format is spirv.ImageFormat.Unknown and image.dim not in _ATTACHMENTS:
        if op.opcode == o.OpImageWrite:
            yield one_of(Capability.StorageImageWriteWithoutFormat, force=Force.SPECIFIED)
        else:
            yield one_of(Capability.StorageImageReadWithoutFormat, force=Force.SPECIFIED)


def gather_needs(op: Operation, setting: Setting) -> Iterator[Need]:
    if _has_any(op, ImageOperands.Bias | ImageOperands.Lod):
        yield one_of(Capability.ImageGatherBiasLodAMD)


def _for_storage(image: spirv.ImageType) -> Iterator[Capability]:
    is_arrayed = image.arrayed_info is spirv.ImageArrayedInfo.Arrayed
    if image.dim in _STORAGE:
        yield _STORAGE[image.dim]
    elif image.dim is Dim.Cube and is_arrayed:
        yield Capability.ImageCubeArray
    if (
        image.sampling_info is spirv.ImageSamplingInfo.MultiSampled
        and image.dim not in _ATTACHMENTS
    ):
        yield Capability.StorageImageMultisample
        if is_arrayed:
            yield Capability.ImageMSArray


def _has_any(op: Operation, wanted: ImageOperands) -> bool:
    masks = (each for each in op.attributes.values() if isinstance(each, ImageOperands))
    return any(mask.value & wanted.value for mask in masks)
