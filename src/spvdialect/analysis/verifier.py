"""The checks that hold for all ops: terminators, successors, dominance and symbols."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Diagnostic, Mismatch
from spvdialect.ir.ancestry import fixed_nesting
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.dialect_attributes import KEYS, check_on_op
from spvdialect.ir.lazy import cached_property
from spvdialect.ir.per_class import PerClass
from spvdialect.ir.signature import first_mismatch
from spvdialect.ir.symbols import check_unique
from spvdialect.limits import MAX_NESTING
from spvdialect.recursion import Steps, complete

if TYPE_CHECKING:
    from spvdialect.analysis.dominance import Dominance


def verify(root: Operation) -> None:
    with fixed_nesting():
        _Verifier(root).run()


class _Verifier:
    def __init__(self, root: Operation) -> None:
        self._root = root
        self._exits_seen = 0
        self._doubts: list[tuple[Operation, Value]] = []

    @cached_property
    def _dominance(self) -> Dominance:
        from spvdialect.analysis.dominance import Dominance  # most modules do without it

        return Dominance(self._root)

    def run(self) -> None:
        root = self._root
        try:
            root.verify_self()
            check_on_op(root)
        except Mismatch as mismatch:
            raise root.error(str(mismatch)) from None
        complete(self._regions(root, {}, 0))
        # Last, as in MLIR: a faulty structure explains more than the dominance it breaks.
        if self._doubts:
            self._settle_doubts()

    def _settle_doubts(self) -> None:
        from spvdialect.analysis.flow import ExactDominance

        exact = ExactDominance(self._root)
        for op, operand in self._doubts:
            if not exact.dominates(operand, op):
                message = f"operand #{op.operands.index(operand)} does not dominate this use"
                definition = operand.defining_op
                notes = [(definition.location, "operand defined here")] if definition else []
                raise Diagnostic(op.location, message, notes)

    def _regions(self, owner: Operation, around: dict[Value, None], depth: int) -> Steps:
        """`around` holds values known to dominate here; the others take the full analysis."""
        if depth > MAX_NESTING:
            raise owner.error(f"exceeds the limit of {MAX_NESTING} nested regions")
        traits, outer, check_op = owner.traits, len(around), _CHECK_OP
        for region in owner.regions:
            visible = {} if "isolated" in traits else around
            # While each block leads only to the next, it dominates all the rest.
            leader = region.blocks[0] if region.blocks else None
            for block in region.blocks:
                known, exits_before = len(visible), self._exits_seen
                if "symbol_table" in traits:
                    check_unique(block)
                for argument in block.arguments:
                    visible[argument] = None
                op = block.first
                while op is not None:
                    following = check_op[type(op)](self, op, visible)
                    if following is op:
                        yield self._regions(op, visible, depth + 1)
                        for result in op.results:
                            visible[result] = None
                        following = op.next
                    op = following
                successors = self._end(block.last, region, owner)
                is_left_early = self._exits_seen > exits_before and "exit_target" in traits
                if block is leader and not is_left_early:
                    leader = successors[0] if len(successors) == 1 else None
                else:
                    leader = None
                    for _ in range(len(visible) - known):
                        visible.popitem()
            for _ in range(len(around) - outer):
                around.popitem()

    def _end(self, last: Operation | None, region: Region, owner: Operation) -> tuple[Block, ...]:
        """Checks how a block ends, and gives its successors."""
        if last is None or "terminator" not in last.traits:
            _check_unterminated(owner, region, last)
            if last is None:
                return ()
        if successors := last.successors:
            _check_successors(last, successors, region)
        elif "exit" in last.traits:
            self._exits_seen += 1
        return successors

    def _op(self, op: Operation, visible: dict[Value, None]) -> Operation | None:
        """Checks an op, and gives the next; or the op itself, if its regions are yet to come."""
        try:
            op.verify_self()
            if op.attributes and (op.regions or not _lacks_known_keys(op.attributes)):
                check_on_op(op)
        except Mismatch as mismatch:
            raise op.error(str(mismatch)) from None
        for operand in op.operands:
            if operand not in visible:
                self._check_dominance(op, operand)
        if (op.successors or "terminator" in op.traits) and op.next is not None:
            raise op.error("must be the last operation in the parent block")
        if op.regions:
            return op
        for result in op.results:
            visible[result] = None
        return op.next

    def _check_dominance(self, op: Operation, operand: Value) -> None:
        home = operand.block
        if home is None:
            number = op.operands.index(operand)
            raise op.error(f"operand #{number} is the result of an erased or uninserted op")
        scope = home.parent_op
        if not self._dominance.dominates(operand, op):
            self._doubts.append((op, operand))
            return
        barrier = op.enclosing("isolated")
        if barrier is not scope and barrier is not (scope and scope.enclosing("isolated")):
            raise op.error("using value defined outside the region")


_lacks_known_keys = KEYS.isdisjoint
_CHECK_OP = PerClass(_Verifier._op)


def _check_unterminated(owner: Operation, region: Region, last: Operation | None) -> None:
    is_lax = "no_terminator" in owner.traits or "unregistered" in owner.traits
    if is_lax and len(region.blocks) == 1:
        return
    if last is None:
        raise Diagnostic(owner.location, "empty block: expect at least a terminator")
    if "unregistered" not in last.traits:
        raise Diagnostic(last.location, f"block with no terminator, has '{last.name}'")


def _check_successors(op: Operation, successors: tuple[Block, ...], region: Region) -> None:
    has_arguments = False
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
        if (index := first_mismatch(values, block.arguments)) is not None:
            message = f"type mismatch for bb argument #{index} of successor #{number}"
            if len(values) != len(block.arguments):
                message = (
                    f"branch has {len(values)} operands for successor #{number}, "
                    f"but target block has {len(block.arguments)}"
                )
            raise Diagnostic(op.location, message)
