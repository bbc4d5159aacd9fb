"""Every format, read and written, against the conversions of the Vulkan specification."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import spvdialect
from spvdialect import Image
from spvdialect.runner.formats import FORMATS
from support import oracles
from support.images import random_texels, read_error

COUNT = 256
GROUPS = {
    "": [f for f in FORMATS.values() if f.encoding in ("unorm", "srgb")],
    " ": [f for f in FORMATS.values() if f.encoding in ("snorm", "float", "ufloat")],
    "u": [f for f in FORMATS.values() if f.encoding == "uint" and f.widths[0] < 64],
    "i": [f for f in FORMATS.values() if f.encoding == "sint" and f.widths[0] < 64],
}


def numbers(format, array):
    """What a shader reads, in doubles."""
    widths = np.array(format.widths)
    if format.is_packed:
        array = array[:, None] >> np.uint32(widths.cumsum() - widths) & np.uint32(2**widths - 1)
    if format.encoding == "ufloat":
        array = np.uint16(array << np.uint32(15 - widths)).view(np.float16)
    if format.encoding in ("unorm", "srgb", "snorm"):
        array = np.maximum(array / (2.0 ** (widths - (format.encoding == "snorm")) - 1), -1)
    if format.encoding == "srgb":
        x = array[:, :3]
        array[:, :3] = np.where(x <= 0.04045, x / 12.92, ((x + 0.055) / 1.055) ** 2.4)
    texels = np.tile([0.0, 0, 0, 1], (len(array), 1))
    texels[:, ["RGBA".index(channel) for channel in format.channels]] = array
    return texels


def bounds(format):
    """The least and greatest number of each channel, and the widest gap between two."""
    widths = np.resize(format.widths, 4)
    match format.encoding:
        case "uint":
            return 0, 2.0**widths - 1, 0
        case "sint":
            return -(2.0 ** (widths - 1)), 2.0 ** (widths - 1) - 1, 0
        case "snorm":
            return -1, 1, 1 / (2.0 ** (widths - 1) - 1)
        case "float":
            return -np.inf, np.inf, 2.0**-10 * (widths == 16)
        case "ufloat":
            return 0, np.inf, 2.0 ** (5 - widths)
    return 0, 1, (2.3 if format.encoding == "srgb" else 1) / (2.0**widths - 1)


@pytest.mark.parametrize("group", GROUPS, ids=["unorm", "float", "uint", "sint"])
def test_formats(group, device):
    prefix, formats, rng = group.strip(), GROUPS[group], np.random.default_rng(1)
    stored = [f for f in formats if f.spirv or device == "cpu"]
    lines = [
        "#version 450\nlayout(local_size_x = 16) in;",
        f"layout(binding = 0) buffer Data {{ {prefix}vec4 data[][{COUNT}]; }};",
        *(
            f"layout(binding = {n + 1}) uniform {prefix}sampler1D s{n};"
            for n in range(len(formats))
        ),
        *(
            f"layout(binding = {n + 20}) uniform writeonly {prefix}image1D t{n};"
            for n in range(len(stored))
        ),
        "void main() { int x = int(gl_GlobalInvocationID.x);",
        *(f"imageStore(t{n}, x, data[{n}][x]);" for n in range(len(stored))),
        *(f"data[{n}][x] = texelFetch(s{n}, x, 0);" for n in range(len(formats))),
        "}",
    ]
    data = rng.uniform(-1.5, 1.5, (len(formats), COUNT, 4)).astype(f"{prefix or 'f'}4")
    for row, format in zip(data, stored if prefix else ()):
        row[:] = rng.integers(0, 2**32, row.shape).astype(row.dtype) >> rng.integers(
            0, 32, row.shape
        )
        if device != "cpu":  # a driver may wrap what does not fit
            row[:] = row.clip(*bounds(format)[:2])
    written = data.copy()
    sources, targets = (
        [random_texels(rng, f, [COUNT]) for f in each] for each in (formats, stored)
    )
    bound = {n: Image(x, format=f.name) for n, (x, f) in enumerate(zip(sources, formats), 1)}
    bound |= {n: Image(x, format=f.name) for n, (x, f) in enumerate(zip(targets, stored), 20)}
    spvdialect.run(
        oracles.glslang("\n".join(lines)), {0: data, **bound}, COUNT // 16, device=device
    )

    for format, source, read in zip(formats, sources, data):
        tolerances = 2e-7 * (not prefix), 0 if device == "cpu" else read_error(format)
        assert_allclose(read, numbers(format, source), *tolerances, err_msg=format.name)
    for format, target, given in zip(stored, targets, written):
        low, high, gap = bounds(format)
        error = abs(numbers(format, target) - given.clip(low, high))
        # Vulkan asks for one of the two nearest numbers. A small float is rounded twice.
        allowed = gap * (0.54 if device == "cpu" else 1.001)
        assert (error <= allowed)[:, : len(format.channels)].all(), format.name


def test_the_edges_of_the_floats():
    source = """#version 450
    layout(binding = 0) buffer Data { float data[]; };
    layout(binding = 1, r11f_g11f_b10f) uniform image1D small;
    layout(binding = 2, r16) uniform image1D unorm;
    layout(binding = 3, r8_snorm) uniform image1D snorm;
    layout(binding = 4) buffer Back { vec4 back[]; };
    void main() {
      int x = int(gl_GlobalInvocationID.x);
      imageStore(small, x, vec4(data[x]));
      imageStore(unorm, x, vec4(data[x]));
      imageStore(snorm, x, vec4(data[x]));
      back[x] = vec4(imageLoad(small, x).rb, imageLoad(unorm, x).r, imageLoad(snorm, x).r);
    }"""
    given, back = np.float32([np.nan, np.inf, -np.inf, 1e9, -0.0]), np.zeros((5, 4), np.float32)
    images = [np.zeros(5, dtype) for dtype in ("u4", "u2", "i1")]
    spvdialect.run(oracles.glslang(source), [given, *images, back], 5)
    expected = [[np.nan, np.nan, 0, 0], [np.inf, np.inf, 1, 1], [0, 0, 0, -1], [65024, 64512, 1, 1]]
    assert_array_equal(back, [*expected, [0, 0, 0, 0]])
