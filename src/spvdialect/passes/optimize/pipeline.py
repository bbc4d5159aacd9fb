"""`-O`: which passes run, and in which order."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence, Set
from functools import partial

from spvdialect.collector import collector_paused
from spvdialect.ir.core import Operation
from spvdialect.ir.misuse import expect
from spvdialect.passes.optimize.canonicalize import simplify
from spvdialect.passes.optimize.copies import forward_copies
from spvdialect.passes.optimize.cse import share_values
from spvdialect.passes.optimize.dead_stores import remove_dead_stores
from spvdialect.passes.optimize.dead_values import remove_dead_values
from spvdialect.passes.optimize.function import Function, for_each_function
from spvdialect.passes.optimize.inline import called_functions, inline_calls
from spvdialect.passes.optimize.inserts import simplify_inserts
from spvdialect.passes.optimize.lanes import simplify_lanes
from spvdialect.passes.optimize.localize import localize_globals
from spvdialect.passes.optimize.merge_blocks import merge_blocks
from spvdialect.passes.optimize.notes import tidy_debug_info
from spvdialect.passes.optimize.outputs import defer_outputs
from spvdialect.passes.optimize.promote import promote_variables
from spvdialect.passes.optimize.sccp import propagate_constants
from spvdialect.passes.optimize.selects import flatten_choices
from spvdialect.passes.optimize.split import split_variables
from spvdialect.passes.optimize.split_joins import split_joins
from spvdialect.passes.optimize.symbol_dce import eliminate_dead_symbols
from spvdialect.passes.optimize.unroll import unroll_loops
from spvdialect.passes.optimize.wide_loads import widen_loads
from spvdialect.passes.optimize.wrappers import unwrap_constructs

Step = Callable[[Function], None]

BEFORE_INLINING: Sequence[Step] = [split_variables, promote_variables, simplify, remove_dead_values]
"""On the functions that are called, so that less is copied."""

REPEATED: Sequence[Step] = [
    localize_globals,
    defer_outputs,
    split_variables,
    promote_variables,
    split_joins,
    propagate_constants,
    simplify,
    unroll_loops,
    forward_copies,
    widen_loads,
    share_values,
    remove_dead_stores,
    simplify_inserts,
    simplify_lanes,
    remove_dead_values,
    flatten_choices,
]

LAST: Sequence[Step] = [remove_dead_values, tidy_debug_info, merge_blocks]

_BLIND_TO_USES: Set[Step] = {propagate_constants, simplify, unroll_loops, widen_loads, share_values}
"""They ask what values are, and not who needs them."""

_GAINING_NOTHING: Mapping[Step, Set[Step]] = {
    share_values: {share_values},
    remove_dead_values: {remove_dead_values, *_BLIND_TO_USES},
}
"""After a change by one step, the steps that would find no more than they did before it."""

_MAX_ROUNDS = 8
_NEGLIGIBLE = 0.02
"""The share of the ops that a round must add or remove for another to be worth its time."""


def optimize(op: Operation, inexact: bool | None = None) -> None:
    """Makes a module smaller and faster, in place. `inexact=false` keeps floats exact."""
    expect(op, Operation, "what is optimized")
    with collector_paused():
        op.verify()
        if called := called_functions(op):
            for_each_function(op, partial(_run_once, BEFORE_INLINING), inexact, only=called)
            inline_calls(op)
            eliminate_dead_symbols(op)
        for_each_function(op, _run_until_settled, inexact)
        eliminate_dead_symbols(op)


def _run_once(steps: Sequence[Step], function: Function) -> None:
    for step in steps:
        step(function)


def _run_until_settled(function: Function) -> None:
    unwrap_constructs(function)
    idle: set[Step] = set()
    for _ in range(_MAX_ROUNDS):
        before = function.graph.stretch_of.keys()
        has_unrolled = unroll_loops in _run_unless_idle(REPEATED, function, idle)
        changes = len(before ^ function.graph.stretch_of.keys())
        if changes <= len(before) * _NEGLIGIBLE and not has_unrolled:
            break
    _run_unless_idle(LAST, function, idle)


def _run_unless_idle(steps: Sequence[Step], function: Function, idle: set[Step]) -> list[Step]:
    """Gives those that changed something. A step is idle until a change that it could gain by."""
    fruitful = []
    for step in steps:
        if step not in idle:
            version = function.version
            step(function)
            idle.add(step)
            if function.version != version:
                fruitful.append(step)
                idle &= _GAINING_NOTHING.get(step, set())
    return fruitful
