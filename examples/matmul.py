"""A tiled matrix multiply. Usage: python matmul.py [cpu|vulkan]"""

import sys
from pathlib import Path

import numpy as np

import spvdialect

KERNEL = spvdialect.parse(Path(__file__).with_suffix(".mlir").read_text(encoding="utf-8"))


def matmul(a, b, device="cpu"):
    (m, k), (_, n) = a.shape, b.shape
    c = np.empty((m, n), dtype=np.float32)
    groups = (n + 7) // 8, (m + 7) // 8
    spvdialect.run(KERNEL, [a, b, c], groups, push_constants=[m, n, k], device=device)
    return c


if __name__ == "__main__":
    random = np.random.default_rng(0)
    a, b = random.random((100, 70), dtype=np.float32), random.random((70, 50), dtype=np.float32)
    print("largest difference from NumPy:", abs(matmul(a, b, *sys.argv[1:]) - a @ b).max())
