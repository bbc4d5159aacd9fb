"""Sets of rules in a conversion. Most put one op for another, and are tried only once for it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from spvdialect.ir import registry
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.ir.types import Type
from spvdialect.meaning.rules import Site, check_rule_set
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.permissions import Permissions


class _Outcome(NamedTuple):
    """For all ops alike in class, attributes and types: the op to make of the same operands.

    Without one, `must_try` tells whether a rule may yet apply.
    """

    kind: type[Operation] | None = None
    attributes: dict[str, Attribute] = {}
    must_try: bool = False


class _Probe(Value):
    """Stands for any operand of its type, and notes whether a rule asks for more than that."""

    is_block_local = False

    def __init__(self, type: Type) -> None:
        self.type = type
        self._users = []
        self.was_examined = False

    @property
    def owner(self) -> Block:  # type: ignore[override]
        self.was_examined = True
        return Block()


def _become(
    op: Operation,
    kind: type[Operation],
    operands: tuple[Value, ...],
    attributes: dict[str, Attribute],
) -> bool:
    """False for an op of a user's subclass, which may have fields that `kind` has no room for."""
    try:
        op.__class__ = kind
    except TypeError:
        return False
    if operands != op.operands:
        op.set_operands(operands)
    op.attributes.clear()
    if attributes:
        op.attributes.update(attributes)
    op.segments = ()
    return True


class LoweringRules:
    def __init__(self, names: Sequence[str], permissions: Permissions) -> None:
        for name in names:
            check_rule_set(name)
        self._names = names
        self._permissions = permissions
        self._outcomes: dict[tuple[object, ...], _Outcome] = {}

    def take(self, kind: type[Operation]) -> bool:
        return any(registry.find_rules(name, kind.name) for name in self._names)

    def apply(
        self, builder: Builder, op: Operation, operands: tuple[Value, ...], type: Type
    ) -> Operation | Value | None:
        """What stands for `op` with these operands and this type, if a rule applies.

        That may be `op` itself, with another class: its users then need no change.
        """
        key: tuple[object, ...] = (op.__class__, type)
        if attributes := op.attributes:
            key += (*attributes.items(),)
        for operand in operands:
            key += operand.type, operands.index(operand)  # a rule may name one operand twice
        if (outcome := self._outcomes.get(key)) is None:
            outcome = self._outcomes[key] = self._outcome(op, operands, type)
        kind, attributes, must_try = outcome
        if kind is not None:
            if op.results[0].type is type and _become(op, kind, operands, attributes):
                return op
            return kind.create(operands, (type,), attributes)
        if not must_try or not (found := self._rewrite(Site(op, operands, type))):
            return None
        for new in found[1]:
            builder.insert(new)
        return found[0]

    def _outcome(self, op: Operation, operands: Sequence[Value], type: Type) -> _Outcome:
        probes = {operand: _Probe(operand.type) for operand in operands}
        site = Site(op, tuple([probes[operand] for operand in operands]), type)
        found = self._rewrite(site)
        if not any(probe.was_examined for probe in probes.values()):
            match found:
                case None:
                    return _Outcome()
                case (_, [new]) if new.operands == site.operands and not new.segments:
                    return _Outcome(new.__class__, new.attributes)
        return _Outcome(must_try=True)

    def _rewrite(self, site: Site) -> tuple[Value, list[Operation]] | None:
        attempts = (self._permissions.rewrite(site, name) for name in self._names)
        return next(filter(None, attempts), None)
