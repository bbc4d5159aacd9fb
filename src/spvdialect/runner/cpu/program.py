"""A whole dispatch as LLVM IR: the loops over workgroups and gangs, around a gang's code."""

from __future__ import annotations

import re
from math import prod

from spvdialect.collector import collector_paused
from spvdialect.dialects import llvm, spirv
from spvdialect.errors import Error, Mismatch
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.symbols import symbol_in, symbol_name
from spvdialect.ir.types import IntegerType, element_of
from spvdialect.passes.to_llvm import lower_module
from spvdialect.reflection.interface import Interface, storage_class
from spvdialect.runner.cpu.code import Code, Scalar, word
from spvdialect.runner.cpu.convergence import keep_trips_apart
from spvdialect.runner.cpu.effort import call_attributes, in_short_blocks, is_worth_optimizing
from spvdialect.runner.cpu.gang import Gang, check_size
from spvdialect.runner.cpu.lanes import SUBGROUP_SIZE, lane_mask
from spvdialect.runner.cpu.machine import Processor, llvm_binding
from spvdialect.runner.cpu.memory import MAX_BYTES, Area, Pointer, Tree
from spvdialect.runner.cpu.operations import compute
from spvdialect.runner.cpu.state import State, unless_stopped
from spvdialect.runner.cpu.subgroups import is_subgroup_op
from spvdialect.types.llvm import size_of
from spvdialect.types.spirv import PointerType
from spvdialect.types.spirv_struct import StructType

_MAX_INVOCATIONS = 1 << 16
_TO_END = ["br label %end", "end:"]
_Storage = spirv.StorageClass


def _field(name: str, type: str, index: int) -> list[str]:
    return [
        f"{name}.at = getelementptr i64, ptr %state, i32 {index}",
        f"{name}.word = load i64, ptr {name}.at",
        f"{name} = {'inttoptr' if type == 'ptr' else 'trunc'} i64 {name}.word to {type}",
    ]


def _loop(counter: str, count: str, body: list[str]) -> list[str]:
    """Runs at least once."""
    return [
        f"br label %{counter}.start",
        f"{counter}.start:",
        f"br label %{counter}.loop",
        f"{counter}.loop:",
        f"%{counter} = phi i32 [0, %{counter}.start], [%{counter}.next, %{counter}.end]",
        *body,
        f"br label %{counter}.end",
        f"{counter}.end:",
        f"%{counter}.next = add i32 %{counter}, 1",
        f"%{counter}.more = icmp ult i32 %{counter}.next, {count}",
        f"br i1 %{counter}.more, label %{counter}.loop, label %{counter}.done",
        f"{counter}.done:",
    ]


