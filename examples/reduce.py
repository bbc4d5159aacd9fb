"""Sums an array in two launches. Usage: python reduce.py [cpu|vulkan] [reduce|shares]"""

import sys
from pathlib import Path

import numpy as np

import spvdialect


def total(values, device="cpu", name="reduce"):
    kernel = spvdialect.parse(Path(__file__).with_name(f"{name}.mlir").read_text(encoding="utf-8"))
    for groups in (64, 1):
        sums = np.empty(groups, dtype=np.float32)
        spvdialect.run(kernel, [values, sums], groups, device=device)
        values = sums
    return values[0]


if __name__ == "__main__":
    print("1 + 2 + ... + 5000 =", total(np.arange(1, 5001, dtype=np.float32), *sys.argv[1:]))
