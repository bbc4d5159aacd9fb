"""As Taichi's manual advises: the outermost loop is parallel, and NumPy's arrays are used in place.

Taichi reads the annotations, so they are not postponed.
"""

import taichi as ti

ti.init(arch=ti.cpu, offline_cache=False, log_level=ti.ERROR)
Vector, Matrix = (ti.types.ndarray(dtype=ti.f32, ndim=rank) for rank in (1, 2))
Counts = ti.types.ndarray(dtype=ti.i32, ndim=2)


@ti.kernel
def saxpy(a: ti.f32, x: Vector, y: Vector):
    for i in y:
        y[i] = a * x[i] + y[i]  # `+=` would be an atomic


@ti.kernel
def matmul(a: Matrix, b: Matrix, c: Matrix):
    for i, j in c:
        total = 0.0
        for k in range(a.shape[1]):
            total += a[i, k] * b[k, j]
        c[i, j] = total


@ti.kernel
def reduction(values: Vector) -> ti.f32:
    total = 0.0
    for i in values:
        total += values[i]
    return total


@ti.kernel
def stencil(old: Matrix, new: Matrix):
    for y, x in ti.ndrange((1, old.shape[0] - 1), (1, old.shape[1] - 1)):
        new[y, x] = (old[y - 1, x] + old[y + 1, x] + old[y, x - 1] + old[y, x + 1]) * 0.25


@ti.kernel
def mandelbrot(counts: Counts, limit: ti.i32, left: ti.f32, top: ti.f32, pitch: ti.f32):
    for y, x in counts:
        c_re, c_im = left + x * pitch, top - y * pitch
        re, im, steps = 0.0, 0.0, 0
        while re * re + im * im <= 4 and steps < limit:
            re, im, steps = re * re - im * im + c_re, 2 * re * im + c_im, steps + 1
        counts[y, x] = steps


reduction_in_shares = reduction
