"""Shaders of the kinds that people write, on one thread, on several and on Vulkan.

Each case checks its results against NumPy, and returns them. The tolerances are Vulkan's.
"""

import contextlib
import functools
import io
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import spvdialect
from spvdialect import Image, Sampler
from spvdialect.runner import cpu
from support import oracles
from support.images import SUBTEXEL, interpolated, pyramid

FOLDER = Path(__file__).parent / "shaders"
CASES = {}


def case(function):
    CASES[function.__name__] = function
    return function


@functools.cache
def binary(name):
    (path,) = FOLDER.glob(f"{name}.comp*")
    flags = ["-D", "-e", "main"] if path.suffix == ".hlsl" else []
    return oracles.glslang(path.read_text("utf-8"), "comp", *flags)


def outcome(name, device, threads=None):
    with spvdialect.load(binary(name), device, threads=threads) as program:
        return CASES[name](program, np.random.default_rng(1), device)


@pytest.mark.parametrize("name", [path.name.split(".")[0] for path in sorted(FOLDER.iterdir())])
def test_real_shader(name, device, monkeypatch):
    monkeypatch.setattr(cpu, "_LINES_PER_THREAD", 1)  # or so little work would get one thread
    results = outcome(name, device, threads=1)
    if device == "cpu":
        np.testing.assert_equal(outcome(name, device, threads=3), results)


def shifted(array, dy, dx, **padding):
    reach = max(abs(dy), abs(dx))
    padded = np.pad(array, [(reach, reach)] * 2 + [(0, 0)] * (array.ndim - 2), **padding)
    return padded[reach + dy :, reach + dx :][: array.shape[0], : array.shape[1]]


@case
def blur(program, rng, device):
    picture = rng.integers(0, 256, (29, 43, 3), np.uint8)
    across, down = (
        spvdialect.to_device(np.zeros((29, 43, 4), np.uint8), device),
        np.zeros((29, 43, 4), np.uint8),
    )
    program([picture, across], (6, 4), push_constants=np.float32([1, 0]).tobytes())
    program([across, down], (6, 4), push_constants=np.float32([0, 1]).tobytes())
    weights = dict(enumerate(np.array([1, 4, 6, 4, 1]) / 16, -2))
    wide = sum(w * shifted(picture, 0, n, mode="edge") for n, w in weights.items())
    high = sum(w * shifted(across.read(), n, 0, mode="edge") for n, w in weights.items())
    assert_allclose(across.read()[..., :3], wide, atol=1 + 2 * 255 * SUBTEXEL)
    assert_allclose(down, high, atol=1 + 2 * 255 * SUBTEXEL)
    assert (down[..., 3] == 255).all()
    return down


@case
def edges(program, rng, device):
    picture, strengths = rng.random((21, 30, 4), np.float32), np.zeros((21, 30), np.float32)
    program([picture, Sampler("nearest", "repeat"), strengths], (4, 3))
    near = functools.partial(shifted, picture[..., :3] @ [0.299, 0.587, 0.114], mode="wrap")
    across = sum((2 - abs(k)) * (near(k, 1) - near(k, -1)) for k in (-1, 0, 1))
    down = sum((2 - abs(k)) * (near(1, k) - near(-1, k)) for k in (-1, 0, 1))
    assert_allclose(strengths, np.hypot(across, down), atol=1e-5)
    return strengths


@case
def particles(program, rng, device):
    state = rng.random((200, 8), np.float32) * np.float32([1, 1, 1, 9, 1, -3, 1, 1])
    wind = rng.random((3, 4, 5, 4)).astype(np.float16)
    ramp, step = rng.integers(0, 256, (7, 4), np.uint8), np.float32([0, -2, 0, 0.1])
    position, age, velocity = state[:, :3].copy(), state[:, 3].copy(), state[:, 4:7].copy()
    program([state, wind, ramp, step], 4)
    velocity += (step[:3] + interpolated(wind, position)[:, :3]) * step[3]
    position += velocity * step[3]
    is_clear = abs(position[:, 1]) > 1e-3
    velocity[:, 1] *= np.sign(position[:, 1])
    expected = np.column_stack(
        [position[:, 0], abs(position[:, 1]), position[:, 2], age + 1, velocity]
    )
    assert_allclose(state[is_clear, :7], expected[is_clear], atol=3 * SUBTEXEL * step[3])
    assert_array_equal(state.view(np.uint8)[:, 28:], ramp[np.minimum(age.astype(int), 6)])
    return state


