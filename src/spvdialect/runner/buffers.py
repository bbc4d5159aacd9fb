"""The caller's memory, as a shader sees it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

BufferKind = Literal["storage", "uniform"]


@dataclass(frozen=True)
class BoundBuffer:
    """Contiguous memory at one descriptor. Running a shader updates a storage buffer in place."""

    set: int
    binding: int
    kind: BufferKind
    data: memoryview
    padding: int = 0
    """Bytes that the shader needs after the data's last."""

    @property
    def slot(self) -> tuple[int, int]:
        return self.set, self.binding

    def __str__(self) -> str:
        return f"the buffer at set {self.set}, binding {self.binding}"
