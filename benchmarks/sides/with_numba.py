"""As Numba's performance tips advise: `prange` outermost, rows innermost, and `fastmath`."""

from __future__ import annotations

from typing import Any

import numpy as np
from numba import njit, prange

kernel = njit(parallel=True, fastmath=True)


@kernel
def saxpy(a: float, x: Any, y: Any) -> None:
    factor = np.float32(a)
    for i in prange(len(y)):
        y[i] += factor * x[i]


@kernel
def matmul(a: Any, b: Any, c: Any) -> None:
    for i in prange(a.shape[0]):
        for j in range(b.shape[1]):
            c[i, j] = 0
        for k in range(a.shape[1]):
            factor = a[i, k]
            for j in range(b.shape[1]):
                c[i, j] += factor * b[k, j]


@kernel
def reduction(values: Any) -> float:
    total = np.float32(0)
    for i in prange(len(values)):
        total += values[i]
    return total


@kernel
def stencil(old: Any, new: Any) -> None:
    for y in prange(old.shape[0] - 2):
        for x in range(old.shape[1] - 2):
            four = old[y, x + 1] + old[y + 2, x + 1] + old[y + 1, x] + old[y + 1, x + 2]
            new[y + 1, x + 1] = four * np.float32(0.25)


@kernel
def mandelbrot(counts: Any, limit: int, left: float, top: float, pitch: float) -> None:
    for y in prange(counts.shape[0]):
        for x in range(counts.shape[1]):
            c_re, c_im = np.float32(left + x * pitch), np.float32(top - y * pitch)
            re, im, steps = np.float32(0), np.float32(0), 0
            while re * re + im * im <= np.float32(4) and steps < limit:
                re, im, steps = re * re - im * im + c_re, re * im + re * im + c_im, steps + 1
            counts[y, x] = steps


reduction_in_shares = reduction
