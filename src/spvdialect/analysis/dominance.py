"""Dominance, which sees early exits as the edges that they are."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Generic, TypeVar

from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.edges import holder_in

Node = TypeVar("Node", bound=Hashable)


def reverse_postorder(entry: Node, successors: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """The nodes that `entry` reaches, each before all that it dominates."""
    order, seen, stack = [], {entry}, [(entry, iter(successors(entry)))]
    while stack:
        for node in stack[-1][1]:
            if node not in seen:
                seen.add(node)
                stack.append((node, iter(successors(node))))
                break
        else:
            order.append(stack.pop()[0])
    return order[::-1]


def immediate_dominators(predecessors: list[list[int]]) -> list[int]:
    """By Cooper, Harvey and Kennedy's algorithm. Each node but 0 has a predecessor before it."""
    parents = [0] + [-1] * (len(predecessors) - 1)
    changed = True
    while changed:
        changed = False
        for node in range(1, len(parents)):
            if len(predecessors[node]) == 1:
                parents[node] = predecessors[node][0]
                continue
            # Latest first: the candidate then climbs a long chain once, not once per edge.
            common, *others = [p for p in reversed(predecessors[node]) if parents[p] >= 0]
            for other in others:
                while common != other:
                    if common > other:
                        common = parents[common]
                    else:
                        other = parents[other]
            changed |= parents[node] != common
            parents[node] = common
    return parents


class DominatorTree(Generic[Node]):
    def __init__(self, entry: Node, successors: Callable[[Node], Iterable[Node]]) -> None:
        order = reverse_postorder(entry, successors)
        self._rank = {node: rank for rank, node in enumerate(order)}
        predecessors: list[list[int]] = [[] for _ in order]
        for rank, node in enumerate(order):
            for successor in successors(node):
                predecessors[self._rank[successor]].append(rank)
        self._order, self._predecessors = order, predecessors
        self._parents = immediate_dominators(predecessors)
        self._number(self._parents)

    def _number(self, parents: list[int]) -> None:
        """Gives each subtree an interval, so that a query takes two comparisons."""
        self._size = [1] * len(parents)
        for node in range(len(parents) - 1, 0, -1):
            self._size[parents[node]] += self._size[node]
        self._start, free = [0] * len(parents), [1] * len(parents)
        for node in range(1, len(parents)):
            self._start[node] = free[parents[node]]
            free[parents[node]] += self._size[node]
            free[node] = self._start[node] + 1

    def preorder(self) -> list[Node]:
        """The nodes that can be reached, each followed by all that it dominates."""
        return sorted(self._rank, key=lambda node: self._start[self._rank[node]])

    def immediate_dominator(self, node: Node) -> Node | None:
        """None for the root, and for a node that cannot be reached."""
        rank = self._rank.get(node)
        return self._order[self._parents[rank]] if rank else None

    def frontiers(self) -> dict[Node, list[Node]]:
        """For each node, where its dominance ends: the places of the phis for what it defines."""
        found: list[list[int]] = [[] for _ in self._order]
        for join, sources in enumerate(self._predecessors):
            end = self._parents[join] if join else -1
            for rank in sources:
                while rank != end and found[rank][-1:] != [join]:
                    found[rank].append(join)
                    rank = self._parents[rank] if rank else -1
        return {node: [self._order[n] for n in ranks] for node, ranks in zip(self._order, found)}

    def reaches(self, node: Node) -> bool:
        return node in self._rank

    def dominates(self, first: Node, second: Node) -> bool:
        """Everything dominates a node that cannot be reached."""
        if second not in self._rank or first not in self._rank:
            return second not in self._rank
        a, b = self._rank[first], self._rank[second]
        return 0 <= self._start[b] - self._start[a] < self._size[a]


