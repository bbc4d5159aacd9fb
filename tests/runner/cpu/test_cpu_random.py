"""Random programs on the CPU device, against lavapipe and a reference.

SPVDIALECT_SEEDS sets how many, and SPVDIALECT_FIRST_SEED where they start.
"""

import os
import re
from contextlib import closing

import numpy as np
import pytest

import spvdialect
from spvdialect.runner.device import Span
from spvdialect.runner.vulkan import VulkanDevice
from spvdialect.runner.vulkan.code import Use
from spvdialect.runner.vulkan.pipeline import Pipeline
from support import random_glsl, random_kernels
from support.oracles import glslang, optimize, require_vulkan

FIRST = int(os.environ.get("SPVDIALECT_FIRST_SEED", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("SPVDIALECT_SEEDS", "3")))


def with_invocations(source, count):
    """Gives each invocation a buffer's worth of its own, so that their paths part."""
    size = random_glsl.BUFFER_SIZE
    source = source.replace("local_size_x = 1", f"local_size_x = {count}")
    block = f"{{ int all_data[{count}][{size}]; }};\n#define data all_data[gl_LocalInvocationIndex]"
    source, replaced = re.subn(r"\{ int data\[\d+\]; \};", block, source)
    assert replaced == 1
    return source


def on_the_driver(binary, inputs):
    """One invocation at a time, so that the oracle does not depend on divergence."""
    results = inputs.copy()
    with closing(VulkanDevice()) as device:
        pipeline = Pipeline(device.queue, binary, "main", [Use((0, 0), "storage_buffer", "", True)])
        for row in results:
            pipeline.dispatch({(0, 0): Span(row.data.cast("B"), 0, row.nbytes)}, (1, 1, 1), b"")
    return results


@pytest.mark.parametrize("seed", SEEDS)
def test_glsl_with_early_exits(seed):
    require_vulkan()
    count = (11, 1, 8, 3)[seed % 4]
    plain = glslang(with_invocations(random_glsl.program(seed), count))
    inputs = np.array([random_glsl.inputs(seed + n) for n in range(count)], np.int32)
    got, got_optimized = inputs.copy(), inputs.copy()
    spvdialect.run(plain, buffers=[got], groups=(1, 1, 1))
    spvdialect.run(optimize(plain), buffers=[got_optimized], groups=(1, 1, 1))
    np.testing.assert_array_equal(got, got_optimized)
    single = glslang(random_glsl.program(seed))
    expected = on_the_driver(single, inputs)
    if not np.array_equal(got, expected):
        # At times lavapipe contradicts itself: seed 17 gives it another result after spirv-opt.
        expected = on_the_driver(optimize(single), inputs)
    np.testing.assert_array_equal(got, expected)


@pytest.mark.parametrize("seed", SEEDS)
def test_compiled_kernels(seed):
    kernel = random_kernels.kernel(seed)
    buffers = kernel.buffers()
    spvdialect.run(
        spvdialect.compile(spvdialect.parse(kernel.text)), buffers=buffers, groups=(1, 1, 1)
    )
    kernel.check(buffers)
