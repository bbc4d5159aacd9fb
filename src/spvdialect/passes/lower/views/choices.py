"""Memrefs that are selected, yielded or carried around a loop.

Vulkan's pointers cannot be chosen at run time. So such a memref travels as the number of its buffer
and its extents, and each access to it is a switch over the buffers that it may stand for.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from spvdialect.dialects import arith, memref, scf
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import BaseMemRefType, MemRefType, index
from spvdialect.passes.lower.views.accesses import ACCESSES
from spvdialect.passes.lower.views.indices import Index, Indices
from spvdialect.passes.lower.views.view import VIEW_OPS, View, stated_extents

_LOOPS = (scf.ForOp, scf.WhileOp)
_TOUCHING = (*ACCESSES, memref.CopyOp, memref.ReshapeOp)
CARRIERS = (*_LOOPS, scf.IfOp, scf.IndexSwitchOp, scf.YieldOp, scf.ConditionOp, arith.SelectOp)


def is_memref(value: Value) -> bool:
    return isinstance(value.type, BaseMemRefType)


class Choices:
    """Finds which of the buffers of a function each of its memrefs may lie in."""

    def __init__(self, function: Operation, buffers: Sequence[Value]) -> None:
        self.chosen: set[Value] = set()
        self._sources: dict[Value, dict[int, Value]] = defaultdict(dict)
        self._has_starts = any(function.walk(memref.ViewOp))
        for number, buffer in enumerate(buffers):
            self._follow(number, buffer)

    def _follow(self, number: int, buffer: Value) -> None:
        """An allocation is the same memory on each trip of a loop: an earlier trip's is stale."""
        op = buffer.defining_op
        is_allocated = isinstance(op, memref.AllocOp | memref.AllocaOp)
        loops = [each for each in op.ancestors() if isinstance(each, _LOOPS)] if op else []
        headers = {loop.regions[0].entry for loop in loops if is_allocated}
        pending = [(buffer, False)]
        seen = set(pending)
        for value, is_stale in pending:
            for user, position in value.uses:
                if isinstance(user, CARRIERS):
                    self.chosen.add(buffer)
                elif op and is_stale and isinstance(user, _TOUCHING):
                    raise op.error("needs new memory on each trip of a loop: a later one uses it")
                for receiver in _receivers(user, position):
                    self._sources[receiver][number] = buffer
                    if (state := (receiver, is_stale or receiver.owner in headers)) not in seen:
                        seen.add(state)
                        pending.append(state)

    def expand(self, b: Indices, op: Operation, views: dict[Value, View]) -> None:
        """Makes a carrier pass on indices in place of memrefs. `views` gains those that arrive."""
        if isinstance(op, arith.SelectOp):
            condition, yes, no = op.operands
            pairs = zip(self._parts(op, views[yes]), self._parts(op, views[no]))
            parts = [b.choose(condition, *pair) for pair in pairs]
            views[op.result] = self._joined(op, op.result, iter(parts))
            return
        passed = (self._parts(op, views[v]) if v in views else [v] for v in op.operands)
        op.set_operands([b.value(part) for parts in passed for part in parts])
        op.results = tuple(self._received(op, op.results, views))
        for block in (block for region in op.regions for block in region.blocks):
            block.arguments = self._received(op, block.arguments, views)

    def _received(
        self, op: Operation, values: Sequence[Value], views: dict[Value, View]
    ) -> list[Value]:
        received: list[Value] = []

        def more(value: Value) -> Iterator[Value]:
            while True:
                received.append(Value(index, value.owner))
                yield received[-1]

        for value in values:
            if is_memref(value):
                views[value] = self._joined(op, value, more(value))
            else:
                received.append(value)
        return received

    def _parts(self, op: Operation, view: View) -> list[Index]:
        pairs = zip(view.extents, stated_extents(_strided(op, view.type)))
        extents = [own for own, stated in pairs if stated is None]
        return [view.choice, *[view.start] * self._has_starts, *extents]

    def _joined(self, op: Operation, value: Value, parts: Iterator[Index]) -> View:
        """The reverse of `_parts`."""
        type, choice = _strided(op, value.type), next(parts)
        start = next(parts) if self._has_starts else 0
        view = View(type, self._sources[value], choice, start, 0, (), ())
        return view.with_extents([next(parts) if n is None else n for n in stated_extents(type)])


def _strided(op: Operation, type: object) -> MemRefType:
    if not isinstance(type, MemRefType) or not type.is_strided:
        raise op.error(f"passes on '{type}', but only a memref with a rank and strides can be")
    return type


def _receivers(user: Operation, position: int) -> list[Value]:
    """What an operand goes on as. Carried values are the last of each list that they are in."""
    if isinstance(user, VIEW_OPS):
        return [user.results[0]] if position == 0 else []
    owner = user.parent_op if isinstance(user, scf.YieldOp | scf.ConditionOp) else user
    lists: list[Sequence[Value]]
    match user, owner:
        case arith.SelectOp(), _:
            return [user.result]
        case _, scf.ForOp() as loop:
            lists = [loop.body.entry.arguments, loop.results]
        case scf.ConditionOp(), scf.WhileOp() as loop:
            lists = [loop.regions[1].entry.arguments, loop.results]
        case _, scf.WhileOp() as loop:
            lists = [loop.regions[0].entry.arguments]
        case scf.YieldOp(), Operation() as choice:
            lists = [choice.results]
        case _:
            lists = []
    return [values[position - len(user.operands)] for values in lists]