@case
def cloth(program, rng, device):
    rows, columns = np.mgrid[:9, :13] * 0.1
    nodes = np.float32(np.dstack([columns, rows, rng.random(rows.shape) * 0.05, rows > 0]))
    before, after, speeds = (spvdialect.to_device(x, device) for x in (nodes, nodes, nodes * 0))
    position, velocity = nodes[..., :3].astype(float), 0
    for _ in range(5):
        program(
            [before, after, speeds], (2, 3), push_constants=np.float32([0.01, 200, 0.1]).tobytes()
        )
        before, after, force = after, before, np.array([0, 0, -9.8])
        for dy, dx in {(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1)} - {(0, 0)}:
            spring = shifted(position, dy, dx, constant_values=np.nan) - position
            length = np.linalg.norm(spring, axis=-1, keepdims=True)
            force = force + np.nan_to_num(200 * spring * (1 - 0.1 * np.hypot(dy, dx) / length))
        velocity = (velocity + force * 0.01) * nodes[..., 3:]
        position = position + velocity * 0.01
    assert_allclose(before.read()[..., :3], position, atol=1e-5)
    return before.read()


@case
def bodies(program, rng, device):
    masses, pulls = rng.random((150, 4), np.float32), np.ones((150, 4), np.float32)
    program([masses, pulls], 5)
    apart = masses[None, :, :3] - masses[:, None, :3].astype(float)
    strength = masses[:, 3] * ((apart**2).sum(-1) + 0.01) ** -1.5
    assert_allclose(pulls[:, :3], (apart * strength[..., None]).sum(1), atol=1e-3)
    return pulls


@case
def culling(program, rng, device):
    spheres = np.float32(rng.integers(0, 64, (900, 4)) + 0.5) / np.float32([64, 64, 64, 512])
    planes = np.float32([[1, 0, 0, -0.25], [-1, 0, 0, 0.75], [0, 1, 0, -0.25], [0, -1, 0, 0.75]])
    levels = pyramid(np.float32(rng.integers(0, 64, (32, 32)) / 128), np.max)
    listed = np.zeros(901, np.uint32)
    program([spheres, planes, Image(levels[0], Sampler("nearest"), mips=levels[1:]), listed], 15)

    def is_visible(x, y, z, radius):
        depths = levels[int(radius * 32).bit_length()]
        is_in_view = (planes @ [x, y, z, 1] >= -radius).all()
        return is_in_view and z - radius < depths[int(y * len(depths)), int(x * len(depths))]

    visible = sorted(listed[1 : 1 + listed[0]])
    assert visible == [n for n, sphere in enumerate(spheres) if is_visible(*sphere)] != []
    return visible


@case
def ray_tracer(program, rng, device):
    spheres = np.float32(
        [[-1, 0, 3, 1, 1, 0.2, 0.2, 0.5], [1.1, 0.3, 2.5, 0.9, 0.1, 0.9, 0.4, 0.7]]
    )
    # The sky's colour is its direction, which a linear filter gets nearly right across seams too.
    v, u = (np.mgrid[:64, :64] + 0.5) / 32 - 1
    o = np.ones_like(u)
    faces = [(o, -v, -u), (-o, -v, u), (u, o, v), (u, -o, -v), (u, -v, o), (-u, -v, -o)]
    picture = np.zeros((32, 40, 4), np.float16)
    program([spheres, np.float32(unit(np.moveaxis(faces, 1, -1))), picture], (5, 4))

    y, x = (np.mgrid[:32, :40].reshape(2, -1) + 0.5) / [[16], [20]] - 1
    direction = unit(np.column_stack([x, y, np.ones_like(x)]))
    origin, colour, share = 0 * direction, 0, 1
    for _ in range(3):
        to_centre = spheres[:, :3] - origin[:, None]
        along = (to_centre * direction[:, None]).sum(-1)
        inside = along**2 - (to_centre**2).sum(-1) + spheres[:, 3] ** 2
        t = along - abs(inside) ** 0.5
        t[(inside <= 0) | (t <= 0.01)] = np.inf
        hit, is_hit = spheres[t.argmin(1)], np.isfinite(t).any(1)[:, None]
        origin = origin + direction * np.where(is_hit, t.min(1, keepdims=True), 0)
        normal, shine = unit(origin - hit[:, :3]) * is_hit, np.where(is_hit, hit[:, 7:], 1)
        colour += share * (1 - shine) * hit[:, 4:7] * (normal @ [0, 0.8, -0.6]).clip(0)[:, None]
        share *= shine
        direction = direction - 2 * normal * (normal * direction).sum(-1, keepdims=True)
    assert_allclose(picture.reshape(-1, 4)[:, :3], colour + share * direction, atol=0.005)
    return picture


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


@case
def quantized_matmul(program, rng, device):
    weights = np.zeros((6, 20), [("scale", "f2"), ("pairs", "u1", 16)])
    activations = np.zeros((3, 20), [("scale", "f2"), ("sum", "f2"), ("bytes", "i1", 32)])
    nibbles, numbers = rng.integers(0, 16, (6, 20, 32)), rng.integers(-128, 128, (3, 20, 32))
    weights["scale"], activations["scale"] = rng.random((6, 20)) + 1, rng.random((3, 20)) + 1
    weights["pairs"] = nibbles[..., :16] | nibbles[..., 16:] << 4
    activations["bytes"], activations["sum"] = numbers, numbers.sum(-1)
    products = np.zeros((6, 3), np.float32)
    program([weights, activations, products], (6, 3), push_constants=np.uint32(20).tobytes())
    left, right = (
        (nibbles - 8) * weights["scale"][..., None],
        numbers * activations["scale"][..., None],
    )
    assert_allclose(products, np.einsum("rbk,cbk->rc", left, right), atol=0.1)
    return products


