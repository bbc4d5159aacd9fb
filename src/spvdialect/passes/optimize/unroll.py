"""`--unroll-loops`: writes out the trips of a loop, if it asks for that or shrinks by it."""

from __future__ import annotations

from spvdialect.dialects import spirv
from spvdialect.dialects.builtin import LoopLike
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Operation, Value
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
    """Gives the loops in the copies."""
    values: dict[Value, Value] = {}
    copies = []

    def given(value: Value | Attribute, like: Value) -> Value:
        if isinstance(value, Value):
            return values.get(value, value)
        constant = function.constant(value, like.type, loop)
        assert constant is not None
        return constant

    for op in loop.walk():
        function.substitute(op)
    assert loop.parent is not None
    for block, arguments, known in trial.steps:
        passed = [given(each, like) for each, like in zip(arguments, block.arguments)]
        values.update(zip(block.arguments, passed))
        for op in block.ops[:-1]:
            results = [known.get(each) for each in op.results]
            made = [function.constant(c, r.type, op) for c, r in zip(results, op.results) if c]
            if made and all(made):
                values.update((result, each) for result, each in zip(op.results, made) if each)
            else:
                copies.append(loop.parent.insert(op.clone(values), loop))
    function.remove(loop, *[values.get(value, value) for value in trial.results])
    return [op for copy in copies if copy.regions for op in copy.walk() if LoopLike.covers(op)]
