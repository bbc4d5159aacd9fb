"""`convert-scf-to-spirv`. As in MLIR, results leave a construct through variables."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.dialects import scf, spirv
from spvdialect.hooks.arith import bit_width
from spvdialect.ir.attributes import DenseAttr
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.signature import types_of
from spvdialect.ir.types import i1, i32, vector
from spvdialect.passes.to_spirv import arith, func, memref
from spvdialect.passes.to_spirv.lowering import Lowering, known_integer
from spvdialect.passes.to_spirv.terms import Term
from spvdialect.rewrite.conversion import Patterns

PATTERNS = Patterns()


def convert_scf_to_spirv(root: Operation) -> None:
    """Like MLIR's pass, it converts the func, arith and memref ops too."""
    Lowering(PATTERNS | func.PATTERNS | arith.PATTERNS | memref.PATTERNS).run(root)


class _Construct:
    """A selection or loop in the making, with a variable for each result of the op it replaces."""

    def __init__(self, b: Lowering, op: Operation) -> None:
        self._b = b
        self._variables = [b.variable(type) for type in b.types.of(op.results)]
        self.entry, self.merge = Block(), Block()

    def store(self, values: Sequence[Value]) -> None:
        for variable, value in zip(self._variables, values):
            self._b.store(variable, value)

    def take(self, region: Region) -> tuple[Block, list[Value]]:
        """A region's block without its terminator, and the converted operands of that."""
        self._b.convert_arguments(region)
        (block,) = region.take_blocks()
        values = [self._b.converted(value) for value in block.terminator.operands]
        block.terminator.discard()
        return block, values

    def arm(self, region: Region) -> Block:
        block, values = self.take(region)
        with self._b.at(block):
            self.store(values)
            self._b.insert(spirv.BranchOp(self.merge))
        return block

    def finish(
        self, kind: type[spirv.SelectionOp | spirv.LoopOp], start: Operation, *blocks: Block
    ) -> list[Value]:
        b = self._b
        self.entry.append(start).locate_at(b.source or start)
        self.merge.append(spirv.MergeOp()).locate_at(start)
        b.insert(kind(body=Region([self.entry, *blocks, self.merge])))
        return [b.load(variable) for variable in self._variables]


@PATTERNS.on(scf.IfOp)
def _if(b: Lowering, op: Operation, condition: Value) -> list[Value]:
    selection = _Construct(b, op)
    arms = [selection.arm(region) for region in op.regions if region.blocks]
    yes, no, *_ = *arms, selection.merge
    return selection.finish(spirv.SelectionOp, spirv.BranchConditionalOp(condition, yes, no), *arms)


@PATTERNS.on(scf.IndexSwitchOp)
def _index_switch(b: Lowering, op: scf.IndexSwitchOp, selector: Value) -> list[Value]:
    selection = _Construct(b, op)
    # No 32-bit index equals a wider case, though it may equal its low bits.
    reachable = [pair for pair in zip(op.cases, op.case_regions) if i32.wrap(pair[0]) == pair[0]]
    arms = [selection.arm(region) for _, region in reachable]
    default, cases = selection.arm(op.default_region), tuple([case for case, _ in reachable])
    literals = DenseAttr(cases, vector(len(cases), i32)) if cases else None
    switch = spirv.SwitchOp(selector, default, [(arm, ()) for arm in arms], literals=literals)
    return selection.finish(spirv.SelectionOp, switch, *arms, default)


@PATTERNS.on(scf.WhileOp)
def _while(b: Lowering, op: scf.WhileOp, *initial: Value) -> list[Value]:
    loop = _Construct(b, op)
    header, (goes_on, *forwarded) = loop.take(op.before)
    body, yielded = loop.take(op.after)
    with b.at(header):
        loop.store(forwarded)
        b.insert(spirv.BranchConditionalOp(goes_on, body, loop.merge, forwarded))
    with b.at(body):
        b.insert(spirv.BranchOp(header, yielded))
    return loop.finish(spirv.LoopOp, spirv.BranchOp(header, initial), header, body)


@PATTERNS.on(scf.ForOp)
def _for(
    b: Lowering, op: scf.ForOp, lower: Value, upper: Value, step: Value, *initial: Value
) -> list[Value]:
    loop = _Construct(b, op)
    loop.store(initial)  # the results of a loop that makes no trip
    header = Block(types_of((lower, *initial)))
    count = header.arguments[0]
    body, yielded = loop.take(op.body)
    for argument, carried in zip(body.arguments, header.arguments):
        b.replace(argument, carried)
    body.arguments = []
    with b.at(header):
        goes_on = arith.compare_integers(b, "ult" if op.unsigned_cmp else "slt", count, upper)
        b.insert(spirv.BranchConditionalOp(goes_on, body, loop.merge))
    with b.at(body):
        loop.store(yielded)
        following = upper if count.type is i1 else b(spirv.IAddOp(count, step))
        if count.type is not i1 and _may_wrap(op, bit_width(count.type)):
            has_room = (Term(b, upper) - Term(b, count)).test(spirv.UGreaterThanOp, Term(b, step))
            following = b(spirv.SelectOp(has_room.value, following, upper))
        b.insert(spirv.BranchOp(header, (following, *yielded)))
    return loop.finish(spirv.LoopOp, spirv.BranchOp(header, (lower, *initial)), header, body)


def _may_wrap(op: scf.ForOp, width: int) -> bool:
    """Whether the last step could carry the count around, to below the upper bound again."""
    upper, step = known_integer(op.upper_bound), known_integer(op.step)
    if step is None or step < 1 or upper is None:
        return step != 1
    if op.unsigned_cmp:
        return upper % (1 << width) + step > 1 << width
    return upper + step > 1 << (width - 1)
