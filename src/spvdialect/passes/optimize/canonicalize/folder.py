"""Folds ops and applies their rules."""

from __future__ import annotations

from spvdialect.ir import registry
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Operation, Value
from spvdialect.meaning.lanes import constant_in
from spvdialect.meaning.rules import CANONICALIZE, Site
from spvdialect.meaning.stated import Computed
from spvdialect.meaning.values import evaluate
from spvdialect.passes.optimize.canonicalize.products import Product, product_of
from spvdialect.passes.optimize.function import Function

_DECLARED = {"pure", "declaration"}
_NO_HOOKS = (Operation.fold, Computed.fold)
_MAX_VISITS = 16
"""For one op and those that rules make of it. The next round takes up what is left."""


class Folder:
    def __init__(self, function: Function, approximate: bool) -> None:
        self._approximate = approximate
        self._function = function
        self._permissions = function.module.permissions
        self._fresh: set[Value] = set()
        """The results of ops that are new or have changed, and so may fit a rule of their users."""

    def visit(self, op: Operation) -> None:
        """Takes an op with results and no regions, whose operands are current and visited."""
        function, operands = self._function, op.operands
        if function.folded.get(op) is not operands:
            self._fresh.add(op.results[0])
        elif self._fresh.isdisjoint(operands):
            return
        pending = [op]
        for each in pending:
            if "constant" in each.traits or (not each.operands and each.traits >= _DECLARED):
                if (pooled := function.pooled(each)) is not each.results[0]:
                    function.remove(each, pooled)
            elif len(pending) <= _MAX_VISITS:
                if each is not op:
                    function.substitute(each)
                pending += self._fold(each)
        if op.parent is not None:
            function.folded[op] = operands

    def _fold(self, op: Operation) -> list[Operation]:
        """Gives the new ops."""
        if not self._permissions.may_change(op):
            return []
        values = self._evaluated(op) or self._by_hook(op)
        if not values:
            return self._by_rule(op)
        if values[0] is not op.results[0]:
            self._function.remove(op, *values)
        return []

    def _evaluated(self, op: Operation) -> list[Value]:
        if not (isinstance(op, Computed) and all(map(constant_in, op.operands))):
            return []
        return self._constants(op, evaluate(op, None, self._may_approximate(op)) or [])

    def _may_approximate(self, op: Operation) -> bool:
        is_wanted = self._approximate and "approximate" in op.traits
        return is_wanted and self._permissions.may_be_inexact(op)

    def _by_hook(self, op: Operation) -> list[Value]:
        if isinstance(op, Product) and self._may_approximate(op):
            return self._constants(op, [constant] if (constant := product_of(op)) else [])
        if type(op).fold in _NO_HOOKS or "pure" not in op.traits or len(op.results) != 1:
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
        if op.parent is None or not registry.find_rules(CANONICALIZE, op.name):
            return []
        found = self._permissions.rewrite(Site(op), CANONICALIZE)
        if found is None:
            return []
        value, new = found
        for each in new:
            op.parent.insert(each, op)
        self._function.remove(op, value)
        return new

    def _constants(self, op: Operation, values: list[Attribute]) -> list[Value]:
        made = [self._function.constant(v, r.type, op) for v, r in zip(values, op.results)]
        return [each for each in made if each] if all(made) else []
