"""The examples on the CPU device, beside lavapipe on one thread. Run by `run.py`."""

from __future__ import annotations

import os
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

import numpy as np

import spvdialect
from measure import ROOT
from spvdialect.runner.binding import Bindings
from spvdialect.runner.cpu_device import CpuDevice
from spvdialect.runner.device import Device, Groups
from spvdialect.runner.memory import by_slot
from spvdialect.runner.shader import Shader, reflect
from spvdialect.runner.staging import Staging
from spvdialect.runner.vulkan import VulkanDevice

RUNS = 5


def _launches() -> Iterator[tuple[str, str, list[Any], Groups, Any]]:
    random = np.random.default_rng(0)

    def floats(*shape: int) -> Any:
        return random.random(shape, dtype=np.float32)

    count, side = 4_000_000, 256
    yield "saxpy", f"{count:,} floats", [floats(count), floats(count)], (count // 64, 1, 1), [2.0]
    matrices = [floats(side, side) for _ in range(3)]
    yield "matmul", f"{side} x {side}", matrices, (side // 8, side // 8, 1), [side] * 3
    yield "reduce", f"{count:,} floats", [floats(count), floats(64)], (64, 1, 1), None
    counts = np.empty((768, 1024), dtype=np.int32)
    yield "mandelbrot", "1024 x 768", [counts], (128, 96, 1), [1024, 256, -2.25, 1.125, 3 / 1024]


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _median(work: Callable[[], object]) -> float:
    return statistics.median(_seconds(work) for _ in range(RUNS))


def _times(
    device: Device, shader: Shader, arrays: list[Any], groups: Groups, constants: Any
) -> tuple[float, float]:
    """Compiling, and one dispatch on buffers that are on the device."""
    with closing(device):
        spans = Bindings(shader).bind(by_slot(arrays), Staging(device, may_borrow=False))
        pushed = packer.pack(constants) if (packer := shader.packer()) else b""
        start = time.process_time()
        kernel = device.compile(shader)
        compiling = time.process_time() - start
        first = _seconds(lambda: kernel.dispatch(spans, groups, pushed))  # it may compile more
        running = _median(lambda: kernel.dispatch(spans, groups, pushed))
    return compiling + max(first - running, 0), running


def main() -> None:
    os.environ.update(LP_NUM_THREADS="1", MESA_SHADER_CACHE_DISABLE="true")
    print("\n| Kernel | Size | CPU | lavapipe | Ratio | CPU, compiling | lavapipe, compiling |")
    print("|---" * 7 + "|")
    for name, size, buffers, groups, constants in _launches():
        kernel = spvdialect.parse((ROOT / "examples" / f"{name}.mlir").read_text("utf-8"))
        launch = reflect(kernel), buffers, groups, constants
        our_compiling, ours = _times(CpuDevice(), *launch)
        their_compiling, theirs = _times(VulkanDevice(), *launch)
        times = (f"{1000 * seconds:.0f} ms" for seconds in (ours, theirs))
        compiling = (f"{1000 * seconds:.0f} ms" for seconds in (our_compiling, their_compiling))
        cells = (name, size, *times, f"{ours / theirs:.2g}", *compiling)
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
