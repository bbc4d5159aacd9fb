"""What MLIR's vectorizer makes of linalg, and random nests of transfers, give NumPy's results.

With SPVDIALECT_SEEDS set, each program goes every way, and not just a few.
"""

import os

import numpy as np
import pytest

import spvdialect
from support import oracles, random_transfers
from support.vectorized import AFTERWARDS, PROGRAMS, lowered

UNMASKED = ("convolution", "pooling")  # MLIR vectorizes these only where tiles divide them
WAYS = [
    (name, sizes, afterwards)
    for name in PROGRAMS
    for sizes in (("even",) if name in UNMASKED else ("even", "uneven", "dynamic"))
    for afterwards in AFTERWARDS
][:: 1 if "SPVDIALECT_SEEDS" in os.environ else 7]


@pytest.mark.parametrize(("name", "sizes", "afterwards"), WAYS)
def test_a_vectorized_program(name, sizes, afterwards):
    program = PROGRAMS[name]
    module = spvdialect.parse(lowered(program, sizes, afterwards).decode())
    oracles.validate(spvdialect.compile(module), "vulkan1.1")
    for device in ("cpu", "vulkan"):
        if device == "vulkan":
            oracles.require_vulkan()
        arrays = program.arrays()
        expected = program.expected(*arrays)
        spvdialect.load(module, device=device).call("main", *arrays)
        np.testing.assert_array_equal(arrays[-1], expected)


@pytest.mark.parametrize("seed", range(5))
def test_a_random_nest_of_subviews_and_transfers(seed, device):
    assert not random_transfers.wrong_ways(seed, [device])
