"""`spvdialect.diff` on real shaders: blind to what means nothing, and to nothing else."""

import struct
import subprocess
from random import Random

import pytest

import spvdialect
from support import oracles
from support.shuffle import shuffled
from support.specs import seeds


@pytest.fixture(params=seeds(10))  # 374 of them are the whole corpus
def sample(request):
    paths = sorted(oracles.shared("corpus").glob("*/*"))
    Random(0).shuffle(paths)
    path = paths[request.param % len(paths)]
    binary = oracles.assemble(path.read_text(encoding="utf-8"), path.parent.name)
    return binary, Random(request.param)


def optimized(binary, flag):
    return oracles.tool("spirv-opt", "--skip-validation", flag, "-o", "-", "-", data=binary)


def without_names(binary):
    words, kept, at = struct.unpack(f"<{len(binary) // 4}I", binary), [], 5
    while at < len(words):
        end = at + (words[at] >> 16)
        kept += words[at:end] * (words[at] & 0xFFFF not in (5, 6))
        at = end
    return struct.pack(f"<{5 + len(kept)}I", *words[:5], *kept)


def test_ids_order_and_names_make_no_difference(sample):
    binary, random = sample
    mixed = shuffled(binary, random)
    assert mixed != binary
    for other in (optimized(binary, "--compact-ids"), mixed):
        assert str(spvdialect.diff(binary, other, debug_names=True)) == ""
    stripped = without_names(binary)
    assert str(spvdialect.diff(binary, without_names(mixed))) == ""
    assert str(spvdialect.diff(stripped, shuffled(stripped, random))) == ""
    text = str(spvdialect.deserialize(mixed))
    assert str(spvdialect.diff(binary, spvdialect.parse(text), debug_names=True)) == ""


def mutants(binary, random):
    """Valid binaries that differ from it in one word."""
    words = list(struct.unpack(f"<{len(binary) // 4}I", binary))
    for _ in range(24):
        place, changed = random.randrange(5, len(words)), words.copy()
        choices = (words[place] + 1, words[place] - 1, words[place] ^ 2, random.randrange(words[3]))
        changed[place] = random.choice(choices) % (1 << 32)
        mutant = struct.pack(f"<{len(words)}I", *changed)
        command = [oracles.require("spirv-val"), "--scalar-block-layout", "-"]
        if not subprocess.run(command, input=mutant, capture_output=True, timeout=60).returncode:
            yield mutant


def test_a_mutant_differs_if_the_judge_says_so(sample):
    binary, random = sample
    for mutant in mutants(binary, random):
        try:
            difference = spvdialect.diff(binary, mutant)
        except spvdialect.Error:
            continue  # spirv-val checks less than we do
        if not difference:
            assert oracles.difference(binary, mutant) is None
