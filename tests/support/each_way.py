"""Runs a kernel as it is compiled and after `-O`, and a pass on its own."""

import spvdialect
from spvdialect.passes import PassManager

from . import kernels, oracles


def binaries(text):
    plain = kernels.compiled(text)
    module = spvdialect.deserialize(plain)
    spvdialect.optimize(module)
    oracles.validate(optimized := spvdialect.serialize(module), "vulkan1.1")
    return plain, optimized


def outcomes(text, device, *arrays, **options):
    """For each of the two binaries, what it makes of copies of the arrays."""
    for binary in binaries(text):
        copies = [array.copy() for array in arrays]
        spvdialect.run(binary, copies, **{"groups": 1, "device": device, **options})
        yield copies


def after(passes, text):
    module = spvdialect.parse(text)
    PassManager(passes).run(module)
    module.verify()
    return module


def names_in(op):
    return [each.name for each in op.walk()]
