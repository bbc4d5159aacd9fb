"""One function while it is simplified, and the ways to read its control flow."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from spvdialect.analysis.flow import ARGUMENT_ATTRS
from spvdialect.dialects import spirv
from spvdialect.ir.ancestry import fixed_nesting
from spvdialect.ir.attributes import ArrayAttr, Attribute, DictionaryAttr
from spvdialect.ir.core import Block, Edge, Operation, Region, Value

_BRANCHES = (spirv.BranchOp, spirv.BranchConditionalOp, spirv.SwitchOp)


def functions_in(root: Operation) -> Iterator[Operation]:
    """The functions that have a body."""
    pending = [root]
    while pending:
        op = pending.pop()
        if "sealed" in op.traits:
            continue
        if "function" in op.traits:
            if op.regions[0].blocks:
                yield op
        else:
            inside = (o for region in op.regions for block in region.blocks for o in block.ops)
            pending += [each for each in inside if each.regions]


def is_opaque(op: Operation) -> bool:
    """Whether an op's regions are no part of the code around it."""
    return not op.traits.isdisjoint(("isolated", "sealed", "graph", "unregistered"))


def edges_of(terminator: Operation) -> list[Edge]:
    """Where a branch or an early exit may go."""
    if target := terminator.exit_target():
        return [(target, terminator.operands)]
    return terminator.edges if terminator.successors else []


def pinned_blocks(region: Region) -> list[Block]:
    """The blocks that a construct needs even if nothing reaches them: continue and merge."""
    traits = region.parent.traits if region.parent else ()
    return region.blocks[-2:] if "loop" in traits else region.blocks[-1:] * ("selection" in traits)


def discard_from(op: Operation | None) -> None:
    """Discards an op and the rest of its block."""
    while op is not None:
        following = op.next
        op.discard()
        op = following


class Function:
    """Replacements are noted first and made later, so that each op's operands change once."""

    def __init__(self, op: Operation) -> None:
        self.op = op
        self.body = op.regions[0]
        self.changed = False
        self.is_pliable = not any(map(_fixes_control_flow, op.walk()))
        self._replacements: dict[Value, Value] = {}
        self._argument_attrs: dict[Value, Attribute] = {}
        # Terminators carry these, and are about to be replaced.
        for block in self.blocks() if self.is_pliable else ():
            attrs = block.last.attributes.pop(ARGUMENT_ATTRS, None) if block.last else None
            if isinstance(attrs, ArrayAttr):
                self._argument_attrs.update(zip(block.arguments, attrs))

    def restore_argument_attrs(self) -> None:
        empty = DictionaryAttr()
        for block in self.blocks() if self._argument_attrs else ():
            attrs = [self._argument_attrs.get(argument, empty) for argument in block.arguments]
            if any(each is not empty for each in attrs):
                block.terminator.attributes[ARGUMENT_ATTRS] = ArrayAttr(attrs)

    def blocks(self) -> list[Block]:
        """All but those inside opaque ops, outer ones first."""
        blocks = self.body.blocks.copy()
        for block in blocks:
            for op in block.ops:
                if op.regions and not is_opaque(op):
                    blocks += [each for region in op.regions for each in region.blocks]
        return blocks

    def incoming(self) -> dict[Block, list[Edge]]:
        found: dict[Block, list[Edge]] = defaultdict(list)
        with fixed_nesting():
            for block in self.blocks():
                for edge in edges_of(block.last) if block.last else ():
                    found[edge[0]].append(edge)
        return found

    def replace(self, value: Value, other: Value) -> None:
        self._replacements[value] = other
        self.changed = True

    def current(self, value: Value) -> Value:
        """What stands for a value now."""
        chain = []
        while value in self._replacements:
            chain.append(value)
            value = self._replacements[value]
        for each in chain[:-1]:
            self._replacements[each] = value
        return value

    def substitute(self, op: Operation) -> None:
        if not self._replacements.keys().isdisjoint(op.operands):
            op.set_operands(map(self.current, op.operands))

    def substitute_all(self) -> None:
        for op in self.op.walk() if self._replacements else ():
            self.substitute(op)


def _fixes_control_flow(op: Operation) -> bool:
    """Only SPIR-V's branches can be rebuilt, and only if no block or argument has to stay."""
    if "names_blocks" in op.traits or (op.successors and not isinstance(op, _BRANCHES)):
        return True
    attrs = op.attributes.get(ARGUMENT_ATTRS)
    return isinstance(attrs, ArrayAttr) and any(map(_is_decorated, attrs))


def _is_decorated(attrs: Attribute) -> bool:
    """Whether an argument has more than a name and leave to be imprecise."""
    entries = attrs.entries if isinstance(attrs, DictionaryAttr) else ()
    return any(not k.startswith("debug.") and v.bare != "RelaxedPrecision" for k, v in entries)
