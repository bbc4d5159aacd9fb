"""What MLIR's pipelines make of linalg, run from its host function and compared with NumPy."""

from itertools import cycle, islice, product

import numpy as np
import pytest

import spvdialect
from support import linalg, oracles

RANDOM = np.random.default_rng(0)


def floats(*shape):
    return RANDOM.standard_normal(shape).astype(np.float32)


def integers(dtype, *shape):
    return RANDOM.integers(-100, 100, shape).astype(dtype)


def convolved(a, w):
    windows = np.lib.stride_tricks.sliding_window_view(a, (3, 2), (1, 2))
    return np.einsum("nyxcij,ijcf->nyxf", windows, w)


# The arguments, and from them what the arrays that come last hold afterwards.
SHARED = {
    "all_reduce-hand": (
        [floats(5, 48), floats(5, 48)],
        lambda a, out: [(a - a.max(1)[:, None]) * a.sum(1)[:, None]],
    ),
    "argmax-cf": (
        [integers("i1", 7, 13), integers("i1", 7), integers("i4", 7)],
        lambda a, best, at: [a.max(1), a.argmax(1)],
    ),
    "conv-tiled": (
        [floats(5, 12, 6, 3), floats(3, 2, 3, 2), floats(5, 10, 5, 2)],
        lambda a, w, out: [out + convolved(a, w)],
    ),
    "launch_in_loop-hand": ([floats(37), 1.5, 3], lambda a, s, n: [a[::-1] * s**n]),
    "matmul-plain": (None, lambda a, b, out: [out + a @ b]),
    "matmul-vector": (None, lambda a, b, out: [out + a @ b]),
    "matmul_dynamic-forall": (
        [floats(7, 5), floats(5, 9), floats(7, 9)],
        lambda a, b, out: [a @ b],
    ),
    "row_sum-affine": ([floats(14, 24), floats(14)], lambda a, out: [out + a.sum(1)]),
    "softmax-plain": (
        [floats(6, 19), floats(6, 19)],
        lambda a, out: [np.exp(a) / np.exp(a).sum(1)[:, None]],
    ),
    "transpose-vector": ([integers("i4", 12, 10), integers("i4", 10, 12)], lambda a, out: [a.T]),
}


@pytest.mark.parametrize("name", SHARED)
def test_shared_programs(name, device):
    module = spvdialect.parse(oracles.shared(f"pipeline/{name}.mlir").read_text())
    given, expect = SHARED[name]
    if given is None:
        main = next(op for op in module.walk() if op.name == "func.func")
        given = [floats(*type.shape) for type in main.function_type.inputs]
    arguments = [np.copy(each) if isinstance(each, np.ndarray) else each for each in given]
    assert spvdialect.load(module, device).call("main", *arguments) is None
    arrays = [each for each in arguments if isinstance(each, np.ndarray)]
    for found, expected in zip(arrays[::-1], expect(*given)[::-1]):
        np.testing.assert_allclose(found, expected, rtol=1e-4, atol=1e-4)


def one_case_of_each_program():
    """Pipelines, sizes and devices take turns. `python -m support.linalg` runs every case."""
    ways = cycle(way for way in product(linalg.SIZES, linalg.PIPELINES) if linalg.is_possible(*way))
    for n, program in enumerate(linalg.PROGRAMS):
        case = linalg.Case(program, *next(islice(ways, 4, None)))
        yield pytest.param(case, ("cpu", "vulkan")[n % 2], n % 3 == 0, id=str(case))


@pytest.mark.parametrize(("case", "device", "optimized"), list(one_case_of_each_program()))
def test_linalg_programs(case, device, optimized):
    if device == "vulkan":
        oracles.require_vulkan()
    linalg.check(case, linalg.kernel_text(case), device, optimized=optimized)
