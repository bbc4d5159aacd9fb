"""Removing resources, remapping them, and picking an entry point."""

import numpy as np
import pytest

import spvdialect
from spvdialect.passes.shader import pick_entry_point, remap_bindings, remove_unused_resources
from support import oracles, shaders
from support.commands import command

SOURCE = """#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(set = 0, binding = 0) buffer Source { float source[]; };
layout(set = 0, binding = 0) buffer Alias { uint alias[]; };
layout(set = 0, binding = 1) buffer Target { float values[]; } target;
layout(set = 1, binding = 0) buffer Halves { float16_t halves[]; };
layout(set = 1, binding = 1) uniform sampler2D albedo;
layout(push_constant) uniform Pushed { float gain; };
float uncalled() { return textureLod(albedo, vec2(gain), 0).x; }
void main() { target.values[0] = source[0] + 1; }"""


@pytest.fixture(scope="module")
def binary():
    return oracles.glslang(SOURCE, "comp", "--keep-uncalled", "-gVS", "--target-env", "vulkan1.2")


def places(shader):
    return {each.layout.name: (each.set, each.binding) for each in spvdialect.info(shader).bindings}


def test_unused_resources_go(binary):
    module = spvdialect.deserialize(binary)
    remove_unused_resources(module)
    result = spvdialect.serialize(module)
    oracles.validate(result, "vulkan1.2")
    assert places(result) == {"Source": (0, 0), "Target": (0, 1)}
    assert not spvdialect.info(result).push_constants
    assert "16Bit" in oracles.disassemble(binary) and "16Bit" not in oracles.disassemble(result)


def test_sets_and_bindings_move_at_once(binary):
    flag = "--remap-bindings=sets=0:1,1:0 bindings=target:0.7,1.1:2.3"
    result = command("opt", flag, "--emit-spirv", stdin=binary).out
    oracles.validate(result, "vulkan1.2")
    moved = {"Source": (1, 0), "Alias": (1, 0), "Target": (0, 7), "Halves": (0, 0)}
    assert places(result).items() > moved.items() and (2, 3) in places(result).values()


def test_a_swap_runs(binary):
    module = spvdialect.deserialize(binary)
    remap_bindings(module, bindings={(0, 0): (0, 1), "Target": (0, 0)})
    remove_unused_resources(module)
    target, source = np.zeros(1, np.float32), np.full(1, 4, np.float32)
    spvdialect.run(module, [target, source])
    assert target[0] == 5


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("sets=1:0", 1, "would both be at 0."),
        ("bindings=albedo:0.1", 1, "'albedo' from 1.1"),
        ("bindings=target:3.0,0.1:3.1", 1, "is given two places"),
        ("bindings=4.4:0.9", 1, "has no resource at 4.4"),
        ("bindings=normal:0.9", 1, "has no resource called 'normal'"),
        ("sets=5:6", 1, "has nothing in set 5"),
        ("sets=0:-1", 1, "not -1"),
        ("bindings=0.1:2", 2, "must be (N.N|TEXT):N.N,..."),
    ],
)
def test_bad_remappings(binary, options, status, message):
    done = command("opt", f"--remap-bindings={options}", stdin=binary)
    assert (done.status, done.out) == (status, b"")
    assert message in done.err


STAGES = {"Geometry": "streams.geom", "Fragment": "discard.frag", "GLCompute": "math.comp"}


@pytest.fixture(scope="module", params=[None, "-gVS"])
def stages(request):
    flags = ["--target-env", "vulkan1.2", *filter(None, [request.param])]
    return {
        stage: oracles.glslang((shaders.FOLDER / name).read_text(), name[-4:], *flags)
        for stage, name in STAGES.items()
    }


@pytest.mark.parametrize("stage", STAGES)
def test_picking_undoes_linking(stages, stage):
    module = spvdialect.link(stages.values())
    pick_entry_point(module, "main", stage.lower())
    result = spvdialect.serialize(module)
    oracles.validate(result, "vulkan1.2")
    assert oracles.behaviour(stages[stage], result) != "differs"
    before, after = (oracles.disassemble(each) for each in (stages[stage], result))
    for word in (
        "OpFunction ",
        "OpVariable",
        "OpExecutionMode",
        "DebugEntryPoint",
        "WorkgroupSize",
    ):
        assert after.count(word) <= before.count(word), word
    for capability in ("Geometry", "GeometryStreams", "Float64"):
        assert (f"Capability {capability}\n" in after) == (f"Capability {capability}\n" in before)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("name=main", "several entry points fit: 'main' (Geometry), 'main' (Fragment)"),
        ("name=other", "has no entry point 'other'; it has 'main' (Geometry)"),
        ("name=main stage=Vertex", "has no entry point 'main' of stage Vertex"),
    ],
)
def test_a_pick_must_be_clear(stages, options, message):
    linked = spvdialect.serialize(spvdialect.link(stages.values()))
    done = command("opt", f"--pick-entry-point={options}", stdin=linked)
    assert done.status == 1 and message in done.err


def test_a_source_goes_with_its_continuation():
    binary = shaders.build("slang_debug_info.spvasm")
    other = spvdialect.deserialize(binary)
    next(other.walk(spvdialect.dialects.spirv.EntryPointOp)).entry_name = "other"
    module = spvdialect.link([binary, other])
    pick_entry_point(module, "other")
    result = spvdialect.serialize(module)
    oracles.validate(result)
    assert oracles.disassemble(result).count("DebugSourceContinued") == 1
