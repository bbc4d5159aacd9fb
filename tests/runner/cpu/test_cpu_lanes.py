"""However invocations are dealt to lanes, each does what it would do alone.

SPVDIALECT_SEEDS sets how many random shaders, and SPVDIALECT_FIRST_SEED where they start.
"""

import os
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pytest

import spvdialect
from spvdialect.runner.cpu.listing import Listing
from spvdialect.runner.cpu.machine import Processor
from spvdialect.runner.shader import reflect
from support import random_lanes
from support.oracles import glslang
from support.processors import PROCESSORS, host_runs

FIRST = int(os.environ.get("SPVDIALECT_FIRST_SEED", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("SPVDIALECT_SEEDS", "16")))
RUNNABLE = [processor for processor in PROCESSORS.values() if host_runs(processor)]
EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.mark.parametrize("seed", SEEDS)
def test_random_shaders_agree_with_python(seed, monkeypatch):
    if RUNNABLE:
        monkeypatch.setattr(Processor, "host", lambda: RUNNABLE[seed % len(RUNNABLE)])
    shader = random_lanes.shader(seed)
    table = np.random.default_rng(seed).integers(0, 99, random_lanes.LENGTH, np.uint32)
    wanted, strays = shader.expected(table)
    got = np.zeros(1 + len(wanted), np.uint32)
    with pytest.raises(spvdialect.Error, match="read out of bounds") if strays else nullcontext():
        spvdialect.run(
            glslang(shader.glsl), [table, got], shader.groups, push_constants=shader.constants
        )
    assert got.tolist() == [len(wanted), *wanted], shader.glsl


def glsl(body, size="1"):
    return glslang(f"""#version 450
    layout(local_size_x = {size}) in; layout(push_constant) uniform P {{ uint n; }};
    layout(binding = 0) buffer A {{ float a[]; }}; layout(binding = 1) buffer B {{ float b[]; }};
    void main() {{ uint x = gl_GlobalInvocationID.x, y = gl_GlobalInvocationID.y; {body} }}""")


def program(source):
    shader = reflect(source)
    return Listing(shader.module, shader.name, PROCESSORS["znver4"])


@pytest.mark.parametrize(("index", "axis"), [("y * n + x", 0), ("x * n + y", 1)])
def test_workgroups_of_one_fill_the_lanes_along_rows(index, axis):
    made = program(glsl(f"a[{index}] = 2 * b[{index}];"))
    assert (made.grid.lanes, made.grid.lane_axis, made.memory.traffic.scattered) == (32, axis, 0)
    assert "fence" not in made.text


def test_lines_that_read_the_same_share_a_gang():
    body = "float s = 0; for (uint k = 0; k < n; k++) s += b[y * n + k] * b[k * n + x];"
    made = program(glsl(f"{body} a[y * n + x] = s;"))
    assert (made.grid.height, made.memory.traffic.scattered) == (4, 0)
    b = np.arange(37 * 37, dtype=np.float32).reshape(37, 37) % 7
    a = np.zeros_like(b)
    spvdialect.run(glsl(f"{body} a[y * n + x] = s;"), [a, b], (37, 37), push_constants=[37])
    np.testing.assert_array_equal(a, b @ b)


@pytest.mark.parametrize("name", ["saxpy", "matmul", "stencil", "mandelbrot"])
def test_the_examples_move_whole_rows(name):
    made = program(spvdialect.parse((EXAMPLES / f"{name}.mlir").read_text("utf-8")))
    assert made.grid.lanes >= 32 and not made.memory.traffic.scattered and not made.suspends


@pytest.mark.parametrize("index", ["x * 3", "x / 2 * 5", "99 - x", "x * 9 + 1", "y * n + x", "n"])
@pytest.mark.parametrize("size", ["32", "8, local_size_y = 4"])
def test_a_store_changes_only_the_places_of_active_lanes(index, size):
    width, height = (32, 1) if size == "32" else (8, 4)
    a, wanted = np.zeros((2, 300), np.float32)
    body = f"if ((x + y) % 3 != 1) a[{index}] = x + 100 * y + 1; barrier();"
    spvdialect.run(glsl(body, size), [a], push_constants=[11])
    for y, x in np.ndindex(height, width):
        if (x + y) % 3 != 1:
            wanted[eval(index.replace("/", "//"), {"x": x, "y": y, "n": 11})] = x + 100 * y + 1
    assert a.tolist() == wanted.tolist()


def test_a_loop_over_an_address_fills_the_lanes():
    source = """#version 450
    #extension GL_EXT_buffer_reference : require
    layout(buffer_reference) buffer A { float a[]; };
    layout(push_constant) uniform P { A p; uint n; };
    void main() { for (uint k = 0; k < n; k++) p.a[gl_GlobalInvocationID.x] += p.a[k]; }"""
    made = program(glslang(source))
    assert made.grid.lanes > 1 and "fence" not in made.text


def test_an_array_that_short_loops_index_becomes_values():
    fill, add = "t[k] = b[x + k];", "a[x] += t[3 - k];"
    loops = [f"for (int k = 0; k < 4; k++) {each}" for each in (fill, add)]
    assert program(glsl(f"float t[4]; {' '.join(loops)}")).brief_lines is not None


def test_calls_to_the_c_library_count_as_the_work_that_they_are():
    plain, calling = (program(glsl(f"a[x] = {name}(b[x]);")) for name in ("abs", "sin"))
    assert calling.brief_lines > 5 * plain.brief_lines


def test_division_through_doubles_is_exact():
    edges = [1, 2, 3, 7, 2**24 + 1, 2**31 - 1, 2**31, 2**31 + 1, 2**32 - 2, 2**32 - 1]
    x, y = np.array(np.meshgrid(edges, edges), np.uint32).reshape(2, -1)
    data = np.stack([x, y, x, y], 1)
    source = """#version 450
    layout(binding = 0) buffer D { uvec4 d[]; };
    void main() { uvec4 v = d[gl_GlobalInvocationID.x];
      d[gl_GlobalInvocationID.x] = uvec4(v.x / v.y, v.x % v.y, int(v.x) / int(v.y), 0); }"""
    spvdialect.run(glslang(source), [data], len(data))
    signed = np.trunc(x.view(np.int32) / y.view(np.int32)).astype(np.int64).astype(np.uint32)
    assert data.T[:3].tolist() == [(x // y).tolist(), (x % y).tolist(), signed.tolist()]
