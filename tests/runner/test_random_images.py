"""Random formats, samplers and ways to reach an image: the CPU device against Vulkan."""

import os
from typing import get_args

import numpy as np
import pytest
from numpy.testing import assert_allclose

import spvdialect
from spvdialect import Image, Sampler
from spvdialect.runner.formats import FORMATS
from spvdialect.runner.sampler import Address, Border, Filter
from support import oracles
from support.images import SUBTEXEL, random_texels, read_error

KINDS = {"2D": 2, "CubeArray": 2, "3D": 3, "1DArray": 1, "2DArray": 2, "Cube": 2, "1D": 1}
SEEDS = int(os.environ.get("SPVDIALECT_SEEDS", 4))
POINTS = 256
SAMPLED = [each for each in FORMATS.values() if each.widths[0] < 64]

SHADER = """#version 450
layout(local_size_x = 16) in;
layout(binding = 0) uniform {prefix}sampler{kind} image;
struct Probe {{ vec4 point; ivec4 texel; vec4 slope; float lod; int level; }};
layout(binding = 1) readonly buffer Probes {{ Probe probes[]; }};
layout(binding = 2) writeonly buffer Results {{ {prefix}vec4 results[][{count}]; }};
void main() {{
  Probe p = probes[gl_GlobalInvocationID.x];
  {stores}
}}"""
PROBE = np.dtype(
    [("point", "f4", 4), ("texel", "i4", 4), ("slope", "f4", 4), ("lod", "f4"), ("level", "i4", 3)]
)


def random_sampler(rng, format, kind):
    def one(choices):
        return str(rng.choice(get_args(choices)))

    filters = ["nearest" if format.is_integer else one(Filter) for _ in range(3)]
    if kind in ("1D", "2D") and rng.random() < 0.2:
        address = rng.choice(["clamp_to_edge", "clamp_to_border"], 2).tolist()
        return Sampler(filters[0], address, border=one(Border), unnormalized=True)
    address = [one(Address) for _ in range(3)]
    return Sampler(
        filters[0], address, min_filter=filters[1], mip_filter=filters[2], border=one(Border)
    )


def expressions(rng, kind, sampler, prefix):
    """GLSL for each way to read this kind of image."""
    axes, is_cube = KINDS[kind], "Cube" in kind
    span = axes + is_cube

    def lanes(name, count):
        return f"p.{name}.{'xyzw'[:count]}"

    def offset(count=axes):
        return f"{['int', 'ivec2', 'ivec3'][count - 1]}{tuple(rng.integers(-8, 8, count).tolist())}"

    point, texel = (lanes(name, span + ("Array" in kind)) for name in ("point", "texel"))
    if sampler.unnormalized:
        return [f"textureLod(image, {point}, 0.0)"]
    size = ["textureSize(image, p.level)", *["0"] * (3 - axes - ("Array" in kind))]
    sure = [f"textureLod(image, {point}, p.lod)"]
    sure.append(f"{prefix}vec4({', '.join(size)}, textureQueryLevels(image))")
    others = [f"texture(image, {point})"]
    if not is_cube:
        slope, shift = lanes("slope", axes), offset().replace(",)", ")")
        others.append(f"textureLodOffset(image, {point}, p.lod, {shift})")
        others.append(f"textureGrad(image, {point}, {slope} * 0.25, {slope})")
        others.append(f"texelFetch(image, {texel}, p.level)")
    if kind in ("1D", "2D", "3D"):
        others.append(
            f"textureProjLod(image, {['vec2', 'vec3', 'vec4'][axes - 1]}({point} * 4.0, 4), p.lod)"
        )
    if axes == 2:
        others.append(f"textureGather(image, {point}, {rng.integers(4)})")
    if axes == 2 and not is_cube:
        four = ", ".join(offset() for _ in range(4))
        others.append(f"textureGatherOffset(image, {point}, {offset()}, {rng.integers(4)})")
        others.append(f"textureGatherOffsets(image, {point}, ivec2[]({four}))")
    return sure + rng.permutation(others)[:2].tolist()