@case
def materials(program, rng, device):
    textures = [rng.integers(0, 256, (5, 7, 4), np.uint8), rng.random((4, 3, 4)).astype(np.float16)]
    textures.append(rng.integers(0, 256, (2, 9, 4), np.uint8))
    meshes = [rng.random((count + 1, 4), np.float32) * 3 - 1 for count in (5, 20, 11)]
    for mesh in meshes:
        mesh[0] = 0
    draws, points = (
        np.uint32([[2, 0, 0, 0], [1, 1, 2, 0], [0, 1, 1, 0]]),
        [m[1:, :2].copy() for m in meshes],
    )
    program([textures, [Sampler(), Sampler(address="repeat")], meshes, draws], 3)
    for texture, sampler, mesh, _ in draws:
        expected = interpolated(textures[texture], points[mesh], ["clip", "wrap"][sampler])
        assert_allclose(meshes[mesh][1:], expected, atol=3 * SUBTEXEL)
        assert meshes[mesh].view(np.uint32)[0, 0] == len(expected)
    return meshes


@case
def bindless(program, rng, device):
    texels = [rng.random((3, n, 4)).astype([np.float16, np.float32][n % 2]) for n in range(1, 8)]
    modes = ["repeat" if n % 3 else "clamp_to_edge" for n in range(7)]
    textures = [Image(each, Sampler("nearest", mode)) for each, mode in zip(texels, modes)]
    del textures[4], texels[4], modes[4]  # the point lies between two of its texels
    tallies, picks = (
        [np.zeros(1, np.uint32) for _ in range(6)],
        rng.integers(0, 6, (96, 2), np.uint32),
    )
    colours = np.zeros((96, 4), np.float32)
    program([textures, tallies, picks, colours], 6)
    seen = [t[0, t.shape[1] // 5] if m == "repeat" else t[-1, -1] for t, m in zip(texels, modes)]
    assert_array_equal(colours, np.float32(seen)[picks[:, 0]])
    assert_array_equal(np.concatenate(tallies), np.bincount(picks[:, 1]))
    return colours


@case
def lists(program, rng, device):
    numbers = rng.integers(-99, 99, (2, 40), np.int32)
    tables = [spvdialect.to_device(row, device) for row in numbers]
    nodes = spvdialect.to_device(np.zeros((40, 2), np.uint64), device)
    # Node n leads to node n + 7, and its number is in either table.
    following = [nodes.address + 16 * n if n < 40 else 0 for n in range(7, 47)]
    nodes.write(np.uint64([*zip(following, (tables[n % 2].address + 4 * n for n in range(40)))]))
    heads = np.uint64([nodes.address + 16 * n for n in range(24)])
    sums, visits = spvdialect.to_device(np.zeros(24, np.int32), device), np.zeros(1, np.int32)
    program([], 3, push_constants={"heads": heads, "sums": sums, "visits": visits})
    walks = [[numbers[k % 2, k] for k in range(n, 40, 7)] for n in range(24)]
    assert (sums.read().tolist(), visits[0]) == ([*map(sum, walks)], sum(map(len, walks)))
    assert heads.tolist() == [sums.address + 4 * n for n in range(24)]
    return sums.read()


@case
def histogram(program, rng, device):
    picture = rng.integers(0, 256, (70, 90, 4), np.uint8)
    counts, peaks = np.zeros((4, 16), np.uint32), np.full(90, -999, np.int32)
    program([picture, counts, peaks], (12, 9))
    assert_array_equal(counts, [np.bincount(each >> 4) for each in picture.reshape(-1, 4).T])
    assert_array_equal(peaks, picture[..., 0].max(0).astype(int) - 300)
    return counts


@case
def downsample(program, rng, device):
    layers = rng.random((3, 16, 24, 2), np.float32)
    levels = [np.zeros((3, 8, 12), np.float32), np.zeros((3, 4, 6), np.float32)]
    program([layers, levels], (3, 2, 3))
    for layer, *got in zip(layers, *levels):
        for level, expected in zip(got, pyramid(layer[..., 1], np.mean)[1:]):
            assert_allclose(level, expected, atol=1e-6)
    return levels


@case
def report(program, rng, device):
    picture = np.full((8, 12, 4), 0.25, np.float32)
    picture[[1, 7], [10, 2], 0] = np.nan
    with contextlib.redirect_stdout(io.StringIO()) as said:
        program([picture], (3, 2))
    lines = sorted(said.getvalue().splitlines())
    assert lines == ["10,1 has alpha 0.25", "2,7 has alpha 0.25"]
    return lines
