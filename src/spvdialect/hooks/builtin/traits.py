"""Checks of where an op stands."""

from __future__ import annotations

from spvdialect.errors import Mismatch
from spvdialect.ir import checks, registry
from spvdialect.ir.ancestry import child_on_the_way
from spvdialect.ir.core import Operation


def verify_parent(op: Operation, *names: str) -> None:
    parent = op.parent_op
    if parent is None or parent.name not in names:
        raise Mismatch(
            f"expects parent op {'to be one of ' * (len(names) > 1)}'{', '.join(names)}'"
        )


def verify_symbol(op: Operation) -> None:
    parent = op.parent_op
    is_in_table = parent is None or not parent.traits.isdisjoint(("symbol_table", "unregistered"))
    if "sym_name" in op.attributes and not is_in_table:
        raise Mismatch("must appear in a module-like op's block")


def verify_implied_terminator(op: Operation, name: str) -> None:
    if checks.lacks_terminator(op, name):
        raise Mismatch(f"expects regions to end with '{name}'")


def verify_bare_successors(op: Operation) -> None:
    if any(values for _, values in op.edges):
        raise Mismatch("cannot hand values to its successors")


def verify_same_operand_sizes(op: Operation) -> None:
    sizes = {size for part, size in zip(op.signature.operands, op.segments) if part.arity != "one"}
    if len(sizes) > 1:
        raise Mismatch(f"needs lists of operands of one size, but has {sorted(sizes)}")


def _is_named_or_isolated(op: Operation, names: tuple[str, ...]) -> bool:
    return op.name in names or "isolated" in op.traits


def verify_nested_in(op: Operation, *names: str) -> None:
    child = child_on_the_way(op, _is_named_or_isolated, names)
    if child and child.parent_op and child.parent_op.name in names:
        return
    classes = (found.__name__ for name in names if (found := registry.find_op(name)))
    raise Mismatch(f"expects to be nested in {' or '.join(classes)}")
