"""Images, arrays of descriptors and addresses on Vulkan, presented as a discrete card."""

from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest

import spvdialect
from spvdialect import Image, Sampler
from spvdialect.dialects import spirv
from spvdialect.runner import registry
from spvdialect.runner.shader import reflect
from spvdialect.runner.vulkan.shader import Variant, shader_for
from spvdialect.runner.vulkan.support import DESCRIPTORS
from support import oracles
from support.card import Card

HEADER = """#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Out { float o[]; };
#define I int(gl_GlobalInvocationID.x)
"""


@pytest.fixture(scope="module", autouse=True)
def driver():
    oracles.require_vulkan()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(registry, "_opened", type(registry._opened)())
        Card(import_module("vulkan"), patch)
        device = registry.open_device("vulkan")
        yield device.queue.driver
        device.close()


def glsl(declarations, body):
    return oracles.glslang(f"{HEADER}{declarations}\nvoid main() {{ {body} }}")


def run(shader, *bound, **options):
    out = np.zeros(8, np.float32)
    spvdialect.run(shader, [out, *bound], device="vulkan", **options)
    return out.tolist()


def ramp(*shape):
    return np.arange(np.prod(shape), dtype=np.float32).reshape(shape)


def test_every_shape_of_image():
    shader = glsl(
        """layout(binding = 1) uniform sampler1D a; layout(binding = 2) uniform sampler1DArray b;
        layout(binding = 3) uniform sampler2DArray c; layout(binding = 4) uniform sampler3D d;
        layout(binding = 5) uniform samplerCube e; layout(binding = 6) uniform samplerCubeArray f;
        layout(binding = 7) uniform samplerBuffer g; layout(binding = 8) uniform sampler2D h;""",
        """if (I > 0) return;
        o[0] = texelFetch(a, 2, 0).x; o[1] = texelFetch(b, ivec2(1, 2), 0).x;
        o[2] = texelFetch(c, ivec3(0, 0, 1), 1).x; o[3] = texelFetch(d, ivec3(1, 2, 1), 0).x;
        o[4] = textureLod(e, vec3(0, -1, 0), 0).x; o[5] = textureLod(f, vec4(0, 0, 1, 1), 0).x;
        o[6] = texelFetch(g, 1).y; o[7] = textureLod(h, vec2(0.5), 2).x;""",
    )
    layered = Image(ramp(2, 2, 3), mips=[ramp(2, 1, 1) + 40])
    levels = Image(ramp(3, 5), mips=[ramp(1, 2), ramp(1, 1) + 70])
    images = ramp(3), ramp(3, 2), layered, ramp(2, 3, 5), ramp(6, 1, 1), ramp(12, 1, 1)
    assert run(shader, *images, ramp(2, 2), levels) == [2, 5, 41, 26, 3, 10, 3, 70]


def test_storage_images_come_back_and_ignore_what_is_outside():
    shader = glsl(
        """layout(binding = 1, r32ui) uniform uimage2D a;
        layout(binding = 2, r32ui) uniform uimage2D b;
        layout(binding = 3, rg16f) uniform imageBuffer c;""",
        """imageAtomicAdd(a, ivec2(1, 0), 1); imageStore(b, ivec2(I, 1), uvec4(I + 1));
        imageStore(c, I << 26, vec4(3, 4, 0, 0));
        o[I] = imageLoad(a, ivec2(0, (I + 1) << 20)).x;""",
    )
    both, texels = np.ones((2, 3), np.uint32), np.zeros((2, 2), np.float16)
    kept = spvdialect.to_device(both, "vulkan")
    for image in (both, kept):
        assert run(shader, image, image, texels) == [0] * 8
        assert np.asarray(image).tolist() == [[1, 9, 1], [1, 2, 3]]
    assert texels.tolist() == [[3, 4], [0, 0]]


def test_an_image_and_a_buffer_cannot_both_write_to_one_array():
    shader = glsl(
        "layout(binding = 1, r32f) uniform image1D a;", "imageStore(a, 0, vec4(o[1] = 1));"
    )
    both = ramp(2)
    with pytest.raises(spvdialect.Error, match="binding 1 write to the same memory"):
        spvdialect.run(shader, [both, both], device="vulkan")


