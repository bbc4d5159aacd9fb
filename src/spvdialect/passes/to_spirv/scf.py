"""`convert-scf-to-spirv`. As in MLIR, results leave a construct through variables."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.dialects import cf, scf, spirv
from spvdialect.ir.attributes import DenseAttr
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.signature import types_of
from spvdialect.ir.types import i1, vector
from spvdialect.meaning.effects import is_pure
from spvdialect.meaning.lanes import known_integer
from spvdialect.passes.to_spirv import arith, func, index, memref, ub
from spvdialect.passes.to_spirv.formulas import exact
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.rewrite.conversion import Decline
from spvdialect.types.builtin_facts import bit_width

CONVERTERS = ub.CONVERTERS | index.CONVERTERS
"""With the few ops of other dialects that structured code is left with."""


def convert_scf_to_spirv(root: Operation, use_64bit_index: bool = False) -> None:
    """Lowers scf to SPIR-V and, as in MLIR, func, arith and memref too."""
    Lowering(
        CONVERTERS | func.CONVERTERS | arith.CONVERTERS | memref.CONVERTERS,
        use_64bit_index=use_64bit_index,
    ).run(root)


class _Construct:
    """A selection or loop in the making, with a variable for each result of the op it replaces.

    It moves the builder into the block that it last took or started.
    """

    def __init__(self, b: Lowering, op: Operation) -> None:
        self._b = b
        self._place = b.block, b.before
        self._variables = [b.variable(type) for type in b.types.of(op.results)]
        self.merge = Block()

    def store(self, values: Sequence[Value]) -> None:
        for variable, value in zip(self._variables, values):
            self._b.store(variable, value)

    def enter(self, block: Block) -> Block:
        self._b.block, self._b.before = block, None
        return block

    def take(self, region: Region) -> tuple[Block, list[Value]]:
        """A region's block without its terminator, and the converted operands of that."""
        if region.blocks[0].arguments:
            self._b.convert_arguments(region)
        (block,) = region.take_blocks()
        terminator = block.terminator
        values = [self._b.converted(value) for value in terminator.operands]
        terminator.discard()
        return self.enter(block), values

    def jump(self, target: Block, *values: Value) -> None:
        self._b.insert(spirv.BranchOp.create(values, (), {}, (target,), (), (len(values),)))

    def fork(self, condition: Value, yes: Block, no: Block, *values: Value) -> None:
        """`values` go to `yes`."""
        operands, sizes = (condition, *values), (1, len(values), 0)
        self._b.insert(spirv.BranchConditionalOp.create(operands, (), {}, (yes, no), (), sizes))

    def arm(self, region: Region) -> Block:
        block, values = self.take(region)
        self.store(values)
        self.jump(self.merge)
        return block

    def finish(self, kind: type[Operation], *blocks: Block) -> list[Value]:
        b, body = self._b, Region()
        self.enter(self.merge)
        b.insert(spirv.MergeOp.create((), (), {}))
        b.block, b.before = self._place
        b.insert(kind.create((), (), kind.signature.defaults.copy(), (), (body,)))
        for block in (*blocks, self.merge):
            body.append(block)
        return [b.load(variable) for variable in self._variables]


@CONVERTERS.on(scf.IfOp)
def _if(b: Lowering, op: Operation, condition: Value) -> list[Value]:
    selection = _Construct(b, op)
    arms = [selection.arm(region) for region in op.regions if region.blocks]
    entry = selection.enter(Block())
    selection.fork(condition, arms[0], arms[1] if len(arms) > 1 else selection.merge)
    return selection.finish(spirv.SelectionOp, entry, *arms)


@CONVERTERS.on(scf.IndexSwitchOp)
def _index_switch(b: Lowering, op: scf.IndexSwitchOp, selector: Value) -> list[Value]:
    selection = _Construct(b, op)
    # No 32-bit index equals a wider case, though it may equal its low bits.
    reachable = [
        each for each in zip(op.cases, op.case_regions) if b.index.wrap(each[0]) == each[0]
    ]
    arms = [selection.arm(region) for _, region in reachable]
    default, cases = selection.arm(op.default_region), tuple([case for case, _ in reachable])
    literals = DenseAttr(cases, vector(len(cases), b.index)) if cases else None
    entry = selection.enter(Block())
    b.insert(spirv.SwitchOp(selector, default, [(arm, ()) for arm in arms], literals=literals))
    return selection.finish(spirv.SelectionOp, entry, *arms, default)


