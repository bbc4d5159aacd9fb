"""`-O` on the shaders in tests/shaders. SPVDIALECT_SEEDS=80 takes every large one in every form."""

import pytest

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
