"""Each example against NumPy, on both devices."""

import runpy
import zlib
from pathlib import Path

import numpy as np
import pytest

import spvdialect
from support import oracles

EXAMPLES = Path(__file__).parents[1] / "examples"


def example(name):
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))


def floats(*shape):
    return np.random.default_rng(shape).random(shape, dtype=np.float32)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.mlir")), ids=lambda path: path.stem)
def test_mlir_reads_it_and_the_binary_is_valid(path):
    oracles.tool("mlir-opt", path)
    oracles.validate(spvdialect.compile(spvdialect.parse(path.read_text("utf-8"))), "vulkan1.1")


def test_saxpy(device):
    x, y = floats(130), floats(130)[::-1].copy()
    expected = -2.5 * x + y
    example("saxpy")["saxpy"](-2.5, x, y, device)
    np.testing.assert_allclose(y, expected, atol=1e-6)


def test_matmul_with_tiles_that_overhang(device):
    a, b = floats(19, 21), floats(21, 10)
    np.testing.assert_allclose(example("matmul")["matmul"](a, b, device), a @ b, rtol=1e-5)


@pytest.mark.parametrize("kernel", ["reduce", "shares"])
def test_reduce(device, kernel):
    values = floats(10_007)
    total = example("reduce")["total"](values, device, kernel)
    assert total == pytest.approx(values.sum(), rel=1e-5)


def test_stencil(device):
    grid = floats(11, 45)
    got = example("stencil")["spread"](grid, 3, device)
    for _ in range(3):
        grid[1:-1, 1:-1] = (grid[:-2, 1:-1] + grid[2:, 1:-1] + grid[1:-1, :-2] + grid[1:-1, 2:]) / 4
    np.testing.assert_allclose(got, grid, rtol=1e-6)


def test_mandelbrot(device):
    module = example("mandelbrot")
    counts = module["escape_counts"](60, 45, device)
    y, x = np.indices(counts.shape, dtype=np.float32) * np.float32(module["SPAN"] / 60)
    c = (module["LEFT"] + x) + 1j * (module["TOP"] - y)
    z, expected = np.zeros_like(c), np.zeros_like(counts)
    for _ in range(module["LIMIT"]):
        near = z.real * z.real + z.imag * z.imag <= 4
        z[near] = z[near] ** 2 + c[near]
        expected += near
    assert (counts != expected).mean() < 0.005  # at the set's edge, the last bit decides

    pixels = module["colors"](counts)
    rows = zlib.decompressobj().decompress(module["png"](pixels).partition(b"IDAT")[2])
    assert np.array_equal(
        np.frombuffer(rows, np.uint8).reshape(45, -1)[:, 1:], pixels.reshape(45, -1)
    )


def test_the_demo_ends_by_running_its_kernel(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    example("demo")["main"]()
    shown = capsys.readouterr().out
    assert "scf.while" in shown and "spirv.mlir.loop" in shown
    assert shown.endswith("steps to 1: [0, 1, 7, 8, 16, 19, 111, 118]\n")
    oracles.validate((tmp_path / "build/collatz.spv").read_bytes(), "vulkan1.1")


def test_softmax_from_linalg(device):
    oracles.require("mlir-opt")
    module, rows = example("softmax/softmax"), floats(13, 21)
    found = module["softmax"](module["load"](device), rows)
    np.testing.assert_allclose(found, np.exp(rows) / np.exp(rows).sum(1)[:, None], rtol=1e-5)


def test_blur(device):
    picture = (floats(11, 21, 4) * 256).astype(np.uint8)
    around = np.lib.stride_tricks.sliding_window_view(np.pad(picture, 1, "edge"), (3, 3), (0, 1))
    expected = around[:, :, 1:-1] @ [0.25, 0.5, 0.25] @ [0.25, 0.5, 0.25]
    np.testing.assert_allclose(example("blur/blur")["blur"](picture, 1, device), expected, atol=2)
