"""`spvdialect.info`, on shaders whose interface is known and against spirv-cross."""

import json
import re
import subprocess
from collections import Counter

import pytest

import spvdialect
from spvdialect.reflection.json_text import to_json
from spvdialect.reflection.table import to_table
from spvdialect.runner.constants import pack_push_constants
from support import oracles, shaders


def info(source, stage="comp", *flags):
    return spvdialect.info(oracles.glslang(f"#version 450\n{source}", stage, *flags))


def test_blocks_have_their_layouts():
    shader = info("""
        struct Light { vec3 at; float power; };
        layout(set = 1, binding = 2) uniform Scene {
            layout(row_major) mat2x3 m; Light lights[3]; } s;
        layout(binding = 4) buffer Out { uint count; vec2 items[]; } o;
        layout(push_constant) uniform Push { layout(offset = 16) float gain; };
        layout(binding = 1) uniform sampler2D unused[4];
        void main() { o.items[0] = vec2(s.m[0].x, s.lights[1].power * gain); }""")
    textures, out, scene = shader.bindings
    assert (textures.kind, textures.array, textures.used_by) == ("combined_image_sampler", (4,), ())
    assert (out.set, out.binding, out.kind, out.layout.size) == (0, 4, "storage_buffer", 8)
    assert (scene.name, scene.kind, scene.used_by) == ("s", "uniform_buffer", ("main",))
    matrix, lights = scene.layout.members
    assert (matrix.layout.size, matrix.layout.row_major) == (48, True)
    assert (lights.offset, lights.layout.name, lights.layout.size) == (48, "Light[3]", 48)
    assert [block.layout.size for block in shader.push_constants] == [20]
    assert re.search(r"items +vector<2xf32>\[\] +8 +0\+ +stride 8", to_table(shader))


def test_inputs_and_outputs():
    shader = info(
        """layout(location = 3, component = 1) in float weight; layout(location = 0) out vec4 color;
        void main() { color = gl_FragCoord * weight; }""",
        "frag",
    )
    found = [(v.name, v.location, v.component, v.built_in) for v in shader.inputs + shader.outputs]
    assert found == [
        ("weight", 3, 1, None),
        ("gl_FragCoord", None, None, "FragCoord"),
        ("color", 0, None, None),
    ]
    assert shader.entry_points[0].workgroup_size is None


@pytest.mark.parametrize("target", ["vulkan1.0", "vulkan1.3"])  # the built-in, and LocalSizeId
@pytest.mark.parametrize(
    ("layout", "size", "ids"),
    [
        ("local_size_x = 8, local_size_y = 2", (8, 2, 1), (None, None, None)),
        ("local_size_x = 4, local_size_x_id = 5, local_size_z = 3", (4, 1, 3), (5, None, None)),
    ],
)
def test_workgroup_size(target, layout, size, ids):
    shader = info(f"layout({layout}) in; void main() {{}}", "comp", "--target-env", target)
    (entry,) = shader.entry_points
    assert (entry.workgroup_size, entry.workgroup_size_ids) == (size, ids)


def test_spec_constants_and_the_lengths_that_they_give():
    defaults = spvdialect.info(shaders.build("specialised.comp")).spec_constants
    assert [each.default for each in defaults] == [1, 4, True, False, -1.5, 0.1, -5e9, 1, 200]
    shader = info("""layout(constant_id = 0) const int n = 5;
        layout(binding = 0) buffer B { float a[(n + 3) / 4 * 4]; }; void main() { a[0] = 1; }""")
    assert shader.bindings[0].layout.size == 32


def test_json_is_strict_and_names_stay_on_their_line():
    text = r"""spirv.module Logical GLSL450 { spirv.SpecConstant @"a\0Ab\FF" = 0x7FC00000 : f32 }"""
    shader = spvdialect.info(spvdialect.parse(text))
    assert '"default": "nan"' in json.dumps(shader.to_dict(), allow_nan=False)
    assert r"a\0Ab\FF" in to_table(shader)


def test_types_nested_to_the_limit():
    type = "!spirv.struct<(" * 1023 + "f32" + " [0])>" * 1023
    variable = f"spirv.GlobalVariable @v bind(0, 0) : !spirv.ptr<{type}, Uniform>"
    shader = spvdialect.info(spvdialect.parse(f"spirv.module Logical GLSL450 {{ {variable} }}"))
    assert shader.to_dict()["bindings"][0]["layout"]["size"] == 4
    assert to_table(shader).count("#0") == 1023


