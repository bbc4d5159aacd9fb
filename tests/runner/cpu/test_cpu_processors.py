"""Kernels compile for every processor, and give one result on all that this host can stand in for.

SPVDIALECT_SEEDS sets how many random kernels, and SPVDIALECT_FIRST_SEED where they start.
"""

import os
from functools import cache

import numpy as np
import pytest

import spvdialect
from support import cpu_cases, random_kernels
from support.oracles import glslang, tool
from support.processors import PROCESSORS, host_runs, on_processor

FIRST = int(os.environ.get("SPVDIALECT_FIRST_SEED", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("SPVDIALECT_SEEDS", "2")))
RUNNABLE = [name for name, processor in PROCESSORS.items() if host_runs(processor)]

MATH = """acos asin atan atan2 ceil cos cosh exp exp10 exp2 floor fma fmod ldexp log log2 nearbyint
pow round sin sincos sinh sqrt tan tanh trunc"""
C_LIBRARY = {"memset", "memcpy", *[name + suffix for name in MATH.split() for suffix in ("", "f")]}

random_kernel = cache(random_kernels.kernel)


@cache
def launches():
    def launch(source, lanes, buffers, count):
        return glslang(source.replace("LANES", str(lanes))), buffers, count // lanes

    found = {}
    for lanes in (1, 8):
        found["halves", lanes] = launch(cpu_cases.HALVES, lanes, cpu_cases.half_buffers(), 1 << 16)
        found["open", lanes] = launch(cpu_cases.LEFT_OPEN, lanes, cpu_cases.open_buffers(), 24 * 24)
    for lanes in (1, 2, 4):
        data = np.float32([0, *range(8), 0, 0, 0, 0])
        data.view(np.int32)[0] = 8
        found["sum", lanes] = launch(cpu_cases.SUM_IN_MEMORY, lanes, [data], 4)
    for seed in SEEDS:
        kernel = random_kernel(seed)
        found[seed] = spvdialect.compile(spvdialect.parse(kernel.text)), kernel.buffers(), 1
    return found


@cache
def outcome(name):
    return on_processor(PROCESSORS[name], cpu_cases.run_with_examples, launches())


def assert_same_bits(got, wanted, what=""):
    """But for which NaN a NaN is."""
    np.testing.assert_array_equal(got, wanted, what, strict=True)
    numbers = ~np.isnan(wanted)
    np.testing.assert_array_equal(np.signbit(got[numbers]), np.signbit(wanted[numbers]), what)


@pytest.mark.parametrize("name", PROCESSORS)
def test_kernels_compile_and_call_only_the_c_library(name, tmp_path):
    paths = [tmp_path / f"{n}.o" for n in range(len(outcome(name).object_files))]
    assert len(paths) >= len(launches()) + 5
    for path, code in zip(paths, outcome(name).object_files):
        path.write_bytes(code)
    lines = tool("nm", "--undefined-only", *paths).decode().splitlines()
    called = {line.split()[1] for line in lines if line.split()[:1] == ["U"]}
    assert "fmodf" in called and called - {"_GLOBAL_OFFSET_TABLE_"} <= C_LIBRARY


@pytest.mark.parametrize("name", RUNNABLE)
def test_results_are_right_and_alike(name):
    results = outcome(name).result
    for seed in SEEDS:
        random_kernel(seed).check(results[seed])
    assert all(results["sum", lanes][0][9:].tolist() == [28] * 4 for lanes in (1, 2, 4))
    for case, buffers in outcome(RUNNABLE[0]).result.items():
        for got, wanted in zip(results[case], buffers, strict=True):
            assert_same_bits(got, wanted, str(case))


@pytest.mark.parametrize("name", RUNNABLE)
@np.errstate(all="ignore")
def test_halves_are_rounded_once(name):
    given, wide, _ = cpu_cases.half_buffers()
    x, y, z, _ = given.T
    fused = x.astype(float) * y + z
    columns = [fused, x * y + z, x / y, np.sqrt(x), wide, wide.astype(np.float32), -abs(x)]
    columns += [np.rint(x), np.arange(len(x)) * 17.0, np.where(x < y, x, z), x + y]
    columns.append(np.where((y < x) | np.isnan(x), y, x))
    wanted = np.stack([column.astype(np.float16) for column in columns], 1)
    assert wanted[0x3E00, 0] != np.float16(np.float32(fused[0x3E00]))
    for lanes in (1, 8):
        assert_same_bits(outcome(name).result["halves", lanes][2], wanted)


@pytest.mark.parametrize("name", RUNNABLE)
@np.errstate(all="ignore")
def test_what_spirv_leaves_open_has_one_result(name):
    given, reals, words = outcome(name).result["open", 8]
    x, y = given.T
    assert_same_bits(reals[:, 0], np.where((y < x) | np.isnan(x), y, x))
    assert_same_bits(reals[:, 2], x * y + x)
    for column, type in ((0, np.int32), (1, np.uint32), (4, np.int8)):
        nearest = np.clip(np.nan_to_num(x.astype(float)), np.iinfo(type).min, np.iinfo(type).max)
        np.testing.assert_array_equal(words[:, column], np.trunc(nearest))
    for got, wanted in zip(outcome(name).result["open", 1], (given, reals, words)):
        assert_same_bits(got, wanted)
