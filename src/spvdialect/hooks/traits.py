"""Checks of where an op stands."""

from __future__ import annotations

from spvdialect.errors import Mismatch
from spvdialect.ir import registry
from spvdialect.ir.core import Operation


def verify_parent(op: Operation, *names: str) -> None:
    parent = op.parent_op
    if parent is None or parent.name not in names:
        raise Mismatch(
            f"expects parent op {'to be one of ' * (len(names) > 1)}'{', '.join(names)}'"
        )


def verify_nested_in(op: Operation, *names: str) -> None:
    for ancestor in op.ancestors():
        if ancestor.name in names:
            return
        if "isolated" in ancestor.traits:
            break
    classes = (found.__name__ for name in names if (found := registry.find_op(name)))
    raise Mismatch(f"expects to be nested in {' or '.join(classes)}")
