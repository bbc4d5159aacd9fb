"""Choices, loops, branches and calls on the host."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import prod

from spvdialect.dialects import cf, func, memref, scf, ub
from spvdialect.errors import Error
from spvdialect.ir.core import Operation
from spvdialect.ir.strings import printable
from spvdialect.ir.symbols import find_symbol
from spvdialect.meaning.bits import Bits
from spvdialect.runner.host.interpreter import Frame, Handlers, Steps, Values, as_index

HANDLERS = Handlers()


@HANDLERS.on(scf.IfOp)
def _if(op: scf.IfOp, frame: Frame) -> Steps:
    region = op.regions[0 if frame[op.condition] else 1]
    return (yield frame.enter(region)) if region.blocks else ()


@HANDLERS.on(scf.IndexSwitchOp)
def _index_switch(op: scf.IndexSwitchOp, frame: Frame) -> Steps:
    return (yield frame.enter(op.regions[_case(frame[op.arg], op.cases)]))


def _case(selector: Bits, cases: Sequence[int]) -> int:
    """The default comes first."""
    return next((n for n, case in enumerate(cases, 1) if selector == case), 0)


@HANDLERS.on(scf.ExecuteRegionOp, memref.AllocaScopeOp)
def _once(op: Operation, frame: Frame) -> Steps:
    return (yield frame.enter(op.regions[0]))


@HANDLERS.on(scf.ForOp)
def _for(op: scf.ForOp, frame: Frame) -> Steps:
    bounds = frame.all(op.operands[:3])
    carried: Values = frame.all(op.operands[3:])
    for count in _counts(*(each.unsigned if op.unsigned_cmp else each.signed for each in bounds)):
        carried = yield frame.enter(op.body, [Bits(count, bounds[0].width), *carried])
    return carried


def _counts(lower: int, upper: int, step: int) -> range:
    if step <= 0:
        raise Error(f"has the step {step}, which is not positive")
    return range(lower, upper, step)


@HANDLERS.on(scf.WhileOp)
def _while(op: scf.WhileOp, frame: Frame) -> Steps:
    carried: Values = frame.all(op.inits)
    while True:
        goes_on, *passed = yield frame.enter(op.before, carried)
        if not goes_on:
            return passed
        carried = yield frame.enter(op.after, passed)


@HANDLERS.on(scf.ParallelOp)
def _parallel(op: scf.ParallelOp, frame: Frame) -> Steps:
    totals, reductions = frame.all(op.init_vals), op.body.entry.terminator.regions
    for point in _grid(*map(frame.integers, (op.lower_bound, op.upper_bound, op.step))):
        for n, part in enumerate((yield frame.enter(op.body, point))):
            [totals[n]] = yield frame.enter(reductions[n], [totals[n], part])
    return totals


@HANDLERS.on(scf.ForallOp)
def _forall(op: scf.ForallOp, frame: Frame) -> Steps:
    for point in _grid(
        frame.mixed(op.static_lower_bound, op.dynamic_lower_bound),
        frame.mixed(op.static_upper_bound, op.dynamic_upper_bound),
        frame.mixed(op.static_step, op.dynamic_step),
    ):
        yield frame.enter(op.body, point)
    return ()


def _grid(lower: list[int], upper: list[int], step: list[int]) -> Iterator[Values]:
    axes = list(map(_counts, lower, upper, step))
    for serial in range(prod(map(len, axes))):
        point = []
        for axis in reversed(axes):
            serial, place = divmod(serial, len(axis))
            point.append(as_index(axis[place]))
        yield point[::-1]


@HANDLERS.on(cf.BranchOp)
def _branch(op: cf.BranchOp, frame: Frame) -> int:
    return 0


@HANDLERS.on(cf.CondBranchOp)
def _conditional_branch(op: cf.CondBranchOp, frame: Frame) -> int:
    return 0 if frame[op.condition] else 1


@HANDLERS.on(cf.SwitchOp)
def _switch(op: cf.SwitchOp, frame: Frame) -> int:
    cases = op.case_values.elements if op.case_values else []
    return _case(frame[op.flag], [case.bits for case in cases])


@HANDLERS.on(cf.AssertOp)
def _assert(op: cf.AssertOp, frame: Frame) -> Values:
    if not frame[op.arg]:
        raise Error(f"failed: {printable(op.msg)}")
    return ()


@HANDLERS.on(ub.UnreachableOp)
def _unreachable(op: Operation, frame: Frame) -> Values:
    raise Error("was reached")


@HANDLERS.on(func.ConstantOp)
def _function(op: func.ConstantOp, frame: Frame) -> Values:
    return [find_symbol(op, op.value)]


@HANDLERS.on(func.CallOp)
def _call(op: func.CallOp, frame: Frame) -> Steps:
    callee = find_symbol(op, op.callee)
    assert callee is not None
    return (yield Frame(frame.machine).enter(callee.regions[0], frame.all(op.operands)))


@HANDLERS.on(func.CallIndirectOp)
def _call_indirect(op: func.CallIndirectOp, frame: Frame) -> Steps:
    callee, *arguments = frame.all(op.operands)
    return (yield Frame(frame.machine).enter(callee.regions[0], arguments))
