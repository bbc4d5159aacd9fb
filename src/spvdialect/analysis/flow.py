"""Where control can go: a function's regions and early exits as one plain graph.

The IR is left as it is. The serializer, the LLVM lowering and the verifier all read this graph.
"""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.analysis.dominance import DominatorTree, reverse_postorder
from spvdialect.collector import collector_paused
from spvdialect.ir.ancestry import fixed_nesting
from spvdialect.ir.attributes import ArrayAttr, DenseArrayAttr, DictionaryAttr, IntegerAttr
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.recursion import Steps, complete

ARGUMENT_ATTRS = "block_arg_attrs"
"""On a block's terminator: a dictionary for each argument, with its decorations and name."""


class FlatBlock:
    """Ops that run in a row, none of them a construct.

    `last` is the op that ends the block, and `edges` stand in for its successors. Where `is_jump`
    holds, all that it does is take the one edge; `last` may then be None.
    A header has its `construct` with its `merge` block and, for a loop, its `continue_target`.
    """

    __slots__ = (
        *("arguments", "source", "ops", "last", "edges"),
        *("construct", "merge", "continue_target", "is_reachable"),
    )

    def __init__(self, arguments: Sequence[Value] = (), source: Block | None = None) -> None:
        self.arguments = list(arguments)
        self.source = source
        self.ops: list[Operation] = []
        self.last: Operation | None = None
        self.edges: list[tuple[FlatBlock, Sequence[Value]]] = []
        self.construct: Operation | None = None
        self.merge: FlatBlock | None = None
        self.continue_target: FlatBlock | None = None
        self.is_reachable = False

    @property
    def is_jump(self) -> bool:
        return self.last is None or "exit" in self.last.traits

    @property
    def successors(self) -> list[FlatBlock]:
        return [target for target, _ in self.edges]

    def attributes_of(self, argument: Value) -> DictionaryAttr | None:
        source = self.source
        every = source.last.attributes.get(ARGUMENT_ATTRS) if source and source.last else None
        if source is None or not isinstance(every, ArrayAttr):
            return None
        found = dict(zip(source.arguments, every.elements)).get(argument)
        return found if isinstance(found, DictionaryAttr) and found.entries else None


class Flow:
    """`blocks` are in an order where each follows those that dominate it.

    They are the reachable ones, and the merge and continue blocks that those name, with what these
    lead to. The rest are `dropped`. The results of constructs, and arguments that need no phi, are
    `aliases` of other values: pass each operand through `resolve`.
    """

    def __init__(self) -> None:
        self.blocks: list[FlatBlock] = []
        self.dropped: list[FlatBlock] = []
        self.aliases: dict[Value, Value] = {}
        self.tangled_loops: list[Operation] = []
        """Loops that no binary can hold: their continue block is left early, and entered early."""

    def resolve(self, value: Value) -> Value:
        aliases = self.aliases
        found = value
        while found in aliases:
            found = aliases[found]
        while value is not found:
            aliases[value], value = found, aliases[value]
        return found


def flatten(body: Region) -> Flow:
    """The graph of a verified function's body."""
    with collector_paused(), fixed_nesting():
        return _Flattener().run(body)


class ExactDominance:
    """For verified IR under `root`. Unlike `Dominance`, it knows that some constructs never end."""

    def __init__(self, root: Operation) -> None:
        self._root = root
        self._trees: dict[Operation, DominatorTree[FlatBlock]] = {}
        self._places: dict[Operation | Block, FlatBlock] = {}

    def dominates(self, value: Value, user: Operation) -> bool:
        home, function = value.block, user.enclosing("function")
        scopes = [op.parent.parent for op in (user, *user.ancestors()) if op.parent]
        if home is None or home.parent not in scopes or function is None:
            return False
        if function is not self._root and self._root not in function.ancestors():
            return False
        tree = self._tree(function)
        use, definition = self._places.get(user), self._places.get(value.owner)
        if use is None or not tree.reaches(use):
            return use is not None
        return definition is not None and definition is not use and tree.dominates(definition, use)

    def _tree(self, function: Operation) -> DominatorTree[FlatBlock]:
        if function not in self._trees:
            flow = flatten(function.regions[0])
            for flat in flow.blocks + flow.dropped:
                self._places.update((op, flat) for op in (*flat.ops, flat.last) if op)
                if flat.source:
                    self._places[flat.source] = flat
                    last, construct = flat.source.terminator, flat.source.parent_op
                    if construct and "merge" in last.traits:
                        self._places[last] = self._places[construct] = flat
            self._trees[function] = DominatorTree(flow.blocks[0], lambda flat: flat.successors)
        return self._trees[function]