def random_probes(rng, kind, sizes, layers, sampler):
    """`sizes` are those of each level. No point is where rounding could pick another texel."""
    axes, probes = KINDS[kind], np.zeros(POINTS, PROBE)
    reach = (0, 1) if "Cube" in kind else (-1.5, 2.5)
    at = rng.uniform(*reach, (POINTS * 8, axes)).astype(np.float32)
    in_texels = at[:, None] * sizes
    is_clear = (abs(in_texels * 2 - np.round(in_texels * 2)) > 4 * SUBTEXEL).all((1, 2))
    if "Cube" in kind:  # and none is at a corner, where the driver makes up a fourth texel
        is_clear &= (abs(in_texels - sizes / 2) < sizes / 2 - 0.5).any(2).all(1)
    at = np.resize(at[is_clear], (POINTS, axes))
    if "Cube" in kind:
        at = np.column_stack([at * 2 - 1, rng.choice([-1, 1], POINTS)]) * rng.uniform(
            0.5, 9, (POINTS, 1)
        )
        at = rng.permuted(at, axis=1)
    probes["point"][:, : at.shape[1]] = at * sizes[0] if sampler.unnormalized else at
    # lavapipe tells all lanes the size of the first one's level.
    probes["level"][:, 0] = level = rng.integers(len(sizes), size=POINTS // 16).repeat(16)
    probes["texel"][:, :axes] = rng.integers(sizes[level])
    if "Array" in kind:
        probes["point"][:, at.shape[1]] = rng.integers(-1, layers + 1, POINTS) + rng.uniform(
            -0.4, 0.4, POINTS
        )
        probes["texel"][:, axes] = rng.integers(layers, size=POINTS)
    probes["lod"] = rng.integers(-1, len(sizes) + 1, POINTS) + rng.choice([0, 0.25, 0.75], POINTS)
    # Vulkan lets a level of detail be far off, unless the slope is along one axis.
    axis = rng.integers(axes, size=POINTS)
    probes["slope"][np.arange(POINTS), axis] = 2.0 ** rng.choice([-2, 9], POINTS) / sizes[0][axis]
    return probes


@pytest.mark.parametrize("seed", range(SEEDS))
def test_sampling(seed):
    oracles.require_vulkan()
    rng, kind = np.random.default_rng(seed), list(KINDS)[seed % len(KINDS)]
    format = SAMPLED[rng.integers(len(SAMPLED))]
    sampler, prefix = (
        random_sampler(rng, format, kind),
        {"uint": "u", "sint": "i"}.get(format.encoding, ""),
    )
    size = np.full(2, rng.integers(8, 14)) if "Cube" in kind else rng.integers(1, 14, KINDS[kind])
    most = 1 if sampler.unnormalized else int(size.max()).bit_length() - ("Cube" in kind)
    sizes = np.maximum(size >> np.arange(rng.integers(most) + 1)[:, None], 1)
    layers = rng.integers(1, 4) if "Array" in kind else 1
    outer = [6 * layers] if "Cube" in kind else [layers] * ("Array" in kind)
    first, *mips = (random_texels(rng, format, (*outer, *each[::-1])) for each in sizes)
    image = Image(first, sampler, format=format.name, mips=mips)
    reads, probes = (
        expressions(rng, kind, sampler, prefix),
        random_probes(rng, kind, sizes, layers, sampler),
    )
    stores = "\n".join(f"results[gl_GlobalInvocationID.x][{n}] = {x};" for n, x in enumerate(reads))
    binary = oracles.glslang(
        SHADER.format(prefix=prefix, kind=kind, count=len(reads), stores=stores)
    )
    ours, theirs = np.zeros((2, POINTS, len(reads), 4), f"{prefix or 'f'}4")
    spvdialect.run(binary, [image, probes, ours], POINTS // 16)
    spvdialect.run(binary, [image, probes, theirs], POINTS // 16, device="vulkan")
    # Texels are at most 1 apart, or 2 with a sign. A filter may round to the format's precision.
    spread = 2 if format.encoding == "snorm" else 1
    step = 2.0 ** -{"float": 10, "ufloat": 5, "srgb": 7}.get(format.encoding, min(format.widths))
    blending = spread * ((KINDS[kind] + 1) * SUBTEXEL + step) if sampler.blends else 0
    tolerance = 0 if prefix else blending + read_error(format) + 1e-7
    for n, read in enumerate(reads):
        said = f"{read} of {format.name} {kind} {sizes.tolist()} with {sampler}"
        assert_allclose(ours[:, n], theirs[:, n], 0, tolerance, err_msg=said)
