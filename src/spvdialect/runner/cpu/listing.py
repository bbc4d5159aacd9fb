"""A shader as LLVM IR: the best way found to fill the lanes, and the loops around a gang."""

from __future__ import annotations

from functools import partial

from spvdialect.analysis.descriptors import slot_of
from spvdialect.collector import collector_paused
from spvdialect.dialects import spirv
from spvdialect.runner.cpu.code import Code
from spvdialect.runner.cpu.effort import call_attributes, in_short_blocks, is_worth_optimizing
from spvdialect.runner.cpu.flow import Guesses
from spvdialect.runner.cpu.gang import Gang
from spvdialect.runner.cpu.grid import Grid, Position, mixing_grids, plain_grid, stacked
from spvdialect.runner.cpu.machine import Processor
from spvdialect.runner.cpu.rows import functions_around
from spvdialect.runner.cpu.source import Source
from spvdialect.runner.cpu.state import State
from spvdialect.runner.cpu.variables import Variables

_MAX_ATTEMPTS = 4
_MAX_LINES_TO_COMPARE = 5000
_MAX_BRIEF_LINES = 500
_MAX_BRIEF_STACK = 1 << 12
_LINES_PER_LIBRARY_CALL = 20


class _Draft:
    """A gang's code for one grid."""

    def __init__(self, source: Source, grid: Grid, processor: Processor) -> None:
        self.grid, guesses = grid, Guesses()
        for attempt in range(_MAX_ATTEMPTS + 1):
            known_wrong = len(guesses.wrong)
            self.code = code = Code(grid.lanes, grid.line_length, processor.converts_halves)
            self.gang = Gang(code, source, guesses, has_peers=grid.gangs > 1)
            position = Position(code, grid)
            with code.only_for(position.exists):
                self.variables = Variables(self.gang, source, position)
                self.gang.call(source.function, ())
            self.lines = code.lines()
            self.is_worth_optimizing = is_worth_optimizing(self.lines, code, self.gang.barriers)
            if len(guesses.wrong) == known_wrong:
                break
            guesses.are_allowed = self.is_worth_optimizing and attempt < _MAX_ATTEMPTS - 1
        self.traffic = self.gang.memory.traffic
        self.is_spread = self.traffic.widest_write > 1
        """Whether the lanes do different work."""


def _best_draft(source: Source, processor: Processor) -> _Draft:
    """Lanes should lie along the axis on which neighbours use neighbouring memory."""
    plain, drafts = plain_grid(source, processor.lanes), []
    write = partial(_Draft, source, processor=processor)
    for draft in map(write, mixing_grids(source, processor.lanes)):
        if source.may_wait and draft.code.deepest_loop:  # perhaps for a lane that cannot go on
            break
        if draft.is_spread and not draft.traffic.scattered:
            taller = source.is_short and draft.code.deepest_loop and stacked(draft.grid)
            return _better(draft, write(taller)) if taller else draft
        if draft.is_spread or plain.lanes > 1:
            drafts.append(draft)
        if len(draft.lines) > _MAX_LINES_TO_COMPARE:
            break
    if not drafts:
        return write(plain)
    best = min(drafts, key=lambda each: (not each.is_spread, each.traffic.scattered))
    # More lanes gain nothing where they lie apart, and share out worse among the threads.
    return write(best.grid._replace(lanes=processor.lanes)) if source.is_short else best


def _better(flat: _Draft, tall: _Draft) -> _Draft:
    """Twice the lanes are worth it if they move no more numbers."""
    is_full = tall.traffic.widest_write == tall.grid.lanes and not tall.traffic.scattered
    return tall if is_full and tall.traffic.numbers <= flat.traffic.numbers else flat


class Listing:
    def __init__(self, module: spirv.ModuleOp, entry_point: str, processor: Processor) -> None:
        with collector_paused():
            draft = _best_draft(Source(module, entry_point), processor)
        code, lines = draft.code, draft.lines
        self.grid, self.memory = draft.grid, draft.gang.memory
        self.slots = [slot_of(each) for each in draft.variables.buffers]
        self.pushed_bytes = draft.variables.pushed_bytes
        self.suspends = draft.gang.barriers > 0
        self.is_worth_optimizing = draft.is_worth_optimizing
        is_small = len(lines) <= _MAX_BRIEF_LINES and self.memory.stack_bytes <= _MAX_BRIEF_STACK
        most = len(lines) + _LINES_PER_LIBRARY_CALL * code.library_calls
        self.brief_lines = most if is_small and not code.deepest_loop else None
        """How many a gang takes the time of, if it has no loop and needs hardly any stack."""
        body = lines if self.is_worth_optimizing else in_short_blocks(lines)
        state_bytes = 8 * (State.BUFFERS + 2 * len(self.slots)) + self.pushed_bytes
        functions = functions_around(code, body, self.grid, self.memory, self.suspends, state_bytes)
        self.text = "\n".join([*functions, *code.helpers.values(), *call_attributes(code)])
