"""How cost grows when the input grows tenfold, with the cost of starting up taken off."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import inputs
from measure import WORK, Command, compare, write

_SPECS = 5000


def _row(shape: str, work: str, size: int, command: Callable[[int], Command], runs: int) -> None:
    base, small, large = compare(*[[command(n)] for n in (1, size // 10, size)], runs=runs)
    time = (large.seconds - base.seconds) / max(small.seconds - base.seconds, 1e-3)
    memory = (large.megabytes - base.megabytes) / max(small.megabytes - base.megabytes, 1)
    print(
        f"| {shape} | {work} | {size:,} | {large.seconds:.2f} s "
        f"| {large.seconds / small.seconds:.1f} ({time:.1f}) "
        f"| {large.megabytes / small.megabytes:.1f} ({memory:.1f}) |",
        flush=True,
    )


def report(programs: Path, runs: int) -> None:
    print(
        "\n| Shape | Work | Size | Time | Time, x10 (net) | Memory, x10 (net) |\n"
        + "|---" * 6
        + "|"
    )
    program = programs / "spvdialect"
    for shape, (make, size) in inputs.SHAPES.items():

        def round_trip(n: int, make: Callable[[int], str] = make) -> Command:
            return [program, "translate", "--test-spirv-roundtrip", write(f"{n}.mlir", make(n))]

        _row(shape, "text, binary, text", size, round_trip, runs)

    def generate(n: int) -> Command:
        specs = write(f"specs{n}/many/ops.yaml", inputs.many_specs(n)).parent
        return [program, "generate", specs, "-o", WORK / f"package{n}"]

    _row("many specs", "generate", _SPECS, generate, runs)
