"""`--lift-cf-to-scf`: any graph of cf branches becomes a nest of scf ops. No block is copied."""

from __future__ import annotations

from spvdialect.dialects import cf, func, gpu, scf, ub
from spvdialect.ir.core import Block, Operation, Region
from spvdialect.ir.functions import function_type_of
from spvdialect.ir.signature import types_of
from spvdialect.passes.lower.affine import lower_affine
from spvdialect.passes.lower.control_flow.exports import export_hidden_values
from spvdialect.passes.lower.control_flow.graph import Graph
from spvdialect.passes.lower.control_flow.nest import Nest
from spvdialect.rewrite.builder import Builder

_BRANCHES = (cf.BranchOp, cf.CondBranchOp, cf.SwitchOp)
_RETURNS: dict[type[Operation], type[Operation]] = {
    func.FuncOp: func.ReturnOp,
    gpu.GPUFuncOp: gpu.ReturnOp,
    gpu.LaunchOp: gpu.TerminatorOp,
    gpu.AllReduceOp: gpu.YieldOp,
    scf.ExecuteRegionOp: scf.YieldOp,
}


def lift_cf_to_scf(root: Operation) -> None:
    """Turns the cf branches of functions, launches and scf.execute_region into scf ops."""
    for op in root.walk():
        for region in op.regions:
            ends = [block.last for block in region.blocks if block.last]
            if _needs_lifting(op, ends):
                lower_affine(op)  # whose symbols are valid only at the top of a function
                _lift(op, region)


def _needs_lifting(holder: Operation, ends: list[Operation]) -> bool:
    branch = next((end for end in ends if isinstance(end, _BRANCHES)), None)
    if holder.__class__ not in _RETURNS:
        if branch:
            raise branch.error(f"cannot be made structured inside '{holder.name}'")
        return False
    known = (*_BRANCHES, ub.UnreachableOp, _RETURNS[holder.__class__])
    if stranger := next((end for end in ends if not isinstance(end, known)), None):
        if branch:
            raise stranger.error("cannot be made structured together with the branches of cf")
        return False
    return len(ends) > 1 or any(isinstance(end, ub.UnreachableOp) for end in ends)


def _lift(holder: Operation, region: Region) -> None:
    is_function = "function" in holder.traits
    exit = Block(function_type_of(holder).results if is_function else types_of(holder.results))
    for end in [block.terminator for block in region.blocks if not block.successors]:
        b = Builder.before_op(end)
        is_reached = not isinstance(end, ub.UnreachableOp)
        values = end.operands if is_reached else [b(ub.PoisonOp(a.type)) for a in exit.arguments]
        b.insert(cf.BranchOp(exit, values))
        end.discard()

    nest = Nest(Graph(region.entry, exit))
    entry, *others = region.take_blocks()
    b = Builder(region.append(entry), None, holder)
    values = nest.build(b)
    b.insert(_RETURNS[holder.__class__].create(tuple(values), (), {}))
    for unreached in (op for block in others for op in block.ops):
        unreached.discard()
    export_hidden_values(entry, nest.constructs)
