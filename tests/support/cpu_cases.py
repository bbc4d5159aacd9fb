"""Kernels whose code or results could depend on the processor."""

import runpy
from pathlib import Path

import numpy as np

import spvdialect

EXAMPLES = Path(__file__).parents[2] / "examples"

_HEAD = """#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_atomic_float2 : require
#define ID gl_GlobalInvocationID.x
layout(local_size_x = LANES) in;
"""

HALVES = f"""{_HEAD}
layout(binding = 0) buffer In {{ f16vec4 given[]; }};
layout(binding = 1) buffer Wide {{ double wide[]; }};
layout(binding = 2) buffer Out {{ float16_t got[][12]; }};
void main() {{
  float16_t x = given[ID].x, y = given[ID].y, z = given[ID].z;
  precise float16_t twice_rounded = x * y + z;
  got[ID] = float16_t[](
    fma(x, y, z), twice_rounded, x / y, sqrt(x), float16_t(wide[ID]), float16_t(float(wide[ID])),
    -abs(x), roundEven(x), float16_t(int(ID) * 17), x < y ? x : z, x, x);
  atomicAdd(got[ID][10], y);
  atomicMin(got[ID][11], y);
}}"""

LEFT_OPEN = f"""{_HEAD}
layout(binding = 0) buffer In {{ vec2 given[]; }};
layout(binding = 1) buffer Reals {{ float reals[][8]; }};
layout(binding = 2) buffer Words {{ int64_t words[][10]; }};
void main() {{
  float x = given[ID].x, y = given[ID].y;
  int i = floatBitsToInt(x), j = floatBitsToInt(y);
  reals[ID] = float[](
    min(x, y), max(x, y), x * y + x, fma(x, y, x), mod(x, y), round(x), roundEven(y),
    sin(x) * cos(x) + pow(10.0, y));
  words[ID] = int64_t[](
    int(x), uint(x), int64_t(x), int64_t(uint64_t(double(x))), int8_t(x), uint16_t(float16_t(x)),
    i << j, int64_t(i) >> j, i / j, findMSB(i));
}}"""

SUM_IN_MEMORY = f"""{_HEAD}
layout(binding = 0) buffer Data {{ int count; float terms[8]; float sums[]; }};
void main() {{ for (int k = 0; k < count; k++) sums[ID] += terms[k]; }}"""


def half_buffers():
    """Every half as x, and doubles on and beside the points where rounding turns."""
    rng = np.random.default_rng(1)
    given = rng.integers(0, 1 << 16, (1 << 16, 4), np.uint16)
    given[:, 0] = np.arange(1 << 16)
    given = given.view(np.float16)
    # The product lies halfway between two halves, and the addend is too small for a float.
    given[0x3E00, 1:3] = 683 * 2.0**5, 2.0**-24
    with np.errstate(all="ignore"):
        middles = (given[:, 0].astype(float) + np.roll(given[:, 0], -1)) / 2
    middles[0x7BFF] = 65520
    wide = middles * (1 + rng.integers(-1, 2, len(given)) * 2.0**-40)
    return [given, wide, np.zeros((len(given), 12), np.float16)]


def open_buffers():
    sizes = np.float32([0, 0.5, 1.1, 2.5, 300, 2**31, 2**32, 2**63, 2**64, np.inf, np.nan, 1e-40])
    values = np.concatenate([sizes, -sizes])
    given = np.stack(np.meshgrid(values, values), -1).reshape(-1, 2)
    return [given, np.zeros((len(given), 8), np.float32), np.zeros((len(given), 10), np.int64)]


def run_all(launches):
    """The buffers after each launch of (binary, buffers, groups), by name."""
    for binary, buffers, groups in launches.values():
        spvdialect.run(binary, buffers, groups)
    return {name: buffers for name, (_, buffers, _) in launches.items()}


def run_with_examples(launches):
    def example(name, function):
        return runpy.run_path(str(EXAMPLES / f"{name}.py"))[function]

    x, y = np.random.default_rng(2).random((2, 130), np.float32)
    example("saxpy", "saxpy")(1.1, x, y, "cpu")
    numbers = np.arange(1, 65, dtype=np.int32)
    spvdialect.run(spvdialect.parse((EXAMPLES / "collatz.mlir").read_text()), [numbers])
    results = [y, numbers, example("matmul", "matmul")(x.reshape(13, 10), y.reshape(10, 13), "cpu")]
    results.append(np.float32([example("reduce", "total")(x, "cpu")]))
    results.append(example("mandelbrot", "escape_counts")(40, 30, "cpu"))
    return run_all(launches) | {"examples": results}
