"""Random nests of scf and arith against an independent reference."""

import os

import pytest

import spvdialect
from spvdialect.passes import PassManager
from support import kernels, oracles, random_kernels

SEEDS = int(os.environ.get("SPVDIALECT_SEEDS", "8"))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_compiled_kernel_computes_the_reference(seed):
    kernel = random_kernels.kernel(seed)
    buffers = kernel.buffers()
    kernels.run(kernel.text, *buffers)
    kernel.check(buffers)


@pytest.mark.parametrize(
    "order",
    ["gpu", "scf gpu", "arith math memref func gpu", "memref func scf arith gpu", "func arith gpu"],
)
def test_passes_in_any_order_compute_the_reference(order):
    kernel = random_kernels.kernel(len(order))
    op, buffers = spvdialect.parse(kernel.text), kernel.buffers()
    conversions = ", ".join(f"convert-{dialect}-to-spirv" for dialect in order.split())
    final = "spirv.module(spirv-lower-abi-attrs, spirv-update-vce)"
    PassManager(f"builtin.module({conversions}, {final})").run(op)
    binary = spvdialect.serialize(op)
    oracles.validate(binary, "vulkan1.1")
    kernels.execute(binary, *buffers)
    kernel.check(buffers)
