"""A softmax from linalg; it needs mlir-opt. Usage: python softmax.py [cpu|vulkan]"""

import subprocess
import sys
from pathlib import Path

import numpy as np

import spvdialect

PASSES = [
    "--convert-linalg-to-parallel-loops",
    "--scf-parallel-loop-tiling=parallel-loop-tile-sizes=4,8",
    "--canonicalize",
    "--gpu-map-parallel-loops",
    "--convert-parallel-loops-to-gpu",
    "--gpu-launch-sink-index-computations",
    "--gpu-kernel-outlining",
]


def load(device="cpu"):
    command = ["mlir-opt", Path(__file__).with_suffix(".mlir"), *PASSES]
    return spvdialect.load(spvdialect.parse(subprocess.check_output(command, text=True)), device)


def softmax(program, rows):
    shares = np.empty_like(rows)
    program.call("main", rows, shares)
    return shares


if __name__ == "__main__":
    print(softmax(load(*sys.argv[1:]), np.float32([[1, 2, 3], [0, 0, 0]])))
