"""Whether random programs give the same results before and after `-O`, on both devices.

For a long run, go to tests/ and say `python -m support.random_programs 2000 [FIRST_SEED]`.
"""

import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from itertools import count
from multiprocessing import RawArray, get_context
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import pytest

import spvdialect

from . import oracles, random_data, random_flow, random_glsl, random_kernels

DRIVER_AT_FAULT = "same on the CPU; the driver is wrong even before -O"


class Program(NamedTuple):
    binary: bytes
    buffers: Callable[[], list]
    groups: int = 1


def control(seed):
    binary = oracles.glslang(random_glsl.program(seed))
    return Program(binary, lambda: [np.array(random_glsl.inputs(seed), np.int32)])


def data(seed):
    flags = ("--target-env", "vulkan1.2") * (seed % 3 == 0)
    binary = oracles.glslang(random_data.program(seed), "comp", *flags)
    return Program(binary, lambda: random_data.buffers(seed))


def kernel(seed):
    made = random_kernels.kernel(seed)
    return Program(spvdialect.compile(spvdialect.parse(made.text)), made.buffers)


def flow(seed):
    shaders = map(random_flow.shader, count(1000 * seed))
    ending = ((oracles.assemble(text), states) for text, states in shaders if states)
    binary, states = next(each for each in ending if oracles.is_valid(each[0]))
    pairs = np.array([(state, state % 97) for state in states], np.uint32)
    return Program(binary, lambda: [pairs.copy()], len(states))


KINDS = {"control": control, "data": data, "kernel": kernel, "flow": flow}
_MIX = ("flow", "flow", "flow", "data") * 4 + ("flow", "control", "flow", "kernel")
"""The others take five times as long as a flow."""


def optimized(binary, **options):
    module = spvdialect.deserialize(binary)
    spvdialect.optimize(module, **options)
    after = spvdialect.serialize(module)
    oracles.validate(after)
    return after


def results(program, binary, device):
    buffers = program.buffers()
    spvdialect.run(binary, buffers, program.groups, device=device)
    return buffers


def _are_equal(first, second):
    """All NaNs count as equal, and so do both zeros: Vulkan keeps neither apart."""
    return all(np.array_equal(a, b, equal_nan=True) for a, b in zip(first, second, strict=True))


def verdict(kind, seed, stage=None):
    """The original on the CPU says what is right. `stage` is told what a crash would now mean."""
    stage = stage or SimpleNamespace()
    stage.value = b"crashed"
    program = KINDS[kind](seed)
    # Only these programs keep their floats exact under any rule.
    after = optimized(program.binary, inexact=None if kind == "data" else False)
    expected = results(program, program.binary, "cpu")
    for binary, device, otherwise in (
        (after, "cpu", "wrong on the CPU"),
        (program.binary, "vulkan", DRIVER_AT_FAULT),
        (after, "vulkan", "wrong on the driver"),
    ):
        stage.value = otherwise.encode()
        if not _are_equal(results(program, binary, device), expected):
            return otherwise
    return "same"


def main(total, first=0):
    """A driver may crash, so the programs run in another process."""
    verdicts, pool = Counter(), None
    for seed in range(first, first + total):
        kind, pool = _MIX[seed % len(_MIX)], pool or ProcessPoolExecutor(1, get_context("fork"))
        try:
            found = pool.submit(_verdict_or_error, kind, seed).result()
        except BrokenProcessPool:
            found, pool = _stage.value.decode(), None
        verdicts[found] += 1
        if found != "same":
            print(f"{kind} {seed}: {found}", flush=True)
    print(dict(verdicts))
    return int(verdicts["same"] + verdicts[DRIVER_AT_FAULT] < total)


def _verdict_or_error(kind, seed):
    try:
        return verdict(kind, seed, _stage)
    except (Exception, pytest.fail.Exception) as error:
        return repr(error)


if __name__ == "__main__":
    _stage = RawArray("c", 100)
    sys.exit(main(*map(int, sys.argv[1:])))