def test_images_without_a_format_get_that_of_their_arrays():
    binary = oracles.glslang("""#version 460
    #extension GL_EXT_shader_image_load_formatted : require
    #extension GL_EXT_nonuniform_qualifier : require
    layout(local_size_x = 2) in;
    layout(binding = 0) uniform image1D a; layout(binding = 1) uniform image1D b[2];
    vec4 twice(image1D image, int at) { return imageLoad(image, at) * 2; }
    void main() {
        nonuniformEXT int i = int(gl_LocalInvocationIndex);
        imageStore(b[i], 0, twice(a, i) + twice(b[i], 0));
    }""")
    program = spvdialect.load(binary, "vulkan")
    for a in (np.uint8([0, 255]), np.float16([0, 1])):
        b = [np.ones(1, np.float32) for _ in range(2)]
        program([a, b])
        assert [each[0] for each in b] == [2, 4]


def test_a_buffer_reads_as_zeros_past_its_end_whatever_its_block_held(driver):
    if "robustBufferAccess2" not in driver.features:
        pytest.skip(f"{driver.name} lacks robustBufferAccess2")
    shader = glsl("layout(binding = 1) buffer A { float a[]; };", "o[I] = a[I];")
    assert run(shader, ramp(8) + 1) == [1, 2, 3, 4, 5, 6, 7, 8]
    assert run(shader, ramp(4) + 1) == [1, 2, 3, 4, 0, 0, 0, 0]
    assert run(shader, ramp(0)) == [0] * 8


def test_samplers():
    program = spvdialect.load(
        glsl(
            "layout(binding = 1) uniform texture1D t; layout(binding = 2) uniform sampler s;",
            "o[I] = textureLod(sampler1D(t, s), (I - 2) / 4.0 + 0.01, 0).x;",
        ),
        "vulkan",
    )
    for sampler, expected in (
        (None, [2, 2, 2, 2.04, 3.04, 4, 4, 4]),
        (Sampler("nearest", "repeat"), [4, 4, 2, 2, 4, 4, 2, 2]),
        (Sampler("nearest", "clamp_to_border", border="opaque_white"), [1, 1, 2, 2, 4, 4, 1, 1]),
        (Sampler("nearest", unnormalized=True), [2, 2, 2, 2, 2, 2, 4, 4]),
    ):
        out = np.zeros(8, np.float32)
        program([out, np.float32([2, 4]), sampler])
        np.testing.assert_allclose(out, expected, atol=0.02)


@pytest.mark.parametrize(
    ("declaration", "use", "array", "message"),
    [
        ("sampler1D", "texture(t, 0)", np.zeros(1 << 20, "u1"), "the width of .* is 1048576"),
        ("sampler1DArray", "texture(t, vec2(0))", np.zeros((1 << 16, 1), "u1"), "of layers"),
        ("sampler2DShadow", "vec2(texture(t, vec3(0)))", ramp(1, 1), "compares with a depth"),
    ],
    ids=["width", "layers", "depth"],
)
def test_images_that_are_refused(declaration, use, array, message):
    with pytest.raises(spvdialect.Error, match=message):
        run(glsl(f"layout(binding = 1) uniform {declaration} t;", f"o[0] = {use}.x;"), array)


def test_a_format_that_the_device_cannot_filter(driver, monkeypatch):
    vk, real = driver.vk, driver.vk.vkGetPhysicalDeviceFormatProperties

    def without_filtering(*arguments):
        offered = real(*arguments)
        offered.optimalTilingFeatures &= ~vk.VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT
        return offered

    monkeypatch.setattr(vk, "vkGetPhysicalDeviceFormatProperties", without_filtering)
    shader = glsl("layout(binding = 1) uniform sampler1D t;", "o[I] = texture(t, 1).x;")
    with pytest.raises(spvdialect.Error, match=r"is r32f, in which .* cannot filter"):
        run(shader, ramp(2))
    assert run(shader, Image(ramp(2), Sampler("nearest"))) == [1] * 8


ARRAYS = (
    """layout(binding = 1) buffer B { float v[]; } b[]; layout(binding = 2) uniform texture1D t[];
    layout(binding = 3) uniform sampler s[2]; layout(binding = 4, r32i) uniform iimage1D counts[2];
    float sampled(texture1D a, sampler b) { return textureLod(sampler1D(a, b), 1.25, 0).x; }""",
    """int n = int(o[I]); o[I] = 0;
    for (int k = 0; k < b[nonuniformEXT(n)].v.length(); k += int(b[nonuniformEXT(n)].v[0] > -1))
        o[I] += b[nonuniformEXT(n)].v[k];
    o[I] += sampled(t[nonuniformEXT(n)], s[nonuniformEXT(I & 1)]);
    imageAtomicAdd(counts[nonuniformEXT(n)], 0, 1);""",
)


