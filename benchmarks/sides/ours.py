"""The kernels of `examples/`, as their drivers launch them."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

import spvdialect

EXAMPLES = Path(__file__).parents[2] / "examples"


@cache
def _program(name: str) -> Any:
    return spvdialect.load(spvdialect.parse((EXAMPLES / f"{name}.mlir").read_text("utf-8")))


def saxpy(a: float, x: Any, y: Any) -> None:
    _program("saxpy")([x, y], -(-len(y) // 64), push_constants=[a])


def matmul(a: Any, b: Any, c: Any) -> None:
    (m, k), n = a.shape, b.shape[1]
    _program("matmul")([a, b, c], (-(-n // 8), -(-m // 8)), push_constants=[m, n, k])


def reduction(values: Any) -> float:
    sums = np.empty(64, np.float32)
    _program("reduce")([values, sums], len(sums))
    return float(sums.sum())


def reduction_in_shares(values: Any) -> float:
    sums = np.empty(64, np.float32)
    _program("shares")([values, sums], len(sums))
    return float(sums.sum())


def stencil(old: Any, new: Any) -> None:
    height, width = old.shape
    _program("stencil")([old, new], (-(-width // 8), -(-height // 8)))


def mandelbrot(counts: Any, limit: int, left: float, top: float, pitch: float) -> None:
    height, width = counts.shape
    constants = [width, limit, left, top, pitch]
    _program("mandelbrot")([counts], (-(-width // 8), -(-height // 8)), push_constants=constants)