class _Flattener:
    def __init__(self) -> None:
        self._flow = Flow()
        self._flat: dict[Block, FlatBlock] = {}
        self._order: list[FlatBlock] = []
        """Ops go into the last."""
        self._labels: dict[int, FlatBlock] = {}
        self._hinted: list[tuple[FlatBlock, Operation]] = []
        self._departures: list[Block | None] = []
        """The targets of the exits in the innermost loop so far; None for a return."""

    def run(self, body: Region) -> Flow:
        if body.blocks:
            self._declare(body.blocks)
            complete(map(self._block, body.blocks))
            self._apply_hints()
            self._select_blocks()
            self._drop_needless_arguments()
        return self._flow

    def _declare(self, blocks: Sequence[Block]) -> None:
        for block in blocks:
            self._flat[block] = FlatBlock(block.arguments, block)

    def _start(self, flat: FlatBlock) -> FlatBlock:
        self._order.append(flat)
        return flat

    def _block(self, block: Block) -> Steps:
        self._start(self._flat[block])
        return self._fill(block)

    def _fill(self, block: Block, header_of: Operation | None = None) -> Steps:
        op, last, current = block.first, block.last, self._order[-1]
        assert last is not None
        while op is not last and op is not None:
            traits = op.traits
            if "exit_target" in traits and op.regions:
                yield self._construct(op)
                current = self._order[-1]
            elif "names_blocks" not in traits or op.results:
                current.ops.append(op)
            else:
                self._note_hint(op, current)
            op = op.next
        if header_of is not None and (len(last.successors) > 1 or "multiway" in last.traits):
            current = self._without_construct(current)
            current.construct = header_of
            current.merge = self._flat[header_of.regions[0].blocks[-1]]
        elif "multiway" in last.traits:
            current = self._without_construct(current)
        self._end(current, last)

    def _without_construct(self, current: FlatBlock) -> FlatBlock:
        """A block can head only one construct."""
        if current.construct is None:
            return current
        following = self._start(FlatBlock())
        current.edges = [(following, ())]
        return following

    def _end(self, current: FlatBlock, last: Operation) -> None:
        current.last = last
        if not last.successors:
            target = last.exit_target()
            self._departures.append(target)
            current.edges = [(self._flat[target], last.operands)] if target else []
            return
        if "unregistered" in last.traits:  # what it passes is unknown
            current.edges = [(self._flat[block], block.arguments) for block in last.successors]
            return
        # Without a merge instruction, a choice is structured only if it leaves by itself.
        may_collapse = len(last.successors) > 1 and current.construct is None
        for block, values in last.edges:
            only = block.first
            if may_collapse and only and "exit" in only.traits and not (values or only.attributes):
                block, values = only.exit_target() or block, only.operands
            current.edges.append((self._flat[block], values))

    def _construct(self, op: Operation) -> Steps:
        if not op.regions[0].blocks:
            return
        entry, *inner, merge = op.regions[0].blocks
        self._declare([*inner, merge])
        if "loop" in op.traits:
            yield self._fill(entry)
            yield self._loop(op, inner, self._flat[merge])
        else:
            yield self._fill(entry, op)
            yield from map(self._block, inner)
        self._flow.aliases.update(zip(op.results, merge.terminator.operands))
        self._start(self._flat[merge])

    def _loop(self, op: Operation, inner: list[Block], merge: FlatBlock) -> Steps:
        header, latch = self._flat[inner[0]], self._flat[inner[-1]]
        header.construct, header.merge, header.continue_target = op, merge, latch
        body_start, outer_departures, self._departures = len(self._order), self._departures, []
        yield from map(self._block, inner[:-1])
        body_end, in_body = len(self._order), len(self._departures)
        yield self._block(inner[-1])
        if any(t is None or t.parent is op.regions[0] for t in self._departures[in_body:]):
            self._add_continue_block(header, self._order[-1])
            if any(
                latch in flat.successors and flat is not header and (flat.is_jump or flat.edges[1:])
                for flat in self._order[body_start:body_end]
                if flat.last
            ):
                self._flow.tangled_loops.append(op)
        if None in self._departures:
            outer_departures.append(None)
        self._departures = outer_departures

    def _add_continue_block(self, header: FlatBlock, tail: FlatBlock) -> None:
        """Nothing may leave a continue construct early, so such a block joins the body."""
        latch = header.continue_target = self._start(FlatBlock())
        latch.arguments = [Value(argument.type, Block()) for argument in header.arguments]
        latch.edges = [(header, tuple(latch.arguments))]
        tail.edges = [(latch if to is header else to, values) for to, values in tail.edges]

    def _note_hint(self, op: Operation, current: FlatBlock) -> None:
        number = op.attributes.get("number")
        if isinstance(number, IntegerAttr):
            self._labels[number.value] = current
        else:
            self._hinted.append((current, op))

    def _apply_hints(self) -> None:
        for flat, hint in self._hinted:
            labels = hint.attributes["labels"]
            assert isinstance(labels, DenseArrayAttr)
            for label in labels.values:
                if label not in self._labels:
                    raise hint.error(f"names label {label}, which its function does not have")
            flat.construct, flat.merge = hint, self._labels[labels.values[0]]
            flat.continue_target = self._labels[labels.values[1]] if labels.values[1:] else None

    def _mark_reachable_in_order(self) -> bool:
        """Whether each block is entered from one before it, as nearly always."""
        self._order[0].is_reachable = True
        for flat in self._order:
            if not flat.is_reachable:
                return False
            for target, _ in flat.edges:
                target.is_reachable = True
        return True

    def _select_blocks(self) -> None:
        entry, flow = self._order[0], self._flow
        if self._mark_reachable_in_order():
            flow.blocks = self._order
            return
        named: set[FlatBlock] = set()

        def with_named(flat: FlatBlock) -> list[FlatBlock]:
            # Visited first, so that they come last.
            blocks = [block for block in (flat.merge, flat.continue_target) if block]
            named.update(blocks)
            return blocks + flat.successors[::-1]

        def is_entered_in_order(blocks: list[FlatBlock]) -> bool:
            entered = {entry}
            for flat in blocks:
                if flat not in entered and (flat.is_reachable or flat not in named):
                    return False
                entered.update(t for t, _ in flat.edges if flat.is_reachable or not t.is_reachable)
            return True

        reachable = reverse_postorder(entry, lambda flat: flat.successors)
        for flat in reachable:
            flat.is_reachable = True
        structured = reverse_postorder(entry, with_named)
        kept = set(structured)
        flow.dropped = [flat for flat in self._order if flat not in kept]
        # The last is for hints that name blocks which do not end their constructs.
        as_written = [flat for flat in self._order if flat in kept]
        by_edges = reachable + [flat for flat in structured if not flat.is_reachable]
        flow.blocks = next(filter(is_entered_in_order, (as_written, structured)), by_edges)

    def _drop_needless_arguments(self) -> None:
        """Those of merge and continue blocks that have one value: pointers cannot pass a phi."""
        flow = self._flow
        incoming: dict[FlatBlock, list[tuple[FlatBlock, int]]] = {
            joint: []
            for flat in flow.blocks
            if flat.construct and flat.construct.regions
            for joint in (flat.merge, flat.continue_target)
            if joint and joint.arguments
        }
        for flat in flow.blocks if incoming else ():
            for index, (target, _) in enumerate(flat.edges):
                if target in incoming:
                    incoming[target].append((flat, index))
        for joint in (flat for flat in flow.blocks if flat in incoming):
            edges = incoming[joint]
            live = [source.edges[n][1] for source, n in edges if source.is_reachable]
            passed = live or [source.edges[n][1] for source, n in edges]
            keep = []
            for index, argument in enumerate(joint.arguments):
                values = {flow.resolve(each[index]) for each in passed}
                if (
                    len(values) == 1
                    and argument not in values
                    and not joint.attributes_of(argument)
                ):
                    flow.aliases[argument] = values.pop()
                else:
                    keep.append(index)
            joint.arguments = [joint.arguments[index] for index in keep]
            for source, n in edges:
                source.edges[n] = joint, [source.edges[n][1][index] for index in keep]
