"""How texels lie in memory: every format that an image or a texel buffer may have."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

Encoding: TypeAlias = Literal["unorm", "snorm", "uint", "sint", "float", "ufloat", "srgb"]
"""`ufloat` has five bits of exponent and no sign. The alpha of `srgb` is `unorm`."""


@dataclass(frozen=True, eq=False)
class Format:
    name: str
    """As GLSL spells it, where it can."""
    encoding: Encoding
    channels: str
    """Such as `RG` or `BGRA`, from a texel's lowest bits to its highest."""
    widths: tuple[int, ...]
    """In bits, in the same order."""
    vulkan: str
    """What follows `VK_FORMAT_`."""
    spirv: str | None = None
    """The name of its `ImageFormat`. Without one, a shader cannot state it."""

    @property
    def is_packed(self) -> bool:
        """Whether all the channels share one 32-bit word."""
        return len(set(self.widths)) > 1

    @property
    def is_integer(self) -> bool:
        """Whether a shader reads it as integers, and not as floats."""
        return self.encoding in ("uint", "sint")

    @property
    def size(self) -> int:
        """Of a texel, in bytes."""
        return sum(self.widths) // 8


# The widths that an encoding comes in, and its endings in GLSL, Vulkan and SPIR-V.
_PLAIN: dict[Encoding, tuple[tuple[int, ...], str, str, str]] = {
    "unorm": ((8, 16), "", "UNORM", ""),
    "snorm": ((8, 16), "_snorm", "SNORM", "Snorm"),
    "uint": ((8, 16, 32), "ui", "UINT", "ui"),
    "sint": ((8, 16, 32), "i", "SINT", "i"),
    "float": ((16, 32), "f", "SFLOAT", "f"),
}


def _plain_formats() -> Iterator[Format]:
    for encoding, (widths, glsl, vulkan, spirv) in _PLAIN.items():
        for width in widths:
            for channels in ("R", "RG", "RGBA"):
                yield Format(
                    f"{channels.lower()}{width}{glsl}",
                    encoding,
                    channels,
                    (width,) * len(channels),
                    "".join(f"{channel}{width}" for channel in channels) + f"_{vulkan}",
                    f"{channels.title()}{width}{spirv}",
                )


_IRREGULAR = (
    Format("r64ui", "uint", "R", (64,), "R64_UINT", "R64ui"),
    Format("r64i", "sint", "R", (64,), "R64_SINT", "R64i"),
    Format("rgb10_a2", "unorm", "RGBA", (10, 10, 10, 2), "A2B10G10R10_UNORM_PACK32", "Rgb10A2"),
    Format("rgb10_a2ui", "uint", "RGBA", (10, 10, 10, 2), "A2B10G10R10_UINT_PACK32", "Rgb10a2ui"),
    Format(
        "r11f_g11f_b10f", "ufloat", "RGB", (11, 11, 10), "B10G11R11_UFLOAT_PACK32", "R11fG11fB10f"
    ),
    Format("rgba8_srgb", "srgb", "RGBA", (8, 8, 8, 8), "R8G8B8A8_SRGB"),
    Format("bgra8", "unorm", "BGRA", (8, 8, 8, 8), "B8G8R8A8_UNORM"),
    Format("bgra8_srgb", "srgb", "BGRA", (8, 8, 8, 8), "B8G8R8A8_SRGB"),
)

FORMATS = {each.name: each for each in (*_plain_formats(), *_IRREGULAR)}
BY_SPIRV_NAME = {each.spirv: each for each in FORMATS.values() if each.spirv}