class _RegionFlow:
    """A region's blocks, cut into stretches after each op that control may leave early."""

    def __init__(self, region: Region, exits: dict[Operation, list[Block]]) -> None:
        self._stretches: dict[Operation, Block | Operation] = {}
        edges: dict[Block | Operation, list[Block | Operation]] = {}
        leaving = {op.parent for op in exits}
        for block in region.blocks:
            stretch: Block | Operation = block
            if block in leaving:
                for op in block.ops:
                    self._stretches[op] = stretch
                    if op in exits:
                        edges[stretch] = [*exits[op], op]
                        stretch = op
            edges[stretch] = [target for target in block.successors if target.parent is region]
        self._exits = exits
        self.tree = DominatorTree[Block | Operation](region.blocks[0], edges.__getitem__)

    def before(self, op: Operation) -> Block | Operation:
        assert op.parent is not None
        return self._stretches.get(op, op.parent)

    def after(self, definition: Operation | Block) -> Block | Operation:
        if isinstance(definition, Block) or definition in self._exits:
            return definition
        return self.before(definition)


class Dominance:
    """Answers for the IR under `root`, as it is when first asked."""

    def __init__(self, root: Operation) -> None:
        self._root = root
        self._flows: dict[Region, _RegionFlow] = {}
        self._ranks: dict[Operation, int] = {}
        self._exits: dict[Operation, dict[Region | None, dict[Operation, list[Block]]]] = {}

    def dominates(self, value: Value, user: Operation) -> bool:
        """Whether `value` is in scope at `user` and defined on every path to it."""
        home = value.block
        if home is None or home.parent is None:
            return False
        region = home.parent
        holder = holder_in(region, user)
        if holder is None:
            return False
        if len(region.blocks) == 1 and _is_graph(region):
            return True
        if holder.parent is not home:
            flow = self._flow(region)
            return flow.tree.dominates(flow.after(value.owner), flow.before(holder))
        if isinstance(value.owner, Block) or self._rank(value.owner) < self._rank(holder):
            return True
        return len(region.blocks) > 1 and not self._flow(region).tree.reaches(home)

    def stretches(self, region: Region) -> Iterator[tuple[int, list[Operation]]]:
        """Runs of ops that execute together, in the dominator tree's preorder, with their depth."""
        if len(region.blocks) < 2:
            yield from ((0, block.ops) for block in region.blocks)
            return
        flow = self._flow(region)
        ops: dict[Block | Operation, list[Operation]] = defaultdict(list)
        for block in region.blocks:
            for op in block.ops:
                ops[flow.before(op)].append(op)
        path: list[Block | Operation] = []
        for stretch in flow.tree.preorder():
            while path and not flow.tree.dominates(path[-1], stretch):
                path.pop()
            yield len(path), ops[stretch]
            path.append(stretch)

    def _rank(self, op: Operation) -> int:
        if op not in self._ranks:
            assert op.parent is not None
            self._ranks.update((each, rank) for rank, each in enumerate(op.parent.ops))
        return self._ranks[op]

    def _flow(self, region: Region) -> _RegionFlow:
        if region not in self._flows:
            self._flows[region] = _RegionFlow(region, self._exits_into(region))
        return self._flows[region]

    def _exits_into(self, region: Region) -> dict[Operation, list[Block]]:
        """For each op of the region that holds early exits to its blocks, their targets."""
        construct = region.parent
        if construct is None or "exit_target" not in construct.traits:
            return {}
        scope = construct.enclosing("isolated") or self._root
        if scope not in self._exits:
            found = self._exits[scope] = defaultdict(dict)
            for op in scope.walk():
                if "exit" in op.traits and (target := op.exit_target()) and target.parent:
                    holder = holder_in(target.parent, op)
                    assert holder is not None
                    found[target.parent].setdefault(holder, []).append(target)
        return self._exits[scope][region]


def _is_graph(region: Region) -> bool:
    return bool(region.parent and not region.parent.traits.isdisjoint(("graph", "unregistered")))
