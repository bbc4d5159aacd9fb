"""The LLVM functions through which a gang loads and stores. Each checks its bounds.

`$T` is the type of a number; `$V`, `$O` and `$M` are vectors of such numbers,
of offsets and of flags; `$B` is an integer with a bit for each lane.
"""

from __future__ import annotations

from collections.abc import Iterable
from string import Template

from spvdialect.runner.cpu.code import Code, bits_in, mangle

PLACE = "ptr %base, i32 %size, ptr %fault, i32 %site"
REPORT = "cmpxchg ptr %fault, i32 0, i32 %site monotonic monotonic"
"""Later faults often follow from the first."""
_LIMIT = "%limit = call i32 @llvm.usub.sat.i32(i32 %size, i32 $spare)"
_LIKELY = '!prof !{!"branch_weights", i32 2000, i32 1}'
_MAX_SPREAD = 4
"""Up to this many numbers for each lane, moving all that lie between beats moving each alone."""

AT_OFFSET = f"""
  {_LIMIT}
  %fits = icmp ult i32 %offset, %limit
  %place = getelementptr i8, ptr %base, i32 %offset
  br i1 %fits, label %access, label %stray, {_LIKELY}"""

_AT_OFFSETS = f"""
  {_LIMIT}
  %first_limit = insertelement $O poison, i32 %limit, i32 0
  %limits = shufflevector $O %first_limit, $O poison, $O zeroinitializer
  %fits = icmp ult $O %offsets, %limits
  %places = getelementptr i8, ptr %base, $O %offsets
  %chosen = and $M %fits, %mask
  %strays = xor $M %chosen, %mask
  %stray_bits = bitcast $M %strays to $B
  %is_clean = icmp eq $B %stray_bits, 0
  br i1 %is_clean, label %access, label %stray
stray:
  {REPORT}
  br label %access
access:"""

_ROW_OR_NOT = """
  %first = extractelement $O %offsets, i32 0
  %firsts = shufflevector $O %offsets, $O poison, $O zeroinitializer
  %distances = sub $O %offsets, %firsts
  %in_step = icmp eq $O %distances, $row
  %row_bits = bitcast $M %in_step to $B
  %is_row = icmp eq $B %row_bits, -1
  %lowest = select i1 %is_row, i32 %first, i32 -1"""

_GATHER = "$V @llvm.masked.gather.v$W$t.v${W}p0"
_SCATTER = "void @llvm.masked.scatter.v$W$t.v${W}p0"
_MASKED_STORE = "void @llvm.masked.store.v$span$t.p0"

_HELPERS = {
    "load_one": f"""$T @$name({PLACE}, i32 %offset) {{{AT_OFFSET}
access:
  %value = load $T, ptr %place, align 1
  ret $T %value
stray:
  {REPORT}
  ret $T zeroinitializer
}}""",
    "store_one": f"""$T @$name({PLACE}, i32 %offset, $T %value) {{{AT_OFFSET}
access:
  store $T %value, ptr %place, align 1
  ret $T zeroinitializer
stray:
  {REPORT}
  ret $T zeroinitializer
}}""",
    "gather": f"""$V @$name({PLACE}, $O %offsets, $M %mask) noinline {{{_AT_OFFSETS}
  %values = call {_GATHER}(<$W x ptr> %places, i32 1, $M %chosen, $V zeroinitializer)
  ret $V %values
}}""",
    "scatter": f"""$V @$name({PLACE}, $O %offsets, $M %mask, $V %values) noinline {{{_AT_OFFSETS}
  call {_SCATTER}($V %values, <$W x ptr> %places, i32 1, $M %chosen)
  ret $V zeroinitializer
}}""",
    # Where nothing is known of the offsets, they may still turn out to form a row.
    "load": f"""$V @$name({PLACE}, $O %offsets, $M %mask) {{{_ROW_OR_NOT}
  %values = call $V $in_row({PLACE}, $O %offsets, $M %mask, i32 %lowest) alwaysinline
  ret $V %values
}}""",
    "store": f"""$V @$name({PLACE}, $O %offsets, $M %mask, $V %values) {{{_ROW_OR_NOT}
  call $V $in_row({PLACE}, $O %offsets, $M %mask, $V %values, i32 %lowest) alwaysinline
  ret $V zeroinitializer
}}""",
}

