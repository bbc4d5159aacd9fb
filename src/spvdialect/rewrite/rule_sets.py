"""Applies a set of the specs' rules, by its name."""

from __future__ import annotations

from spvdialect.ir import registry
from spvdialect.ir.core import Operation
from spvdialect.meaning.rules import Site, check_rule_set
from spvdialect.rewrite.patterns import Pattern, Rewriter, apply_patterns
from spvdialect.rewrite.permissions import Permissions


def rules(name: str, *, inexact: bool | None = None) -> Pattern[Operation]:
    """A set of rules as a pattern, to stand beside others. `inexact` is as for `--canonicalize`."""
    check_rule_set(name)
    permissions: dict[Operation | None, Permissions] = {}

    def apply(op: Operation, rewriter: Rewriter) -> None:
        if registry.find_rules(name, op.name):
            module = op.enclosing("symbol_table")
            if module not in permissions:
                permissions[module] = Permissions(module, inexact)
            if found := permissions[module].rewrite(Site(op), name):
                value, new = found
                for each in new:
                    rewriter.insert(each)
                rewriter.replace(op, value)

    apply.__name__ = name
    return Pattern((Operation,), apply)


def apply_rules(root: Operation, name: str, *, inexact: bool | None = None) -> bool:
    """Rewrites the ops inside `root` until no rule of the set applies; says whether any did."""
    return apply_patterns(root, [rules(name, inexact=inexact)])
