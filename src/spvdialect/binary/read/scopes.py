"""Carries values out of the regions that define them, and fills in the arguments of edges.

In a binary, a value is in scope wherever it dominates. In the IR it must leave each region as a
result, and cross an early exit as an argument.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable

from spvdialect.ir.core import Block, Operation, Value
from spvdialect.ir.types import Type
from spvdialect.recursion import recursive


class Scope:
    """The region of a construct, or without `op` the function's body. `holder` has the op."""

    def __init__(
        self, op: Operation | None = None, parent: Scope | None = None, holder: Block | None = None
    ) -> None:
        self.op = op
        self.parent = parent
        self.holder = holder
        self.depth: int = parent.depth + 1 if parent else 0
        self.merge = Block()
        self.latch: Block | None = None
        self.yielded: list[Value] = []
        self.results: list[Value] = []
        """Given to the op at the end: one by one, they would take quadratic time."""
        self.is_merge_live = True
        self.exit_targets: set[Block] = set()


class Link:
    """An edge from the end of `block`. `label` is its source in the binary."""

    __slots__ = ("block", "label", "is_live", "values")

    def __init__(self, block: Block, label: int, is_live: bool) -> None:
        self.block = block
        self.label = label
        self.is_live = is_live
        self.values: list[Value] = []


class Scopes:
    def __init__(self, undefined: Callable[[Type], Value]) -> None:
        self.of: dict[Block | None, Scope] = {}
        self.incoming: dict[Block, list[Link]] = defaultdict(list)
        self._undefined = undefined
        self._carried: dict[tuple[Value, Scope | Block], Value] = {}

    def reach(self, value: Value, block: Block, is_live: bool) -> Value:
        """`value`, as it can be used at the end of `block`."""
        home, site = self.of.get(value.block), self.of[block]
        if home is None or home is site or not home.depth:
            return value
        left = None
        while home is not site:
            if home.depth >= site.depth:
                left, home = home, home.parent or home
            else:
                block, site = site.holder or block, site.parent or site
        if left is None:
            return value
        if not is_live:  # nothing need dominate what cannot be reached
            return self._undefined(value.type)
        # An exit from the construct that was left would pass its results by.
        is_joint = block in site.exit_targets or (block is site.merge and site.exit_targets)
        if is_joint and left.holder is not block:
            return self._as_argument(value, block)
        return self._as_result(value, left)

    @recursive
    def _as_result(self, value: Value, scope: Scope) -> Value:
        if (value, scope) not in self._carried:
            assert scope.op is not None
            inside = self.reach(value, scope.merge, scope.is_merge_live)
            scope.yielded.append(inside)
            scope.results.append(Value(value.type, scope.op))
            self._carried[value, scope] = scope.results[-1]
        return self._carried[value, scope]

    @recursive
    def _as_argument(self, value: Value, block: Block) -> Value:
        if (value, block) not in self._carried:
            self._carried[value, block] = block.add_argument(value.type)
            for link in self.incoming[block]:
                link.values.append(self.reach(value, link.block, link.is_live))
        return self._carried[value, block]
