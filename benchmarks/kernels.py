"""The CPU device beside Taichi and Numba, in wall time on all cores. Run by `run.py`.

Each side runs each kernel in a process of its own, in turn, and its result is checked.
"""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

ROUNDS = 5
SECONDS = 0.3
"""For how long a process repeats its kernel."""
PEERS = [name for name in ("taichi", "numba") if find_spec(name)]


class Case(NamedTuple):
    kernel: str
    arguments: tuple[Any, ...]
    is_right: Callable[[Any], bool]
    """It is given what the first launch returns."""


def _floats(*shape: int) -> Any:
    return np.random.default_rng(shape).random(shape, dtype=np.float32)


def _saxpy(count: int) -> Case:
    x, y = _floats(count), np.ones(count, np.float32)
    return Case("saxpy", (2.0, x, y), lambda _: np.allclose(y, 2 * x + 1))


def _matmul(side: int) -> Case:
    a, b, c = _floats(3, side, side)
    return Case("matmul", (a, b, c), lambda _: np.allclose(c, np.einsum("ik,kj", a, b), 1e-4))


def _reduction(kernel: str, count: int) -> Case:
    values = _floats(count)
    return Case(kernel, (values,), lambda total: abs(total / values.sum() - 1) < 1e-3)


def _stencil(side: int) -> Case:
    old, new = _floats(2, side, side)
    mean = (old[:-2, 1:-1] + old[2:, 1:-1] + old[1:-1, :-2] + old[1:-1, 2:]) / 4
    return Case("stencil", (old, new), lambda _: np.allclose(new[1:-1, 1:-1], mean))


def _mandelbrot() -> Case:
    counts = np.empty((768, 1024), np.int32)
    arguments = counts, 256, -2.25, 1.125, 3 / 1024
    return Case("mandelbrot", arguments, lambda _: 0.22 < (counts == 256).mean() < 0.24)


CASES: dict[str, Callable[[], Case]] = {
    "One more dispatch: saxpy, 256 floats": lambda: _saxpy(256),
    "One more dispatch: matmul, 16 x 16": lambda: _matmul(16),
    "saxpy, 4,000,000 floats": lambda: _saxpy(4_000_000),
    "matmul, 512 x 512": lambda: _matmul(512),
    "Reduction, 4,000,000 floats, striding the grid": lambda: _reduction("reduction", 4_000_000),
    "The same, a share to each workgroup": lambda: _reduction("reduction_in_shares", 4_000_000),
    "Stencil, 2048 x 2048": lambda: _stencil(2048),
    "Mandelbrot, 1024 x 768": _mandelbrot,
}


def _time_here(side: str, name: str) -> dict[str, float]:
    """The first result counts from before the side's import, and uses no cache on disk."""
    case, start = CASES[name](), perf_counter()
    kernel = getattr(import_module(f"sides.{side}"), case.kernel)
    result = kernel(*case.arguments)
    first, times = perf_counter() - start, []
    if not case.is_right(result):
        raise SystemExit(f"{side} gets '{name}' wrong")
    while sum(times) < SECONDS and len(times) < 2000:
        start = perf_counter()
        kernel(*case.arguments)
        times.append(perf_counter() - start)
    return {"again": statistics.median(times), "first": first}


def _time(side: str, name: str) -> dict[str, float]:
    done = subprocess.run(
        [sys.executable, __file__, side, name], stdout=subprocess.PIPE, check=True
    )
    times: dict[str, float] = json.loads(done.stdout.splitlines()[-1])
    return times


def _cells(rounds: list[list[float]]) -> str:
    """Each round has our time first."""
    times = [f"{float(f'{1000 * statistics.median(side):.3g}'):g} ms" for side in zip(*rounds)]
    ratios = zip(*([ours / each for each in theirs] for ours, *theirs in rounds))
    return " | ".join([*times, *[f"{statistics.median(each):.2g}" for each in ratios]])


def main() -> None:
    sides = ["ours", *[f"with_{name}" for name in PEERS]]
    runs = {name: [[_time(s, name) for s in sides] for _ in range(ROUNDS)] for name in CASES}
    for key, title in (("again", "Kernel"), ("first", "From source to the first result")):
        heads = [title, "Ours", *map(str.title, PEERS), *[f"To {p.title()}" for p in PEERS]]
        print(f"\n| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
        for name, rounds in runs.items():
            if key == "again" or not name.startswith("One more"):
                print(f"| {name} | {_cells([[t[key] for t in each] for each in rounds])} |")


if __name__ == "__main__":
    print(json.dumps(_time_here(*sys.argv[1:]))) if sys.argv[1:] else main()
