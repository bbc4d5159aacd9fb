"""Kernels in which the invocations of one workgroup work together, and what they should give."""

from math import prod

import numpy as np

import spvdialect
from spvdialect.passes import PassManager

from . import kernels, oracles

TYPES = {"i1": "?", "i8": "i1", "i16": "i2", "i32": "i4", "i64": "i8"}
TYPES |= {"f16": "f2", "f32": "f4", "f64": "f8"}
INTEGER_KINDS = ("add", "mul", "minui", "minsi", "maxui", "maxsi", "and", "or", "xor")
FLOAT_KINDS = ("add", "mul", "minnumf", "maxnumf", "minimumf", "maximumf")


def _join(of_numbers, of_booleans=None, unsigned=False):
    def join(x):
        if x.dtype == bool:
            return of_booleans.reduce(x)
        viewed = x.view(f"u{x.itemsize}") if unsigned else x
        return of_numbers.reduce(viewed, dtype=viewed.dtype).view(x.dtype)

    return join


JOINS = {
    "add": _join(np.add, np.logical_xor),
    "mul": _join(np.multiply, np.logical_and),
    "minui": _join(np.minimum, np.logical_and, unsigned=True),
    "maxui": _join(np.maximum, np.logical_or, unsigned=True),
    "minsi": _join(np.minimum, np.logical_or),
    "maxsi": _join(np.maximum, np.logical_and),
    "and": _join(np.bitwise_and, np.logical_and),
    "or": _join(np.bitwise_or, np.logical_or),
    "xor": _join(np.bitwise_xor, np.logical_xor),
    "minnumf": _join(np.fmin),
    "maxnumf": _join(np.fmax),
    "minimumf": _join(np.minimum),
    "maximumf": _join(np.maximum),
}


def samples(type, kind, shape):
    """Floats are such that their sums and products are exact in any order."""
    rng, dtype = np.random.default_rng(list(f"{type} {kind}".encode())), np.dtype(TYPES[type])
    if type[0] == "f":
        return rng.choice([-2, -1, 0.5, 1] if kind == "mul" else range(-20, 20), shape).astype(
            dtype
        )
    if type == "i1":
        return rng.random(shape) < 0.6
    numbers = rng.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype)
    return {"mul": numbers | 1, "and": numbers | 0x15, "or": numbers & ~0x15}.get(kind, numbers)


def assert_same(got, wanted):
    np.testing.assert_array_equal(got, np.array(wanted, got.dtype))


class Kernel:
    """In `body`, `%data` of type BUFFER has `rows` values for each invocation, which is `%t`."""

    def __init__(self, size, type, rows, body, helpers="", **target):
        start = f"""%x.id = gpu.thread_id x\n%y.id = gpu.thread_id y\n%z.id = gpu.thread_id z
        %width = arith.constant {size[0]} : index\n%height = arith.constant {size[1]} : index
        %layer = arith.muli %z.id, %height : index\n%line = arith.addi %layer, %y.id : index
        %start = arith.muli %line, %width : index\n%t = arith.addi %start, %x.id : index"""
        text = kernels.kernel("%data: BUFFER", f"{start}\n{body}", helpers, **target)
        known = f"attributes {{known_block_size = array<i32: {', '.join(map(str, size))}>}}"
        text = text.replace(" kernel {", f" kernel {known} {{")
        self.text = text.replace("BUFFER", f"memref<{rows}x{prod(size)}x{type}>")

    def results(self, data, devices=("cpu", "vulkan")):
        """What becomes of `data` on each device, and on the first after `-O` too."""
        module, optimized = spvdialect.parse(self.text), kernels.compiled(self.text)
        optimized = spvdialect.deserialize(optimized)
        PassManager("optimize").run(optimized)
        oracles.validate(spvdialect.serialize(optimized), "vulkan1.1")
        for shader, device in [(optimized, devices[0]), *[(module, each) for each in devices]]:
            if device == "vulkan":
                oracles.require_vulkan()
            copy = data.copy()
            spvdialect.run(shader, [copy], device=device)
            yield copy
