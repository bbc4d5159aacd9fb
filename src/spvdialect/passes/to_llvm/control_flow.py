"""Constructs become plain blocks, and branches, calls and returns LLVM's."""

from __future__ import annotations

from spvdialect.analysis.dominance import reverse_postorder
from spvdialect.analysis.flow import flatten
from spvdialect.dialects import llvm, spirv
from spvdialect.ir.attributes import DenseArrayAttr, DenseAttr
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.types import i32, vector
from spvdialect.passes.to_llvm.lowering import Lowering
from spvdialect.rewrite.conversion import Converters
from spvdialect.types.spirv_constants import case_literals

converters = Converters()

_TERMINATORS: dict[type[Operation], type[Operation]] = {
    spirv.BranchOp: llvm.BrOp,
    spirv.BranchConditionalOp: llvm.CondBrOp,
    spirv.SwitchOp: llvm.SwitchOp,
    spirv.ReturnOp: llvm.ReturnOp,
    spirv.ReturnValueOp: llvm.ReturnOp,
    spirv.UnreachableOp: llvm.UnreachableOp,
}


def lower_constructs(body: Region) -> None:
    """Leaves the reachable blocks, each after those that dominate it."""
    if not any(op.name.startswith("spirv.") for block in body.blocks for op in block.ops):
        return
    flow = flatten(body)
    order = reverse_postorder(flow.blocks[0], lambda flat: flat.successors[::-1])
    blocks = {flat: Block() for flat in order}
    for flat, block in blocks.items():
        block.arguments = flat.arguments
        for argument in flat.arguments:
            argument.owner = block
        edges = [(blocks[target], values) for target, values in flat.edges]
        last = flat.last
        if last is None or flat.is_jump:
            last = spirv.BranchOp(*edges[0]).locate_at(last or body.entry.terminator)
        elif edges:
            last.set_edges(edges)
        flat.ops.append(last)
    for flat, block in blocks.items():
        for op in flat.ops:
            block.append(op.detach())
    for value in list(flow.aliases):
        value.replace_all_uses_with(flow.resolve(value))
    for block in body.take_blocks():
        for op in block.ops:
            op.discard()
    for block in blocks.values():
        body.append(block)


@converters.on(*_TERMINATORS)
def _terminator(lowering: Lowering, op: Operation, *operands: Value) -> Operation:
    targets = Region()  # in a function of another dialect, nothing else converts these
    targets.blocks = list(dict.fromkeys(op.successors))
    lowering.convert_arguments(targets)
    new = _TERMINATORS[type(op)].create(operands, (), {}, op.successors, (), op.segments)
    if isinstance(op, spirv.BranchConditionalOp) and op.branch_weights:
        new.attributes["branch_weights"] = DenseArrayAttr(tuple(op.branch_weights), i32)
    if isinstance(op, spirv.SwitchOp) and (cases := case_literals(op)):
        shape = vector(len(cases), operands[0].type)
        new.attributes["case_values"] = DenseAttr(tuple(cases), shape)
    return new


@converters.on(spirv.FunctionCallOp)
def _call(lowering: Lowering, op: spirv.FunctionCallOp, *arguments: Value) -> Operation:
    callee = {"callee": op.attributes["callee"]}
    return llvm.CallOp.create(arguments, lowering.types.of(op.results), callee)
