"""`--spirv-merge-blocks`: says the same control flow in fewer blocks.

The other passes read the longer forms more easily, so this one comes last.
"""

from __future__ import annotations

from spvdialect.analysis.control_graph import is_opaque
from spvdialect.dialects import spirv
from spvdialect.ir.core import Block, Edge, Operation, Region
from spvdialect.ir.edges import pinned_blocks
from spvdialect.passes.optimize.function import Function, function_pass
from spvdialect.rewrite.blocks import is_construct, move_from


@function_pass
def merge_blocks(function: Function) -> None:
    """Skips empty blocks, joins those of loops, and leaves constructs without a selection."""
    regions = [function.body] if function.is_pliable else []
    for region in regions:
        for block in region.blocks:
            _lift_other_arms(function, block)
        if is_construct(region) and region.blocks:
            _branch_to_exits(function, region)
            _skip_empty_blocks(function, region)
        inside = (op for block in region.blocks for op in block if not is_opaque(op))
        regions += [each for op in inside for each in op.regions]
    function.settle()
    for stretch in function.graph.stretches if regions else ():
        if isinstance(loop := stretch.start, spirv.LoopOp) and loop.body.blocks:
            _join_loop_blocks(function, loop.body)


def _as_guard(op: Operation) -> tuple[spirv.BranchConditionalOp, int] | None:
    """For an `if` of which one arm never comes back: its branch, and that arm's edge."""
    if not isinstance(op, spirv.SelectionOp) or len(op.body.blocks) not in (3, 4):
        return None
    header, *arms, merge = op.body.blocks
    branch = header.terminator
    if not isinstance(branch, spirv.BranchConditionalOp) or any(arm.arguments for arm in arms):
        return None
    for edge, arm in enumerate(branch.successors):
        other = branch.successors[1 - edge]
        goes_on = other is merge or other.successors == (merge,)
        if arm is not merge and not arm.successors and goes_on and {*arms} <= {arm, other}:
            return branch, edge
    return None


def _lift_other_arms(function: Function, block: Block) -> None:
    """`if (c) return; else rest` becomes `if (c) return; rest`."""
    op = block.first
    while op is not None:
        if op.regions and (guard := _as_guard(op)):
            branch, edge = guard
            region, edges = op.regions[0], branch.edges
            (other, passed), merge = edges[1 - edge], region.blocks[-1]
            if other is not merge and len(region.entry.ops) == 1:
                passed = other.terminator.edges[0][1]
                other.terminator.discard()
                block.take_ops(other, op.next)
                region.blocks.remove(other)
                given = dict(zip(merge.arguments, passed))
                for result, value in zip(op.results, merge.terminator.operands):
                    function.replace(result, given.get(value, value))
                merge.terminator.set_operands(())
                merge.arguments, op.results, edges[1 - edge] = [], (), (merge, ())
                branch.set_edges(edges)
                function.reshape()
        op = op.next


def _branch_to_exits(function: Function, region: Region) -> None:
    """`if (c) break;` needs no selection. Each block is cut from its end, so an op moves once."""
    ends = {region.entry, *pinned_blocks(region)}
    for block in region.take_blocks():
        added: list[Block] = []
        for op in reversed(block.ops) if block not in ends else ():
            guard = _as_guard(op) if op.regions else None
            if guard and _only_leaves(op, guard[0].successors[guard[1]]):
                added = [*_cut_at(function, op, *guard), *added]
        for each in (block, *added):
            region.append(each)
    for block in region.blocks:
        if block.last and (target := block.last.exit_target()) and target.parent is region:
            exit = block.last
            function.insert(spirv.BranchOp(target, exit.operands), exit)
            function.remove(exit)


def _only_leaves(selection: Operation, arm: Block) -> bool:
    region = selection.regions[0]
    is_bare = len(region.blocks) == 3 and region.entry.first is region.entry.last
    is_hinted = selection.attributes != selection.signature.defaults
    return is_bare and not is_hinted and arm.first is arm.last and "exit" in arm.terminator.traits


def _cut_at(
    function: Function, selection: Operation, branch: spirv.BranchConditionalOp, edge: int
) -> list[Block]:
    assert selection.parent is not None
    (_, arm, merge), rest, edges = selection.regions[0].take_blocks(), Block(), branch.edges
    given = dict(zip(merge.arguments, edges[1 - edge][1]))
    edges[1 - edge] = rest, ()
    branch.set_edges(edges)
    move_from(selection.next, rest)
    selection.parent.append(branch.detach())
    function.remove(selection, *[given.get(value, value) for value in merge.terminator.operands])
    merge.terminator.discard()
    return [arm, rest]


def _skip_empty_blocks(function: Function, region: Region) -> None:
    """Those that only jump to the construct's continue or merge block."""
    pinned = pinned_blocks(region)
    kept = {*region.blocks[: len(pinned)], *pinned}
    onward = {
        block: block.terminator.edges[0]
        for block in region.blocks
        if block not in kept and block.first is block.last and not block.arguments
        if "jump" in block.terminator.traits and block.successors[0] in pinned
    }
    for block in region.blocks if onward else ():
        if not onward.keys().isdisjoint(block.successors):
            block.terminator.set_edges(_shortened(block.terminator.edges, onward))
    used = {target for block in region.blocks for target in block.successors}
    for block in region.take_blocks():
        if block in onward and block not in used:
            function.remove(block.terminator)
        else:
            region.append(block)


def _shortened(edges: list[Edge], onward: dict[Block, Edge]) -> list[Edge]:
    """A binary has one value of a phi for each block, and no branch with two equal targets."""
    passed = {target: tuple(values) for target, values in edges}
    for place, (target, _) in enumerate(edges):
        if target in onward:
            to, values = onward[target]
            if to not in passed or (len(edges) > 2 and passed[to] == tuple(values)):
                edges[place], passed[to] = (to, values), tuple(values)
    return edges


def _join_loop_blocks(function: Function, region: Region) -> None:
    """The header takes in the block after it, and the continue block the one before it."""
    header, latch = region.blocks[1], region.blocks[-2]
    after = header.successors[0] if "jump" in header.terminator.traits else latch
    is_free = after not in region.blocks[-2:] and len(function.graph.start_of[after].ways) == 1
    if is_free and len(after.successors) in (1, 2) and "multiway" not in after.terminator.traits:
        _take_in(function, header, after)
        region.blocks.remove(after)
    before = next((block for block in region.blocks[2:-2] if block.successors == (latch,)), None)
    if (
        before
        and len(function.graph.start_of[latch].ways) == 1
        and not (before.arguments or any(op.regions for op in before))
    ):
        _take_in(function, before, latch)
        region.blocks.remove(before)
        region.blocks[-2] = before


def _take_in(function: Function, block: Block, following: Block) -> None:
    for argument, value in zip(following.arguments, block.terminator.edges[0][1]):
        function.replace(argument, value)
    function.remove(block.terminator)
    block.take_ops(following)