THEIR_KINDS = {
    "ssbos": "storage_buffer",
    "ubos": "uniform_buffer",
    "textures": "sampled",
    "separate_images": "sampled",
    "images": "storage",
    "separate_samplers": "sampler",
    "subpass_inputs": "input_attachment",
    "acceleration_structures": "acceleration_structure",
    "counters": "atomic_counter",
}
OUR_KINDS = dict.fromkeys(("combined_image_sampler", "sampled_image"), "sampled")
OUR_KINDS |= {"uniform_texel_buffer": "sampled"}
OUR_KINDS |= dict.fromkeys(("storage_image", "storage_texel_buffer"), "storage")


def their_resources(reflected):
    def members(type):
        return tuple(
            (
                member.get("offset"),
                member.get("array_stride"),
                member.get("matrix_stride"),
                () if member.get("physical_pointer") else members(member["type"]),
            )
            for member in reflected.get("types", {}).get(type, {}).get("members", ())
        )

    return Counter(
        (kind, each.get("set"), each.get("binding"), members(each["type"]))
        for key, kind in (THEIR_KINDS | {"push_constants": "push"}).items()
        for each in reflected.get(key, ())
    )


def our_resources(shader, version):
    def is_listed(resource):
        """From SPIR-V 1.4 on, spirv-cross leaves out what its first entry point does not list."""
        return version < "spv1.4" or shader.entry_points[0].name in resource.used_by

    def innermost(layout):
        return innermost(layout.element) if layout.element else layout

    def members(layout):
        return tuple(
            (m.offset, m.layout.array_stride, innermost(m.layout).matrix_stride, members(m.layout))
            for m in innermost(layout).members
        )

    found = [
        (OUR_KINDS.get(each.kind, each.kind), each.set, each.binding, members(each.layout))
        for each in filter(is_listed, shader.bindings)
        if each.kind not in ("uniform", "shader_record_buffer", "tensor")  # it lists none of these
    ]
    pushed = filter(is_listed, shader.push_constants)
    return Counter(found + [("push", None, None, members(each.layout)) for each in pushed])


def their_details(reflected):
    """Locations and pointees. It lists only those that its first entry point can get at."""
    types = reflected.get("types", {})
    members = (member for type in types.values() for member in type.get("members", ()))
    pointees = (types.get(each["type"], {}) for each in members if each.get("physical_pointer"))
    found = {tuple(m.get("offset") for m in each.get("members", ())) for each in pointees} - {()}
    for key in ("inputs", "outputs"):
        located = (each for each in reflected.get(key, ()) if "location" in each)
        found |= {(key, each["location"], each.get("index")) for each in located}
    return found


def our_details(shader):
    found = {tuple(member.offset for member in each.members) for each in shader.pointees}
    for key in ("inputs", "outputs"):
        found |= {(key, each.location, each.index) for each in getattr(shader, key)}
    return found


def test_the_corpus_agrees_with_spirv_cross():
    compared, differing = 0, {}
    for path in sorted(oracles.shared("corpus").glob("*/*")):
        binary = oracles.assemble(path.read_text(encoding="utf-8"), path.parent.name)
        shader = spvdialect.info(binary)
        assert to_table(shader) and json.dumps(shader.to_dict(), allow_nan=False)
        command = [oracles.require("spirv-cross"), "-", "--reflect"]
        done = subprocess.run(command, input=binary, capture_output=True, timeout=60)
        if done.returncode:
            continue
        ours = our_resources(shader, path.parent.name)
        theirs = their_resources(json.loads(done.stdout))
        assert their_details(json.loads(done.stdout)) <= our_details(shader), path.name
        compared += 1
        if ours != theirs:
            differing[path.name] = (ours - theirs, theirs - ours)
    print(f"{compared - len(differing)} of {compared} modules agree")
    assert differing == {}
    assert compared > 300


def nested_push_constants(depth):
    block = "!spirv.struct<(" * depth + "i32" + " [0])>" * depth
    return f"""!block = !spirv.ptr<{block}, PushConstant>
    spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {{
      spirv.GlobalVariable @deep : !block
    }}"""


def test_structs_nested_to_the_limit_are_listed_under_the_usual_recursion_limit():
    depth = 2190
    shader = spvdialect.info(spvdialect.parse(nested_push_constants(depth)))
    assert to_table(shader).count("#0") == to_json(shader).count('"offset": 0') == depth
    assert pack_push_constants([7], shader.push_constants[0].layout) == bytes([7, 0, 0, 0])


def test_json_is_spelled_as_the_standard_encoder_spells_it():
    shader = spvdialect.info(spvdialect.parse(nested_push_constants(3)))
    assert to_json(shader) == json.dumps(shader.to_dict(), indent=2) + "\n"
