"""Sums an array in two launches. Usage: python reduce.py [cpu|vulkan]"""

import sys
from pathlib import Path

import numpy as np

import spvdialect

KERNEL = spvdialect.parse(Path(__file__).with_suffix(".mlir").read_text(encoding="utf-8"))


def total(values, device="cpu"):
    for groups in (64, 1):
        sums = np.empty(groups, dtype=np.float32)
        spvdialect.run(KERNEL, [values, sums], groups, device=device)
        values = sums
    return values[0]


if __name__ == "__main__":
    print("1 + 2 + ... + 5000 =", total(np.arange(1, 5001, dtype=np.float32), *sys.argv[1:]))
