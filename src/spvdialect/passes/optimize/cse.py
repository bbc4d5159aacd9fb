"""`--cse`: a pure op gives way to an equal one that dominates it."""

from __future__ import annotations

from spvdialect.analysis.dominance import Dominance
from spvdialect.ir.ancestry import fixed_nesting
from spvdialect.ir.core import Operation, Region, Value
from spvdialect.recursion import recursive


def eliminate_common_subexpressions(root: Operation) -> None:
    """Replaces a pure op with an equal one that dominates it."""
    with fixed_nesting():
        _Elimination(root).run()


class _Elimination:
    def __init__(self, root: Operation) -> None:
        self._root = root
        self._dominance = Dominance(root)
        self._replacements: dict[Value, Value] = {}
        self._repeats: list[Operation] = []

    def run(self) -> None:
        self._regions(self._root, {})
        # Uses that the walk came to first, or never: in graphs, and in unreachable blocks.
        for op in self._root.walk() if self._repeats else ():
            self._substitute(op)
        for op in self._repeats:
            op.discard()

    def _substitute(self, op: Operation) -> None:
        replacements = self._replacements
        if not replacements.keys().isdisjoint(op.operands):
            op.set_operands([replacements.get(value, value) for value in op.operands])

    @recursive
    def _regions(self, op: Operation, known: dict[object, Operation]) -> None:
        if "sealed" not in op.traits:
            is_isolated = not op.traits.isdisjoint(("isolated", "unregistered"))
            for region in op.regions:
                self._region(region, {} if is_isolated else known)

    def _region(self, region: Region, known: dict[object, Operation]) -> None:
        """`known` is a stack: it holds the ops that dominate the one in hand."""
        heights = [len(known)]
        for depth, ops in self._dominance.stretches(region):
            del heights[depth + 1 :]
            _truncate(known, heights[-1])
            for op in ops:
                self._substitute(op)
                if op.regions:
                    self._regions(op, known)
                elif op.results and "pure" in op.traits and "block_local" not in op.traits:
                    first = known.setdefault(_key(op), op)
                    if first is not op:
                        self._replacements.update(zip(op.results, first.results))
                        self._repeats.append(op)
            heights.append(len(known))
        _truncate(known, heights[0])


def _key(op: Operation) -> object:
    """All that decides an op's results. Decorations do; debug names do not."""
    commutes = "commutative" in op.traits and len(op.operands) == 2
    operands = frozenset(op.operands) if commutes else op.operands
    attributes = [item for item in op.attributes.items() if not item[0].startswith("debug.")]
    types = [result.type for result in op.results]
    return (op.__class__, operands, op.segments, frozenset(attributes), *types)


def _truncate(known: dict[object, Operation], size: int) -> None:
    for _ in range(len(known) - size):
        known.popitem()
