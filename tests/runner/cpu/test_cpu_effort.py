"""What LLVM is given stays within what it compiles in linear time."""

import re

import numpy as np
import pytest

import spvdialect
from spvdialect.runner.cpu import effort
from spvdialect.runner.cpu.listing import Listing
from spvdialect.runner.cpu.machine import Processor
from support.oracles import glslang

STEPS = {
    "stores": "a[ID + N] = x;",
    "loads": "x += a[ID + N];",
    "atomics": "atomicAdd(a[32 + N], x);",
    "selections": "if (x > N) x ^= ID; else x += N;",
    "calls": "x = odd(x + N);",
    "loops": "for (int k = 0; k < (ID & 3); k++) x += N;",
    "barriers": "s[ID] = x; barrier(); x += s[31 - ID]; barrier();",
}


def shader(step, count, tail=""):
    body = "".join(step.replace("N", str(n)) for n in range(count))
    source = f"""#version 450
    #define ID int(gl_LocalInvocationIndex)
    layout(local_size_x = 32) in; layout(binding = 0) buffer A {{ int a[]; }}; shared int s[32];
    int odd(int y) {{ if (y % 2 == 1) return y; return y + 1; }}
    void main() {{ int x = ID; {body} {tail} a[ID] = x; }}"""
    return spvdialect.deserialize(glslang(source))


def program(module):
    return Listing(module, "main", Processor.host())


def test_only_the_innermost_accesses_are_inlined():
    text = program(shader(STEPS["stores"], 200, "while (x < 99) x += a[x];")).text
    inlined = re.findall(r"attributes (#\d+) = \{ nounwind", text)
    assert len(inlined) == effort.MAX_INLINED_ACCESSES
    assert re.search(r"call .* @load\.i32\(.* (#\d+)\n", text)[1] in inlined


@pytest.mark.parametrize(("shape", "count"), [("stores", 1600), ("loops", 450), ("barriers", 70)])
def test_a_long_program_is_not_optimized_and_has_short_blocks(shape, count):
    assert program(shader(STEPS[shape], 20)).is_worth_optimizing
    long = program(shader(STEPS[shape], count))
    assert not long.is_worth_optimizing
    blocks = re.split(r"\n(?:br i1|switch|ret) ", long.text.partition("\n}")[0])
    assert max(block.count(" call ") for block in blocks) <= 100


def test_the_result_is_the_same_without_the_optimizer(monkeypatch):
    module = shader("".join(STEPS.values()), 2)
    optimized, plain = np.ones((2, 64), np.int32)
    spvdialect.run(module, [optimized])
    monkeypatch.setattr(effort, "_MAX_LINES", 0)
    spvdialect.run(module, [plain])
    assert plain.tolist() == optimized.tolist() != [1] * 64
