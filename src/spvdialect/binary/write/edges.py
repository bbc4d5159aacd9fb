"""Adds the blocks and instructions that a binary needs beyond those of the IR."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.analysis.flow import FlatBlock, Flow
from spvdialect.ir.core import Block, Operation, Value
from spvdialect_generated import spirv


def separate_twin_edges(flow: Flow, may_share_targets: bool) -> None:
    """A phi has one value for each predecessor, so edges that share both ends must agree.

    From SPIR-V 1.6 on, a conditional branch may not share its target even where they do.
    """
    blocks = []
    for block in flow.blocks:
        blocks.append(block)
        edges = block.edges
        if len(edges) > 1 and len(set(block.successors)) < len(edges):
            is_switch = block.last is not None and "multiway" in block.last.traits
            blocks += _separate(flow, block, may_share_targets or is_switch)
    flow.blocks = blocks


def separate_bare_headers(flow: Flow) -> None:
    """MLIR cannot read a selection whose header has parameters or phis, and no instruction."""
    bare = {block for block in flow.blocks if block.arguments and _only_selects(block)}
    if not bare:
        return
    bare -= {block.merge for block in flow.blocks}  # MLIR splits these by itself
    blocks = []
    for block in flow.blocks:
        blocks.append(block)
        if block in bare:
            header = FlatBlock()
            header.last, header.edges = block.last, block.edges
            header.construct, header.merge = block.construct, block.merge
            header.is_reachable = block.is_reachable
            block.last = block.construct = block.merge = None
            block.edges = [(header, ())]
            blocks.append(header)
    flow.blocks = blocks


def repeat_block_local(flow: Flow) -> dict[FlatBlock, list[Operation]]:
    """A construct cuts a block in two, so such an op runs again in each part that uses it."""
    repeated: dict[FlatBlock, list[Operation]] = {}
    for block in flow.blocks:
        own = set(block.ops)
        used = (value for op in block.ops for value in op.operands if value.is_block_local)
        sources = dict.fromkeys(value.defining_op for value in used)
        repeated[block] = [op for op in sources if op and op not in own]
        block.ops[:0] = repeated[block]
    return repeated


def _only_selects(block: FlatBlock) -> bool:
    return isinstance(block.construct, spirv.SelectionOp) and all(
        "declaration" in op.traits for op in block.ops
    )


def _separate(flow: Flow, block: FlatBlock, may_share_targets: bool) -> list[FlatBlock]:
    passed: dict[FlatBlock, list[Value]] = {}
    clashing: dict[FlatBlock, None] = {}
    for target, values in block.edges:
        resolved = [flow.resolve(value) for value in values]
        if passed.setdefault(target, resolved) != resolved or not may_share_targets:
            clashing[target] = None
    if not clashing:
        return []
    is_selection = block.merge is not None and block.continue_target is None
    if is_selection and (len(block.edges) == 2 or list(clashing) == [block.merge]):
        return _split(block, [n for n, (to, _) in enumerate(block.edges) if to in clashing][1:])
    return _choose_first(block, list(clashing), is_final=len(passed) == 1 and not is_selection)


def _relay(block: FlatBlock, target: FlatBlock, values: Sequence[Value]) -> FlatBlock:
    relay = FlatBlock()
    relay.edges, relay.is_reachable = [(target, values)], block.is_reachable
    return relay


def _split(block: FlatBlock, indices: list[int]) -> list[FlatBlock]:
    relays = [_relay(block, *block.edges[index]) for index in indices]
    for index, relay in zip(indices, relays):
        block.edges[index] = relay, ()
    return relays


def _choose_first(block: FlatBlock, targets: list[FlatBlock], is_final: bool) -> list[FlatBlock]:
    """Picks the values in a selection of its own, after which all edges to a target agree."""
    chooser, joint = FlatBlock(), FlatBlock()
    chooser.is_reachable = joint.is_reachable = block.is_reachable
    fallback = dict(block.edges)
    picked = {target: [Value(a.type, Block()) for a in target.arguments] for target in targets}
    joint.arguments = [value for values in picked.values() for value in values]
    chooser.last, chooser.merge = block.last, joint
    chooser.edges = [
        (joint, [v for each in targets for v in (values if each is to else fallback[each])])
        for to, values in block.edges
    ]
    joint.edges = [(to, picked.get(to, values)) for to, values in block.edges]
    if is_final:
        del joint.edges[1:]
    else:
        joint.last = block.last
        if block.continue_target is None:
            joint.construct, joint.merge = block.construct, block.merge
            block.construct = block.merge = None
    block.last, block.edges = None, [(chooser, ())]
    return [chooser, *_split(chooser, list(range(1, len(chooser.edges)))), joint]
