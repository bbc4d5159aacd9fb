"""Decides whether a rule holds: its generated code, and its ops' `computes`, run on symbols."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, cast

import z3

from spvdialect.errors import Diagnostic, Mismatch
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.floats import FORMATS
from spvdialect.ir.types import Type, element_of, i32, i64, index
from spvdialect.meaning.bits import Bits
from spvdialect.meaning.floats import Float
from spvdialect.meaning.lanes import Lane, fitted, has_lanes, lane_with_bits, width_of
from spvdialect.meaning.no_value import Unknown
from spvdialect.meaning.rules import Match, Site, fits_any_index
from spvdialect.meaning.stated import Computed
from spvdialect.meaning.values import compute, lane_type
from spvdialect.prove.floats import float_formula
from spvdialect.prove.instances import Instance, instances
from spvdialect.prove.integers import Integer
from spvdialect.prove.paths import Formula, Path, Unprovable, explore
from spvdialect_codegen.model import SoughtOp

_FIRST_TRY_SECONDS = 1
_MAX_CONSTANTS = 130
"""How many choices of its constants a hard case may have, to be tried one by one."""


class Claim(NamedTuple):
    """That `rule(site, *variables)`, where it gives a value, gives that of `left`."""

    left: SoughtOp
    rule: Callable[..., Value | None]
    variables: Sequence[str]


class Verdict(NamedTuple):
    outcome: str
    """`proved`, `unproved` or `wrong`."""
    reason: str = ""


class _Case(NamedTuple):
    """One path of one instance. A side without a lane has the word for what it is instead."""

    inputs: dict[str, Lane]
    constants: list[Formula]
    left: Lane | str
    right: Lane | str
    has_index: bool


def judge(claim: Claim, seconds: float) -> Verdict:
    solver, doubts, applies = _Solver(time.monotonic() + seconds), [], False
    try:
        for root, instance, path, case in _cases(claim):
            applies = applies or solver.model(path.conditions) is not None
            if case.left == "undefined":
                continue
            wrong = [*path.conditions, _differ(case.left, case.right)]
            if (model := solver.counterexample(wrong, case.constants)) is None:
                doubts += [f"only some values of '{instance.sampled}' were tried"] * bool(
                    instance.sampled
                )
            elif path.guesses:
                doubts.append(f"it depends on {path.guesses[0]}")
            else:
                return Verdict("wrong", _explained(root, instance, case, model))
    except Unprovable as reason:
        doubts.append(str(reason))
    except Diagnostic as fault:  # of a `computes`
        return Verdict("wrong", fault.message)
    doubts += ["it applies to no integers or floats"] * (not applies)
    return Verdict("unproved", doubts[0]) if doubts else Verdict("proved")


def _cases(claim: Claim) -> Iterator[tuple[Operation, Instance, Path, _Case]]:
    for root, instance in instances(claim.left):
        index_types = [i64]
        for index_type in index_types:
            for path, case in explore(partial(_run, claim, root, instance, index_type)):
                if case is not None:
                    index_types += [i32] * (case.has_index and i32 not in index_types)
                    yield root, instance, path, case


def _run(
    claim: Claim, root: Operation, instance: Instance, index_type: Type, path: Path
) -> _Case | None:
    site, bound = _SymbolicSite(root, path, index_type), instance.bound.copy()
    inputs, constants = {}, []
    for value, number in instance.literals.items():
        site.lanes[value] = fitted(number, lane_type(value.type, i64))
    for name, value in instance.bound.items():
        if isinstance(value, Value):
            symbol = z3.BitVec(name, width_of(lane_type(value.type, i64)))
            site.lanes[value] = site.lane_of(symbol, lane_type(value.type, i64))
            if name in instance.constants:
                bound[name] = site.lanes[value]
                constants.append(symbol)
                if element_of(value.type) is index and not fits_any_index(bound[name]):
                    return None
            inputs[name] = site.evaluate(value)
    replacement = site.attempt(Match(claim.rule, tuple(bound[name] for name in claim.variables)))
    if replacement is None:
        return None
    left = site.outcome(root.result)
    right = left if left == "undefined" else site.outcome(replacement)
    if left == "up to the device" and right != "undefined":
        left, right = site.evaluate(root.result), site.evaluate(replacement)
    has_index = any(element_of(value.type) is index for value in (root.result, *site.lanes))
    return _Case(inputs, constants, left, right, has_index)


class _SymbolicSite(Site):
    """Rules see an index as 64 bits, as they do at run time. It is evaluated as `actual_index`."""

    def __init__(self, op: Operation, path: Path, actual_index: Type) -> None:
        super().__init__(op)
        self.lanes: dict[Value, Lane] = {}
        self._path = path
        self._actual_index = actual_index

    def stand_in(self, lane: Lane, type: Type) -> Value:
        value = Value(type, self.op)
        self.lanes[value] = lane
        return value

    def lane_of(self, bits: Formula, type: Type) -> Lane:
        return lane_with_bits(cast(int, Integer(self._path, bits, 0, 2 ** bits.size() - 1)), type)

    def evaluate(self, value: Value) -> Lane:
        """What has no value may have any, but the same for the same op and operands."""
        if value not in self.lanes:
            op, type = cast(Operation, value.owner), lane_type(value.type, self._actual_index)
            found = self.outcome(value)
            if isinstance(found, str):
                self._path.guesses.append(f"a value of '{op.name}' that is {found}")
                given = [_formula(self.evaluate(operand)) for operand in op.operands]
                name = f"{op.name} {op.attributes} {[str(v.type) for v in (*op.operands, value)]}"
                guess = z3.Function(
                    name, *[each.sort() for each in given], z3.BitVecSort(width_of(type))
                )
                found = self.lane_of(guess(*given), type)
            self.lanes[value] = found
        return fitted(self.lanes[value], lane_type(value.type, self._actual_index))

    def outcome(self, value: Value) -> Lane | str:
        op = value.owner
        if value in self.lanes or not isinstance(op, Operation):
            return self.evaluate(value)
        if not isinstance(op, Computed) or "approximate" in op.traits:
            raise Unprovable(f"'{op.name}' has no `computes`")
        if op._whole_operands or not has_lanes(value.type):
            raise Unprovable(f"'{op.name}' does not work lane by lane")
        lanes = [self.evaluate(operand) for operand in op.operands]
        try:
            first, *more = compute(op, lanes, self._actual_index)
        except (Unknown, Mismatch):
            return "up to the device"
        except ArithmeticError:
            return "undefined"
        if more:
            raise Unprovable(f"'{op.name}' does not work lane by lane")
        return first


def _formula(lane: Lane) -> Formula:
    if isinstance(lane, Float):
        return float_formula(lane)
    number: object = lane.unsigned
    return (
        number.sized(lane.width)
        if isinstance(number, Integer)
        else z3.BitVecVal(number, lane.width)
    )


def _differ(left: Lane | str, right: Lane | str) -> Formula:
    """All NaNs are alike, and the two zeros are not."""
    if isinstance(left, str) or isinstance(right, str):
        return z3.BoolVal(True)
    return z3.Not(_formula(left) == _formula(right))


class _Solver:
    def __init__(self, deadline: float) -> None:
        self._deadline = deadline

    def model(self, facts: Sequence[Formula], seconds: float = float("inf")) -> Formula | None:
        solver = z3.Then("simplify", "propagate-values", "solve-eqs", "qffpbv").solver()
        solver.set(timeout=max(int(min(seconds, self._deadline - time.monotonic()) * 1000), 1))
        solver.add(*facts)
        if (answer := solver.check()) == z3.unknown:
            raise Unprovable("the solver ran out of time")
        return solver.model() if answer == z3.sat else None

    def counterexample(
        self, facts: Sequence[Formula], constants: Sequence[Formula]
    ) -> Formula | None:
        """The last fact is the hard one. It is easier for each choice of constants alone."""
        if not constants:
            return self.model(facts)
        with suppress(Unprovable):
            return self.model(facts, _FIRST_TRY_SECONDS)
        choices: list[Formula] = []
        while (found := self.model([*facts[:-1], z3.Not(z3.Or(choices))])) is not None:
            choices.append(z3.And([each == found.eval(each, True) for each in constants]))
            if len(choices) > _MAX_CONSTANTS:
                return self.model(facts)
        models = (self.model([choice, *facts]) for choice in choices)
        return next((model for model in models if model is not None), None)


def _explained(root: Operation, instance: Instance, case: _Case, model: Formula) -> str:
    def shown(lane: Lane | str) -> str:
        if isinstance(lane, str):
            return lane
        formula = _formula(lane)
        if isinstance(lane, Bits):
            number = Bits(model.eval(formula, True).as_long(), lane.width)
            return str(bool(number)).lower() if lane.width == 1 else str(number.signed)
        if z3.is_true(model.eval(z3.fpIsNaN(formula), True)):
            return "nan"
        return str(
            FORMATS[lane.type.name].to_float(model.eval(z3.fpToIEEEBV(formula), True).as_long())
        )

    given = [
        f"{name} = {shown(case.inputs[name])} : {value.type}"
        if isinstance(value, Value)
        else f"{name} = {getattr(value, 'name', value)}"
        for name, value in instance.bound.items()
    ]
    where = ", ".join(given) or f"'{root.result.type}'"
    return f"for {where}, the left side is {shown(case.left)} but the right is {shown(case.right)}"
