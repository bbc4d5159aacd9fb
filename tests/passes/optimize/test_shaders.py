"""`-O` on the shaders in tests/shaders. SPVDIALECT_SEEDS=80 takes every large one in every form."""

import cProfile

import pytest

import spvdialect
from support import oracles, shaders
from support.random_programs import optimized
from support.specs import seeds

LARGE = shaders.large_names()
FORMS = ({}, {"debug": "-gVS"}, {"target": "vulkan1.3"}, {"debug": "-g"})


@pytest.mark.parametrize("seed", seeds(3))
def test_a_large_shader_behaves_the_same(seed):
    name, form = LARGE[seed * 7 % len(LARGE)], FORMS[(seed + seed // len(LARGE)) % len(FORMS)]
    before = shaders.build(name, **form)
    assert oracles.behaviour(before, optimized(before)) != "differs"


def test_a_parameter_that_becomes_an_element_is_not_declared_to_the_debugger():
    before = shaders.build("sampling.frag", "-gVS")
    assert "OpFunctionCall" not in oracles.disassemble(optimized(before))


def test_the_work_on_a_nest_of_loops_grows_as_its_depth_does():
    def calls(depth):
        heads = "for (int i = 0; i < n; ++i) { sum += i;" * depth
        source = (
            f"#version 450\nbuffer B {{ int n, sum; }}; void main() {{ {heads} {'}' * depth} }}"
        )
        module = spvdialect.deserialize(oracles.glslang(source, "comp", "--auto-map-bindings"))
        profile = cProfile.Profile()
        profile.runcall(spvdialect.optimize, module)
        return sum(entry.callcount for entry in profile.getstats())

    calls(1)  # which loads the rules
    assert calls(50) < 12 * calls(5)
