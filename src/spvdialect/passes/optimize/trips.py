"""Works out the trips of a loop, and what they would cost if written out."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from spvdialect.analysis.debug_info import is_note
from spvdialect.analysis.places import traced
from spvdialect.dialects import spirv
from spvdialect.dialects.builtin import (
    LoadLike,
    LoopLike,
    PartLike,
    StoreLike,
    VariableLike,
    YieldLike,
)
from spvdialect.ir.attributes import Attribute, IntegerAttr, number
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.ir.types import IntegerType, Type
from spvdialect.meaning.effects import touches_memory
from spvdialect.meaning.lanes import constant_in
from spvdialect.meaning.stated import Computed
from spvdialect.passes.optimize.choices import taken_edge
from spvdialect.passes.optimize.function import Function

_Path: TypeAlias = Generator[tuple[Block, Sequence[Value | Attribute]], None, bool]
"""The blocks that run, with their arguments; then whether the loop was seen to end."""

_FREE = ("declaration", "constant", "terminator")
_MAX_FREE_STEPS = 8
"""For each op that a loop may cost. This ends the trial of a long loop in which all ops fold."""
_MAX_NEST = 4
_ASKED_GROWTH = 512
"""For a loop with the hint. A larger one keeps the hint, and the driver can follow it."""
_GROWTH_PER_PLACE = 64
"""More, for each element of a local array that the counter picks, as it then becomes a value."""
_BRANCHING = 3
"""What a block costs beyond its ops: a label, a branch and its share of the merge and the phis."""


def has_hint(op: Operation, hint: spirv.LoopControl) -> bool:
    return isinstance(op, spirv.LoopOp) and hint in op.loop_control


def asks_to_unroll(op: Operation) -> bool:
    return has_hint(op, spirv.LoopControl.Unroll)


class _Size(NamedTuple):
    ops: int
    loops: int


class Sizes(dict[Operation, _Size]):
    """A nest is measured once: outer loops are tried first, so no entry is read after a change."""

    def __init__(self) -> None:
        self.left_early: set[Operation | None] = set()
        """Those of the ops that have been measured to which an early exit goes."""

    def __missing__(self, root: Operation) -> _Size:
        for op in reversed([each for each in root.walk() if each.regions]):
            blocks = [block for region in op.regions for block in region.blocks]
            inside = [each for block in blocks for each in block.ops]
            exits = [block.last for block in blocks if block.last and "exit" in block.last.traits]
            self.left_early.update(to.parent_op for each in exits if (to := each.exit_target()))
            nested = [self[each] for each in inside if each.regions]
            plain = sum(_has_cost(each) for each in inside if not each.regions)
            own = _has_cost(op) + plain + _BRANCHING * max(0, len(blocks) - 2)
            loops = LoopLike.covers(op) + sum(each.loops for each in nested)
            self[op] = _Size(own + sum(each.ops for each in nested), loops)
        return self[root]


def _has_cost(op: Operation) -> bool:
    return op.traits.isdisjoint(_FREE) and not is_note(op)


class _Step(NamedTuple):
    """A block as it runs once: what its arguments are given, and which of its values are known."""

    block: Block
    arguments: Sequence[Value | Attribute]
    known: dict[Value, Attribute]


class Trial:
    """Runs a loop on its constants alone. That works if they decide each of its own branches."""

    def __init__(
        self, function: Function, loop: LoopLike, sizes: Sizes, outer: Trial | None = None
    ) -> None:
        self.steps: list[_Step] = []
        self.results: Sequence[Value] = ()
        self.cost = self.size = 0
        self._function = function
        self._loop = loop
        self._known: dict[Value, Attribute] = outer._known if outer else {}
        self._depth: int = outer._depth + 1 if outer else 0
        self._room = 0
        self._fixed: set[Value] = set()
        """Pointers to known places in variables, which will be values once the loop is gone."""
        self._picked: set[tuple[object, ...]] = outer._picked if outer else set()
        """Those of the places that are known only trip by trip."""
        self._sizes = sizes

    def run(self, room: int) -> bool:
        """`room` is by how many ops it may grow at the most."""
        op, self._room = self._loop.op, room
        for block, arguments in self._path():
            self.steps.append(self._step(block, arguments))
            growth = min(self._room, _ASKED_GROWTH + _GROWTH_PER_PLACE * len(self._picked))
            if self.cost > growth and not self.size:
                self.size = self._sizes[op].ops
            if max(self.cost, len(self.steps) // _MAX_FREE_STEPS - 1) > growth + self.size:
                return False
        if not self.steps:
            return False
        self.size = self._sizes[op].ops
        return op not in self._sizes.left_early

    def _path(self) -> Iterator[tuple[Block, Sequence[Value | Attribute]]]:
        """Empties `steps` where it cannot tell the way."""
        loop = self._loop
        if not loop.body.blocks or touches_memory(loop.op):
            return
        if "loop" in loop.op.traits:
            has_end = yield from self._through_blocks()
        elif any(len(region.blocks) != 1 for region in loop.op.regions):
            has_end = False
        else:
            has_end = yield from (self._through_test() if loop.test else self._through_count())
        if not has_end:
            self.steps.clear()

    def _through_blocks(self) -> _Path:
        block = self._loop.body.entry
        values: Sequence[Value] = ()
        while True:
            yield block, values
            branch = block.terminator
            if "merge" in branch.traits:
                self.results = branch.operands
                return True
            edge = 0 if "jump" in branch.traits else taken_edge(branch, self._constant)
            if edge is None:
                return False
            block, values = branch.edges[edge]

    def _through_test(self) -> _Path:
        loop, values = self._loop, self._loop.inits
        assert loop.test is not None
        decision, end = YieldLike.of(loop.test.entry.last), YieldLike.of(loop.body.entry.last)
        while decision and decision.condition and end:
            yield loop.test.entry, values
            if not isinstance(verdict := self._constant(decision.condition), IntegerAttr):
                break
            if not verdict.value:
                self.results = decision.values
                return True
            yield loop.body.entry, decision.values
            values = end.values
        return False

    def _through_count(self) -> _Path:
        loop, end = self._loop, YieldLike.of(self._loop.body.entry.last)
        bounds = [
            self._constant(each) if each else None for each in (loop.lower, loop.upper, loop.step)
        ]
        numbers = [each.value for each in bounds if isinstance(each, IntegerAttr)]
        # Where all are small and none is negative, neither sign nor width makes a difference.
        if len(numbers) < 3 or min(numbers) < 0 or not numbers[2] or end is None or end.condition:
            return False
        type = loop.body.entry.arguments[0].type
        if not _fits(numbers[1] + numbers[2], type):
            return False
        self.results = loop.inits
        for count in range(*numbers):
            yield loop.body.entry, (number(count, type), *self.results)
            self.results = end.values
        return True

    def _constant(self, value: Value | Attribute) -> Attribute | None:
        if not isinstance(value, Value):
            return value
        return self._known.get(value) or constant_in(self._function.current(value))

    def _step(self, block: Block, arguments: Sequence[Value | Attribute]) -> _Step:
        known: dict[Value, Attribute] = {}
        for value, constant in zip(block.arguments, list(map(self._constant, arguments))):
            self._learn(value, constant, known)
        for op in block.ops[:-1]:
            if op.regions:
                self.cost += self._cost_of_nested(op)
            elif not self._folds(op, known):
                self.cost += _has_cost(op)
        return _Step(block, arguments, known)

    def _cost_of_nested(self, op: Operation) -> int:
        """A driver can unroll a nest whole once it knows all counts, so it gets the hint intact."""
        if self._room and self._depth < _MAX_NEST and asks_to_unroll(op):
            inner = Trial(self._function, LoopLike(op), self._sizes, self)
            if inner.run(self._room - self.cost):
                return inner.cost
        self._room *= not self._sizes[op].loops
        return self._sizes[op].ops

    def _learn(
        self, value: Value, constant: Attribute | None, known: dict[Value, Attribute]
    ) -> None:
        if constant is None:
            self._known.pop(value, None)
        else:
            self._known[value] = known[value] = constant

    def _folds(self, op: Operation, known: dict[Value, Attribute]) -> bool:
        if isinstance(op, Computed):
            module, results = self._function.module, None
            if all(map(self._constant, op.operands)) and module.permissions.may_change(op):
                results = module.evaluate(op, [*map(self._constant, op.operands)])
            for place, result in enumerate(op.results):
                self._learn(result, results[place] if results else None, known)
            return bool(results)
        if part := PartLike.of(op):
            root, indices = traced(part.address)
            is_local = isinstance(root.owner, Operation) and VariableLike.covers(root.owner)
            is_fixed = is_local and all(map(self._constant, indices))
            if is_fixed and not self._known.keys().isdisjoint(indices):
                self._picked.add((root, *map(self._constant, indices)))
            (self._fixed.add if is_fixed else self._fixed.discard)(part.address)
            return is_fixed
        access = LoadLike.of(op) or StoreLike.of(op)
        return access is not None and access.address in self._fixed


def _fits(value: int, type: Type) -> bool:
    return value < 1 << (type.width if isinstance(type, IntegerType) else 32) - 1
