"""What images, samplers and arrays of descriptors become, and what is refused."""

import functools
import re

import numpy as np
import pytest

import spvdialect
from spvdialect import Image, Sampler
from spvdialect.dialects import spirv
from spvdialect.runner.binding import Bindings
from spvdialect.runner.cpu_device import CpuDevice
from spvdialect.runner.formats import BY_SPIRV_NAME
from spvdialect.runner.memory import by_slot
from spvdialect.runner.shader import reflect
from spvdialect.runner.staging import Staging
from support import oracles

USES = {
    "sampler2D": "textureLod(sampler2D, vec2(0), 0)",
    "isampler2D": "textureLod(isampler2D, vec2(0), 0)",
    "usampler2D": "textureLod(usampler2D, vec2(0), 0)",
    "sampler1DArray": "textureLod(sampler1DArray, vec2(0), 0)",
    "sampler3D": "textureLod(sampler3D, vec3(0), 0)",
    "samplerCube": "textureLod(samplerCube, vec3(0), 0)",
    "samplerCubeArray": "textureLod(samplerCubeArray, vec4(0), 0)",
    "samplerBuffer": "texelFetch(samplerBuffer, 0)",
    "rgba8 image2D": "put(image2D)",
    "rgba8 readonly image2D": "imageLoad(image2D, ivec2(0))",
    "writeonly image2D": "put(image2D)",
    "rgb10_a2 image2D": "put(image2D)",
    "r32ui uimage2D": "imageAtomicAdd(uimage2D, ivec2(0), 1)",
    "rgba32f imageBuffer": "imageStore(imageBuffer, 0, vec4(0))",
    "sampler2D[2]": "textureLod(sampler2D[1], vec2(0), 0)",
    "sampler2D[2][2]": "textureLod(sampler2D[1][1], vec2(0), 0)",
    "sampler2D[]": "textureLod(sampler2D[gl_WorkGroupID.x], vec2(0), 0)",
    "texture2D sampler": "textureLod(sampler2D(texture2D, sampler), vec2(0), 0)",
    "itexture2D sampler": "pick(itexture2D, sampler)",
    "texture2D sampler[2]": "textureLod(sampler2D(texture2D, sampler[1]), vec2(0), 0)",
}


@functools.cache
def shader_with():
    """One shader with every declaration, which saves compiling each; and where each is."""
    lines, calls, slots = [], [], {}
    for key, call in USES.items():
        slots[key], qualifiers, layout = [], "", ""
        for word in key.split():
            type, _, array = word.partition("[")
            if type.endswith("only"):
                qualifiers = type
            elif not re.search("image|sampler|texture", type):
                layout = f", {type}"
            else:
                n = len(lines)
                declared = f"{qualifiers} {type} v{n}{'[' * bool(array)}{array}"
                lines.append(f"layout(binding = {n}{layout}) uniform {declared};")
                call = re.sub(rf"\b{type}\b(?!\()", f"v{n}", call)
                slots[key].append((0, n))
        calls.append(f"{call};")
    source = f"""#version 450
    #extension GL_EXT_nonuniform_qualifier : require
    #define put(image) imageStore(image, ivec2(0), vec4(0))
    {" ".join(lines)}
    ivec4 pick(itexture2D t, sampler s) {{ return textureLod(isampler2D(t, s), vec2(0), 0); }}
    void main() {{ {" ".join(calls)} }}"""
    return reflect(oracles.glslang(source)), slots


def bound(key, *given):
    shader, slots = shader_with()
    own = [each for each in shader.resources if each.slot in slots[key]]
    bindings = Bindings(type(shader)(**vars(shader) | {"resources": own}))
    found = bindings.bind(by_slot(dict(zip(slots[key], given))), Staging(CpuDevice()))
    return [*found.values()][-1]


def zeros(*shape, dtype="u1"):
    return np.zeros(shape, dtype)


def test_every_format_of_spirv_is_known():
    assert {spirv.ImageFormat.named(name).value for name in BY_SPIRV_NAME} == set(range(1, 42))


