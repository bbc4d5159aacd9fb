"""Lets heat spread from a hot edge. Usage: python stencil.py [cpu|vulkan]"""

import sys
from pathlib import Path

import numpy as np

import spvdialect

KERNEL = spvdialect.parse(Path(__file__).with_suffix(".mlir").read_text(encoding="utf-8"))


def spread(grid, steps, device="cpu"):
    """The two grids stay on the device from the first step to the last."""
    old, new = (spvdialect.to_device(grid, device) for _ in range(2))
    program, groups = spvdialect.load(KERNEL, device), [(n + 7) // 8 for n in grid.shape[::-1]]
    for _ in range(steps):
        program([old, new], groups)
        old, new = new, old
    return np.asarray(old)


if __name__ == "__main__":
    plate = np.zeros((6, 8), np.float32)
    plate[0] = 100
    print(spread(plate, 50, *sys.argv[1:]).round())
