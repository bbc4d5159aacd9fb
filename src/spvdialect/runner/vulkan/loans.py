"""What one launch borrows from the pool, above all blocks that stand in for the host's memory."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Self

from spvdialect.errors import Error
from spvdialect.runner.device import Span
from spvdialect.runner.vulkan.blocks import MOST_STAGED, Block, Transfer, in_words, take_block
from spvdialect.runner.vulkan.pool import Sized, Thing
from spvdialect.runner.vulkan.queue import Queue

_NOTHING = memoryview(b"")


@dataclass(slots=True)
class _Copy:
    data: memoryview
    size: int
    block: Block
    door: Block
    """What the host writes and reads: a staging block, or the block itself."""
    is_written: bool
    what: str


class Loans:
    def __init__(self, queue: Queue) -> None:
        self._queue = queue
        self._taken: list[Sized] = []
        self._copies: dict[tuple[int, int, int], _Copy] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for thing in reversed(self._taken):
            self._queue.pool.give_back(thing)

    def take(self, kind: Callable[..., Thing], *arguments: Hashable) -> Thing:
        self._taken.append(thing := self._queue.pool.take(kind, *arguments))
        return thing

    def place(self, span: Span, is_written: bool, what: str) -> Span:
        """The same bytes, of a block. Memory that is bound twice gets one."""
        buffer, offset, size = span
        if size and type(buffer) is not memoryview:
            return Span(buffer.filled(), offset, size)
        data, ffi = buffer[offset : offset + size] if size else _NOTHING, self._queue.vk.ffi
        place = int(ffi.cast("uintptr_t", ffi.from_buffer(data))), data.nbytes, in_words(size)
        if (copy := self._copies.get(place)) is None:
            copy = self._copies[place] = self._lend(data, place[2], what)
        if is_written and not data.readonly:
            copy.data, copy.is_written = data, True
        return Span(copy.block, 0, size)

    def copy_in(self) -> None:
        if len(self._copies) > 1:
            self._check_apart()
        for copy in self._copies.values():
            copy.door.write(copy.data, copy.size)

    def transfers(self) -> tuple[tuple[Transfer, ...], tuple[Transfer, ...]]:
        """What the device must copy before the shader, and after it."""
        staged = [copy for copy in self._copies.values() if copy.door is not copy.block]
        return (
            tuple([(copy.door, copy.block, copy.size) for copy in staged]),
            tuple([(copy.block, copy.door, copy.size) for copy in staged if copy.is_written]),
        )

    def copy_out(self) -> None:
        for copy in self._copies.values():
            if copy.is_written:
                copy.door.read(copy.data)

    def _lend(self, data: memoryview, size: int, what: str) -> _Copy:
        self._taken.append(block := take_block(self._queue, size))
        door = block
        if not block.is_mapped and size <= MOST_STAGED:
            self._taken.append(door := take_block(self._queue, size, "staging"))
        return _Copy(data, size, block, door, False, what)

    def _check_apart(self) -> None:
        """Copies of memory that partly overlaps would not see each other's writes."""
        unended: list[tuple[int, _Copy]] = []
        for (start, count, _), copy in sorted(self._copies.items()):
            unended = [each for each in unended if each[0] > start]
            for _, other in unended if count else ():
                if copy.is_written or other.is_written:
                    raise Error(f"{other.what} partly overlaps {copy.what}: pass a copy")
            unended.append((start + count, copy))