@CONVERTERS.on(scf.WhileOp)
def _while(b: Lowering, op: Operation, *initial: Value) -> list[Value]:
    loop, (before, after) = _Construct(b, op), op.regions
    if b.strict and not all(map(is_pure, before.entry.ops)):
        return _while_that_leaves_at_the_top(b, loop, op, initial)
    header, (goes_on, *forwarded) = loop.take(before)
    loop.store(forwarded)
    loop.fork(goes_on, after.entry, loop.merge, *forwarded)
    body, yielded = loop.take(after)
    loop.jump(header, *yielded)
    entry = loop.enter(Block())
    loop.jump(header, *initial)
    return loop.finish(spirv.LoopOp, entry, header, body)


def _while_that_leaves_at_the_top(
    b: Lowering, loop: _Construct, op: Operation, initial: Sequence[Value]
) -> list[Value]:
    """Once an invocation has left a loop, Mesa 22's lavapipe goes on overwriting what it read there
    before the exit. Only what is carried to the next trip is safe."""
    true, (before, after) = b.constant(1, i1), op.regions
    header, latch = Block([i1, *types_of(initial)]), Block(types_of(initial))
    test, (goes_on, *forwarded) = loop.take(before)
    loop.store(forwarded)
    is_active, *carried = header.arguments
    b.insert(spirv.BranchConditionalOp(goes_on, after.entry, latch, forwarded, carried))
    body, yielded = loop.take(after)
    loop.jump(latch, *yielded)
    loop.enter(latch)
    loop.jump(header, goes_on, *latch.arguments)
    loop.enter(header)
    loop.fork(is_active, test, loop.merge, *carried)
    entry = loop.enter(Block())
    loop.jump(header, true, *initial)
    return loop.finish(spirv.LoopOp, entry, header, test, body, latch)


@CONVERTERS.on(scf.ForOp)
def _for(
    b: Lowering, op: scf.ForOp, lower: Value, upper: Value, step: Value, *initial: Value
) -> list[Value]:
    loop = _Construct(b, op)
    loop.store(initial)  # the results of a loop that makes no trip
    body, header = op.body.entry, loop.enter(Block(types_of((lower, *initial))))
    count = header.arguments[0]
    if count.type is i1:
        goes_on = arith.order_booleans(b, "ult" if op.unsigned_cmp else "slt", count, upper)
    else:
        is_below = spirv.ULessThanOp if op.unsigned_cmp else spirv.SLessThanOp
        goes_on = b.emit(is_below, (count, upper), i1)
    loop.fork(goes_on, body, loop.merge)

    for argument, carried in zip(body.arguments, header.arguments):
        b.replace(argument, carried)
    body.arguments = []
    _, yielded = loop.take(op.regions[0])
    following = upper if count.type is i1 else b.emit(spirv.IAddOp, (count, step), count.type)
    if count.type is not i1 and _may_wrap(op, bit_width(count.type)):
        following = (exact(b, upper).unsigned - count > step).choose(following, upper).value
    loop.store(yielded)
    loop.jump(header, following, *yielded)
    entry = loop.enter(Block())
    loop.jump(header, lower, *initial)
    return loop.finish(spirv.LoopOp, entry, header, body)


def _may_wrap(op: scf.ForOp, width: int) -> bool:
    """Whether the last step could carry the count around, to below the upper bound again."""
    upper, step = known_integer(op.upper_bound), known_integer(op.step)
    if step is None or step < 1 or upper is None:
        return step != 1
    if op.unsigned_cmp:
        return upper % (1 << width) + step > 1 << width
    return upper + step > 1 << (width - 1)


@CONVERTERS.on(cf.AssertOp)
def _assert(b: Lowering, op: cf.AssertOp, condition: Value) -> list[Value]:
    if not (known_integer(op.arg) or known_integer(condition)):
        raise Decline("may fail, but a kernel has no way to stop and report it")
    return []
