"""`--unroll-loops`: writes out the trips of a loop, if it asks for that or shrinks by it."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.dialects import spirv
from spvdialect.dialects.builtin import LoopLike
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.passes.optimize.function import Function, function_pass
from spvdialect.passes.optimize.trips import Sizes, Trial, asks_to_unroll, has_hint


@function_pass
def unroll_loops(function: Function, max_growth: int = 50_000) -> None:
    """Unrolls loops with a known count that ask for it, up to `max-growth` ops, or that shrink."""
    pending, sizes = function.graph.ops(LoopLike), Sizes()
    for op in pending if function.is_pliable else ():
        if op.parent is None or has_hint(op, spirv.LoopControl.DontUnroll):
            continue
        trial = Trial(function, LoopLike(op), sizes)
        if trial.run(max_growth - function.growth if asks_to_unroll(op) else 0):
            function.growth += max(0, trial.cost - trial.size)
            pending += _write_out(function, op, trial)


def _write_out(function: Function, loop: Operation, trial: Trial) -> list[Operation]:
    """Gives the loops in the copies. The first trip takes the ops themselves, so needs none."""
    values: dict[Value, Value] = {}
    models: dict[Block, list[Operation]] = {}
    copies, is_first_trip = [], True

    def given(value: Value | Attribute, like: Value) -> Value:
        if isinstance(value, Value):
            return values.get(value, value)
        constant = function.constant(value, like.type, loop)
        assert constant is not None
        return constant

    def bind(olds: Sequence[Value], news: Sequence[Value]) -> None:
        # A replacement is made only at the end, so the ops still serve as models until then.
        for old, new in zip(olds, news):
            (function.replace if is_first_trip else values.__setitem__)(old, new)

    assert loop.parent is not None
    for block, arguments, known in trial.steps:
        is_first_trip &= block not in models
        bind(block.arguments, [given(each, like) for each, like in zip(arguments, block.arguments)])
        for op in models.setdefault(block, block.ops[:-1]):
            made = [function.constant(known[r], r.type, op) for r in op.results if r in known]
            if made and all(made):
                bind(op.results, [each for each in made if each])
            elif is_first_trip:
                loop.parent.insert(op.detach(), loop)
            else:
                copies.append(loop.parent.insert(op.clone(values), loop))
    function.remove(loop, *[values.get(value, value) for value in trial.results])
    return [op for copy in copies if copy.regions for op in copy.walk() if LoopLike.covers(op)]
