"""How the time of `-O` grows when a function grows tenfold, in each way that it can."""

from __future__ import annotations

import gc
import statistics
import subprocess
import time
from collections.abc import Callable

import spvdialect
from measure import WORK, peer, write

_SIZE = 1000
_HEAD = """#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { int d[]; };
"""


def _main(body: str, before: str = "") -> str:
    return f"{_HEAD}{before}\nvoid main() {{ int x = d[0];\n{body}\nd[1] = x; }}\n"


def _each(count: int, line: str) -> str:
    """`@` is the number of the line, and `$` that of the next."""
    return "".join(line.replace("@", str(n)).replace("$", str(n + 1)) + "\n" for n in range(count))


_SHAPES: dict[str, Callable[[int], str]] = {
    "selections in a row": lambda n: _main(_each(n, "if (d[@] > x) d[$] = x += @; else x ^= $;")),
    "a chain of `else if`": lambda n: _main(_each(n, "if (x == @) x = d[d[@]]++; else") + "x = 0;"),
    "cases of a switch": lambda n: _main(f"switch (x) {{{_each(n, 'case @: x += d[@]; break;')}}}"),
    "loops": lambda n: _main(_each(n, "for (int k = 0; k < d[@]; k++) x += d[k];")),
    "breaks of one loop": lambda n: _main(
        f"while (x > 0) {{{_each(n, 'x += d[@]; if (x == @) break;')}}}"
    ),
    "variables that live long": lambda n: _main(
        _each(n, "int v@ = d[@];")
        + _each(n, "if (x > @) d[2] = v@ += x;")
        + _each(n, "x = x * 3 + v@;")
    ),
    "private globals": lambda n: _main(_each(n, "g@ = x + @; x ^= g@ * 3;"), _each(n, "int g@;")),
    "elements of an array": lambda n: _main(
        f"int a[{n}];" + _each(n, "a[@] = d[@];") + _each(n, "x = x * 3 + a[@];")
    ),
    "calls of one function": lambda n: _main(
        _each(n, "x = f(x, @);"),
        "int f(int a, int b) { if (a > b) return d[a]; d[b] = a; return a * b; }",
    ),
    "a chain of calls": lambda n: _main(
        f"x = f{n}(x);",
        "int f0(int a) { return a; }" + _each(n, "int f$(int a) { return f@(a * 3) + d[@]; }"),
    ),
    "returns of one function": lambda n: _main(
        "x = f(x);",
        f"int f(int a) {{{_each(n, 'int t@ = d[a + @]; if (t@ > 3) return t@;')} return 0; }}",
    ),
}


def _compiled(source: str) -> bytes:
    binary = WORK / "grown.spv"
    command = [peer("glslang"), "-V", write("grown.comp", source), "-o", binary]
    subprocess.run(command, check=True, capture_output=True)
    return binary.read_bytes()


def _seconds(binary: bytes) -> float:
    module = spvdialect.deserialize(binary)
    gc.collect()
    start = time.process_time()
    spvdialect.optimize(module)
    return time.process_time() - start


def main() -> None:
    print(f"\n| {_SIZE:,} of | Time | Time, x10 |\n|---|---|---|")
    for shape, make in _SHAPES.items():
        binaries = [_compiled(make(size)) for size in (_SIZE // 10, _SIZE)]
        rounds = [list(map(_seconds, binaries)) for _ in range(4)][1:]  # the first loads modules
        seconds = statistics.median(large for _, large in rounds)
        growth = statistics.median(large / small for small, large in rounds)
        print(f"| {shape} | {seconds:.2f} s | {growth:.1f} |", flush=True)


if __name__ == "__main__":
    main()
