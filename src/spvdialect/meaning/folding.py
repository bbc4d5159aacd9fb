"""Finds a constant or an existing value that an op's result equals."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from spvdialect.ir import registry
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.enums import Enum
from spvdialect.meaning.rules import CANONICALIZE, Site, matches
from spvdialect.meaning.values import evaluate

Folded: TypeAlias = Value | Attribute | None


def fold(op: Operation) -> Folded:
    """By the op's `computes`, or by an exact rule that makes no op."""
    if len(op.results) != 1:
        return None
    if constants := evaluate(op):
        return constants[0]
    site = Site(op)
    for match in matches(site, CANONICALIZE):
        value = site.attempt(match) if match.is_exact else None
        if value is not None and not site.made:
            return site.constants.get(value, value)
    site.abandon()
    return None


def fold_like(name: str) -> Callable[[Operation], Folded]:
    """A fold hook that treats an op as if it were the one of this name."""

    def fold_twin(op: Operation) -> Folded:
        # An operand that the same op made is twinned too, for rules such as `Not(Not(x)) -> x`.
        inner = {v: _twin(v.owner, name, {}) for v in op.operands if isinstance(v.owner, type(op))}
        twin = _twin(op, name, {value: each.result for value, each in inner.items()})
        folded = twin.fold()
        for each in (twin, *inner.values()):
            each.discard()
        return next((value for value, each in inner.items() if each.result is folded), folded)

    return fold_twin


def _twin(op: Operation, name: str, operands: dict[Value, Value]) -> Operation:
    original = registry.find_op(name)
    assert original is not None
    attributes = {**original.signature.defaults, **op.attributes}
    for key, part in original.signature.properties.items():
        if key in attributes and issubclass(enum := part.kind.attribute_class, Enum):
            attributes[key] = enum.named(attributes[key].bare)  # the op may have its own enum
    values = tuple([operands.get(value, value) for value in op.operands])
    return original.create(values, [op.result.type], attributes)
