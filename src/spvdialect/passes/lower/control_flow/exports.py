"""Hands a value out of the scf ops that hide it from its users."""

from __future__ import annotations

from collections import defaultdict

from spvdialect.dialects import scf, ub
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.rewrite.builder import Builder


def export_hidden_values(entry: Block, constructs: set[Operation]) -> None:
    """Each hidden value must have been defined on the way to its use: in a loop, on that trip."""
    exports = _Exports()
    pending: list[Operation | Block] = [*reversed(entry.ops)]
    while pending:
        item = pending.pop()
        if isinstance(item, Block):
            exports.closed.add(item)
            continue
        if any(value.block in exports.closed for value in item.operands):
            item.set_operands([exports.visible(value) for value in item.operands])
        for block in reversed([block for region in item.regions for block in region.blocks]):
            pending += [block] * (item in constructs) + block.ops[::-1]
    for op, pairs in exports.results.items():
        _add_results(op, pairs)


class _Exports:
    def __init__(self) -> None:
        self.closed: set[Block] = set()
        self.results: dict[Operation, dict[Value, Value]] = defaultdict(dict)
        self._forwarded: dict[Value, Value] = {}

    def visible(self, value: Value) -> Value:
        while (block := value.block) in self.closed:
            op = block.parent_op
            assert op is not None
            if value not in self.results[op]:
                self.results[op][value] = Value(value.type, op)
                if isinstance(op, scf.WhileOp):
                    self._forwarded[value] = op.after.entry.add_argument(value.type)
            if isinstance(op, scf.WhileOp) and op.after.entry not in self.closed:
                return self._forwarded[value]
            value = self.results[op][value]
        return value


def _add_results(op: Operation, results: dict[Value, Value]) -> None:
    op.results += tuple(results.values())
    for region in op.regions[:1] if isinstance(op, scf.WhileOp) else op.regions:
        end = region.entry.terminator
        b = Builder.before_op(end)
        more = [v if v.block is region.entry else b(ub.PoisonOp(v.type)) for v in results]
        end.set_operands((*end.operands, *more))
