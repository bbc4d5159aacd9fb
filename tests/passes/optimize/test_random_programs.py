"""A slice of `python -m support.random_programs`. SPVDIALECT_SEEDS sets each test's count."""

import pytest

from support import oracles, random_data, random_programs
from support.specs import seeds

QUICK = {"control": 1, "data": 2, "kernel": 1, "flow": 5}


@pytest.mark.parametrize(
    ("kind", "seed"), [(kind, seed) for kind, count in QUICK.items() for seed in seeds(count)]
)
def test_both_devices_give_the_same_results(kind, seed):
    oracles.require_vulkan()
    assert random_programs.verdict(kind, seed) in ("same", random_programs.DRIVER_AT_FAULT)


@pytest.mark.parametrize("seed", seeds(2))
def test_partly_written_outputs_get_the_same_values(seed):
    stage = ("vert", "frag")[seed % 2]
    before = oracles.glslang(random_data.program(seed, stage), stage)
    assert oracles.behaviour(before, random_programs.optimized(before)) == "same"
