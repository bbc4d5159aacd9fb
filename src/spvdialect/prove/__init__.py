"""Proves the exact rules of some specs against the `computes` of their ops, with z3."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from multiprocessing import get_context
from os import cpu_count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from spvdialect.errors import Error
from spvdialect_codegen import hook_roots, model
from spvdialect_codegen.naming import BUILT_IN_PACKAGE
from spvdialect_codegen.output import replace_package
from spvdialect_codegen.problems import Problem, Text
from spvdialect_codegen.render import render
from spvdialect_codegen.resolve import resolve

if TYPE_CHECKING:
    from spvdialect.ir.core import Value
    from spvdialect.meaning.rules import Site

_RULES_PER_PROCESS = 20


class Finding(NamedTuple):
    """`outcome` is `proved`, `unproved`, `wrong` or `inexact`."""

    text: Text
    subject: str
    outcome: str
    reason: str

    def __str__(self) -> str:
        if self.outcome == "wrong":
            return str(Problem(self.text.place, f"{self.subject} is wrong: {self.reason}"))
        return f"{self.text.place}: {self.outcome}: {' '.join(self.text.split())}: {self.reason}"


class _Job(NamedTuple):
    """A rule, or else that an op in one commutes, which its other forms rest on."""

    text: Text
    left: model.SoughtOp
    module: str = ""
    rule: model.Rule | None = None


def prove(specs: Path, output: Path, seconds: float = 120) -> list[Finding]:
    """What is to be `output` is written and imported elsewhere, in other processes."""
    if find_spec("z3") is None:
        raise Error("proofs need z3: install spvdialect with its 'prove' extra")
    roots = hook_roots(specs, output)
    dialects = resolve(specs, roots)
    jobs = list(_jobs(dialects))
    is_built_in = any(dialect.name == "builtin" for dialect in dialects)
    package = BUILT_IN_PACKAGE if is_built_in else output.absolute().name.replace(".", "_")
    with TemporaryDirectory() as folder:
        replace_package(Path(folder, package), render(dialects))
        count = min(cpu_count() or 1, len(jobs) // _RULES_PER_PROCESS + 1)
        setting = (specs, [Path(folder), *roots], package, seconds)
        with ProcessPoolExecutor(count, get_context("spawn")) as pool:
            try:
                verdicts = list(pool.map(partial(_judge, *setting), range(len(jobs))))
            except BrokenProcessPool:
                raise Error("the prover's process was killed, perhaps for want of memory") from None
    return [
        Finding(
            job.text, "the rule" if job.rule else f"that '{job.left.op.name}' commutes", *verdict
        )
        for job, verdict in zip(jobs, verdicts)
        if job.rule or verdict[0] != "proved"
    ]


def _ops_in(pattern: model.Sought) -> Iterator[model.Op]:
    if isinstance(pattern, model.SoughtOp):
        yield pattern.op
        for operand in pattern.operands:
            yield from _ops_in(operand)


def _jobs(dialects: Sequence[model.Dialect]) -> Iterator[_Job]:
    ops: dict[str, model.Op] = {}
    for dialect in dialects:
        for module, rule_set in dialect.rule_sets.items():
            for rule in rule_set.rules:
                yield _Job(rule.text, rule.root, f"{dialect.name}.{module}", rule)
                ops |= {op.name: op for op in _ops_in(rule.root) if rule.is_exact}
    for op in ops.values():
        if "commutative" in op.traits and op.computation and not op.symbol.is_built_in:
            operands = tuple(model.Variable(str(part.name), "") for part in op.operands)
            yield _Job(op.mnemonic, model.SoughtOp(op, "", operands, ()))


_loaded: list[_Job] = []


def _judge(
    specs: Path, roots: list[Path], package: str, seconds: float, number: int
) -> tuple[str, str]:
    from spvdialect.prove.claims import Claim, judge  # needs z3

    if not _loaded:
        sys.path[:0] = map(str, roots)
        _loaded.extend(_jobs(resolve(specs, roots[1:])))
    _, left, module, rule = _loaded[number]
    if rule and not rule.is_exact:
        return "inexact", "it is not to be proved"
    for op in (*_ops_in(left), *(rule.made if rule else ())):
        if op.computation and op.computation.counts_lanes:
            return "unproved", f"'{op.name}' does not treat scalars and vectors alike"
    if rule and rule.unexplained:
        return "unproved", f"no `computes` tells what '{rule.unexplained}' means"
    try:
        import_module(package)
        function = (
            getattr(import_module(f"{package}.{module}"), rule.function) if rule else _swapped
        )
        return judge(Claim(left, function, [*rule.parameters] if rule else []), seconds)
    except ImportError as error:
        raise Error(f"cannot load the package to prove its rules: {error}") from None


def _swapped(site: Site) -> Value:
    op = site.op
    return site.make(op.create(op.operands[::-1], [site.type], op.attributes.copy()))
