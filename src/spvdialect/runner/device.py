"""What a program asks of a device. Each request is complete when it returns."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

from spvdialect.runner.memory import Slot

if TYPE_CHECKING:
    from spvdialect.runner.formats import Format
    from spvdialect.runner.sampler import Sampler
    from spvdialect.runner.shader import Shader

Groups: TypeAlias = tuple[int, int, int]

Buffer: TypeAlias = Any
"""Memory that only its device understands. It is freed when it is dropped."""

HOST_MEMORY = "host"
"""The `memory` of a device that works in the host's own."""


class Span(NamedTuple):
    """Bytes of a buffer."""

    buffer: Buffer
    offset: int
    size: int


class Texture(NamedTuple):
    """An image or a texel buffer. No size is 0."""

    span: Span
    """Tightly packed: texels make a row, rows a slice, slices a layer, and layers a level."""
    format: Format
    size: tuple[int, int, int]
    """The width, height and depth of level 0. Each further level halves them, down to 1."""
    layers: int = 1
    """A cube has six."""
    levels: int = 1
    sampler: Sampler | None = None
    """That of a `combined_image_sampler`."""


Descriptor: TypeAlias = "Span | Texture | Sampler"
Bound: TypeAlias = "Descriptor | tuple[Descriptor, ...]"
"""What a slot holds. An array of descriptors is a plain tuple, flat and never empty."""


def descriptors_in(bound: Bound) -> tuple[Any, ...]:
    """All are of the one class that their slot's kind calls for."""
    return bound if type(bound) is tuple else (bound,)


class Kernel(Protocol):
    """A shader that a device has compiled."""

    def dispatch(
        self,
        bound: Mapping[Slot, Bound],
        groups: Groups,
        push_constants: bytes,
        addressed: Sequence[Span | None] = (),
    ) -> None:
        """Each bound span starts at a multiple of the device's `alignment`.

        A span's buffer may also be a flat view of the host's memory, which any device changes in
        place. What is written to a read-only one is dropped.

        An address is `row << 32 | offset`, and `addressed[row]` is the memory of that row. Row 0,
        a row that is None and one past the end have none. The shader may write to any row.
        """


class Device(ABC):
    """Any thread may ask it."""

    name: str
    max_groups: Groups
    alignment: int

    @property
    def memory(self) -> object:
        """Devices take each other's buffers if this is one object."""
        return self

    @property
    def is_usable(self) -> bool:
        """False once it is closed, lost, stuck in a shader, or inherited through a fork."""
        return True

    @abstractmethod
    def borrow(self, data: memoryview) -> Buffer | None:
        """The host's own memory, if the device can work in that."""

    @abstractmethod
    def allocate(self, size: int) -> Buffer:
        """Full of zeros."""

    @abstractmethod
    def upload(self, buffer: Buffer, data: memoryview) -> None: ...

    @abstractmethod
    def download(self, buffer: Buffer, data: memoryview) -> None: ...

    @abstractmethod
    def copy(self, source: Span, target: Span) -> None:
        """Between two buffers."""

    @abstractmethod
    def compile(self, shader: Shader) -> Kernel: ...

    @abstractmethod
    def close(self) -> None:
        """Frees all of its buffers and kernels."""
