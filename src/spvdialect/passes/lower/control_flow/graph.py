"""A region's blocks as a forest of loops, each of which is acyclic but for the edges to itself.

A loop is a strongly connected set of blocks. It has several entries where the graph is irreducible,
and its inner loops are those that remain without the edges to its entries.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from spvdialect.analysis.dominance import reverse_postorder
from spvdialect.ir.core import Block
from spvdialect.ir.types import Type

_MAX_LOOP_DEPTH = 1000
"""SPIR-V allows a little more, for loops and choices together."""

Slot = tuple[Type, int]
"""A block's nth argument of a type. Control heads for one block at a time, so blocks share them."""


def slots_of(block: Block) -> list[Slot]:
    seen, slots = Counter[Type](), []
    for argument in block.arguments:
        slots.append((argument.type, seen[argument.type]))
        seen[argument.type] += 1
    return slots


class Node:
    """A block, or a loop. Its entries have the labels from `label` on."""

    def __init__(self, entries: Sequence[Block], label: int, parent: Loop | None) -> None:
        self.entries = entries
        self.label = label
        self.parent = parent
        self.slots = list(dict.fromkeys(slot for block in entries for slot in slots_of(block)))
        self.ways_in = 0
        self.ends_region = False
        """Whether going here leaves the region of scf that holds the predecessors."""


class Loop(Node):
    starts: list[Node]
    """Its entries, as plain blocks."""

    body: Node
    """What follows the last chance to leave: the loop itself, unless that is just one node."""


class Graph:
    def __init__(self, entry: Block, exit: Block) -> None:
        order = reverse_postorder(entry, lambda block: block.successors)
        self._predecessors: dict[Block, list[Block]] = {block: [] for block in (*order, exit)}
        for block in order:
            for successor in block.successors:
                self._predecessors[successor].append(block)
        self.labels: dict[Block, int] = {}
        self.targets: dict[Block, Node] = {}
        """Where an edge to a block leads: to a loop, if the block is one of its entries."""
        self._numbers = count()
        self._find_loops(list(self._predecessors))
        self.entry, self.exit = self.targets[entry], self.targets[exit]
        self.exit.ends_region = True

    def _find_loops(self, order: list[Block]) -> None:
        levels: list[tuple[Loop | None, list[Block], int]] = [(None, order, 0)]
        while levels:
            parent, blocks, depth = levels.pop()
            if depth > _MAX_LOOP_DEPTH:
                raise blocks[0].terminator.error(f"stands in more than {_MAX_LOOP_DEPTH} loops")
            for component in self._components([b for b in blocks if b not in self.targets]):
                if len(component) > 1 or component[0] in component[0].successors:
                    levels.append((self._loop(component, parent), component, depth + 1))
                else:
                    self._add(Node, component, parent, set())
            if parent:
                parent.body = self._body(parent, blocks)

    def _components(self, blocks: list[Block]) -> Iterator[list[Block]]:
        """By Kosaraju's algorithm."""
        left = set(blocks)

        def successors(block: Block | None) -> Iterator[Block]:
            return filter(left.__contains__, block.successors if block else blocks)

        for first in reverse_postorder(None, successors):
            if first in left:
                left.remove(first)
                component = [first]
                for source in (each for b in component for each in self._predecessors[b]):
                    if source in left:
                        left.remove(source)
                        component.append(source)
                yield component

    def _add(
        self, kind: type[Node], entries: list[Block], parent: Loop | None, inside: set[Block]
    ) -> Node:
        self.labels.update(zip(entries, self._numbers))
        node = kind(entries, self.labels[entries[0]], parent)
        node.ways_in = sum(p not in inside for block in entries for p in self._predecessors[block])
        self.targets.update(dict.fromkeys(entries, node))
        return node

    def _loop(self, blocks: list[Block], parent: Loop | None) -> Loop:
        inside = set(blocks)
        entries = [b for b in blocks if not inside.issuperset(self._predecessors[b])]
        loop = self._add(Loop, entries, parent, inside)
        assert isinstance(loop, Loop)
        loop.starts = [Node([block], self.labels[block], loop) for block in entries]
        for start in loop.starts:
            start.ways_in = 1
        return loop

    def _body(self, loop: Loop, blocks: list[Block]) -> Node:
        inside, entries = set(blocks), set(loop.entries)
        front = [block for block in blocks if not inside.issuperset(block.successors)]
        may_leave = set(front)
        for source in (p for b in front if b not in entries for p in self._predecessors[b]):
            if source not in may_leave:
                may_leave.add(source)
                front.append(source)
        staying = (inside - may_leave) | entries
        ahead = {self.targets[b] for block in front for b in block.successors if b in staying}
        if len(ahead) != 1 or loop in ahead or not entries <= may_leave:
            return loop
        (body,) = ahead
        body.ends_region = True
        return body
