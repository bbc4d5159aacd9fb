"""Makes ops that differ only in their operands, as most of those in a file do."""

from __future__ import annotations

from collections.abc import Hashable

from spvdialect.ir.core import Attributes, Block, Operation, Value
from spvdialect.ir.location import Origin

_new = object.__new__

_MAX_OPERANDS = 32
"""The readers gather them in a way that is quick only for a few."""


def twin_key(op: Operation) -> Hashable:
    """Equal for ops of one result and no operands or regions that are the same."""
    return type(op), op.results[0].type, *op.attributes.items()


class Mould:
    """All of an op but its operands and successors. It has no region, and one result at most."""

    __slots__ = ("op_class", "result_type", "attributes", "segments")

    def __init__(self, model: Operation) -> None:
        self.op_class = model.__class__
        self.result_type = model.results[0].type if model.results else None
        self.attributes = model.attributes.copy()
        self.segments = model.segments

    @staticmethod
    def suits(op: Operation) -> bool:
        return not op.regions and len(op.results) < 2 and len(op.operands) <= _MAX_OPERANDS

    def append_to(
        self,
        block: Block,
        operands: tuple[Value, ...],
        successors: tuple[Block, ...],
        origin: Origin,
        position: int,
    ) -> Value | None:
        """`Operation.create` and `Block.append` in one step. Gives the result, if there is one."""
        op = Operation()
        op.operands = operands
        op.attributes = Attributes(self.attributes) if self.attributes else Attributes()
        op.successors = successors
        op.regions = ()
        op.segments = self.segments
        op.origin = origin
        op.position = position
        op.parent = block
        op.next = None
        last = op.previous = block.last
        if last is None:
            block.first = op
        else:
            last.next = op
        block.last = op
        for operand in operands:
            operand._users.append(op)
        result = None
        if self.result_type is None:
            op.results = ()
        else:
            result = _new(Value)
            result.type = self.result_type
            result.owner = op
            result._users = []
            op.results = (result,)
        # Last, so that the stores above always meet one class: that makes them five times as fast.
        op.__class__ = self.op_class
        return result
