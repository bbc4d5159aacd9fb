"""Removes what no effect depends on: ops, whole selections, block arguments and results.

It marks what is needed rather than looking for what is unused, so dead cycles go too.
"""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.ir.ancestry import fixed_nesting
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.passes.optimize.canonicalize.function import Function, is_opaque


def sweep(function: Function) -> None:
    with fixed_nesting():
        _Sweep(function).run()


class _Sweep:
    def __init__(self, function: Function) -> None:
        self._function = function
        self._needed: set[Operation | Value] = {function.op}
        # For a block argument or a construct's result, the values that it may take.
        self._sources: dict[Value, Sequence[Value]] = {}

    def run(self) -> None:
        function, blocks = self._function, self._function.blocks()
        ops = [op for block in blocks for op in block.ops]
        if function.is_pliable:
            self._find_sources(ops)
        terminators = [block.last for block in function.body.blocks if block.last]
        self._mark([*filter(self._has_effect, ops), *terminators])
        for op in ops:
            if op not in self._needed:
                op.discard()
                function.changed = True
        if function.is_pliable:
            self._trim(blocks)

    def _find_sources(self, ops: list[Operation]) -> None:
        for block, edges in self._function.incoming().items():
            self._sources.update(zip(block.arguments, zip(*[values for _, values in edges])))
        for op in ops:
            if "merge" in op.traits and (construct := op.parent_op):
                self._sources.update(zip(construct.results, zip(op.operands)))

    def _has_effect(self, op: Operation) -> bool:
        """A loop always has one: it may never end."""
        if self._function.is_pliable and (op.successors or op.traits & {"selection", "merge"}):
            return False
        return "pure" not in op.traits or "terminator" in op.traits

    def _mark(self, pending: list[Operation | Value]) -> None:
        needed = self._needed
        while pending:
            item = pending.pop()
            if item in needed:
                continue
            needed.add(item)
            if isinstance(item, Value):
                if isinstance(item.owner, Operation):
                    pending.append(item.owner)
                pending += self._sources.get(item, ())
                continue
            pending += self._own_operands(item)
            if (parent := item.parent_op) is not None and parent not in needed:
                pending.append(parent)
            if item.regions and is_opaque(item):
                pending += [value for op in item.walk() for value in op.operands]
            elif item.regions:
                pending += [b.last for region in item.regions for b in region.blocks if b.last]

    def _own_operands(self, op: Operation) -> Sequence[Value]:
        """Without those that it only hands on."""
        if "terminator" in op.traits and self._function.is_pliable:
            if "exit" in op.traits or "merge" in op.traits:
                return ()
            if op.successors:
                return [value for group in op.operand_groups for value in group]
        return op.operands

    def _trim(self, blocks: list[Block]) -> None:
        def kept(values: Sequence[Value], receivers: Sequence[Value]) -> list[Value]:
            return [value for value, taker in zip(values, receivers) if taker in self._needed]

        for block in blocks:
            last, owner = block.last, block.parent_op
            if last is None or not last.operands or owner is None:
                continue
            if last.successors:
                last.set_edges([(to, kept(values, to.arguments)) for to, values in last.edges])
            elif target := last.exit_target():
                last.set_operands(kept(last.operands, target.arguments))
            elif "merge" in last.traits:
                last.set_operands(kept(last.operands, owner.results))
                owner.results = tuple(kept(owner.results, owner.results))
        for block in blocks:
            if block.arguments and block.parent is not None and block is not block.parent.entry:
                block.arguments = kept(block.arguments, block.arguments)
