"""The LLVM functions through which a gang loads and stores. Each checks its bounds.

`$T` is the type of a number; `$V`, `$O` and `$M` are vectors of such numbers,
of offsets and of flags; `$B` is an integer with a bit for each lane.
"""

from __future__ import annotations

from collections.abc import Sequence
from string import Template

from spvdialect.runner.cpu.code import Code, bits_in, mangle
from spvdialect.runner.cpu.patterns import Run, lines_and_steps, loads, runs_of, stores, vector
from spvdialect.runner.cpu.pointers import pattern_of, variables
from spvdialect.runner.cpu.values import Pointer

PLACE = "ptr %base, i32 %size, ptr %fault, i32 %site"
REPORT = "cmpxchg ptr %fault, i32 0, i32 %site monotonic monotonic"
"""Later faults often follow from the first."""
_LIMIT = "%limit = call i32 @llvm.usub.sat.i32(i32 %size, i32 $spare)"
_LIKELY = '!prof !{!"branch_weights", i32 2000, i32 1}'
_LIMITS = f"""{_LIMIT}
  %first_limit = insertelement $O poison, i32 %limit, i32 0
  %limits = shufflevector $O %first_limit, $O poison, $O zeroinitializer"""

_OFFSET = "i64 %offset, i1 %passes"
WITHIN_SIZE = f"""{_LIMIT}
  %wide_limit = zext i32 %limit to i64
  %fits = icmp ult i64 %offset, %wide_limit
  %place = getelementptr i8, ptr %base, i64 %offset
  br i1 %fits, label %access, label %stray, {_LIKELY}"""
_AT_OFFSET = f"""
  br i1 %passes, label %plausible, label %stray, {_LIKELY}
plausible:
  {WITHIN_SIZE}"""

_AT_OFFSETS = f"""
  {_LIMITS}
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

_GATHER = "$V @llvm.masked.gather.v$W$t.v${W}p0"
_SCATTER = "void @llvm.masked.scatter.v$W$t.v${W}p0"

_HELPERS = {
    "load_one": f"""$T @$name({PLACE}, {_OFFSET}) {{{_AT_OFFSET}
access:
  %value = load $T, ptr %place, align 1
  ret $T %value
stray:
  {REPORT}
  ret $T zeroinitializer
}}""",
    "store_one": f"""$T @$name({PLACE}, {_OFFSET}, $T %value) {{{_AT_OFFSET}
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
}
_APART = {"load": "gather", "store": "scatter"}
_MOVES = {"load": loads, "store": stores}

# If all lanes are within bounds and lie as expected, they need no check each.
_ALL_AT_ONCE = Template(f"""$V @$name({PLACE}, $operands, $parameters) {{
  $test
access:
  $moves
stray:
  $stray
  %found = call $V $apart({PLACE}, $O %offsets, $operands) cold
  ret $V %found
}}""")
_IN_ROWS = f"""%starts = shufflevector $O %offsets, $O poison, $starts
  %distances = sub $O %offsets, %starts
  %in_step = icmp eq $distances, %distances
  {_LIMITS}
  %fits = icmp ult $O %starts, %limits
  %is_right = and $M %in_step, %fits
  %right_bits = bitcast $M %is_right to $B
  %are_rows = icmp eq $B %right_bits, -1
  br i1 %are_rows, label %access, label %stray"""
_FAR_APART = {
    "load": f"""%places = getelementptr i8, ptr %place, $distances
  %values = call {_GATHER}(<$W x ptr> %places, i32 1, $M splat (i1 true), $V poison)
  ret $V %values""",
    "store": f"""%places = getelementptr i8, ptr %place, $distances
  call {_SCATTER}($V %values, <$W x ptr> %places, i32 1, $M %mask)
  ret $V zeroinitializer""",
}
_DECLARATIONS = {
    "@llvm.usub.sat": "i32 @llvm.usub.sat.i32(i32, i32)",
    _GATHER: f"{_GATHER}(<$W x ptr>, i32, $M, $V)",
    _SCATTER: f"{_SCATTER}($V, <$W x ptr>, i32, $M)",
}


def define(code: Code, name: str, type: str, template: str, **more: object) -> None:
    if name in code.helpers:
        return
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


def plain_helper(code: Code, kind: str, type: str) -> str:
    define(code, f"{kind}.{type}", type, _HELPERS[kind])
    return f"@{kind}.{type}"


def rows_helper(code: Code, kind: str, type: str) -> str:
    """For lanes of which nothing is known. Each line of a workgroup may turn out to be a row."""
    name, width, length = f"{kind}.{type}", bits_in(type) // 8, code.line_length
    if name not in code.helpers:
        lanes, starts = range(code.lanes), range(0, code.lanes, length)
        runs, moves = [Run(at, 0, {at + n: n for n in range(length)}) for at in starts], []
        for at in starts:
            moves.append(f"%start{at} = extractelement $O %offsets, i32 {at}")
            moves.append(f"%line{at} = getelementptr inbounds i8, ptr %base, i32 %start{at}")
        moves += _MOVES[kind](code, type, runs)
        define(
            code, name, type, _all_at_once(code, kind, type, ["$O %offsets"], _IN_ROWS, moves),
            spare=length * width - 1, starts=vector(lane - lane % length for lane in lanes),
            distances=vector(lane % length * width for lane in lanes),
        )  # fmt: skip
    return f"@{name}"


def pattern_helper(code: Code, kind: str, type: str, pointer: Pointer) -> str | None:
    """For pointers whose lanes lie as this one's do, if there is a way to move them at once.

    After the mask and the values, it takes what `as_one` gives, and the pointer's `variables`.
    """
    offsets, pattern = pointer.offset, pattern_of(pointer)
    name = f"{kind}.{type}.{code.patterns.setdefault(pattern[1:], len(code.patterns))}"
    if name in code.helpers:
        return f"@{name}"
    width, steps, places = bits_in(type) // 8, offsets.steps, lines_and_steps(offsets)
    moves, last = [], max(offsets.lines, default=0)
    if (kind == "load" or len({*places}) == len(places)) and (runs := runs_of(offsets, width)):
        for line in sorted({run.line for run in runs}):
            moves.append(f"%back{line} = mul i64 %pitch, {line - last}")
            moves.append(f"%line{line} = getelementptr i8, ptr %place, i64 %back{line}")
        moves += _MOVES[kind](code, type, runs)
    elif offsets.lines:
        return None
    # Were the vector of offsets a parameter, LLVM would often compute it before it is needed.
    stray = Code(code.lanes, code.line_length, code.converts_halves)
    stray.do(f"%offsets = freeze {stray.typed(pattern.checked_offset(stray))}")
    parameters = [_OFFSET, "i64 %pitch", *[code.typed(n, False) for n in variables(pattern)]]
    text = _all_at_once(
        code, kind, type, parameters, _AT_OFFSET, moves or [_FAR_APART[kind]], stray.lines()
    )
    distances = [step - min(steps) for step in steps]
    spare = min(max(distances) + width, 1 << 32) - 1
    define(code, name, type, text, spare=spare, distances=vector(distances))
    return f"@{name}"


def _all_at_once(
    code: Code,
    kind: str,
    type: str,
    parameters: list[str],
    test: str,
    moves: list[str],
    stray: Sequence[str] = (),
) -> str:
    return _ALL_AT_ONCE.substitute(
        operands="$M %mask" + ", $V %values" * (kind == "store"), parameters=", ".join(parameters),
        test=test, moves="\n  ".join(moves), stray="\n  ".join(stray),
        apart=plain_helper(code, _APART[kind], type), V="$V", O="$O", name="$name",
    )  # fmt: skip
