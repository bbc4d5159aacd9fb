"""Takes a gang through the blocks of one inlined call.

Each block runs under a mask of the lanes that reach it, and is skipped if none does. A loop runs
until no lane goes round again. A branch whose condition is the same in all lanes leaves the mask
as it is, and then a block's arguments need not vary either.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import NamedTuple, Protocol

from spvdialect.dialects import llvm
from spvdialect.errors import Diagnostic, Mismatch
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.recursion import recursive
from spvdialect.runner.cpu.addresses import as_number
from spvdialect.runner.cpu.cells import Cell, for_cell, with_wide_floats
from spvdialect.runner.cpu.code import ALL_LANES, Code, Gap, Scalar, zero
from spvdialect.runner.cpu.schedule import Schedule
from spvdialect.runner.cpu.values import Tree, check_size, scalar
from spvdialect.types.llvm_attributes import case_values

_MAX_DEPTH = 8000


class Guesses:
    """A loop is written before it is known whether all lanes leave it together, and whether its
    arguments vary as they did at first. Both are guessed to hold, until shown `wrong`."""

    def __init__(self) -> None:
        self.wrong: set[Block | Value] = set()
        self.are_allowed = True

    def allow(self, subject: Block | Value) -> bool:
        return self.are_allowed and subject not in self.wrong


class Runner(Protocol):
    """What gives the ops their meaning."""

    code: Code
    guesses: Guesses
    depth: int

    def run(self, op: Operation, operands: Sequence[Tree]) -> Sequence[Tree]: ...

    def end_trip(self, trips: Scalar | None) -> None: ...


class _Edge(NamedTuple):
    """The lanes of `mask` take it, if `flag` holds, which does not vary."""

    op: Operation
    mask: Scalar
    flag: Scalar
    values: list[Tree]
    is_staggered: bool
    """It leaves a loop, which some lanes may do on one trip and some on another."""
    gap: Gap


class _Scope(NamedTuple):
    """The start of a block or a loop, as the blocks that it dominates see it."""

    block: Block | None
    mask: Scalar
    open_edges: int
    gap: Gap


class Call:
    def __init__(self, runner: Runner, schedule: Schedule) -> None:
        self._runner, self._code, self._schedule = runner, runner.code, schedule
        self._values: dict[Value, Tree] = {}
        self._last_values: dict[Value, Cell] = {}
        self._edges: dict[Block | None, list[_Edge]] = defaultdict(list)
        """By target, until that is written. None stands for the caller."""
        self._open_edges = 0
        self._staggered_loops: list[Block] = []

    def run(self, entry: Block, arguments: Sequence[Tree]) -> list[Tree] | None:
        """The results, unless it never returns."""
        self._block(entry, arguments)
        edges = self._edges[None]
        return self._received(edges, entry) if edges else None

    @recursive
    def _visit(self, block: Block, scope: _Scope) -> None:
        edges = self._take_edges(block)
        # With no lane under way to anywhere else, all that entered the scope are here.
        has_all = self._open_edges == scope.open_edges
        with self._code.only_for(ALL_LANES if has_all else self._arriving(edges, scope)):
            arguments = self._received(edges, scope.block)
            if self._schedule.loop_of.get(block) is block:
                self._loop(block, arguments)
            else:
                self._block(block, arguments)

    def _take_edges(self, target: Block) -> list[_Edge]:
        edges = self._edges.pop(target, [])
        self._open_edges -= len(edges)
        return edges

    def _scope(self, block: Block | None) -> _Scope:
        return _Scope(block, self._code.mask, self._open_edges, self._code.gap())

    def _arriving(self, edges: list[_Edge], scope: _Scope) -> Scalar:
        code = self._code
        if _is_direct(edges, scope.block):
            return edges[0].flag if edges[0].mask == scope.mask else edges[0].mask
        is_uniform = all(edge.mask == scope.mask for edge in edges)
        waiting = code.slot("i1", ALL_LANES if is_uniform else None)
        with code.filling(scope.gap):
            code.write(waiting, zero("i1"))
        self._mark(edges, waiting)
        return code.read(waiting)

    def _mark(self, edges: list[_Edge], waiting: Scalar) -> None:
        code = self._code
        for edge in edges:
            with code.filling(edge.gap):
                lanes = code.both(edge.mask, edge.flag) if waiting.varies else edge.flag
                code.write(waiting, code.apply("or", code.read(waiting), lanes))

    def _received(self, edges: list[_Edge], source: Block | None) -> list[Tree]:
        if _is_direct(edges, source):
            return edges[0].values
        with _blaming(edges[-1].op):
            columns = map(list, zip(*[edge.values for edge in edges]))
            cells = [Cell(self._code, each, keeps_steps=_go_together(edges)) for each in columns]
            self._send(edges, cells)
        return [cell.read() for cell in cells]

    def _send(self, edges: list[_Edge], cells: list[Cell]) -> None:
        code, go_together = self._code, _go_together(edges)
        for edge in edges if cells else ():
            with code.filling(edge.gap):
                if edge is edges[0] and not edge.is_staggered:
                    mask = ALL_LANES  # the other edges come later, and set their lanes again
                else:
                    mask = edge.flag if go_together else code.both(edge.mask, edge.flag)
                for cell, value in zip(cells, edge.values):
                    cell.write(value, mask)

    def _loop(self, header: Block, firsts: list[Tree]) -> None:
        code, guesses, scope = self._code, self._runner.guesses, self._scope(None)
        cells = []
        for argument, first in zip(header.arguments, firsts):
            like = [with_wide_floats(code, first)]
            cells.append(Cell(code, like, keeps_steps=guesses.allow(argument)))
            cells[-1].write(first)
        waiting = None if guesses.allow(header) else code.slot("i1")
        trips, again, loops_before = code.slot("i64", ALL_LANES), code.name(), code.loops
        code.write(trips, zero("i64"))
        if waiting:
            code.write(waiting, code.mask)
        code.do(f"br label {again}")
        code.start(again)
        if waiting:
            code.mask = code.read(waiting)
            code.write(waiting, zero("i1"))
            self._staggered_loops.append(header)
        with code.inside_loop():
            self._block(header, [cell.read() for cell in cells])

        def repeat_if(flag: Scalar) -> None:
            with code.only_for(flag):
                self._runner.end_trip(trips if code.loops == loops_before + 1 else None)
                code.do(f"br label {again}")
                code.start(code.name())

        edges = self._back_edges(header, cells, is_uniform=not waiting)
        if waiting:
            self._staggered_loops.pop()
            self._mark(edges, waiting)
            self._send(edges, cells)
            repeat_if(Scalar("i1", code.any(code.read(waiting))))
        for edge in () if waiting else edges:  # a plain jump lets LLVM count the trips
            self._send([edge], cells)
            with code.filling(edge.gap):
                repeat_if(edge.flag)
        code.mask = scope.mask
        for following in self._schedule.after[header]:
            self._visit(following, scope)

    def _back_edges(self, header: Block, cells: list[Cell], *, is_uniform: bool) -> list[_Edge]:
        """None if they prove a guess wrong, since this code is then written again."""
        edges, wrong = self._take_edges(header), set[Block | Value]()
        if is_uniform and any(edge.mask != self._code.mask for edge in edges):
            wrong.add(header)
        together = _go_together(edges)
        for edge in edges:
            with _blaming(edge.op):
                for argument, cell, value in zip(header.arguments, cells, edge.values):
                    if not cell.takes(value, is_set_together=together):
                        wrong.add(argument)
        self._runner.guesses.wrong |= wrong
        return [] if wrong else edges

    def _block(self, block: Block, arguments: Sequence[Tree]) -> None:
        runner, scope, op = self._runner, self._scope(block), block.terminator
        runner.depth += 1
        try:
            if runner.depth > _MAX_DEPTH:
                raise Mismatch(f"exceeds the limit of {_MAX_DEPTH} blocks on one path")
            for argument, value in zip(block.arguments, arguments):
                self._define(argument, value)
            for op in block.ops:
                operands = [self._value(operand, block) for operand in op.operands]
                for result in op.results:
                    check_size(result.type)
                if op is block.last:
                    self._leave(block, op, operands)
                else:
                    for result, value in zip(op.results, runner.run(op, operands)):
                        self._define(result, value)
        except Mismatch as mismatch:
            raise Diagnostic(op.location, f"the shader {mismatch}") from None
        for following in self._schedule.inside[block]:
            self._visit(following, scope)
        runner.depth -= 1

    def _define(self, value: Value, tree: Tree) -> None:
        self._values[value] = tree
        if users := self._schedule.escaping.get(value):
            code, tree = self._code, self._passed(tree)
            is_staggered = any(map(self._is_staggered, users))
            self._last_values[value] = Cell(code, [tree], keeps_steps=not is_staggered)
            self._last_values[value].write(tree, code.mask if is_staggered else ALL_LANES)

    def _value(self, value: Value, user: Block) -> Tree:
        if user in self._schedule.escaping.get(value, ()):
            return self._last_values[value].read()
        return self._values[value]

    def _passed(self, value: Tree) -> Tree:
        return for_cell(self._code, as_number(self._code, value))

    def _is_staggered(self, target: Block | None) -> bool:
        """Whether lanes may come there from different trips of a loop that is being written."""
        loops = self._staggered_loops
        return bool(loops) and (target is None or not self._schedule.holds(loops[-1], target))

    def _leave(self, block: Block, op: Operation, operands: Sequence[Tree]) -> None:
        if isinstance(op, llvm.ReturnOp):
            self._enter(op, None, ALL_LANES, operands)
        elif isinstance(op, llvm.UnreachableOp):
            self._runner.run(op, ())
            self._open_edges += 1  # these lanes arrive nowhere
        for (target, values), condition in zip(op.edges, _conditions(self._code, op, operands)):
            self._enter(op, target, condition, [self._value(value, block) for value in values])

    def _enter(
        self, op: Operation, target: Block | None, condition: Scalar, values: Sequence[Tree]
    ) -> None:
        code, passed = self._code, [self._passed(value) for value in values]
        mask, flag = code.mask, condition
        if condition.varies:
            mask, flag = code.both(mask, condition), ALL_LANES
        edge = _Edge(op, mask, flag, passed, self._is_staggered(target), code.gap())
        self._edges[target].append(edge)
        self._open_edges += 1


def _conditions(code: Code, op: Operation, operands: Sequence[Tree]) -> Iterator[Scalar]:
    """For each edge, the lanes that would take it."""
    if isinstance(op, llvm.CondBrOp):
        yield from (scalar(operands[0]), code.negate(scalar(operands[0])))
    elif isinstance(op, llvm.SwitchOp):
        value = scalar(operands[0])
        cases = [code.compare("eq", value, Scalar(value.type, str(n))) for n in case_values(op)]
        yield code.negate(reduce(lambda a, b: code.apply("or", a, b), cases, zero("i1")))
        yield from cases
    else:
        yield ALL_LANES


def _is_direct(edges: list[_Edge], source: Block | None) -> bool:
    """Whether the only edge comes from a block whose values are still at hand."""
    return len(edges) == 1 and edges[0].op.parent is source


def _go_together(edges: list[_Edge]) -> bool:
    """Whether all lanes that arrive have taken the same edge, at the same time."""
    return all(edge.mask == edges[0].mask and not edge.is_staggered for edge in edges)


@contextmanager
def _blaming(op: Operation) -> Iterator[None]:
    try:
        yield
    except Mismatch as mismatch:
        raise Diagnostic(op.location, f"the shader {mismatch}") from None
