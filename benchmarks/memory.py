"""Whether many loads and many dispatches leave memory flat. For Linux."""

from __future__ import annotations

import gc
import os
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

import spvdialect

SAXPY = (Path(__file__).parents[1] / "examples" / "saxpy.mlir").read_text("utf-8")
SAMPLES = 5

HOST = """
func.func @main(%data: memref<?xf32>, %value: f32) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%i, %j, %k) in (%x = %c1, %y = %c1, %z = %c1)
      threads(%l, %m, %o) in (%u = %c1, %v = %c1, %w = %c1) {
    memref.store %value, %data[%i] : memref<?xf32>
    gpu.terminator
  }
  return
}"""


def _resident_megabytes() -> float:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def _samples(work: Callable[[int], object], count: int) -> Iterator[float]:
    """After each fifth of the work. The first fills what is kept for good."""
    for sample in range(SAMPLES):
        for serial in range(count * sample // SAMPLES, count * (sample + 1) // SAMPLES):
            work(serial)
        yield _resident_megabytes()


def _works(
    device: str, loads: int, dispatches: int
) -> Iterator[tuple[str, int, Callable[[int], object]]]:
    x, y = np.zeros(256, np.float32), np.zeros(256, np.float32)
    program = spvdialect.load(spvdialect.parse(SAXPY), device)
    host = spvdialect.load(spvdialect.parse(HOST), device)

    def load(serial: int) -> None:
        """No two kernels are the same, so that a cache which only grows would show."""
        text = SAXPY.replace("%scaled = ", f"%n = arith.constant {serial}.0 : f32\n%scaled = ")
        kernel = spvdialect.parse(text.replace("%a, %xi", "%n, %xi"))
        spvdialect.load(kernel, device)([x, y], 4, push_constants=[2.0])

    def dispatch(serial: int) -> None:
        program([x[: 1 + serial % 256], y[: 1 + serial % 256]], 4, push_constants=[serial])

    yield "Loads, each run once", loads, load
    yield "Dispatches", dispatches, dispatch
    yield "Host calls", dispatches // 10, lambda n: host.call("main", y[: 1 + n % 256], n)
    yield "Device arrays", dispatches // 10, lambda _: spvdialect.to_device(x, device).address


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("devices", nargs="*", default=["cpu", "vulkan"], metavar="DEVICE")
    parser.add_argument("--loads", type=int, default=10_000)
    parser.add_argument("--dispatches", type=int, default=1_000_000)
    options = parser.parse_args()
    os.environ["MESA_SHADER_CACHE_DISABLE"] = "true"  # or every load would leave a file
    print("| Device | Work | Times | Resident MB after each fifth | Bytes each, after the first |")
    print("|---" * 5 + "|")
    for device in options.devices:
        for name, count, work in _works(device, options.loads, options.dispatches):
            sizes = list(_samples(work, count))
            shown = ", ".join(f"{size:.1f}" for size in sizes)
            each = 1e6 * (sizes[-1] - sizes[0]) / max(count - count // SAMPLES, 1)
            print(f"| {device} | {name} | {count:,} | {shown} | {each:.0f} |", flush=True)


if __name__ == "__main__":
    main()
