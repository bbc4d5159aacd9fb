"""Turns functions of the llvm dialect into code for a gang, with all calls inlined."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial

from spvdialect.dialects import llvm, spirv
from spvdialect.errors import Mismatch
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import find_symbol
from spvdialect.recursion import recursive
from spvdialect.runner.cpu.addresses import as_number, as_pointer, in_each_area
from spvdialect.runner.cpu.cells import Cell, for_cell
from spvdialect.runner.cpu.code import ALL_LANES, Code, Scalar, word
from spvdialect.runner.cpu.flow import Call, Guesses
from spvdialect.runner.cpu.memory import Memory
from spvdialect.runner.cpu.operations import bitcast, compute, each_part, zero_of
from spvdialect.runner.cpu.pointers import element
from spvdialect.runner.cpu.schedule import Schedule
from spvdialect.runner.cpu.source import Source
from spvdialect.runner.cpu.state import unless_stopped
from spvdialect.runner.cpu.subgroups import compute_together, is_subgroup_op
from spvdialect.runner.cpu.values import Area, Pointer, Tree, scalar
from spvdialect.types.llvm import ptr, size_of
from spvdialect.types.llvm_attributes import gep_indices

_WITHIN_GANG = (spirv.Scope.Invocation.value, spirv.Scope.Subgroup.value)
_FENCE = "fence acq_rel"  # Vulkan has no stronger order
_UNORDERED = llvm.AtomicOrdering.not_atomic
_FEW_TRIPS = Scalar("i64", "64")
"""No look at the stop flag slows an innermost loop that LLVM knows to be this short."""


class Gang:
    """`areas` are the globals, by name. A barrier suspends the gang, if it has peers."""

    def __init__(self, code: Code, source: Source, guesses: Guesses, has_peers: bool) -> None:
        self.code, self.guesses, self.memory = code, guesses, Memory(code)
        self.areas: dict[str, Area] = {}
        self.barriers = 0
        self.depth = 0
        self._source, self._suspends = source, has_peers and source.lowering.barrier is not None
        self._schedule = cache(Schedule)
        self._running: set[Operation] = set()

    @recursive
    def call(self, function: Operation, arguments: Sequence[Tree]) -> list[Tree]:
        if function is self._source.lowering.barrier:
            self._wait(scalar(arguments[0]))
            return []
        name = function.attributes["sym_name"]
        if not isinstance(function, llvm.FuncOp) or not function.body.blocks:
            raise Mismatch(f"calls {name}, which has no body")
        if function in self._running:
            raise Mismatch(f"calls {name} recursively, which a shader cannot do")
        self._running.add(function)
        results = Call(self, self._schedule(function)).run(function.body.entry, arguments)
        self._running.remove(function)
        return results or [zero_of(type) for type in function.function_type.results]

    def end_trip(self, trips: Scalar | None) -> None:
        """`trips` is a slot to count in, for an innermost loop."""
        code, is_long = self.code, ALL_LANES
        if self._source.may_wait:  # then LLVM reads memory again on the next trip
            code.do('fence syncscope("singlethread") seq_cst')
        if trips:
            code.write(trips, count := code.apply("add", code.read(trips), Scalar("i64", "1")))
            is_long = code.compare("ugt", count, _FEW_TRIPS)
        with code.only_for(is_long):
            code.body += unless_stopped(code.name())

    def run(self, op: Operation, operands: Sequence[Tree]) -> Sequence[Tree]:
        code = self.code
        match op:
            case llvm.CallOp():
                callee = find_symbol(op, op.callee)
                assert callee is not None
                return self.call(callee, operands)
            case llvm.AddressOfOp():
                return [Pointer(self.areas[op.global_name])]
            case llvm.AllocaOp():
                return [Pointer(self.memory.own_variable(size_of(op.elem_type), "a variable"))]
            case llvm.GEPOp():
                given = map(scalar, operands[1:])
                indices = [word(i) if isinstance(i, int) else next(given) for i in gep_indices(op)]
                return [element(code, as_pointer(code, operands[0]), op.elem_type, indices)]
            case llvm.LoadOp() | llvm.AtomicRMWOp() | llvm.AtomicCmpXchgOp():
                return [self._access(op, operands[0], operands[1:])]
            case llvm.StoreOp():
                return [self._access(op, operands[1], [as_number(code, operands[0])])]
            case llvm.FenceOp():
                code.do(_FENCE)
                return []
            case llvm.UnreachableOp():
                site = self.memory.site(op, "reached 'spirv.Unreachable'")
                code.do(f"cmpxchg ptr %state, i32 0, i32 {site} monotonic monotonic")
                return []
            case spirv.KHRReadClockOp():
                return [bitcast(code, [code.ticks()], op.result.type)]
        operands = [as_number(code, each) for each in operands]
        if isinstance(op, llvm.SelectOp) and op.result.type is ptr:
            return [self._choose(scalar(operands[0]), *[for_cell(code, p) for p in operands[1:]])]
        result = (compute_together if is_subgroup_op(op) else compute)(code, op, operands)
        if self._suspends and isinstance(op, llvm.FAddOp | llvm.FSubOp):
            # After a barrier LLVM repeats what arithmetic it can, but never a `freeze`.
            return [each_part(partial(code.apply, "freeze"), [result])]
        return [result]

    def _access(self, op: Operation, target: Tree, values: Sequence[Tree]) -> Tree:
        code, memory, pointer = self.code, self.memory, as_pointer(self.code, target)

        def access(area: Area) -> Tree:
            place = pointer._replace(area=area)
            match op:
                case llvm.LoadOp():
                    return memory.load(op, place, op.result.type)
                case llvm.StoreOp():
                    memory.store(op, place, op.value.type, values[0])
                    return []
                case llvm.AtomicRMWOp():
                    value = scalar(values[0])
                    return memory.update(op, op.bin_op.name.lstrip("_"), place, value, value)
            expected, value = map(scalar, values)
            old = memory.update(op, "cmpxchg", place, value, expected)
            return [old, code.compare("eq", old, expected)]

        is_ordered = isinstance(op, llvm.LoadOp | llvm.StoreOp) and op.ordering is not _UNORDERED
        code.body += [_FENCE] * is_ordered
        result = in_each_area(code, pointer, access)
        code.body += [_FENCE] * is_ordered
        return result

    def _choose(self, condition: Scalar, *pointers: Tree) -> Tree:
        cell = Cell(self.code, list(pointers), keeps_steps=not condition.varies)
        cell.write(pointers[1])
        cell.write(pointers[0], condition)
        return cell.read()

    def _wait(self, scope: Scalar) -> None:
        if self._suspends and scope.known not in _WITHIN_GANG:
            code = self.code
            self.barriers += 1
            how = code.value("call i8 @llvm.coro.suspend(token none, i1 false)")
            code.do(f"switch i8 {how}, label %leave [i8 0, label {(resume := code.name())}]")
            code.start(resume)
