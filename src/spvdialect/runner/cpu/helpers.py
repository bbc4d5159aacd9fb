"""The LLVM functions through which a gang reaches memory. Each checks its bounds.

`$T` is the type of a number; `$V`, `$O` and `$M` are vectors of such numbers,
of offsets and of flags; `$B` is an integer with a bit for each lane.
"""

from __future__ import annotations

import re
from string import Template

from spvdialect.runner.cpu.code import Code, bits_in, mangle
from spvdialect.runner.cpu.halves import converter

_PLACE = "ptr %base, i32 %size, ptr %fault, i32 %site"
_LIMIT = "%limit = call i32 @llvm.usub.sat.i32(i32 %size, i32 $spare)"

_IS_ROW = """
  %first = extractelement $O %offsets, i32 0
  %steps = sub $O %offsets, $steps
  %firsts = shufflevector $O %offsets, $O poison, $O zeroinitializer
  %in_step = icmp eq $O %steps, %firsts
  %row_bits = bitcast $M %in_step to $B
  %is_row = icmp eq $B %row_bits, -1
  %row_limit = call i32 @llvm.usub.sat.i32(i32 %size, i32 $row_spare)
  %row_fits = icmp ult i32 %first, %row_limit
  %is_whole_row = and i1 %is_row, %row_fits
  %row = getelementptr i8, ptr %base, i32 %first"""

_ONE_LANE = f"""
define internal $T @$name({_PLACE}, i32 %offset PARAMETERS) {{
  {_LIMIT}
  %fits = icmp ult i32 %offset, %limit
  br i1 %fits, label %access, label %stray
access:
  %place = getelementptr i8, ptr %base, i32 %offset
  %old = load $T, ptr %place, align 1
  UPDATE
  ret $T %old
stray:
  store i32 %site, ptr %fault
  ret $T zeroinitializer
}}"""

_EACH_LANE = f"""
define internal $V @$name({_PLACE}, $O %offsets, $M %mask, $V %values, $V %others) noinline {{
entry:
  %all = bitcast $M %mask to $B
  br label %next
next:
  %left = phi $B [%all, %entry], [%rest, %next]
  %results = phi $V [zeroinitializer, %entry], [%more, %next]
  %lane = call $B @llvm.cttz.$B($B %left, i1 true)
  %offset = extractelement $O %offsets, $B %lane
  %value = extractelement $V %values, $B %lane
  %other = extractelement $V %others, $B %lane
  %result = call $T @$needed({_PLACE}, i32 %offset, $T %value, $T %other) alwaysinline
  %more = insertelement $V %results, $T %result, $B %lane
  %below = sub $B %left, 1
  %rest = and $B %left, %below
  %is_last = icmp eq $B %rest, 0
  br i1 %is_last, label %end, label %next
end:
  ret $V %more
}}"""

_TEMPLATES = {
    "load_one": _ONE_LANE.replace(" PARAMETERS", "").replace("UPDATE", ""),
    "store_one": _ONE_LANE.replace(" PARAMETERS", ", $T %value").replace(
        "UPDATE", "store $T %value, ptr %place, align 1"
    ),
    "load": f"""
define internal $V @$name({_PLACE}, $O %offsets, $M %mask) {{{_IS_ROW}
  br i1 %is_whole_row, label %in_row, label %not_in_row
in_row:
  %values = load $V, ptr %row, align 1
  ret $V %values
not_in_row:
  %same = icmp eq $O %offsets, %firsts
  %same_bits = bitcast $M %same to $B
  %is_one = icmp eq $B %same_bits, -1
  {_LIMIT}
  %fits = icmp ult i32 %first, %limit
  %is_one_within = and i1 %is_one, %fits
  br i1 %is_one_within, label %in_one, label %apart
in_one:
  %one = load $T, ptr %row, align 1
  %in_first = insertelement $V poison, $T %one, i32 0
  %copies = shufflevector $V %in_first, $V poison, $O zeroinitializer
  ret $V %copies
apart:
  %gathered = call $V @$needed({_PLACE}, $O %offsets, $M %mask) cold
  ret $V %gathered
}}""",
    "gather": f"""
define internal $V @$name({_PLACE}, $O %offsets, $M %mask) noinline {{
  {_LIMIT}
  %first_limit = insertelement $O poison, i32 %limit, i32 0
  %limits = shufflevector $O %first_limit, $O poison, $O zeroinitializer
  %fits = icmp ult $O %offsets, %limits
  %strays = select $M %fits, $M zeroinitializer, $M %mask
  %stray_bits = bitcast $M %strays to $B
  %is_clean = icmp eq $B %stray_bits, 0
  br i1 %is_clean, label %checked, label %stray
stray:
  store i32 %site, ptr %fault
  %is_empty = icmp eq i32 %limit, 0
  br i1 %is_empty, label %empty, label %checked
empty:
  ret $V zeroinitializer
checked:
  %safe = select $M %fits, $O %offsets, $O zeroinitializer
  %places = getelementptr i8, ptr %base, $O %safe
  %values = call $V @llvm.masked.gather.$mangled(
    <$W x ptr> %places, i32 1, $M splat (i1 true), $V poison)
  %found = select $M %fits, $V %values, $V zeroinitializer
  ret $V %found
}}
declare $V @llvm.masked.gather.$mangled(<$W x ptr>, i32, $M, $V)""",
    "store": f"""
define internal $V @$name({_PLACE}, $O %offsets, $M %mask, $V %values) {{{_IS_ROW}
  %mask_bits = bitcast $M %mask to $B
  %is_all = icmp eq $B %mask_bits, -1
  %is_plain = and i1 %is_whole_row, %is_all
  br i1 %is_plain, label %in_row, label %apart
in_row:
  store $V %values, ptr %row, align 1
  ret $V zeroinitializer
apart:
  call $V @$needed({_PLACE}, $O %offsets, $M %mask, $V %values, $V %values) cold
  ret $V zeroinitializer
}}""",
}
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
_NEEDS = {"load": "gather", "store": "xchg"}


def _update(code: Code, kind: str, type: str) -> str:
    """One thread runs all gangs, so an atomic need not be LLVM's, which must be aligned."""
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
    update = f"{text}\n  store $T %new, ptr %place, align 1"
    return _ONE_LANE.replace(" PARAMETERS", ", $T %value, $T %other").replace("UPDATE", update)


def helper(code: Code, kind: str, type: str) -> str:
    """The name of a function: a template or an atomic operation, with `_one` for one lane."""
    name, size, lanes = f"{kind}.{type}", bits_in(type) // 8, code.lanes
    if name not in code.helpers:
        text, needed = _TEMPLATES.get(kind), _NEEDS.get(kind)
        if text is None and kind.endswith("_one"):
            text = _update(code, kind.removesuffix("_one"), type)
        elif text is None:
            text, needed = _EACH_LANE, f"{kind}_one"
        code.helpers[name] = Template(text).substitute(
            needed=needed and helper(code, needed, type)[1:],
            name=name, T=type, V=code.spell(type), O=code.spell("i32"), M=code.spell("i1"),
            W=lanes, B=f"i{lanes}", spare=size - 1, row_spare=size * lanes - 1,
            steps=code.lane_numbers(size).text, mangled=f"v{lanes}{mangle(type)}.v{lanes}p0",
        )  # fmt: skip
        code.helpers["cttz"] = f"declare i{lanes} @llvm.cttz.i{lanes}(i{lanes}, i1)"
        code.helpers["usub.sat"] = "declare i32 @llvm.usub.sat.i32(i32, i32)"
    return f"@{name}"