def test_each_invocation_picks_its_own_descriptors_and_the_last_past_the_end():
    program = spvdialect.load(glsl(*ARRAYS), "vulkan")
    samplers = [Sampler("nearest", "repeat"), Sampler("nearest")]
    for count in (3, 2):
        picked = [0, 1, 2, 1, 0, 1 << 20, -1, 2]
        out, counts = np.float32(picked), [np.zeros(1, np.int32) for _ in range(2)]
        buffers = [np.ones(n * 2, np.float32) for n in range(count)]
        textures = [np.float32([100 * n, 100 * n + 10]) for n in range(count)]
        program([out, buffers, textures, samplers, counts])
        last = [n if 0 <= n < count else count - 1 for n in picked]
        assert out.tolist() == [102 * n + 10 * (i & 1) for i, n in enumerate(last)]
        assert [each[0] for each in counts] == [2, 6]


@pytest.mark.parametrize("can_index", [False, True])
def test_arrays_become_switches_only_without_the_feature(driver, can_index):
    features = {
        f"shader{k}Array{how}Indexing" for k in DESCRIPTORS for how in ("Dynamic", "NonUniform")
    }
    offers = driver.features | features if can_index else driver.features - features
    variant = Variant(counts=(((0, 1), 3), ((0, 2), 3)))
    module = shader_for(replace(driver, features=offers), reflect(glsl(*ARRAYS)), variant)
    oracles.validate(spvdialect.serialize(module), "vulkan1.2")
    assert any(module.walk(spirv.SwitchOp)) != can_index


def test_too_many_descriptors():
    shader = glsl("layout(binding = 1) uniform sampler1D t[1 << 24];", "o[0] = texture(t[I], 0).x;")
    with pytest.raises(spvdialect.Error, match="the number of sampled images is 16777216"):
        spvdialect.load(shader, "vulkan")


FLOATS = """layout(buffer_reference, buffer_reference_align = 4) buffer F { float v[]; };
layout(push_constant) uniform P { F p; };"""


def test_addresses_stay_ours_in_memory():
    shader = glsl(
        """layout(buffer_reference) buffer Node;
        layout(buffer_reference) buffer Node { Node next; int value; int visits; };
        layout(push_constant) uniform P { Node first; };""",
        """for (Node n = first; uint64_t(n) != 0; n = n.next) {
            o[I] += n.value; atomicAdd(n.visits, 1); }
        if (I == 0) Node(uint64_t(first) + 16).next = first.next;""",
    )
    last = spvdialect.to_device(np.int64([0, 5]), "vulkan")
    first = np.int64([last.address, 2, 0])
    assert run(shader, push_constants=[first]) == [7] * 8
    assert (first[1] >> 32, last.read()[1] >> 32, first[2]) == (8, 8, last.address)


def test_matrices_behind_an_address_keep_their_layout():
    shader = glsl(
        """layout(buffer_reference) buffer M { layout(row_major) mat3x2 r; mat2x3 c[2]; };
        layout(push_constant) uniform P { M m; };""",
        """vec2 column = m.r[I % 3]; mat2x3 whole = m.c[1]; mat3x2 rows = m.r;
        o[I] = I < 6 ? column[I / 3] : I < 7 ? whole[1].z : rows[2].y + m.r[1][1];""",
    )
    assert run(shader, push_constants=[ramp(24)]) == [0, 1, 2, 4, 5, 6, 22, 11]


@pytest.mark.parametrize(
    "access",
    [
        "o[I] = p.v[I + 1];",
        "p.v[-1 - I] = 1;",
        "F(uint64_t(I)).v[0] = 1;",
        "F(0x7fff12345678ul << I).v[0] += 1;",
        "F(uint64_t(p) + 2).v[0] = 1;",
    ],
    ids=["past", "before", "null", "wild", "unaligned"],
)
def test_a_wild_address_is_an_error_that_harms_nothing(access):
    kept = [spvdialect.to_device(ramp(8), "vulkan") for _ in range(3)]
    addresses = [each.address for each in kept]
    with pytest.raises(spvdialect.Error, match=r"spirv.(Load|Store).* out of bounds"):
        run(glsl(FLOATS, access), push_constants=[addresses[1]])
    assert all(each.read().tolist() == list(range(8)) for each in kept)
