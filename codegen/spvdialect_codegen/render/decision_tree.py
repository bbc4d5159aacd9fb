"""Merges the left sides of an op's rules into one tree, so that each test is made once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from spvdialect_codegen.frozen import changed
from spvdialect_codegen.model import Literal, Rule, RuleSet, Sought, SoughtOp, Variable
from spvdialect_codegen.render.python import tuple_of

_READERS = {"bit": "bits", "bits": "bits", "float": "float", "lane": "lane"}


@dataclass
class Branch:
    """The rules that fit when all tests down to here hold, and the tests that come next.

    Those come first, or a general rule would hide each special case of it.
    """

    leaves: dict[str, Rule] = field(default_factory=dict)
    """By the arguments of their `Match`."""
    branches: dict[str, Branch] = field(default_factory=dict)

    def steps(self) -> Iterator[tuple[str, Branch]]:
        """A test that leads only to one other is joined with it."""
        for test, branch in self.branches.items():
            while not branch.leaves and len(branch.branches) == 1:
                ((more, branch),) = branch.branches.items()
                test = f"{test} and {more}"
            yield test, branch


def trees(rule_set: RuleSet) -> Iterator[tuple[SoughtOp, list[Branch]]]:
    """For each root op: a tree of the rules that make no op, then one of the others."""
    by_root: dict[str, list[Rule]] = defaultdict(list)
    for rule in rule_set.rules:
        by_root[rule.root.op.name].append(rule)
    may_convert = rule_set.name != "canonicalize"
    for rules in by_root.values():
        tops = [Branch(), Branch()]
        for rule in rules:
            for form in _commuted(rule.root):
                _Path(rule, form, may_convert).add_to(tops[bool(rule.made)])
        yield rules[0].root, tops


def _commuted(pattern: Sought) -> list[Sought]:
    if not isinstance(pattern, SoughtOp):
        return [pattern]
    orders = list(product(*map(_commuted, pattern.operands)))
    if "commutative" in pattern.op.traits and len(pattern.operands) == 2:
        orders += [order[::-1] for order in orders]
    return [changed(pattern, operands=order) for order in orders]


class _Path:
    """The tests of one form of a rule. An op is named by the operand numbers that lead to it."""

    def __init__(self, rule: Rule, form: Sought, may_convert: bool) -> None:
        self._rule = rule
        self._may_convert = may_convert
        self._tests: list[str] = []
        self._bound: dict[str, str] = {}
        self._inner: list[str] = []
        assert isinstance(form, SoughtOp)
        self._op(form, "")

    def add_to(self, branch: Branch) -> None:
        for test in self._tests:
            branch = branch.branches.setdefault(test, Branch())
        rule = self._rule
        arguments = [rule.function, tuple_of(self._bound[name] for name in rule.parameters)]
        arguments += [tuple_of(self._inner)] * bool(self._inner)
        arguments += ["is_exact=False"] * (not rule.is_exact)
        branch.leaves[", ".join(arguments)] = rule

    def _op(self, pattern: SoughtOp, path: str) -> None:
        op = f"op{path}"
        operands = f"{op}.operands" if path else "site.operands"
        may_be_gone = path and self._may_convert  # an op that is converted has no operands left
        if may_be_gone or not all(part.is_single for part in pattern.op.operands):
            self._tests.append(f"len({operands}) == {len(pattern.operands)}")
        for part, wanted in pattern.attributes:
            if isinstance(wanted, Variable):
                self._bind(wanted, wanted.read.replace("@", op), "==")
            else:
                operator = "is" if isinstance(wanted.value, str | bool) else "=="
                self._tests.append(f"{op}.{part.python_name} {operator} {wanted.python}")
        for number, operand in enumerate(pattern.operands):
            self._operand(operand, f"{operands}[{number}]", f"{path}_{number}")

    def _operand(self, pattern: Sought, value: str, path: str) -> None:
        if isinstance(pattern, SoughtOp):
            self._tests.append(f"isinstance(op{path} := {value}.owner, {pattern.op_class})")
            self._inner.append(f"op{path}")
            self._op(pattern, path)
        elif isinstance(pattern, Literal):
            self._tests.append(f"site.equals({value}, {pattern.python})")
        elif pattern.lane and pattern.name in self._bound:
            self._tests.append(f"site.equals({value}, {self._bound[pattern.name]})")
        elif reader := _READERS.get(pattern.lane):
            self._tests.append(f"({reader}{path} := site.{reader}({value})) is not None")
            self._bound[pattern.name] = f"{reader}{path}"
        else:
            self._bind(pattern, value, "is")

    def _bind(self, variable: Variable, python: str, operator: str) -> None:
        first = self._bound.setdefault(variable.name, python)
        if first != python:
            sides = (f"({side})" if " " in side else side for side in sorted((first, python)))
            self._tests.append(f" {operator} ".join(sides))
