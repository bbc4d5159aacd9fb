"""Builds the scf ops for a graph.

A node goes to the first place that all the edges to it have come to: into an arm of a branch if it
has no other way in, and else after the choice or loop that holds its predecessors. Where control
may be heading for another node, it stands under a test of a label. So a graph that came from scf
has no labels, and invocations that parted at a branch meet again where its ways do.

A value is used wherever it is needed, even outside its region; `exports` puts that right.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from spvdialect.dialects import arith, cf, scf, ub
from spvdialect.ir.attributes import IntegerAttr
from spvdialect.ir.core import Block, Edge, Operation, Region, Value
from spvdialect.ir.types import IntegerType, Type, i1, i32, index
from spvdialect.passes.lower.control_flow.graph import Graph, Loop, Node, Slot, slots_of
from spvdialect.recursion import recursive
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.expression import Expression

_DEEPEST_CHOICE = 32
"""Past this, as in a long run of early returns, nodes follow each other under tests of the label.
Drivers take far less nesting than SPIR-V allows."""


class _Either(NamedTuple):
    condition: Value
    yes: int
    no: int


_Label: TypeAlias = int | Value | _Either | None


@dataclass
class _Heading:
    """Where control may be going at some point, and what it carries."""

    edges: dict[Node, int] = field(default_factory=dict)
    """How many of the edges to each node have come here."""
    ready: list[Node] = field(default_factory=list)
    label: _Label = None
    values: dict[Slot, Value] = field(default_factory=dict)
    needs: Counter[Slot] = field(default_factory=Counter)
    """How many of the edges want each slot."""

    def add(self, node: Node) -> _Heading:
        self.edges[node] = 1
        self.needs.update(node.slots)
        return self

    def take(self, node: Node) -> _Heading:
        """Splits off the way to one node."""
        label = self.label if len(node.entries) > 1 else node.label
        taken = _Heading(label=label, values=self.values)
        self.needs -= Counter(dict.fromkeys(node.slots, self.edges.pop(node, 0)))
        self.values = {slot: value for slot, value in self.values.items() if slot in self.needs}
        if len(self.edges) < 2 and all(len(other.entries) == 1 for other in self.edges):
            self.label = next((other.label for other in self.edges), None)
        return taken


_Arm: TypeAlias = tuple[Builder, _Heading]


class Nest:
    def __init__(self, graph: Graph) -> None:
        self.constructs: set[Operation] = set()
        self._graph = graph
        self._loop: Loop | None = None

    def build(self, b: Builder) -> list[Value]:
        """Fills the entry block, and gives the values that reach the exit."""
        heading = self._follow(b, self._block(b, self._graph.entry, None, 0), 0, is_outermost=True)
        return _filled(b, heading, slots_of(self._graph.exit.entries[0]))

    @recursive
    def _follow(
        self, b: Builder, heading: _Heading, depth: int, *, is_outermost: bool = False
    ) -> _Heading:
        """Emits nodes for as long as one is ready."""
        while heading.ready:
            if len(heading.edges) == 1:
                node = heading.ready.pop()
                heading = self._node(b, node, heading.take(node), depth)
            elif is_outermost or depth < _DEEPEST_CHOICE:
                node = heading.ready.pop()
                test, arm = _is_for(b, heading, node), _new_arm(b)
                taken = self._node(arm, node, heading.take(node), depth + 1)
                arms = [(arm, self._follow(arm, taken, depth + 1)), (_new_arm(b), heading)]
                heading = self._if(b, test, arms)
            else:
                break
        return heading

    def _node(self, b: Builder, node: Node, heading: _Heading, depth: int) -> _Heading:
        if isinstance(node, Loop):
            return self._while(b, node, heading, depth)
        return self._block(b, node, heading, depth)

    def _block(self, b: Builder, node: Node, heading: _Heading | None, depth: int) -> _Heading:
        (block,) = node.entries
        if heading:
            for argument, slot in zip(block.arguments, node.slots):
                argument.replace_all_uses_with(heading.values[slot])
            b.block.take_ops(block)
        branch = b.source = b.block.terminator
        edges, operands = branch.edges, branch.operands
        branch.discard()
        if len(edges) == 1:
            return self._along(edges[0])
        arms = [(_new_arm(b), self._along(edge)) for edge in edges]
        if depth < _DEEPEST_CHOICE:
            arms = [(arm, self._follow(arm, start, depth + 1)) for arm, start in arms]
        if isinstance(branch, cf.SwitchOp):
            return self._switch(b, branch, operands[0], arms)
        return self._if(b, operands[0], arms)

    def _along(self, edge: Edge) -> _Heading:
        block, values = edge
        node, label = self._graph.targets[block], self._graph.labels[block]
        heading = _Heading(label=label, values=dict(zip(slots_of(block), values))).add(node)
        heading.ready = self._ready_among(heading, [node])
        return heading

    def _ready_among(self, heading: _Heading, nodes: Iterable[Node]) -> list[Node]:
        return [
            node
            for node in nodes
            if heading.edges[node] == node.ways_in
            and node.parent is self._loop
            and not node.ends_region
        ]

    def _while(self, b: Builder, loop: Loop, outer: _Heading, depth: int) -> _Heading:
        def carried(b: Builder, heading: _Heading) -> list[Value]:
            values = _filled(b, heading, loop.slots)
            return [*values, _label(b, heading.label)] if len(loop.entries) > 1 else values

        initial = carried(b, outer)
        before, after = _new_arm(b, [value.type for value in initial]), _new_arm(b)
        arguments, self._loop = before.block.arguments, loop
        label = arguments[-1] if len(loop.entries) > 1 else loop.label
        heading = _Heading(ready=loop.starts[:], label=label)
        heading.values = dict(zip(loop.slots, arguments))
        for start in loop.starts:
            heading.add(start)
        heading = self._follow(before, heading, depth, is_outermost=True)
        before.insert(scf.ConditionOp(_is_for(before, heading, loop.body)))

        again = heading.take(loop.body)
        if loop.body is not loop:
            again = self._node(after, loop.body, again, depth)
            again = self._follow(after, again, depth, is_outermost=True)
        after.insert(scf.YieldOp(carried(after, again)))
        regions = Region([before.block]), Region([after.block])
        self.constructs.add(b.insert(scf.WhileOp(initial, (), *regions)))
        self._loop = loop.parent
        heading.ready = self._ready_among(heading, heading.edges)
        return heading

    def _if(self, b: Builder, condition: Value, arms: list[_Arm]) -> _Heading:
        (first, yes), (second, no) = arms
        if first.block.first or second.block.first:
            return self._choice(b, arms, lambda t, regions: scf.IfOp(condition, t, *regions))
        joined, open_slots = self._joined([yes, no])
        for slot in open_slots:
            joined.values[slot] = b(arith.SelectOp(condition, yes.values[slot], no.values[slot]))
        if joined.label is None and joined.edges:
            if isinstance(yes.label, int) and isinstance(no.label, int):
                joined.label = _Either(condition, yes.label, no.label)
            else:
                labels = _label(b, yes.label), _label(b, no.label)
                joined.label = b(arith.SelectOp(condition, *labels))
        return joined

    def _switch(self, b: Builder, op: cf.SwitchOp, flag: Value, arms: list[_Arm]) -> _Heading:
        selector, cases = _as_cases(b, op, flag)
        return self._choice(
            b,
            arms,
            lambda t, regions: scf.IndexSwitchOp(selector, cases, t, regions[0], regions[1:]),
        )

    def _choice(
        self, b: Builder, arms: list[_Arm], make: Callable[[list[Type], list[Region]], Operation]
    ) -> _Heading:
        joined, open_slots = self._joined([heading for _, heading in arms])
        is_label_open = joined.label is None and bool(joined.edges)
        for arm, heading in arms:
            labels = [_label(arm, heading.label)] if is_label_open else []
            arm.insert(scf.YieldOp([*_filled(arm, heading, open_slots), *labels]))
        types = [type for type, _ in open_slots] + [i32] * is_label_open
        op = b.insert(make(types, [Region([arm.block]) for arm, _ in arms]))
        self.constructs.add(op)
        joined.values.update(zip(open_slots, op.results))
        if is_label_open:
            joined.label = op.results[-1]
        return joined

    def _joined(self, headings: list[_Heading]) -> tuple[_Heading, list[Slot]]:
        """With the label and the values on which all agree; and the slots on which they do not."""
        # The largest is added to, which keeps the time near linear.
        largest = max(headings, key=lambda heading: len(heading.edges))
        joined, open_slots = _Heading(largest.edges, largest.ready), dict[Slot, None]()
        for heading in headings:
            joined.needs.update(heading.needs)
            for slot, value in heading.values.items():
                if joined.values.setdefault(slot, value) is not value:
                    open_slots[slot] = None
            if heading is not largest:
                for node, count in heading.edges.items():
                    joined.edges[node] = joined.edges.get(node, 0) + count
                joined.ready += self._ready_among(joined, heading.edges)
        labels = {heading.label for heading in headings} - {None}
        joined.label = labels.pop() if len(labels) == 1 else None
        return joined, list(open_slots)


def _new_arm(b: Builder, types: Sequence[Type] = ()) -> Builder:
    return Builder(Block(types), None, b.source)


def _filled(b: Builder, heading: _Heading, slots: Iterable[Slot]) -> list[Value]:
    """Where control is not heading for a slot, nothing will read it."""
    return [heading.values.get(slot) or b(ub.PoisonOp(slot[0])) for slot in slots]


def _label(b: Builder, label: _Label) -> Value:
    if isinstance(label, _Either):
        return b(arith.SelectOp(label.condition, _label(b, label.yes), _label(b, label.no)))
    return label if isinstance(label, Value) else b(arith.ConstantOp(IntegerAttr(label or 0, i32)))


def _is_for(b: Builder, heading: _Heading, node: Node) -> Value:
    label, count = heading.label, len(node.entries)
    if len(heading.edges) == 1:
        return b(arith.ConstantOp(IntegerAttr(1, i1)))
    if isinstance(label, _Either):
        condition = Expression(b, label.condition, "arith")
        return (condition if 0 <= label.yes - node.label < count else ~condition).value
    number = Expression(b, _label(b, label), "arith")
    return (number == node.label if count == 1 else (number - node.label).unsigned < count).value


def _as_cases(b: Builder, op: cf.SwitchOp, flag: Value) -> tuple[Value, Sequence[int]]:
    """An index to switch on, and a distinct number for each case."""
    type = flag.type
    if not isinstance(type, IntegerType) or type.signed is not None:
        raise op.error(f"switches on '{type}', but arith takes only signless integers")
    assert op.case_values is not None
    x, cases = Expression(b, flag, "arith"), [type.wrap(n.bits) for n in op.case_values.elements]
    if 1 < type.width <= 32 and len(set(cases)) == len(cases):
        return x.to(index).value, cases
    # An index may have only 32 bits. Of equal cases, the first counts.
    position = x.constant(len(cases), index)
    for n, case in reversed(list(enumerate(cases))):
        position = (x == case).choose(n, position)
    return position.value, range(len(cases))