# The lanes' places form a known pattern, whose lowest offset is `%offset`. If all of them are
# within bounds, one check will do. `$S` is a vector as long as the pattern.
_PATTERNS = {
    "load": f"""$V @$name({PLACE}, $O %offsets, $M %mask, i32 %offset) {{{AT_OFFSET}
access:
  MOVE
stray:
  %gathered = call $V $apart({PLACE}, $O %offsets, $M %mask) cold
  ret $V %gathered
}}""",
    "store": f"""$V @$name({PLACE}, $O %offsets, $M %mask, $V %values, i32 %offset) {{{AT_OFFSET}
access:
  MOVE
  ret $V zeroinitializer
stray:
  call $V $apart({PLACE}, $O %offsets, $M %mask, $V %values) cold
  ret $V zeroinitializer
}}""",
}
_CLOSE_MOVES = {
    "load": """%all = load $S, ptr %place, align 1
  %values = shufflevector $S %all, $S poison, $picks
  ret $V %values""",
    "store": f"""%spread = shufflevector $V %values, $V poison, $places
  %chosen = shufflevector $M %mask, $M zeroinitializer, $places
  %bits = bitcast <$span x i1> %chosen to i$span
  %is_all = icmp eq i$span %bits, -1
  br i1 %is_all, label %all, label %some
all:
  store $S %spread, ptr %place, align 1
  ret $V zeroinitializer
some:
  call {_MASKED_STORE}($S %spread, ptr %place, i32 1, <$span x i1> %chosen)""",
}
_FAR_MOVES = {
    "load": f"""%places = getelementptr i8, ptr %place, $distances
  %values = call {_GATHER}(<$W x ptr> %places, i32 1, $M splat (i1 true), $V poison)
  ret $V %values""",
    "store": f"""%places = getelementptr i8, ptr %place, $distances
  call {_SCATTER}($V %values, <$W x ptr> %places, i32 1, $M %mask)""",
}
_DECLARATIONS = {
    "@llvm.usub.sat": "i32 @llvm.usub.sat.i32(i32, i32)",
    "@llvm.cttz": "$B @llvm.cttz.$B($B, i1)",
    _GATHER: f"{_GATHER}(<$W x ptr>, i32, $M, $V)",
    _SCATTER: f"{_SCATTER}($V, <$W x ptr>, i32, $M)",
    _MASKED_STORE: f"{_MASKED_STORE}($S, ptr, i32, <$span x i1>)",
}


def define(code: Code, name: str, type: str, template: str, **more: object) -> None:
    lanes = code.lanes
    words = {
        "name": name, "T": type, "t": mangle(type), "W": lanes, "B": f"i{lanes}",
        "V": code.spell(type), "O": code.spell("i32"), "M": code.spell("i1"),
        "spare": bits_in(type) // 8 - 1, **more,
    }  # fmt: skip
    code.helpers[name] = f"define internal {Template(template).substitute(words)}"
    for mark, declaration in _DECLARATIONS.items():
        if mark in template:
            declared = Template(declaration).substitute(words)
            code.helpers[declared.partition("(")[0]] = f"declare {declared}"


def access_helper(code: Code, kind: str, type: str) -> str:
    name, more = f"{kind}.{type}", {}
    if name not in code.helpers:
        if kind in _PATTERNS:
            row = code.lane_numbers(bits_in(type) // 8)
            more = {"row": code.spread(row), "in_row": pattern_helper(code, kind, type, row.steps)}
        define(code, name, type, _HELPERS[kind], **more)
    return f"@{name}"


def pattern_helper(code: Code, kind: str, type: str, steps: tuple[int, ...]) -> str:
    """For a load or a store whose lanes are known to lie `steps` apart."""
    width, distances = bits_in(type) // 8, [step - min(steps) for step in steps]
    name = ".".join([kind, type, *map(str, distances)])
    if name not in code.helpers:
        picks = [distance // width for distance in distances]
        is_clear = kind == "load" or len(set(picks)) == len(picks)
        moves = _CLOSE_MOVES if is_close(steps, width) and is_clear else _FAR_MOVES
        span = max(picks) + 1 if moves is _CLOSE_MOVES else 1
        places = [picks.index(n) if n in picks else code.lanes for n in range(span)]
        define(
            code, name, type, _PATTERNS[kind].replace("MOVE", moves[kind]),
            apart=access_helper(code, "gather" if kind == "load" else "scatter", type),
            spare=min(max(distances) + width, 1 << 32) - 1, span=span, S=f"<{span} x {type}>",
            picks=_vector(picks), places=_vector(places), distances=_vector(distances),
        )  # fmt: skip
    return f"@{name}"


def is_close(steps: tuple[int, ...], width: int) -> bool:
    if not steps or any(step % width for step in steps):
        return False
    return max(steps) - min(steps) < _MAX_SPREAD * len(steps) * width


def _vector(numbers: Iterable[int]) -> str:
    parts = [f"i32 {number}" for number in numbers]
    return f"<{len(parts)} x i32> <{', '.join(parts)}>"
