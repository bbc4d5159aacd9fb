"""The LLVM function `run_row`, which takes one thread through some strips of a row.

The thread's scratch memory holds the workgroup's variables, then the gangs' own, then their frames.
"""

from __future__ import annotations

from spvdialect.runner.cpu.code import Code
from spvdialect.runner.cpu.grid import Grid
from spvdialect.runner.cpu.machine import llvm_binding
from spvdialect.runner.cpu.memory import Memory
from spvdialect.runner.cpu.state import State, field, unless_stopped

_PLACE = "i32 %strip, i32 %middle, i32 %outer, i32 %layer, i32 %gang"
_GANG_PARAMETERS = f"ptr %state, ptr %shared, {_PLACE}, ptr %frame"
_ROW = ("%first", "%last", "%middle", "%outer")


def frames_offset(grid: Grid, memory: Memory, suspends: bool) -> int:
    return memory.shared_bytes + memory.own_bytes * (grid.gangs if suspends else 1)


def functions_around(
    code: Code,
    body: list[str],
    grid: Grid,
    memory: Memory,
    suspends: bool,
    state_bytes: int,
) -> list[str]:
    """`body` is a gang's code."""
    fields = [
        line for n, a in enumerate("xyz") for line in field(f"%count.{a}", "i32", State.GROUPS + n)
    ]
    fields += [
        f"%all_own = getelementptr i8, ptr %shared, i64 {memory.shared_bytes}",
        f"%own = getelementptr [{memory.own_bytes * suspends} x i8], ptr %all_own, i32 %gang",
    ]
    ending = f"{'void' if llvm_binding().llvm_version_info[0] >= 22 else 'i1'} @llvm.coro.end"
    start, end, kind = "", "ret ptr null", "alwaysinline"
    strip = _loop("gang", 0, grid.gangs, [_CALL_GANG.replace("%frame", "null")])
    if suspends:
        start, end, kind = _START, _END.replace("ENDING", ending), "presplitcoroutine"
        strip = _in_rounds(grid.gangs, frames_offset(grid, memory, suspends))
    clear = f"call void @llvm.memset.p0.i64(ptr %shared, i8 0, i64 {memory.shared_bytes}, i1 false)"
    # Loops often read what the rest of their workgroup has read. Other code streams along lines.
    loops = [("strip", "%first", "%last"), ("layer", 0, grid.layers)]
    outer, inner = loops if code.deepest_loop else loops[::-1]
    row = _loop(*outer, _loop(*inner, [clear, *strip, *unless_stopped("%go_on")]))
    state = f"ptr noalias align 8 dereferenceable({state_bytes}) %state"
    parameters = ", ".join(f"i64 {name}.word" for name in _ROW)
    return [
        f"define internal ptr @run_gang({_GANG_PARAMETERS}) {kind} {{",
        *code.allocas, start, *fields, *body, "br label %end", "end:", end,
        "}",
        f"define void @run_row({state}, ptr noalias align 64 %shared, {parameters}) {{",
        *[f"{name} = trunc i64 {name}.word to i32" for name in _ROW],
        "%is_busy = alloca i1", *row, "br label %end", "end:",
        "ret void",
        "}",
        *[_MEASURE] * suspends, _DECLARATIONS, f"declare {ending}(ptr, i1, token)",
    ]  # fmt: skip


def _loop(counter: str, first: object, end: object, body: list[str]) -> list[str]:
    """Runs at least once."""
    return [
        f"br label %{counter}.start",
        f"{counter}.start:",
        f"br label %{counter}.loop",
        f"{counter}.loop:",
        f"%{counter} = phi i32 [{first}, %{counter}.start], [%{counter}.next, %{counter}.end]",
        *body,
        f"br label %{counter}.end",
        f"{counter}.end:",
        f"%{counter}.next = add i32 %{counter}, 1",
        f"%{counter}.more = icmp ult i32 %{counter}.next, {end}",
        f"br i1 %{counter}.more, label %{counter}.loop, label %{counter}.done, !llvm.loop !0",
        f"{counter}.done:",
    ]


def _in_rounds(gangs: int, frames_offset: int) -> list[str]:
    """With barriers, a gang is a coroutine. A workgroup starts each, then resumes them in turn."""
    return [
        f"%frames = getelementptr i8, ptr %shared, i64 {frames_offset}",
        *field("%step", "i32", State.FRAME_BYTES),
        *_loop("gang", 0, gangs, [_FIND_FRAME, _CALL_GANG]),
        _ROUND_START, *_loop("peer", 0, gangs, [_RESUME_GANG]), _ROUND_END,
    ]  # fmt: skip


_CALL_GANG = f"call ptr @run_gang({_GANG_PARAMETERS})"
_FIND_FRAME = """%frame.at = mul i32 %gang, %step
%frame = getelementptr i8, ptr %frames, i32 %frame.at"""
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
_START = """%id = call token @llvm.coro.id(i32 64, ptr null, ptr null, ptr null)
%is_probe = icmp eq ptr %frame, null
br i1 %is_probe, label %probe, label %begin
probe:
%frame.bytes = call i64 @llvm.coro.size.i64()
store i64 %frame.bytes, ptr %shared
ret ptr null
begin:
%handle = call ptr @llvm.coro.begin(token %id, ptr %frame)"""
_END = """call i8 @llvm.coro.suspend(token none, i1 true)
br label %leave
leave:
call ENDING(ptr null, i1 false, token none)
ret ptr %handle"""
_MEASURE = """define void @measure_frame(ptr %bytes) {
call ptr @run_gang(ptr null, ptr %bytes, i32 0, i32 0, i32 0, i32 0, i32 0, ptr null)
ret void
}"""
_DECLARATIONS = """!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
declare i64 @llvm.coro.size.i64()
declare ptr @llvm.coro.begin(token, ptr)
declare i8 @llvm.coro.suspend(token, i1)
declare i1 @llvm.coro.done(ptr)
declare void @llvm.coro.resume(ptr)"""
