"""`--canonicalize`: folds constants and branches, dissolves what is left, and drops dead code."""

from __future__ import annotations

from spvdialect.ir.core import Operation
from spvdialect.passes.optimize.canonicalize.dissolve import dissolve
from spvdialect.passes.optimize.canonicalize.propagate import Propagation
from spvdialect.passes.optimize.dead_values import remove_dead_values
from spvdialect.passes.optimize.function import Function, for_each_function


def canonicalize(
    root: Operation,
    max_iterations: int = 10,
    inexact: bool | None = None,
    approximate: bool = False,
) -> None:
    """Folds constants and branches, applies the specs' rules, and removes dead code.

    With `approximate`, it also folds ops such as `GL.Sin` wherever inexact rules apply.
    Each round takes linear time, and nearly all is done in the first.
    """

    def run(function: Function) -> None:
        for _ in range(max_iterations):
            version = function.version
            simplify(function, approximate)
            remove_dead_values(function, loops_end=False)
            if function.version == version:
                break

    for_each_function(root, run, inexact)


def simplify(function: Function, approximate: bool = True) -> None:
    """One round, which leaves its dead code behind."""
    Propagation(function, approximate).run()
    if function.is_pliable:
        dissolve(function)
    function.settle()
