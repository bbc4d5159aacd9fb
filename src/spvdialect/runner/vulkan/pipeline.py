"""Launches compiled code: the host's memory goes in and comes back in the same submission."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, cast

from spvdialect.errors import Error
from spvdialect.runner.device import Bound, Descriptor, Groups, Span, Texture
from spvdialect.runner.memory import Slot
from spvdialect.runner.vulkan.address_table import AddressTable
from spvdialect.runner.vulkan.bindings import Bindings
from spvdialect.runner.vulkan.code import Code, Use
from spvdialect.runner.vulkan.loans import Loans
from spvdialect.runner.vulkan.queue import Queue


class Pipeline:
    """`table` is that of a binary whose addresses are translated."""

    def __init__(
        self,
        queue: Queue,
        binary: bytes,
        entry_point: str,
        uses: Sequence[Use],
        pushed_bytes: int = 0,
        table: AddressTable | None = None,
    ) -> None:
        self._queue, self._uses, self._table = queue, uses, table
        self._max_groups = tuple(queue.driver.properties.limits.maxComputeWorkGroupCount)
        every = (*uses, table.use) if table else tuple(uses)
        with queue.turn(f"build a pipeline for '{entry_point}'"):
            queue.run()  # lavapipe frees dropped pipelines only at a submission
            self._code = queue.pool.take(
                Code, queue.driver, binary, entry_point, every, pushed_bytes
            )
            queue.when_dropped(self, queue.pool.discard, self._code)

    def dispatch(
        self,
        bound: Mapping[Slot, Bound],
        groups: Groups,
        push_constants: bytes,
        addressed: Sequence[Span | None] = (),
    ) -> None:
        queue, table, (x, y, z) = self._queue, self._table, self._max_groups
        if not (0 <= groups[0] <= x and 0 <= groups[1] <= y and 0 <= groups[2] <= z):
            raise Error(
                f"cannot dispatch {groups} workgroups: {queue.driver.name} takes 0 to {x, y, z}"
            )
        with queue.turn("run the shader"), Loans(queue) as loans:
            placed = [_placed(loans, bound[use.slot], use) for use in self._uses]
            if table:
                span, written_table = table.place(loans, addressed)
                placed.append((span,))
            loans.copy_in()
            bindings = loans.take(Bindings, queue, self._code, tuple(placed), *loans.transfers())
            bindings.run(groups, push_constants)
            loans.copy_out()
        if table:
            table.raise_fault(written_table)


def _placed(loans: Loans, bound: Any, use: Use) -> tuple[Descriptor, ...]:
    """Its descriptors, with a block for the buffer of each span."""
    if type(bound) is Span:
        return (loans.place(bound, use.is_written, use.what),)
    if type(bound) is Texture:
        return (Texture(loans.place(bound.span, use.is_written, use.what), *bound[1:]),)
    if type(bound) is tuple:
        return tuple([_placed(loans, each, use)[0] for each in bound])
    return (cast(Descriptor, bound),)
