"""Folds ops and applies their rules, and keeps one op for each constant at the function's top."""

from __future__ import annotations

from spvdialect.dialects import spirv
from spvdialect.ir import registry
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import Type
from spvdialect.meaning.folding import Computed
from spvdialect.meaning.rules import CANONICALIZE, Site
from spvdialect.meaning.values import evaluate
from spvdialect.passes.optimize.canonicalize.function import Function
from spvdialect.rewrite.permissions import Permissions

_MAX_VISITS = 16
"""For one op and those that rules make of it. The next round takes up what is left."""


class Folder:
    def __init__(self, function: Function, permissions: Permissions) -> None:
        self._function = function
        self._permissions = permissions
        self._pool: dict[object, Value] = {}
        self._last_pooled: Operation | None = None

    def visit(self, op: Operation) -> None:
        """Takes an op with results and no regions, after those that define its operands."""
        pending = [op]
        for each in pending:
            if "constant" in each.traits or each.name == "spirv.Undef":
                self._replace(each, [self._pooled(each)])
            elif len(pending) <= _MAX_VISITS and self._permissions.may_change(each):
                self._function.substitute(each)
                if not self._replace(each, self._evaluated(each) or self._by_hook(each)):
                    pending += self._by_rule(each)

    def undefined(self, type: Type) -> Value:
        return self._pooled(spirv.UndefOp(type))

    def _replace(self, op: Operation, values: list[Value]) -> bool:
        for result, value in zip(op.results, values):
            if value is not result:
                self._function.replace(result, value)
        return bool(values)

    def _evaluated(self, op: Operation) -> list[Value]:
        return self._constants(op, evaluate(op) or [])

    def _by_hook(self, op: Operation) -> list[Value]:
        has_hook = op.__class__.fold not in (Operation.fold, Computed.fold)
        if not (has_hook and "pure" in op.traits and len(op.results) == 1):
            return []
        folded, result = op.fold(), op.results[0]
        if isinstance(folded, Attribute):
            return self._constants(op, [folded])
        self._function.changed |= folded is result
        if folded is None or folded.is_block_local:
            return []
        # Integer ops may change signedness, and then have work to do after all.
        return [folded] if folded.type is result.type else []

    def _by_rule(self, op: Operation) -> list[Operation]:
        """Gives the new ops."""
        if op.parent is None or not registry.find_rules(CANONICALIZE, op.name):
            return []
        found = self._permissions.rewrite(Site(op), CANONICALIZE)
        if found is None:
            return []
        value, new = found
        for each in new:
            op.parent.insert(each, op)
        self._replace(op, [value])
        op.discard()
        return new

    def _constants(self, op: Operation, values: list[Attribute]) -> list[Value]:
        made = [self._permissions.constant_op([op], v, r.type) for v, r in zip(values, op.results)]
        return [self._pooled(each) for each in made if each] if all(made) else []

    def _pooled(self, op: Operation) -> Value:
        result = op.results[0]
        key = (op.__class__, result.type, frozenset(op.attributes.items()))
        pooled = self._pool.setdefault(key, result)
        if pooled is result:
            entry, last = self._function.body.entry, self._last_pooled
            op.detach()
            self._last_pooled = entry.insert(op, last.next if last else entry.first)
        return pooled
