"""y = a * x + y. Usage: python saxpy.py [cpu|vulkan]"""

import sys
from pathlib import Path

import numpy as np

import spvdialect

KERNEL = spvdialect.parse(Path(__file__).with_suffix(".mlir").read_text(encoding="utf-8"))


def saxpy(a, x, y, device="cpu"):
    groups = (len(y) + 63) // 64
    spvdialect.run(KERNEL, [x, y], groups, push_constants=[a], device=device)


if __name__ == "__main__":
    x, y = np.arange(1000, dtype=np.float32), np.ones(1000, dtype=np.float32)
    saxpy(2.0, x, y, *sys.argv[1:])
    print(y[:4], "...", y[-4:])
