import sys
from collections import Counter
from itertools import product

import pytest

import spvdialect

from .. import oracles
from . import CASES, check, kernel_text

_WAYS = list(product(("cpu", "vulkan"), (False, True)))


def verdict(case, ways):
    if (text := kernel_text(case)) is None:
        return "not made by mlir-opt"
    stage = "compile"
    try:
        if "gpu.launch" in text:
            oracles.validate(spvdialect.compile(spvdialect.parse(text)), "vulkan1.1")
        for device, optimized in ways:
            stage = device + " -O" * optimized
            check(case, text, device, optimized=optimized)
    except (Exception, pytest.fail.Exception) as error:
        print(f"{case}, {stage}: {type(error).__name__}: {str(error).strip()[:400]}", flush=True)
        return "wrong"
    return "same" if "gpu.launch" in text else "same, without a kernel"


words, verdicts = set(sys.argv[1:]), Counter()
try:
    for n, case in enumerate(CASES):
        if words - {"--once"} <= set(case):
            verdicts[verdict(case, [_WAYS[n % len(_WAYS)]] if "--once" in words else _WAYS)] += 1
finally:
    print(dict(verdicts))
sys.exit(verdicts["wrong"] > 0)
