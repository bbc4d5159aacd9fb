"""Turns functions of the llvm dialect into code for a gang, with all calls inlined.

Each block has a mask of the lanes that wait to run it. A branch adds lanes to its targets' masks,
a block that no lane waits for is skipped, and a loop runs until none waits at its header.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce

from spvdialect.dialects import llvm, spirv
from spvdialect.errors import Diagnostic, Mismatch
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import Type
from spvdialect.recursion import recursive
from spvdialect.runner.cpu.code import Code, Scalar, held_type, word, zero
from spvdialect.runner.cpu.memory import Area, Memory, Pointer, Tree, parts_of
from spvdialect.runner.cpu.operations import compute, parts, scalar
from spvdialect.runner.cpu.schedule import Schedule
from spvdialect.runner.cpu.state import unless_stopped
from spvdialect.runner.cpu.subgroups import compute_together, is_subgroup_op
from spvdialect.types.llvm import ptr, size_of
from spvdialect.types.llvm_attributes import case_values, gep_indices

_MAX_VALUE_BYTES = 1 << 16
_MAX_DEPTH = 8000
_WITHIN_GANG = (spirv.Scope.Invocation.value, spirv.Scope.Subgroup.value)


class Gang:
    """`areas` are the globals, by name. A call of `barrier` suspends the gang, if it has peers."""

    def __init__(self, code: Code, barrier: Operation | None, has_peers: bool) -> None:
        self.code = code
        self.memory = Memory(self.code)
        self.areas: dict[str, Area] = {}
        self.barriers = 0
        self.depth = 0
        self._barrier = barrier
        self._has_peers = has_peers
        self._schedules: dict[Operation, Schedule] = {}
        self._running: set[Operation] = set()

    @recursive
    def call(self, function: Operation, arguments: Sequence[Tree]) -> list[Tree]:
        if function is self._barrier:
            self._wait(scalar(arguments[0]))
            return []
        name = function.attributes["sym_name"]
        if not function.regions[0].blocks:
            raise Mismatch(f"calls {name}, which has no body")
        if function in self._running:
            raise Mismatch(f"calls {name} recursively, which a shader cannot do")
        if function not in self._schedules:
            self._schedules[function] = Schedule(function)
        self._running.add(function)
        results = _Call(self, function, self._schedules[function]).run(arguments)
        self._running.remove(function)
        return results

    def _wait(self, scope: Scalar) -> None:
        if self._has_peers and scope.known not in _WITHIN_GANG:
            code = self.code
            self.barriers += 1
            how, resume = (
                code.value("call i8 @llvm.coro.suspend(token none, i1 false)"),
                code.name(),
            )
            code.do(f"switch i8 {how}, label %leave [i8 0, label {resume}]")
            code.start(resume)


class _Cell:
    """Holds a value that lanes set at different times."""

    @recursive
    def __init__(self, gang: Gang, type: Type) -> None:
        inside, self._gang, self._is_pointer = parts_of(type), gang, type is ptr
        self._parts = None if inside is None else [_Cell(gang, part) for _, part in inside]
        types = ("i32", "i1") if type is ptr else (held_type(type),) if inside is None else ()
        self._slots = [gang.code.slot(each) for each in types]
        self._area: Area | None = None

    @recursive
    def write(self, value: Tree, mask: Scalar | None) -> None:
        for cell, part in zip(self._parts or (), parts(value)):
            cell.write(part, mask)
        if isinstance(value, Pointer):
            if self._area not in (None, value.area):
                raise Mismatch("chooses between variables by pointer, which the CPU device lacks")
            self._area = value.area
            value = [self._gang.memory.whole_offset(value), value.in_bounds or Scalar("i1", "true")]
        for slot, part in zip(self._slots, parts(value)):
            self._gang.code.write(slot, scalar(part), mask)

    @recursive
    def read(self) -> Tree:
        if self._parts is not None:
            return [cell.read() for cell in self._parts]
        scalars = [self._gang.code.read(slot) for slot in self._slots]
        if not self._is_pointer:
            return scalars[0]
        return Pointer(self._area or Area("null", word(0)), 0, *scalars)


class _Call:
    """One inlined call."""

    def __init__(self, gang: Gang, function: Operation, schedule: Schedule) -> None:
        self._gang = gang
        self._code = gang.code
        self._function = function
        self._schedule = schedule
        self._values: dict[Value, Tree] = {}
        self._waiting: dict[Block, Scalar] = {}
        self._arguments: dict[Value, _Cell] = {}
        self._last_values: dict[Value, _Cell] = {}
        self._entered: set[tuple[Block, bool]] = set()
        types = function.function_type.results if isinstance(function, llvm.FuncOp) else ()
        self._results = [self._cell(type) for type in types]

    def run(self, arguments: Sequence[Tree]) -> list[Tree]:
        entry = self._function.regions[0].entry
        self._values.update(zip(entry.arguments, arguments))
        self._block(entry)
        return [cell.read() for cell in self._results]

    def _cell(self, type: Type) -> _Cell:
        check_size(type)
        return _Cell(self._gang, type)

    def _open(self, blocks: Sequence[Block]) -> None:
        for block in blocks:
            self._waiting[block] = self._code.slot("i1")
            self._code.write(self._waiting[block], zero("i1"))

    @recursive
    def _visit(self, block: Block) -> None:
        code, schedule, waiting = self._code, self._schedule, self._waiting[block]
        with code.only_for(code.read(waiting)):
            if schedule.loop_of.get(block) is not block:
                self._block(block)
                return
            again, done = code.name(), code.name()
            self._open(schedule.after[block])
            code.do(f"br label {again}")
            code.start(again)
            code.narrow_to(code.read(waiting))
            code.write(waiting, zero("i1"))
            code.loop_depth += 1
            code.deepest_loop = max(code.deepest_loop, code.loop_depth)
            self._block(block)
            code.loop_depth -= 1
            code.body += unless_stopped(code.name())
            code.do(f"br i1 {code.any(code.read(waiting))}, label {again}, label {done}")
            code.start(done)
            for following in schedule.after[block]:
                self._visit(following)

    def _block(self, block: Block) -> None:
        self._gang.depth += 1
        self._open(self._schedule.inside[block])
        op = block.terminator
        try:
            if self._gang.depth > _MAX_DEPTH:
                raise Mismatch(f"exceeds the limit of {_MAX_DEPTH} blocks on one path")
            for argument in block.arguments:
                if argument in self._arguments:
                    self._define(argument, self._arguments[argument].read())
            for op in block.ops:
                operands = [self._value(operand, block) for operand in op.operands]
                if op is block.last:
                    self._leave(block, op, operands)
                    break
                for result in op.results:
                    check_size(result.type)
                for result, value in zip(op.results, self._op(op, operands)):
                    self._define(result, value)
        except Mismatch as mismatch:
            raise Diagnostic(op.location, f"the shader {mismatch}") from None
        for following in self._schedule.inside[block]:
            self._visit(following)
        self._gang.depth -= 1

    def _define(self, value: Value, tree: Tree) -> None:
        self._values[value] = tree
        if value in self._schedule.escaping:
            self._last_values[value] = self._cell(value.type)
            self._last_values[value].write(tree, self._code.mask)

    def _value(self, value: Value, user: Block) -> Tree:
        if value in self._last_values and self._schedule.outlives_loop(value, user):
            return self._last_values[value].read()
        return self._values[value]

    def _op(self, op: Operation, operands: Sequence[Tree]) -> Sequence[Tree]:
        memory = self._gang.memory
        match op:
            case llvm.CallOp():
                callee = find_symbol(self._function, op.callee)
                assert callee is not None
                return self._gang.call(callee, operands)
            case llvm.AddressOfOp():
                return [Pointer(self._gang.areas[op.global_name])]
            case llvm.AllocaOp():
                return [Pointer(memory.own_variable(size_of(op.elem_type)))]
            case llvm.GEPOp():
                given = map(scalar, operands[1:])
                indices = [word(i) if isinstance(i, int) else next(given) for i in gep_indices(op)]
                return [memory.element(_pointer(operands[0]), op.elem_type, indices)]
            case llvm.LoadOp():
                return [memory.load(op, _pointer(operands[0]), op.result.type)]
            case llvm.StoreOp():
                memory.store(op, _pointer(operands[1]), op.value.type, operands[0])
                return []
            case llvm.AtomicRMWOp():
                kind, value = op.bin_op.name.lstrip("_"), scalar(operands[1])
                return [memory.atomic(op, kind, _pointer(operands[0]), value, value)]
            case llvm.AtomicCmpXchgOp():
                expected, value = map(scalar, operands[1:])
                old = memory.atomic(op, "cmpxchg", _pointer(operands[0]), value, expected)
                return [[old, self._code.compare("eq", old, expected)]]
            case llvm.FenceOp():
                return []
            case llvm.SelectOp() if op.result.type is ptr:
                cell = self._cell(ptr)
                cell.write(operands[2], None)
                cell.write(operands[1], scalar(operands[0]))
                return [cell.read()]
        return [(compute_together if is_subgroup_op(op) else compute)(self._code, op, operands)]

    def _leave(self, block: Block, op: Operation, operands: Sequence[Tree]) -> None:
        code = self._code
        if isinstance(op, llvm.UnreachableOp):
            code.do(f"store i32 {self._gang.memory.site(op)}, ptr %state")
        elif isinstance(op, llvm.ReturnOp):
            for cell, value in zip(self._results, operands):
                cell.write(value, code.mask)
        for (target, values), condition in zip(op.edges, self._conditions(op, operands)):
            mask = code.apply("and", code.mask, condition)
            self._enter(block, target, mask, [self._value(value, block) for value in values])

    def _conditions(self, op: Operation, operands: Sequence[Tree]) -> Iterator[Scalar]:
        """For each edge, the lanes that would take it."""
        code = self._code
        if isinstance(op, llvm.CondBrOp):
            yield from (scalar(operands[0]), code.negate(scalar(operands[0])))
        elif isinstance(op, llvm.SwitchOp):
            value = scalar(operands[0])
            cases = [code.compare("eq", value, Scalar(value.type, str(n))) for n in case_values(op)]
            yield code.negate(reduce(lambda a, b: code.apply("or", a, b), cases, zero("i1")))
            yield from cases
        else:
            yield Scalar("i1", "true")

    def _enter(self, source: Block, target: Block, mask: Scalar, values: Sequence[Tree]) -> None:
        code, schedule, waiting = self._code, self._schedule, self._waiting[target]
        code.write(waiting, code.apply("or", code.read(waiting), mask))
        # The first edge can set all lanes, unless it is taken several times before its target runs.
        way, loop = (target, schedule.is_back_edge(source, target)), schedule.loop_of.get(source)
        is_taken_once = loop is target if way[1] else schedule.holds(loop, target)
        is_first = way not in self._entered and is_taken_once
        self._entered.add(way)
        for argument, value in zip(target.arguments, values):
            if argument not in self._arguments:
                self._arguments[argument] = self._cell(argument.type)
            self._arguments[argument].write(value, None if is_first else mask)


def check_size(type: Type) -> None:
    if size_of(type) > _MAX_VALUE_BYTES:
        raise Mismatch(f"exceeds the limit of {_MAX_VALUE_BYTES} bytes in one value")


def _pointer(value: Tree) -> Pointer:
    assert isinstance(value, Pointer)
    return value
