"""Turns a shader's local variables into values. A gang knows how the lanes of a value differ."""

from __future__ import annotations

from spvdialect.analysis.places import Uses, is_fixed
from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation
from spvdialect.passes.optimize.function import Function, for_each_function
from spvdialect.passes.optimize.inline import inline_calls
from spvdialect.passes.optimize.promote import promote_variables
from spvdialect.passes.optimize.split import Splitter

_MAX_GROWTH = 5000
"""Ops that inlining may add. A gang inlines the other calls itself."""


def promote_locals(module: Operation) -> None:
    inline_calls(module, _MAX_GROWTH)
    for_each_function(module, _promote)


def _promote(function: Function) -> None:
    """A variable that is indexed at run time stays, so that the index is checked."""
    for variable in function.graph.ops(spirv.VariableOp):
        uses = Uses([variable.pointer])
        is_plain = not (uses.others or variable.initializer)
        if uses.parts and is_plain and all(is_fixed(each.path) for each in uses.accesses):
            Splitter(function, variable).run(uses)
    function.settle()
    promote_variables(function)
