"""Runs a compute shader on the CPU, through its lowering to LLVM and llvmlite."""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import repeat

from spvdialect.dialects import spirv
from spvdialect.errors import Diagnostic, Error
from spvdialect.runner.buffers import BoundBuffer
from spvdialect.runner.cpu.addresses import bound_row
from spvdialect.runner.cpu.crew import MAX_THREADS, Crew, runtime
from spvdialect.runner.cpu.listing import Listing
from spvdialect.runner.cpu.machine import Library, Processor, machine_code
from spvdialect.runner.cpu.memory import CACHE_LINE
from spvdialect.runner.cpu.places import places
from spvdialect.runner.cpu.pointers import MAX_BYTES
from spvdialect.runner.cpu.rows import frames_offset
from spvdialect.runner.cpu.state import State
from spvdialect.runner.cpu.worker import on_worker
from spvdialect.runner.device import Groups, Span
from spvdialect.runner.memory import Slot, flat
from spvdialect.types.llvm import round_up

_CLAIMS_PER_THREAD = 16
"""Enough to even out the work, and few enough that claiming costs nothing."""
_MAX_STRIPS = 1 << 62
_LINES_PER_THREAD = 200_000
"""Running fewer takes less time than waking a thread."""
_MAX_CALLERS_LINES = 1 << 30
"""A fraction of a second. The caller sees no Ctrl-C while it runs these itself."""
_NO_ADDRESSES = (ctypes.c_uint64 * 2)()


def compile_kernel(module: spirv.ModuleOp, entry_point: str) -> NativeKernel:
    """Compiles an entry point of a verified module, which stays as it is."""
    processor = Processor.host()
    listing = Listing(module, entry_point, processor)
    compile = partial(machine_code, listing.text, processor, optimized=listing.is_worth_optimizing)
    return on_worker(lambda: NativeKernel(listing, compile()))


class NativeKernel:
    """Machine code for any number of launches, from any number of threads."""

    def __init__(self, listing: Listing, code: bytes) -> None:
        grid, memory = listing.grid, listing.memory
        self._library = Library(code, ["run_row", *["measure_frame"] * listing.suspends])
        frame = ctypes.c_uint64()
        if listing.suspends:
            measure = ctypes.CFUNCTYPE(None, ctypes.c_void_p)
            measure(self._library.addresses["measure_frame"])(ctypes.byref(frame))
        frame_bytes = round_up(frame.value, CACHE_LINE)
        self._scratch_bytes = (
            frames_offset(grid, memory, listing.suspends) + frame_bytes * grid.gangs
        )
        if self._scratch_bytes > MAX_BYTES:
            raise Error(f"a workgroup exceeds the limit of {MAX_BYTES} bytes of variables")
        self._max_threads = min(MAX_THREADS, 2 * MAX_BYTES // max(self._scratch_bytes, 1))
        runtime()  # LLVM compiles that too, and has room for it on this thread
        self._slots, self._writes_anywhere = listing.slots, None in memory.written_rows
        self._written = [
            self._writes_anywhere or bound_row(n) in memory.written_rows
            for n in range(len(self._slots))
        ]
        self._sites, self._atomic_bytes = memory.sites, memory.atomic_bytes
        self._axes, (self._across, self._down, _) = grid.axes, grid.merged
        self._lines_per_strip = (listing.brief_lines or 0) * grid.gangs * grid.layers
        run_row = self._library.addresses["run_row"]
        self._fixed = 0, 0, run_row, frame_bytes, self._scratch_bytes, len(self._slots)
        layout = struct.Struct(f"{State.BUFFERS + 2 * len(self._slots)}Q{listing.pushed_bytes}s")
        self._new_state, self._fill = ctypes.c_uint64 * -(-layout.size // 8), layout.pack_into

    def launch(
        self,
        spans: Mapping[Slot, Span],
        groups: Groups,
        push_constants: bytes = b"",
        addressed: Sequence[Span | None] = (),
        threads: int = 1,
    ) -> None:
        """Runs `groups` workgroups on memoryviews of bytes, in place."""
        inner, middle, outer = self._axes
        per_row, per_plane = -(-groups[inner] // self._across), -(-groups[middle] // self._down)
        strips = min(per_row * per_plane * groups[outer], _MAX_STRIPS)
        copies: list[memoryview] = []
        try:
            buffers = places(map(spans.__getitem__, self._slots), self._written, copies)
        except KeyError as missing:
            in_set, binding = missing.args[0]
            raise Error(f"the shader needs a buffer at set {in_set}, binding {binding}") from None
        if not strips:
            return
        rows, table = [0, 0], _NO_ADDRESSES
        if addressed:
            rows += places(addressed[1:], repeat(self._writes_anywhere), copies)
            table = (ctypes.c_uint64 * len(rows))(*rows)
        if self._atomic_bytes and any(at % self._atomic_bytes for at in (buffers + rows)[::2]):
            threads = 1
        lines = strips * self._lines_per_strip
        caller_works = 0 < lines <= _MAX_CALLERS_LINES
        worth = 1 + lines // _LINES_PER_THREAD if caller_works else strips
        threads = min(threads, worth, strips, self._max_threads)
        per_claim = strips // (threads * _CLAIMS_PER_THREAD) or 1 if threads > 1 else strips
        crew, state = Crew.take(), self._new_state()
        scratch = crew.scratch(self._scratch_bytes * threads) if self._scratch_bytes else 0
        self._fill(
            state, 0, *self._fixed, scratch, threads - caller_works, caller_works,
            strips, per_row, per_plane, per_claim, ctypes.addressof(table), len(rows) // 2,
            *groups, *buffers, push_constants,
        )  # fmt: skip
        crew.run(state)
        if state[0]:
            raise self._fault(state)

    def dispatch(
        self, bindings: Sequence[BoundBuffer], groups: Groups, push_constants: bytes = b""
    ) -> None:
        """As `launch`, on one thread."""
        views = {each.slot: flat(each.data) for each in bindings}
        spans = {slot: Span(view, 0, view.nbytes) for slot, view in views.items()}
        self.launch(spans, groups, push_constants)

    def _fault(self, state: ctypes.Array[ctypes.c_uint64]) -> Diagnostic:
        # The code writes half of the word; which half depends on the byte order.
        op, fault = self._sites[ctypes.c_uint32.from_buffer(state, 8 * State.FAULT).value - 1]
        return Diagnostic(op.location, f"the shader {fault}")
