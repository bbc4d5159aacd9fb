"""The LLVM functions for atomic operations. `accesses` explains the names in their text.

Only a buffer needs the processor's atomics, since one thread runs a whole workgroup. Those must be
aligned, so a launch on a buffer that is not has only one thread.
"""

from __future__ import annotations

import re

from spvdialect.runner.cpu.accesses import AT_OFFSET, PLACE, REPORT, define
from spvdialect.runner.cpu.code import Code, bits_in
from spvdialect.runner.cpu.halves import converter

_PARAMETERS = f"{PLACE}, $O %offsets, $M %mask, $V %values, $V %others, i1 %is_shared"

_NEEDS_LOCK = """
  %address = ptrtoint ptr %place to i32
  %excess = and i32 %address, $spare
  %is_aligned = icmp eq i32 %excess, 0
  %needs_lock = and i1 %is_shared, %is_aligned
  br i1 %needs_lock, label %locked, label %plain"""

# Tries `%new` in place of `%old` until no other thread has come between.
_EXCHANGE = """
  %found = load atomic $I, ptr %place acquire, align $width
  br label %attempt
attempt:
  %old_bits = phi $I [%found, %locked], [%seen, %attempt]
  %old = bitcast $I %old_bits to $T
  UPDATE
  %new_bits = bitcast $T %new to $I
  %outcome = cmpxchg ptr %place, $I %old_bits, $I %new_bits acq_rel acquire
  %seen = extractvalue {$I, i1} %outcome, 0
  %is_done = extractvalue {$I, i1} %outcome, 1
  br i1 %is_done, label %done, label %attempt
done:"""

_ONE_LANE = f"""$T @$name({PLACE}, i32 %at, i1 %passes, $T %value, $T %other, i1 %is_shared) {{
  %offset = zext i32 %at to i64
  {AT_OFFSET}
access:{_NEEDS_LOCK}
locked:
  LOCKED
  ret $T %old
plain:
  %before = load $T, ptr %place, align 1
  %after = call $T $update($T %before, $T %value, $T %other)
  store $T %after, ptr %place, align 1
  ret $T %before
stray:
  {REPORT}
  ret $T zeroinitializer
}}"""
_BY_EXCHANGE = _EXCHANGE.replace("UPDATE", "%new = call $T $update($T %old, $T %value, $T %other)")
_BY_INSTRUCTION = "%old = atomicrmw $kind ptr %place, $T %value acq_rel"

_EACH_LANE = f"""$V @$name({_PARAMETERS}) noinline {{
entry:
  %all_offsets = alloca $O
  %all_values = alloca $V
  %all_others = alloca $V
  store $O %offsets, ptr %all_offsets
  store $V %values, ptr %all_values
  store $V %others, ptr %all_others
  %bits = bitcast $M %mask to $B
  %all = $widen $B %bits to i64
  br label %next
next:
  %left = phi i64 [%all, %entry], [%rest, %next]
  %lane = call i64 @llvm.cttz.i64(i64 %left, i1 true)
  %offset_at = getelementptr i32, ptr %all_offsets, i64 %lane
  %value_at = getelementptr $T, ptr %all_values, i64 %lane
  %other_at = getelementptr $T, ptr %all_others, i64 %lane
  %offset = load i32, ptr %offset_at
  %value = load $T, ptr %value_at
  %other = load $T, ptr %other_at
  %old = call $T $inner({PLACE}, i32 %offset, i1 1, $T %value, $T %other, i1 %is_shared)
  store $T %old, ptr %value_at
  %below = sub i64 %left, 1
  %rest = and i64 %left, %below
  %is_last = icmp eq i64 %rest, 0
  br i1 %is_last, label %end, label %next
end:
  %results = load $V, ptr %all_values
  ret $V %results
}}"""

# Threads that share a counter wait for each other, so all lanes change it in one go.
_ON_A_COPY = """store $T %old, ptr %copy
  %results = call $V $inner(ptr %copy, i32 $width, ptr %fault, i32 %site,
    $O zeroinitializer, $M %mask, $V %values, $V %others, i1 false)
  %new = load $T, ptr %copy"""
_ONE_PLACE = f"""$V @$name({_PARAMETERS}) noinline {{
  %copy = alloca $T
  %at = extractelement $O %offsets, i32 0
  %offset = zext i32 %at to i64
  %passes = or i1 true, true
  {AT_OFFSET}
access:{_NEEDS_LOCK}
locked:{_EXCHANGE.replace("UPDATE", _ON_A_COPY)}
  ret $V %results
stray:
  br label %plain
plain:
  %apart = call $V $inner({_PARAMETERS})
  ret $V %apart
}}"""

_FLOAT_CHOICE = """%is_better = fcmp {} $T %value, %old
  %is_nan = fcmp uno $T %old, %old
  %takes = or i1 %is_better, %is_nan"""
_CHOICES = {
    "xchg": "%takes = or i1 true, true",
    "cmpxchg": "%takes = icmp eq $T %old, %other",
    "min": "%takes = icmp slt $T %value, %old",
    "max": "%takes = icmp sgt $T %value, %old",
    "umin": "%takes = icmp ult $T %value, %old",
    "umax": "%takes = icmp ugt $T %value, %old",
    "fmin": _FLOAT_CHOICE.format("olt"),
    "fmax": _FLOAT_CHOICE.format("ogt"),
}


def update_helper(code: Code, kind: str, type: str, *, in_one_place: bool) -> str:
    """`kind` is one of `atomicrmw`'s, or `cmpxchg`."""
    name = f"{kind}.{type}"
    define(code, name, type, _new_value(code, kind, type))
    locked = _BY_INSTRUCTION if kind in ("add", "sub") else _BY_EXCHANGE
    layers = {"one": _ONE_LANE.replace("LOCKED", locked)}
    if code.is_wide:
        layers["each"] = _EACH_LANE
    if code.is_wide and in_one_place:
        layers["all"] = _ONE_PLACE
    inner, bits = "", bits_in(type)
    for layer, template in layers.items():
        words = {"kind": kind, "I": f"i{bits}", "width": bits // 8, "update": f"@{name}"}
        widen = "zext" if code.lanes < 64 else "bitcast"
        define(code, f"{name}.{layer}", type, template, inner=inner, widen=widen, **words)
        inner = f"@{name}.{layer}"
    return inner


def _new_value(code: Code, kind: str, type: str) -> str:
    text = f"%new = {kind} $T %old, %value"
    if kind in _CHOICES:
        text = f"{_CHOICES[kind]}\n  %new = select i1 %takes, $T %value, $T %old"
    if kind.startswith("f") and type == "i16":
        widen, narrow = converter(code, "widen"), converter(code, "narrow")
        in_floats = re.sub(r"%(old|value|new)", r"%\1.wide", text).replace("$T", "float")
        text = f"""%old.wide = call float {widen}(i16 %old)
  %value.wide = call float {widen}(i16 %value)
  {in_floats}
  %new = call i16 {narrow}(float %new.wide)"""
    return f"$T @$name($T %old, $T %value, $T %other) alwaysinline {{\n  {text}\n  ret $T %new\n}}"
