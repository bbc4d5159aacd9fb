"""Checks the caller's arrays against the images that a shader declares."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from spvdialect.dialects import spirv
from spvdialect.errors import Error
from spvdialect.ir.types import FloatType, IntegerType
from spvdialect.runner.device import Span, Texture
from spvdialect.runner.device_array import DeviceArray
from spvdialect.runner.formats import BY_SPIRV_NAME, FORMATS, Format
from spvdialect.runner.memory import numpy, view_of
from spvdialect.runner.sampler import Sampler

if TYPE_CHECKING:
    from spvdialect.runner.memory import Array
    from spvdialect.runner.shader import Resource
    from spvdialect.runner.staging import Staging

_Dim = spirv.Dim
_AXES = {
    _Dim.Buffer: ("length",),
    _Dim.Dim1D: ("width",),
    _Dim.Dim2D: ("height", "width"),
    _Dim.Rect: ("height", "width"),
    _Dim.Cube: ("height", "width"),
    _Dim.Dim3D: ("depth", "height", "width"),
}
_FACES = 6
_DTYPE_KINDS = {"unorm": "u", "snorm": "i", "srgb": "u", "uint": "u", "sint": "i", "float": "f"}


class Image:
    """An array, with what more there is to say of it as an image."""

    def __init__(
        self,
        array: Any,
        sampler: Sampler | None = None,
        *,
        format: str | None = None,
        mips: Sequence[Any] = (),
    ) -> None:
        """`format` is a name such as `rgba8_srgb`. `mips` are the arrays of levels 1, 2 and on."""
        if not isinstance(sampler, Sampler | None):
            raise Error(f"an image's sampler must be a spvdialect.Sampler, not {sampler!r}")
        if format is not None and (not isinstance(format, str) or format not in FORMATS):
            raise Error(f"there is no format {format!r}; there are: {', '.join(FORMATS)}")
        if not isinstance(mips, list | tuple):
            raise Error(f"an image's mips must be a list of arrays, not a {type(mips).__name__}")
        self.array, self.sampler, self.format, self.mips = array, sampler, format, tuple(mips)


class SamplerBinder:
    def __init__(self, images: Sequence[spirv.ImageType]) -> None:
        """`images` are those that the shader samples with it."""
        self._is_integer = any(isinstance(each.element, IntegerType) for each in images)
        self._is_flat = all(
            each.dim in (_Dim.Dim1D, _Dim.Dim2D, _Dim.Rect) and not _is_arrayed(each)
            for each in images
        )
        self._default = Sampler("nearest" if self._is_integer else "linear")

    def __call__(self, given: Any, staging: Staging, what: str) -> Sampler:
        if given is None:
            return self._default
        if not isinstance(given, Sampler):
            raise Error(f"{what} must be a spvdialect.Sampler, not a {type(given).__name__}")
        if self._is_integer and given.blends:
            raise Error(f"{what} samples integers, which cannot be blended: filter by 'nearest'")
        if given.unnormalized and not self._is_flat:
            raise Error(f"{what} is unnormalized, which is only for 1D and 2D without layers")
        return given


class ImageBinder:
    def __init__(self, resources: Sequence[Resource], kind: str, has_samplers: bool) -> None:
        """`has_samplers` says that the shader has bindings for samplers alone."""
        type, *others = [each.image for each in resources if each.image]
        what = resources[0].what
        if any(_traits(other) != _traits(type) for other in others):
            raise Error(f"{what} is declared as several types of image")
        if type.sampling_info is spirv.ImageSamplingInfo.MultiSampled:
            raise Error(f"{what} is multisampled, which no array can stand for")
        if type.dim not in _AXES or not isinstance(type.element, IntegerType | FloatType):
            raise Error(f"{what} has the type '{type}', which no array can stand for")
        self._type, self._stated = type, BY_SPIRV_NAME.get(type.format.name)
        self._is_written = any(each.is_written for each in resources)
        self._has_levels = kind in ("sampled_image", "combined_image_sampler")
        self._sampler = SamplerBinder([type]) if kind == "combined_image_sampler" else None
        self._refuses_sampler = kind == "sampled_image" and has_samplers
        layers = ("faces",) if type.dim is _Dim.Cube else ("layers",) * _is_arrayed(type)
        self._axes = (*layers, *_AXES[type.dim])
        self._reads = _numbers_of(type)
        self._formats: dict[tuple[Any, int, str | None], Format] = {}

    def __call__(self, given: Any, staging: Staging, what: str) -> Texture:
        image = given if isinstance(given, Image) else Image(given)
        array = self._array(image.array, what)
        extents, channels = self._split(array.shape, image.format, what)
        key = array.dtype, channels, image.format
        if (format := self._formats.get(key)) is None:
            format = self._formats[key] = self._format(*key, what)
        spans = [self._span(array, channels, format, staging, what)]
        size, layers = self._size(extents, what)
        for level, mip in enumerate(image.mips if self._has_levels else (), 1):
            mip_name = f"level {level} of {what}"
            mip = self._array(mip, mip_name)
            self._check_level(mip, array, level, max(size), mip_name)
            spans.append(self._span(mip, channels, format, staging, mip_name))
        sampler = self._sampler(image.sampler, staging, what) if self._sampler else None
        if image.sampler and self._refuses_sampler:
            raise Error(f"{what} takes no sampler: give that to the sampler's own binding")
        if sampler and sampler.unnormalized and image.mips:
            raise Error(f"{what} has an unnormalized sampler, and so can have no mips")
        return Texture(_joined(spans, staging), format, size, layers, len(spans), sampler)

    def _array(self, given: Any, what: str) -> Array | DeviceArray:
        if isinstance(given, DeviceArray):
            return given
        if self._is_written or not hasattr(given, "__array_interface__"):  # as Pillow's images have
            view = view_of(given, what)
            given = given if isinstance(given, numpy().ndarray) else view
        array: Array = numpy().asarray(given)
        return array

    def _split(
        self, shape: tuple[int, ...], named: str | None, what: str
    ) -> tuple[tuple[int, ...], int]:
        """The extents, and the number of channels."""
        rank = len(self._axes)
        if 0 in shape:
            raise Error(f"{what} has the shape {shape}, but an image cannot be empty")
        if len(shape) == rank + 1 and shape[-1] <= 4:
            return shape[:-1], shape[-1]
        if len(shape) != rank:
            axes = ", ".join(self._axes)
            raise Error(f"{what} must have the shape ({axes}, 1 to 4 channels), not {shape}")
        format = FORMATS[named] if named else self._stated
        if self._type.dim is _Dim.Buffer and format and not shape[0] % _channels(format):
            return (shape[0] // _channels(format),), _channels(format)  # a buffer may be flat
        return shape, 1

    def _size(self, extents: tuple[int, ...], what: str) -> tuple[tuple[int, int, int], int]:
        """The width, height and depth, and the number of layers."""
        named = dict(zip(self._axes, extents))
        size = extents[-1], named.get("height", 1), named.get("depth", 1)
        if (faces := named.get("faces")) is None:
            return size, named.get("layers", 1)
        is_arrayed = _is_arrayed(self._type)
        if size[0] != size[1] or faces % _FACES or (faces > _FACES and not is_arrayed):
            due = "six square faces" + " for each cube" * is_arrayed
            raise Error(f"{what} must have {due}, not {faces} of {size[1]} x {size[0]}")
        return size, faces

    def _format(self, dtype: Any, channels: int, named: str | None, what: str) -> Format:
        """That of the shader, or of the caller, or else the first plain one that fits."""
        format, held = FORMATS[named] if named else self._stated, f"{channels} x {dtype}"
        if self._stated and format is not self._stated:
            raise Error(f"{what} has the format {self._stated.name} in the shader, not {named}")
        if format is None:
            fitting = (
                each
                for each in FORMATS.values()
                if each.spirv and not each.is_packed and self._can_read(each)
                if self._holds(each, dtype, channels)
            )
            if (format := next(fitting, None)) is None:
                dtypes = {_dtype(f).name for f in FORMATS.values() if self._is_default(f)}
                counts = "1, 2 or 4" if self._is_written else "1 to 4"
                raise Error(
                    f"{what} takes {counts} channels of {' or '.join(sorted(dtypes))}, "
                    f"but the array has {held}"
                )
        if not self._can_read(format):
            raise Error(f"{what} holds {self._type.element}, which the format {format.name} is not")
        if not self._holds(format, dtype, channels):
            raise Error(
                f"{what} has the format {format.name}, whose texels are "
                f"{_channels(format)} x {_dtype(format)}, but the array has {held}"
            )
        return format

    def _is_default(self, format: Format) -> bool:
        return not format.is_packed and self._can_read(format)

    def _can_read(self, format: Format) -> bool:
        numbers = format.encoding if format.is_integer else "float"
        return (numbers, format.widths[0] == 64) == self._reads

    def _holds(self, format: Format, dtype: Any, channels: int) -> bool:
        due, due_channels = _dtype(format), _channels(format)
        if channels != due_channels and (self._is_written or (channels, due_channels) != (3, 4)):
            return False
        if due.kind in "iu" and due.itemsize >= 4:  # nothing is extended, so either sign will do
            return dtype.kind in "iu" and dtype.itemsize == due.itemsize and dtype.isnative
        return bool(dtype == due)

    def _check_level(self, mip: Any, first: Any, level: int, longest: int, what: str) -> None:
        if not longest >> level:
            raise Error(f"{what} is one too many: the level before it has one texel")
        halved = dict(enumerate(axis not in ("layers", "faces") for axis in self._axes))
        due = tuple([max(n >> level, 1) if halved.get(a) else n for a, n in enumerate(first.shape)])
        if (mip.shape, mip.dtype) != (due, first.dtype):
            raise Error(
                f"{what} must be {first.dtype} of the shape {due}, not {mip.dtype} of {mip.shape}"
            )

    def _span(self, array: Any, channels: int, format: Format, staging: Staging, what: str) -> Span:
        if isinstance(array, DeviceArray):
            span = array.span_on(staging.device, what)
            if channels == _channels(format):
                return span
        if channels != _channels(format):
            array = _with_alpha(numpy().asarray(array), format)
        elif not self._is_written:
            array = numpy().ascontiguousarray(array)
        return staging.span(array.data, self._is_written, what)


def _is_arrayed(type: spirv.ImageType) -> bool:
    return type.arrayed_info is spirv.ImageArrayedInfo.Arrayed


def _numbers_of(type: spirv.ImageType) -> tuple[str, bool]:
    """What a shader reads from it, and whether that has 64 bits."""
    if isinstance(type.element, IntegerType):
        return "sint" if type.element.signed else "uint", type.element.width == 64
    return "float", False


def _traits(type: spirv.ImageType) -> tuple[object, ...]:
    return type.dim, type.arrayed_info, type.sampling_info, type.format, _numbers_of(type)


def _channels(format: Format) -> int:
    """Of an array in this format."""
    return 1 if format.is_packed else len(format.channels)


def _dtype(format: Format) -> Any:
    code = "u4" if format.is_packed else f"{_DTYPE_KINDS[format.encoding]}{format.widths[0] // 8}"
    return numpy().dtype(code)


def _with_alpha(colours: Array, format: Format) -> Array:
    is_scaled = not format.is_integer and format.encoding != "float"
    texels: Array = numpy().empty((*colours.shape[:-1], 4), colours.dtype)
    texels[..., :3], texels[..., 3] = colours, numpy().iinfo(colours.dtype).max if is_scaled else 1
    return texels


def _joined(levels: list[Span], staging: Staging) -> Span:
    if len(levels) == 1:
        return levels[0]
    device, end = staging.device, 0
    buffer = device.allocate(sum(level.size for level in levels))
    for level in levels:
        device.copy(level, Span(buffer, end, level.size))
        end += level.size
    return Span(buffer, 0, end)