@pytest.mark.parametrize(
    ("key", "given", "format", "size", "layers"),
    [
        ("sampler2D", zeros(2, 3, 4), "rgba8", (3, 2, 1), 1),
        ("sampler2D", zeros(2, 3, dtype="f4"), "r32f", (3, 2, 1), 1),
        ("sampler2D", zeros(2, 3, 1, dtype="f2"), "r16f", (3, 2, 1), 1),
        ("sampler2D", zeros(2, 3, 2, dtype="i2"), "rg16_snorm", (3, 2, 1), 1),
        ("sampler2D", Image(zeros(2, 3, 3), format="bgra8_srgb"), "bgra8_srgb", (3, 2, 1), 1),
        ("isampler2D", zeros(2, 3, 4, dtype="i1"), "rgba8i", (3, 2, 1), 1),
        ("usampler2D", zeros(2, 3, dtype="i4"), "r32ui", (3, 2, 1), 1),
        ("sampler1DArray", zeros(2, 3), "r8", (3, 1, 1), 2),
        ("sampler3D", zeros(5, 2, 3), "r8", (3, 2, 5), 1),
        ("samplerCube", zeros(6, 2, 2, 4), "rgba8", (2, 2, 1), 6),
        ("samplerCubeArray", zeros(12, 2, 2), "r8", (2, 2, 1), 12),
        ("samplerBuffer", bytes(5), "r8", (5, 1, 1), 1),
        ("rgba8 readonly image2D", zeros(2, 3, 3), "rgba8", (3, 2, 1), 1),
        ("writeonly image2D", zeros(2, 3, 2, dtype="f4"), "rg32f", (3, 2, 1), 1),
        ("rgb10_a2 image2D", zeros(2, 3, dtype="u4"), "rgb10_a2", (3, 2, 1), 1),
        ("rgba32f imageBuffer", zeros(8, dtype="f4"), "rgba32f", (2, 1, 1), 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_array_says_its_format_and_size(key, given, format, size, layers):
    texture = bound(key, given)
    assert (texture.format.name, texture.size, texture.layers) == (format, size, layers)
    assert texture.span.size == np.prod(size) * layers * texture.format.size


@pytest.mark.parametrize(
    ("key", "dtype", "alpha"),
    [
        ("sampler2D", "u2", 65535),
        ("sampler2D", "i1", 127),
        ("sampler2D", "f4", 1),
        ("usampler2D", "u1", 1),
    ],
)
def test_any_view_of_three_channels_is_padded_opaque(key, dtype, alpha):
    view = np.arange(24).astype(dtype).reshape(2, 3, 4)[::-1, :, 2::-1]
    texels = np.frombuffer(bound(key, view).span.buffer, dtype).reshape(2, 3, 4)
    assert (texels[..., :3] == view).all() and (texels[..., 3] == alpha).all()


def test_levels_follow_one_another():
    first, *mips = (np.full((2, n), n, "u1") for n in (5, 2, 1))
    texture = bound("sampler1DArray", Image(spvdialect.to_device(first), mips=mips))
    assert (texture.levels, list(texture.span.buffer)) == (3, [5] * 10 + [2] * 4 + [1] * 2)


def test_a_sampler_that_is_left_out_suits_the_image():
    floats, integers = zeros(1, 1), zeros(1, 1, dtype="i4")
    assert bound("sampler2D", floats).sampler == bound("texture2D sampler", floats) == Sampler()
    assert bound("isampler2D", integers).sampler == Sampler("nearest")
    assert bound("itexture2D sampler", integers) == Sampler("nearest")
    assert bound("texture2D sampler[2]", floats) == (Sampler(), Sampler())


def test_arrays_of_descriptors_are_flat_tuples():
    rows = [[zeros(1, 1), zeros(1, 2)], [zeros(1, 3), zeros(1, 4)]]
    assert [each.size[0] for each in bound("sampler2D[2][2]", rows)] == [1, 2, 3, 4]
    assert len(bound("sampler2D[]", [zeros(1, 1)] * 7)) == 7


def read_only(array):
    array.flags.writeable = False
    return array


SMALL, PIXELS = zeros(1, 1), Sampler(unnormalized=True)


@pytest.mark.parametrize(
    ("key", "given", "message"),
    [
        ("sampler2D", [None], "image sampler 'v0' at set 0, binding 0 is missing"),
        ("sampler2D", [[[1]]], "must be a NumPy array"),
        ("sampler2D", [zeros(4)], r"\(height, width, 1 to 4 channels\), not \(4,\)"),
        ("sampler2D", [zeros(3, 8, 8)], r"not \(3, 8, 8\)"),
        ("sampler2D", [zeros(0, 3)], "cannot be empty"),
        ("sampler2D", [zeros(1, 1, dtype="f8")], "float16 or float32 or .* has 1 x float64"),
        ("sampler2D", [zeros(1, 1, dtype=np.dtype("f4").newbyteorder())], "has 1 x [<>]f4"),
        ("sampler2D", [Image(SMALL, format="r8ui")], "holds f32, which the format r8ui is not"),
        ("isampler2D", [SMALL], "int16 or int32 or int8, but the array has 1 x uint8"),
        ("usampler2D", [Image(SMALL, Sampler())], "integers, which cannot be blended"),
        ("itexture2D sampler", [SMALL.view("i1"), Sampler()], "cannot be blended"),
        ("texture2D sampler", [SMALL, SMALL], "must be a spvdialect.Sampler, not a ndarray"),
        ("texture2D sampler", [Image(SMALL, Sampler())], "the sampler's own binding"),
        ("sampler3D", [Image(zeros(1, 1, 1), PIXELS)], "only for 1D and 2D"),
        ("sampler2D", [Image(zeros(2, 2), PIXELS, mips=[SMALL])], "can have no mips"),
        ("sampler2D", [Image(zeros(4, 2), mips=[SMALL])], r"level 1 .* the shape \(2, 1\)"),
        ("sampler2D", [Image(SMALL, mips=[SMALL])], "level 1 .* one too many"),
        ("samplerCube", [zeros(6, 2, 3)], "six square faces, not 6 of 2 x 3"),
        ("samplerCube", [zeros(12, 2, 2)], "six square faces, not 12"),
        ("rgba8 image2D", [zeros(1, 1, 4, dtype="f4")], "4 x uint8, but .* 4 x float32"),
        ("rgba8 image2D", [zeros(1, 1, 3)], "has 3 x uint8"),
        ("rgba8 image2D", [Image(zeros(1, 1, 4), format="bgra8")], "rgba8 in the shader"),
        ("rgba8 image2D", [zeros(2, 4, 4)[:, ::2]], "not contiguous"),
        ("rgba8 image2D", [read_only(zeros(1, 1, 4))], "read-only"),
        ("r32ui uimage2D", [read_only(zeros(1, 1, dtype="u4"))], "read-only"),
        ("writeonly image2D", [zeros(1, 1, 3)], "takes 1, 2 or 4 channels"),
        ("sampler2D[2]", [zeros(2, 1, 1)], "give a list, not a ndarray"),
        ("sampler2D[2]", [[SMALL] * 3], "array of 2 descriptors, but is given 3"),
        ("sampler2D[2]", [[SMALL, None]], "item 1 of .* is missing"),
        ("sampler2D[]", [[]], "at least 1 descriptors, but is given 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(key, given, message):
    with pytest.raises(spvdialect.Error, match=message):
        bound(key, *given)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Sampler("cubic"), "filter must be one of nearest, linear, not 'cubic'"),
        (lambda: Sampler(address=["repeat", "wrap"]), "address must be one of"),
        (lambda: Sampler(address=[]), "one to three address modes"),
        (lambda: Sampler(address="repeat", unnormalized=True), "cannot repeat"),
        (lambda: Sampler(min_filter="nearest", unnormalized=True), "has one filter"),
        (lambda: Image(SMALL, "linear"), "must be a spvdialect.Sampler"),
        (lambda: Image(SMALL, format="rgb8"), "there is no format 'rgb8'; there are: r8,"),
        (lambda: Image(SMALL, mips=SMALL), "must be a list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_descriptions_are_checked_as_they_are_made(make, message):
    with pytest.raises(spvdialect.Error, match=message):
        make()
