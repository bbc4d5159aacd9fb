"""Runs Python on symbols, once for each way through its branches."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias, TypeVar

import z3

Formula: TypeAlias = Any
"""An expression of z3's, whose package has no annotations."""

Outcome = TypeVar("Outcome")

_MAX_PATHS = 5000


class Unprovable(Exception):
    """The message says what the prover cannot reason about."""


class Path:
    """One run. It repeats the decisions that it is given, and then takes each branch as true."""

    def __init__(self, decisions: list[bool]) -> None:
        self.decisions = decisions
        self.conditions: list[Formula] = []
        self.guesses: list[str] = []
        """What it met whose value the prover does not know. A counterexample may then be none."""
        self._decided: dict[int, tuple[Formula, bool]] = {}

    def decide(self, condition: Formula) -> bool:
        condition = z3.simplify(condition)
        if z3.is_true(condition) or z3.is_false(condition):
            return bool(z3.is_true(condition))
        if condition.get_id() not in self._decided:
            if len(self.conditions) == len(self.decisions):
                self.decisions.append(True)
            decision = self.decisions[len(self.conditions)]
            self._decided[condition.get_id()] = condition, decision
            self.conditions.append(condition if decision else z3.Not(condition))
        return self._decided[condition.get_id()][1]


def explore(run: Callable[[Path], Outcome]) -> Iterator[tuple[Path, Outcome]]:
    pending: list[list[bool]] = [[]]
    for _ in range(_MAX_PATHS):
        if not pending:
            return
        given = pending.pop()
        path = Path(given.copy())
        outcome = run(path)
        pending += [[*path.decisions[:n], False] for n in range(len(given), len(path.decisions))]
        yield path, outcome
    raise Unprovable(f"it has more than {_MAX_PATHS} cases")
