"""The examples on the CPU device, beside lavapipe on one thread. Run by `run.py`."""

from __future__ import annotations

import os
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import spvdialect
from measure import ROOT
from spvdialect.runner.cpu import compile_kernel
from spvdialect.runner.launch import Launch, prepare
from spvdialect.runner.vulkan import open_pipeline
from spvdialect.runner.vulkan_device import open_device

RUNS = 5


def _launches() -> Iterator[tuple[str, str, list[Any], Any, Any]]:
    random = np.random.default_rng(0)

    def floats(*shape: int) -> Any:
        return random.random(shape, dtype=np.float32)

    count, side = 4_000_000, 256
    yield "saxpy", f"{count:,} floats", [floats(count), floats(count)], count // 64, [2.0]
    matrices = [floats(side, side) for _ in range(3)]
    yield "matmul", f"{side} x {side}", matrices, (side // 8, side // 8), [side] * 3
    yield "reduce", f"{count:,} floats", [floats(count), floats(64)], 64, None
    counts = np.empty((768, 1024), dtype=np.int32)
    yield "mandelbrot", "1024 x 768", [counts], (128, 96), [1024, 256, -2.25, 1.125, 3 / 1024]


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _median(work: Callable[[], object]) -> float:
    return statistics.median(_seconds(work) for _ in range(RUNS))


def _on_cpu(launch: Launch) -> tuple[float, float]:
    start = time.process_time()
    kernel = compile_kernel(launch.module, launch.entry.fn)
    compiling = time.process_time() - start
    arguments = launch.bindings, launch.groups, launch.push_constants
    return compiling, _median(lambda: kernel.dispatch(*arguments))


def _on_lavapipe(launch: Launch) -> tuple[float, float]:
    binary = spvdialect.serialize(launch.module)
    with open_device() as device:
        start = time.process_time()
        parts = binary, launch.entry.fn, launch.bindings, launch.push_constants
        with open_pipeline(device, *parts) as pipeline:
            compiling = time.process_time() - start
            pipeline.upload()
            first = _seconds(lambda: pipeline.dispatch(launch.groups))  # it compiles some more
            running = _median(lambda: pipeline.dispatch(launch.groups))
    return compiling + max(first - running, 0), running


def main() -> None:
    os.environ.update(LP_NUM_THREADS="1", MESA_SHADER_CACHE_DISABLE="true")
    print("\n| Kernel | Size | CPU | lavapipe | Ratio | CPU, compiling | lavapipe, compiling |")
    print("|---" * 7 + "|")
    for name, size, buffers, groups, constants in _launches():
        kernel = spvdialect.parse((ROOT / "examples" / f"{name}.mlir").read_text("utf-8"))
        launch = prepare(kernel, buffers, groups, constants, None, None)
        (our_compiling, ours), (their_compiling, theirs) = _on_cpu(launch), _on_lavapipe(launch)
        times = (f"{1000 * seconds:.0f} ms" for seconds in (ours, theirs))
        compiling = (f"{1000 * seconds:.0f} ms" for seconds in (our_compiling, their_compiling))
        cells = (name, size, *times, f"{ours / theirs:.2g}", *compiling)
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
