"""`spvdialect.Sampler`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

from spvdialect.errors import Error

Filter: TypeAlias = Literal["nearest", "linear"]
Address: TypeAlias = Literal["clamp_to_edge", "repeat", "mirrored_repeat", "clamp_to_border"]
Border: TypeAlias = Literal["transparent_black", "opaque_black", "opaque_white"]


@dataclass(frozen=True, init=False)
class Sampler:
    """How a shader reads between an image's texels and beyond its edges, in Vulkan's words."""

    filter: Filter
    min_filter: Filter
    """Where the level of detail is above 0."""
    mip_filter: Filter
    address: tuple[Address, Address, Address]
    """Along the width, the height and the depth."""
    border: Border
    unnormalized: bool
    """Whether coordinates count texels, and not fractions of the image."""

    def __init__(
        self,
        filter: Filter = "linear",
        address: Address | Sequence[Address] = "clamp_to_edge",
        *,
        min_filter: Filter | None = None,
        mip_filter: Filter | None = None,
        border: Border = "transparent_black",
        unnormalized: bool = False,
    ) -> None:
        """The other filters follow `filter`, and the last address mode serves further axes."""
        modes = list(address) if isinstance(address, list | tuple) else [address]
        if not 1 <= len(modes) <= 3:
            raise Error(f"a sampler takes one to three address modes, not {len(modes)}")
        if min_filter is None:
            min_filter = filter
        if mip_filter is None:
            mip_filter = "nearest" if unnormalized else filter
        vars(self).update(
            filter=_one_of(Filter, filter, "filter"),
            min_filter=_one_of(Filter, min_filter, "min_filter"),
            mip_filter=_one_of(Filter, mip_filter, "mip_filter"),
            address=tuple([_one_of(Address, m, "address") for m in (modes + modes[-1:] * 2)[:3]]),
            border=_one_of(Border, border, "border"),
            unnormalized=bool(unnormalized),
        )
        if unnormalized and (min_filter, mip_filter) != (filter, "nearest"):
            raise Error("an unnormalized sampler has one filter, and does not blend levels")
        if unnormalized and any("repeat" in mode for mode in self.address[:2]):
            raise Error("an unnormalized sampler cannot repeat: it clamps to the edge or a border")

    @property
    def blends(self) -> bool:
        """Whether any of its filters is linear."""
        return "linear" in (self.filter, self.min_filter, self.mip_filter)


def _one_of(choices: Any, given: object, what: str) -> str:
    if not isinstance(given, str) or given not in get_args(choices):
        known = ", ".join(get_args(choices))
        raise Error(f"a sampler's {what} must be one of {known}, not {given!r}")
    return str(given)
