import sys
from collections import Counter

import pytest

import spvdialect

from .. import oracles
from . import CASES, check, kernel_text

_NOT_MADE = "not made by mlir-opt"


def verdict(case):
    if (text := kernel_text(case)) is None:
        return _NOT_MADE
    stage = "compile"
    try:
        if "gpu.launch" in text:
            oracles.validate(spvdialect.compile(spvdialect.parse(text)), "vulkan1.1")
        for device in ("cpu", "vulkan"):
            for optimized in (False, True):
                stage = device + " -O" * optimized
                check(case, text, device, optimized=optimized)
    except (Exception, pytest.fail.Exception) as error:
        print(f"{case}, {stage}: {type(error).__name__}: {str(error).strip()[:400]}", flush=True)
        return "wrong"
    return "same" if "gpu.launch" in text else "same, without a kernel"


verdicts = Counter(verdict(case) for case in CASES if set(sys.argv[1:]) <= set(case))
print(dict(verdicts))
sys.exit(verdicts["wrong"] > 0)
