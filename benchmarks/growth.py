"""How cost grows when the input grows tenfold, with the cost of starting up taken off."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

import shapes
from measure import WORK, Command, Cost, compare, median, ratio, write

_SPECS = 5000


def _net(costs: Sequence[Cost], base: Cost) -> list[Cost]:
    return [Cost(max(s - base.seconds, 1e-3), max(m - base.megabytes, 1)) for s, m in costs]


def _row(shape: str, work: str, size: int, command: Callable[[int], Command], runs: int) -> None:
    empty, small, large = compare(*[[command(n)] for n in (1, size // 10, size)], runs=runs)
    whole, net = ratio(large, small), ratio(_net(large, median(empty)), _net(small, median(empty)))
    print(
        f"| {shape} | {work} | {size:,} | {median(large).seconds:.2f} s "
        f"| {whole.seconds:.1f} ({net.seconds:.1f}) "
        f"| {whole.megabytes:.1f} ({net.megabytes:.1f}) |",
        flush=True,
    )


def report(programs: Path, runs: int) -> None:
    print(
        "\n| Shape | Work | Size | Time | Time, x10 (net) | Memory, x10 (net) |\n"
        + "|---" * 6
        + "|"
    )
    program = programs / "spvdialect"
    for shape, (make, size) in shapes.SHAPES.items():

        def round_trip(n: int, make: Callable[[int], str] = make) -> Command:
            return [program, "translate", "--test-spirv-roundtrip", write(f"{n}.mlir", make(n))]

        _row(shape, "text, binary, text", size, round_trip, runs)

    def generate(n: int) -> Command:
        specs = write(f"specs{n}/many/ops.yaml", shapes.many_specs(n)).parent
        return [program, "generate", specs, "-o", WORK / f"package{n}"]

    _row("many specs", "generate", _SPECS, generate, runs)
