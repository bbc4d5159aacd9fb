"""Keeps a subgroup op on the trip of the loop in which it is written.

In `while (...) { if (...) { subgroup op; break; } }` the op's block leads to no further trip, so it
is no part of the graph's cycle, and the lanes of all trips would meet there. A branch back to the
header, which is never taken, puts it into the cycle.
"""

from __future__ import annotations

from spvdialect.analysis.loops import Loops
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import number
from spvdialect.ir.core import Block, Operation
from spvdialect.ir.types import i1
from spvdialect.passes.to_llvm.control_flow import lower_constructs
from spvdialect.rewrite.builder import Builder
from spvdialect.runner.cpu.subgroups import is_subgroup_op


def keep_trips_apart(function: spirv.FuncOp) -> None:
    """Leaves the function as plain blocks."""
    members: list[tuple[Operation, Operation]] = []
    for loop in list(function.walk(spirv.LoopOp)):
        if trip := loop.body.blocks[1:-1]:
            mark = Builder(trip[0], trip[0].first, loop).insert(spirv.NopOp())
            ops = (op for block in trip for outer in block.ops for op in outer.walk())
            members += [(op, mark) for op in ops if _may_act_together(op)]
    if not members:
        return
    lower_constructs(function.body)
    cycles, reached = Loops(function), set(function.body.blocks)
    strays = []
    for op, start in members:
        if op.parent in reached and (header := start.parent) is not None:
            cycle = cycles.innermost(header)
            if cycle is None or cycle.header is not header or not cycle.contains(op):
                strays.append((op.parent, header))
    for block, header in dict.fromkeys(strays):
        _pretend_to_repeat(block, header)


def _may_act_together(op: Operation) -> bool:
    return is_subgroup_op(op) or isinstance(op, spirv.FunctionCallOp)


def _pretend_to_repeat(block: Block, header: Block) -> None:
    assert block.parent is not None
    end, rest = block.terminator, block.parent.append(Block())
    rest.append(end.detach())
    b = Builder(block, source=end)
    always = b(spirv.ConstantOp(number(1, i1)))
    b.insert(spirv.BranchConditionalOp(always, rest, header, (), header.arguments))
