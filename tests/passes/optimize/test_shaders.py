"""`-O` on the shaders in tests/shaders. SPVDIALECT_SEEDS=80 takes every large one in every form."""

import cProfile

import pytest

import spvdialect
from spvdialect.analysis.control_graph import ControlGraph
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


def nest(body):
    source = f"#version 450\nbuffer B {{ int n, sum; }}; void main() {{ {body} }}"
    return spvdialect.deserialize(oracles.glslang(source, "comp", "--auto-map-bindings"))


def calls_to_optimize(module):
    profile = cProfile.Profile()
    profile.runcall(spvdialect.optimize, module)
    return sum(entry.callcount for entry in profile.getstats())


def test_the_work_on_a_nest_of_loops_grows_as_its_depth_does():
    def calls(depth):
        heads = "for (int i = 0; i < n; ++i) { sum += i;" * depth
        return calls_to_optimize(nest(heads + "}" * depth))

    calls(1)  # which loads the rules
    assert calls(50) < 12 * calls(5)


def test_the_work_on_a_nest_of_loops_that_each_run_once_grows_as_its_depth_does():
    def calls(depth):
        heads = "for (int i = 0; i < 1; ++i) { sum += i + n;" * depth
        module = nest(heads + "}" * depth)
        count = calls_to_optimize(module)
        assert "spirv.mlir.loop" not in str(module)
        return count

    calls(1)
    assert calls(50) < 12 * calls(5)


def test_a_graph_that_has_caught_up_is_the_one_that_would_be_read_anew(monkeypatch):
    def described(graph):
        assert graph.positions
        return (
            graph.notes,
            [(s.start, s.ops, s.receivers, s.may_change, s.begin, s.level) for s in graph.preorder],
            [(w.sender, w.values, w.targets[0].start) for s in graph.preorder for w in s.ways_out],
        )

    def checked(graph):
        refresh(graph)
        fresh = ControlGraph(graph.stretches[0].start.parent)
        assert described(graph) == described(fresh)
        checks.append(graph)

    refresh, checks = ControlGraph.refresh, []
    monkeypatch.setattr(ControlGraph, "refresh", checked)
    for name, debug in (("large/scan.comp", None), ("hints.comp", "-gVS")):
        spvdialect.optimize(spvdialect.deserialize(shaders.build(name, debug)))
    assert len(checks) > 10
