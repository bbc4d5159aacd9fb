"""The LLVM functions for atomic operations. `accesses` explains the names in their text.

Only a buffer needs the processor's atomics, since one thread runs a whole workgroup. Those must be
aligned, so a launch on a buffer that is not has only one thread.
"""

from __future__ import annotations

import re

from spvdialect.runner.cpu.accesses import PLACE, REPORT, WITHIN_SIZE, define
from spvdialect.runner.cpu.code import Code, bits_in
from spvdialect.runner.cpu.halves import converter
from spvdialect.runner.cpu.turns import in_turn

_SHARED = f"{PLACE}, i1 %is_shared"
_PARAMETERS = f"$M %mask, $O %offsets, $V %values, $V %others, {_SHARED}"

_AT = f"""
  %offset = zext i32 %at to i64
  {WITHIN_SIZE}"""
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

_ONE_LANE = f"""$T @$name(i32 %at, $T %value, $T %other, {_SHARED}) {{{_AT}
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

# Threads that share a counter wait for each other, so all lanes change it in one go.
_ON_A_COPY = """store $T %old, ptr %copy
  %results = call $V $inner($M %mask, $O zeroinitializer, $V %values, $V %others,
    ptr %copy, i32 $width, ptr %fault, i32 %site, i1 false)
  %new = load $T, ptr %copy"""
_ONE_PLACE = f"""$V @$name({_PARAMETERS}) noinline {{
  %copy = alloca $T
  %at = extractelement $O %offsets, i32 0
  {_AT}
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
    name, bits = f"{kind}.{type}", bits_in(type)
    words = {"kind": kind, "I": f"i{bits}", "width": bits // 8, "update": f"@{name}"}
    locked = _BY_INSTRUCTION if kind in ("add", "sub") else _BY_EXCHANGE
    define(code, name, type, _new_value(code, kind, type))
    define(code, f"{name}.one", type, _ONE_LANE.replace("LOCKED", locked), **words)
    if not code.is_wide:
        return f"@{name}.one"
    each = in_turn(code, type, f"@{name}.one", ["i32", type, type], _SHARED)
    if not in_one_place:
        return each
    define(code, f"{name}.all", type, _ONE_PLACE, inner=each, **words)
    return f"@{name}.all"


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
