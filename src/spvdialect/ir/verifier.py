"""The checks that hold for all ops: terminators, successors, dominance and symbols."""

from __future__ import annotations

from spvdialect.errors import Diagnostic, Mismatch
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.dominance import Dominance
from spvdialect.ir.symbols import check_unique
from spvdialect.limits import MAX_NESTING, bulk_work


def verify(root: Operation) -> None:
    with bulk_work:
        _Verifier(root).run()


class _Verifier:
    def __init__(self, root: Operation) -> None:
        self._root = root
        self._dominance = Dominance(root)
        self._exits_seen = 0
        self._doubts: list[tuple[Operation, Value]] = []

    def run(self) -> None:
        root = self._root
        try:
            root.verify_self()
        except Mismatch as mismatch:
            raise root.error(str(mismatch)) from None
        self._regions(root, {}, 0)
        # Last, as in MLIR: a faulty structure explains more than the dominance it breaks.
        if self._doubts:
            self._settle_doubts()

    def _settle_doubts(self) -> None:
        from spvdialect.ir.flow import ExactDominance

        exact = ExactDominance(self._root)
        for op, operand in self._doubts:
            if not exact.dominates(operand, op):
                message = f"operand #{op.operands.index(operand)} does not dominate this use"
                definition = operand.defining_op
                notes = [(definition.location, "operand defined here")] if definition else []
                raise Diagnostic(op.location, message, notes)

    def _regions(self, owner: Operation, visible: dict[Value, None], depth: int) -> None:
        """`visible` holds values known to dominate here; the others take the full analysis."""
        if depth > MAX_NESTING:
            raise owner.error(f"exceeds the limit of {MAX_NESTING} nested regions")
        traits = owner.traits
        if "isolated" in traits:
            visible = {}
        may_be_left = "exit_target" in traits
        for region in owner.regions:
            outer = len(visible)
            # While each block leads only to the next, it dominates all the rest.
            leader = region.blocks[0] if region.blocks else None
            for block in region.blocks:
                known, exits_before = len(visible), self._exits_seen
                if "symbol_table" in traits:
                    check_unique(block)
                self._block(block, visible, depth)
                last = block.last
                successors = last.successors if last else ()
                if last is None or "terminator" not in last.traits:
                    _check_unterminated(owner, region, last)
                if last and successors:
                    _check_successors(last, region)
                elif last and "exit" in last.traits:
                    self._exits_seen += 1
                if block is leader and not (may_be_left and self._exits_seen > exits_before):
                    leader = successors[0] if len(successors) == 1 else None
                else:
                    leader = None
                    while len(visible) > known:
                        visible.popitem()
            while len(visible) > outer:
                visible.popitem()

    def _block(self, block: Block, visible: dict[Value, None], depth: int) -> None:
        for argument in block.arguments:
            visible[argument] = None
        op = block.first
        while op is not None:
            try:
                op.verify_self()
            except Mismatch as mismatch:
                raise op.error(str(mismatch)) from None
            for operand in op.operands:
                if operand not in visible:
                    self._check_dominance(op, operand)
            if op.regions:
                self._regions(op, visible, depth + 1)
            for result in op.results:
                visible[result] = None
            following = op.next
            if following is not None and (op.successors or "terminator" in op.traits):
                raise op.error("must be the last operation in the parent block")
            op = following

    def _check_dominance(self, op: Operation, operand: Value) -> None:
        home = operand.block
        if home is None:
            number = op.operands.index(operand)
            raise op.error(f"operand #{number} is the result of an erased or uninserted op")
        scope = home.parent_op
        if not self._dominance.dominates(operand, op):
            self._doubts.append((op, operand))
            return
        for ancestor in op.ancestors():
            if ancestor is scope:
                break
            if "isolated" in ancestor.traits:
                raise op.error("using value defined outside the region")


def _check_unterminated(owner: Operation, region: Region, last: Operation | None) -> None:
    is_lax = "no_terminator" in owner.traits or "unregistered" in owner.traits
    if is_lax and len(region.blocks) == 1:
        return
    if last is None:
        raise Diagnostic(owner.location, "empty block: expect at least a terminator")
    if "unregistered" not in last.traits:
        raise Diagnostic(last.location, f"block with no terminator, has '{last.name}'")


def _check_successors(op: Operation, region: Region) -> None:
    successors, has_arguments = op.successors, False
    for block in successors:
        if block.arguments:
            has_arguments = True
        if block.parent is not region:
            raise op.error("branching to block of a different region")
        if block is region.blocks[0]:
            assert region.parent is not None
            raise Diagnostic(
                region.parent.location, "entry block of region may not have predecessors"
            )
    if not (has_arguments or any(op.segments[-len(successors) :])) or "unregistered" in op.traits:
        return
    for number, (block, values) in enumerate(op.edges):
        arguments = block.arguments
        if len(values) != len(arguments):
            raise Diagnostic(
                op.location,
                f"branch has {len(values)} operands for successor #{number}, "
                f"but target block has {len(arguments)}",
            )
        for index, value in enumerate(values):
            if value.type is not arguments[index].type:
                message = f"type mismatch for bb argument #{index} of successor #{number}"
                raise Diagnostic(op.location, message)