class Program:
    """`buffers` are the variables that the host provides."""

    def __init__(self, module: spirv.ModuleOp, entry_point: str, processor: Processor) -> None:
        with collector_paused():
            module = module.clone()
            interface = Interface(module)
            entry, self._size = _find_entry(interface, entry_point)
            variables = list(interface.usage.addresses(entry))
            _keep_only(module, entry.fn, variables)
            subgroup_ops = {type(op) for op in module.walk() if is_subgroup_op(op)}
            for function in list(module.walk(spirv.FuncOp)) if subgroup_ops else ():
                keep_trips_apart(function)
            self._lowering = lower_module(module, kept=subgroup_ops)
            invocations = prod(self._size)
            fitting = min(SUBGROUP_SIZE, 1 << (invocations - 1).bit_length())
            lanes = SUBGROUP_SIZE if subgroup_ops else fitting
            self.gangs = -(-invocations // lanes)
            self.buffers: list[spirv.GlobalVariableOp] = []
            self._gang = Gang(
                Code(lanes, processor.converts_halves), self._lowering.barrier, self.gangs > 1
            )
            self.memory, self._code = self._gang.memory, self._gang.code
            self._write_gang(module, entry.fn, variables)
        self.suspends = self._gang.barriers > 0
        self.is_worth_optimizing = is_worth_optimizing(self._code, self._gang.barriers)
        self.text = "\n".join(self._functions(llvm_binding().llvm_version_info[0]))

    def _write_gang(
        self, module: Operation, name: str, variables: list[spirv.GlobalVariableOp]
    ) -> None:
        code, function = self._code, symbol_in(module, name)
        first = code.apply("mul", Scalar("i32", "%gang"), word(code.lanes))
        self._index = code.apply("add", first, code.lane_numbers())
        if prod(self._size) % code.lanes:
            code.mask = code.compare("ult", self._index, word(prod(self._size)))
        for variable in variables:
            try:
                lowered = self._lowering.globals[variable]
                self._gang.areas[lowered.sym_name] = self._area(variable, lowered)
            except Mismatch as mismatch:
                raise variable.error(str(mismatch)) from None
        assert isinstance(function, llvm.FuncOp)
        if function.function_type.inputs or not function.body.blocks:
            raise function.error("must have a body and no arguments to run as an entry point")
        self._gang.call(function, ())

    def _area(self, variable: spirv.GlobalVariableOp, lowered: llvm.GlobalOp) -> Area:
        storage, size = storage_class(variable), size_of(lowered.global_type)
        if storage in (_Storage.StorageBuffer, _Storage.Uniform, _Storage.PushConstant):
            return self._buffer(variable)
        if storage is _Storage.Input:
            return self._input(variable.built_in, lowered)
        steps = [op for block in lowered.regions[0].blocks for op in block.ops[:-1]]
        is_zero = all(isinstance(op, llvm.ZeroOp) for op in steps)
        if storage is _Storage.Workgroup and is_zero:
            if size + self.memory.shared_bytes > MAX_BYTES:
                raise Mismatch(f"exceeds the limit of {MAX_BYTES} bytes of variables")
            assert isinstance(variable.type, PointerType)
            held = variable.type.pointee
            if isinstance(held, StructType) and spirv.Decoration.Block in dict(held.decorations):
                raise Mismatch("is a block of workgroup memory, which the CPU device lacks")
            return self.memory.shared_variable(size)
        if storage is not _Storage.Private:
            raise Mismatch(f"is a {storage.name} variable of a kind that the CPU device lacks")
        area, values = self.memory.own_variable(size, cleared=bool(steps)), dict[Value, Tree]()
        if not is_zero:
            check_size(lowered.global_type)
            for op in steps:
                values[op.result] = compute(self._code, op, [values[v] for v in op.operands])
            first = values[lowered.regions[0].entry.terminator.operands[0]]
            self.memory.store(variable, Pointer(area), lowered.global_type, first)
        return area

    def _buffer(self, variable: spirv.GlobalVariableOp) -> Area:
        assert isinstance(variable.type, PointerType)
        block, storage = variable.type.pointee, variable.type.storage_class
        if not isinstance(block, StructType):
            raise Mismatch("is not one buffer, and the CPU device lacks arrays of them")
        is_writable = storage is _Storage.StorageBuffer or (
            storage is _Storage.Uniform and spirv.Decoration.BufferBlock in dict(block.decorations)
        )
        code, index = self._code, State.BUFFERS + 2 * len(self.buffers)
        base, size = code.name(), Scalar("i32", code.name())
        code.body += _field(base, "ptr", index) + _field(size.text, "i32", index + 1)
        self.buffers.append(variable)
        if held := self._lowering.buffer_sizes.get(variable):
            self._gang.areas[held.sym_name] = self._constants([code.cast("zext", size, "i64")], 8)
        return Area(base, size, is_writable=is_writable)

    def _input(self, name: str | None, lowered: llvm.GlobalOp) -> Area:
        code, element = self._code, element_of(lowered.global_type)
        numbers = self._built_in(name)
        if not isinstance(element, IntegerType) or element.width not in (16, 32, 64):
            raise Mismatch(f"needs integers for the built-in {name}")
        opcode = "zext" if element.width > 32 else "trunc"
        return self._constants(
            [code.cast(opcode, n, element.text) for n in numbers], size_of(element)
        )

    def _built_in(self, name: str | None) -> list[Scalar]:
        code, sizes = self._code, [word(size) for size in self._size]
        group = [Scalar("i32", f"%{axis}") for axis in "xyz"]
        row = code.apply("udiv", self._index, sizes[0])
        local = [code.apply("urem", self._index, sizes[0]), code.apply("urem", row, sizes[1])]
        local.append(code.apply("udiv", row, sizes[1]))
        local = [word(0) if size == 1 else each for each, size in zip(local, self._size)]
        if self._size[0] == prod(self._size) > 1:
            local[0] = self._index
        match name:
            case "LocalInvocationIndex":
                return [self._index]
            case "LocalInvocationId":
                return local
            case "WorkgroupId":
                return group
            case "WorkgroupSize":
                return sizes
            case "NumWorkgroups":
                return [Scalar("i32", f"%count.{axis}") for axis in "xyz"]
            case "GlobalInvocationId":
                corner = [code.apply("mul", *pair) for pair in zip(group, sizes)]
                return [code.apply("add", *pair) for pair in zip(corner, local)]
            case "SubgroupSize":
                return [word(SUBGROUP_SIZE)]
            case "NumSubgroups":
                return [word(self.gangs)]
            case "SubgroupId":
                return [Scalar("i32", "%gang")]
            case "SubgroupLocalInvocationId":
                return [code.lane_numbers()]
        if mask := re.fullmatch("Subgroup(Eq|Ge|Gt|Le|Lt)Mask(KHR)?", name or ""):
            return [lane_mask(code, mask[1]), *[word(0)] * 3]
        raise Mismatch(f"is the input {name or 'of a graphics stage'}, which the CPU device lacks")

    def _constants(self, numbers: list[Scalar], step: int) -> Area:
        code, area = self._code, self.memory.own_variable(step * len(numbers))
        for index, number in enumerate(numbers):
            place = code.value(
                f"getelementptr i8, ptr {area.base}, i32 {index * step * code.lanes}"
            )
            code.write(code.per_lane(number.type, place), number)
            area.constants[index * step] = number
        area.is_writable = False
        return area

    def _functions(self, llvm_major: int) -> list[str]:
        counts = [
            line
            for n, a in enumerate("xyz")
            for line in _field(f"%count.{a}", "i32", State.GROUPS + n)
        ]
        shared, code = _field("%shared", "ptr", State.SHARED), self._code
        own_step = self.memory.own_bytes if self.suspends else 0
        own = [
            *_field("%all_own", "ptr", State.OWN),
            f"%own = getelementptr [{own_step} x i8], ptr %all_own, i32 %gang",
        ]
        start, end, group = ([], ["ret ptr null"], _PLAIN_GROUP)
        ending = f"{'void' if llvm_major >= 22 else 'i1'} @llvm.coro.end"
        if self.suspends:
            start, end = [_COROUTINE_START], [_COROUTINE_END.replace("ENDING", ending)]
            group = [
                *_field("%frames", "ptr", State.FRAMES),
                *_field("%step", "i32", State.FRAME_BYTES),
            ]
            group += _loop("gang", str(self.gangs), _START_GANG)
            group += [_ROUND_START, *_loop("peer", str(self.gangs), [_RESUME_GANG]), _ROUND_END]
        else:
            group = _loop("gang", str(self.gangs), group)
        size = self.memory.shared_bytes
        groups = [f"call void @llvm.memset.p0.i64(ptr %shared, i8 0, i64 {size}, i1 false)", *group]
        groups += unless_stopped("%go_on")
        for axis in "xyz":
            groups = _loop(axis, f"%count.{axis}", groups)
        body = code.prologue + code.body
        body = body if self.is_worth_optimizing else in_short_blocks(body)
        kind = "presplitcoroutine" if self.suspends else "alwaysinline"
        return [
            f"define internal ptr @run_gang({_GANG_PARAMETERS}) {kind} {{",
            *code.allocas, *start, *counts, *shared, *own, *body, *_TO_END, *end,
            "}",
            "define void @dispatch(ptr noalias %state) {",
            "%is_busy = alloca i1", *counts, *shared, *groups, *_TO_END, "ret void",
            "}",
            *[_MEASURE] * self.suspends, _DECLARATIONS, f"declare {ending}(ptr, i1, token)",
            *code.helpers.values(), *call_attributes(code),
        ]  # fmt: skip


# With barriers, a gang is a coroutine. A workgroup starts each, then resumes them in rounds.

_GANG_PARAMETERS = "ptr %state, i32 %x, i32 %y, i32 %z, i32 %gang, ptr %frame"
_PLAIN_GROUP = ["call ptr @run_gang(ptr %state, i32 %x, i32 %y, i32 %z, i32 %gang, ptr null)"]
_START_GANG = [
    "%frame.at = mul i32 %gang, %step",
    "%frame = getelementptr i8, ptr %frames, i32 %frame.at",
    f"call ptr @run_gang({_GANG_PARAMETERS})",
]
_ROUND_START = """br label %round
round:
store i1 false, ptr %is_busy"""
_RESUME_GANG = """%peer.at = mul i32 %peer, %step
%handle = getelementptr i8, ptr %frames, i32 %peer.at
%is_done = call i1 @llvm.coro.done(ptr %handle)
br i1 %is_done, label %resumed, label %resume
resume:
store i1 true, ptr %is_busy
call void @llvm.coro.resume(ptr %handle)
br label %resumed
resumed:"""
_ROUND_END = """%again = load i1, ptr %is_busy
br i1 %again, label %round, label %rounds.done
rounds.done:"""
_COROUTINE_START = f"""%id = call token @llvm.coro.id(i32 64, ptr null, ptr null, ptr null)
%is_probe = icmp eq ptr %frame, null
br i1 %is_probe, label %probe, label %begin
probe:
%frame.bytes = call i64 @llvm.coro.size.i64()
%frame.field = getelementptr i64, ptr %state, i32 {State.FRAME_BYTES}
store i64 %frame.bytes, ptr %frame.field
ret ptr null
begin:
%handle = call ptr @llvm.coro.begin(token %id, ptr %frame)"""
_COROUTINE_END = """call i8 @llvm.coro.suspend(token none, i1 true)
br label %leave
leave:
call ENDING(ptr null, i1 false, token none)
ret ptr %handle"""
_MEASURE = """define void @measure_frame(ptr %state) {
call ptr @run_gang(ptr %state, i32 0, i32 0, i32 0, i32 0, ptr null)
ret void
}"""
_DECLARATIONS = """declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
declare i64 @llvm.coro.size.i64()
declare ptr @llvm.coro.begin(token, ptr)
declare i8 @llvm.coro.suspend(token, i1)
declare i1 @llvm.coro.done(ptr)
declare void @llvm.coro.resume(ptr)"""


def _find_entry(interface: Interface, name: str) -> tuple[spirv.EntryPointOp, list[int]]:
    for entry in interface.all(spirv.EntryPointOp):
        described = interface.entry_point(entry)
        if described.name == name and entry.execution_model is spirv.ExecutionModel.GLCompute:
            size = [each or 0 for each in described.workgroup_size or (0,)]
            if not 0 < prod(size) <= _MAX_INVOCATIONS:
                raise entry.error(f"needs a workgroup of 1 to {_MAX_INVOCATIONS} invocations")
            return entry, size
    raise Error(f"the module has no compute entry point '{name}'")


def _keep_only(module: Operation, name: str, variables: list[spirv.GlobalVariableOp]) -> None:
    """Drops what other entry points use, which may have no conversion."""
    names, kept = [name], {name, *[variable.sym_name for variable in variables]}
    for each in names:
        function = symbol_in(module, each)
        for op in reversed(list(function.walk())) if function else ():
            if "pure" in op.traits and not any(result.is_used for result in op.results):
                op.discard()
            elif isinstance(op, spirv.FunctionCallOp) and op.callee not in kept:
                kept.add(op.callee)
                names.append(op.callee)
    for op in module.regions[0].entry.ops:
        if "global_value" not in op.traits and symbol_name(op) not in kept:
            op.discard()
