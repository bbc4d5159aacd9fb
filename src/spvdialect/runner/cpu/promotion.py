"""Turns a shader's local variables into values. A gang knows how the lanes of a value differ."""

from __future__ import annotations

from spvdialect.analysis.places import Uses, is_fixed
from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation
from spvdialect.passes.optimize.function import Function, for_each_function
from spvdialect.passes.optimize.inline import inline_calls
from spvdialect.passes.optimize.promote import promote_variables
from spvdialect.passes.optimize.split import Splitter
from spvdialect.passes.optimize.unroll import unroll_loops

_MAX_INLINED = 5000
"""Ops that inlining may add. A gang inlines the other calls itself."""
_MAX_UNROLLED = 300


def promote_locals(module: Operation) -> None:
    inline_calls(module, _MAX_INLINED)
    for_each_function(module, _promote_and_unroll, inexact=False)


def _promote_and_unroll(function: Function) -> None:
    """In an unrolled loop, an index that counted its trips is a constant."""
    _promote(function)
    for loop in function.graph.ops(spirv.LoopOp) if function.graph.ops(spirv.VariableOp) else ():
        if loop.loop_control is spirv.LoopControl.None_:
            loop.loop_control = spirv.LoopControl.Unroll
    unroll_loops(function, _MAX_UNROLLED)
    if function.growth:
        _promote(function)


def _promote(function: Function) -> None:
    """A variable that is indexed at run time stays, so that the index is checked."""
    for variable in function.graph.ops(spirv.VariableOp):
        uses = Uses([variable.pointer])
        is_plain = not (uses.others or variable.initializer)
        if uses.parts and is_plain and all(is_fixed(each.path) for each in uses.accesses):
            Splitter(function, variable).run(uses)
    function.settle()
    promote_variables(function)
