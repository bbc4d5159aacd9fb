"""What the CPU device makes of images and arrays of descriptors where Vulkan leaves it open."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import spvdialect
from spvdialect import Image, Sampler
from spvdialect.runner import cpu_device
from spvdialect.runner.cpu.resources import variants
from support import oracles

HEAD = """#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_image_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_image_load_formatted : require
#define ID int(gl_GlobalInvocationID.x)
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { vec4 data[]; };
"""


def run(source, *bound, data=None, flags=()):
    data = np.zeros((8, 4), np.float32) if data is None else np.float32(data)
    spvdialect.run(oracles.glslang(HEAD + source, "comp", *flags), [data, *bound], len(data) // 8)
    return data


def test_outside_an_image_reads_are_zero_and_writes_are_dropped():
    source = """
    layout(binding = 1, rg16f) uniform image2DArray image;
    layout(binding = 2, r32f) uniform image2DArray sums;
    layout(binding = 3) uniform sampler2D levels;
    void main() {
      ivec3 at = ivec3(data[ID].xyz);
      data[ID] = vec4(imageLoad(image, at).ga, imageAtomicAdd(sums, at, 2.0),
                      texelFetch(levels, at.xy, at.z).r);
      imageStore(image, at, vec4(9));
    }"""
    image, sums = np.full((2, 2, 4, 2), 5, np.float16), np.full((2, 2, 4), 3, np.float32)
    levels = Image(np.full((2, 4), 7, np.float32), mips=[np.full((1, 2), 8, np.float32)])
    points = [(4, 0, 0), (-1, 1, 0), (0, 2, 0), (0, 0, 2), (0, 0, -1), (2**30, 2**30, 0)]
    data = run(source, image, sums, levels, data=[(*p, 0) for p in [*points, (1, 0, 1), (2, 0, 1)]])
    assert data.tolist() == [[0, 1, 0, 0]] * 6 + [[5, 1, 3, 8], [5, 1, 3, 0]]
    assert (
        np.argwhere(sums != 3).tolist()
        == np.argwhere(image[..., 0] != 5).tolist()
        == [[1, 0, 1], [1, 0, 2]]
    )


def test_any_coordinate_samples_some_texel():
    source = """
    layout(binding = 1) uniform sampler3D volume;
    layout(binding = 2) uniform samplerCubeArray cubes;
    void main() {
      vec4 at = data[ID];
      data[ID] = textureGather(cubes, at) + textureLod(volume, at.xyz, at.w);
    }"""
    wild = np.random.default_rng(1).choice([np.nan, np.inf, -np.inf, 1e30, -3e9, 0], (512, 4))
    sampler = Sampler("nearest", ["repeat", "mirrored_repeat", "clamp_to_edge"])
    volume = Image(np.ones((3, 3, 3, 4), "f4"), sampler, mips=[np.ones((1, 1, 1, 4), "f4")])
    assert (run(source, volume, np.ones((12, 3, 3), "f4"), data=wild) == 2).all()


def test_a_cube_has_levels_and_corners():
    source = """
    layout(binding = 1) uniform samplerCube cube;
    void main() {
      vec3 at = data[ID].xyz;
      data[ID].xy = textureGrad(cube, at, at * 0.25, vec3(0, data[ID].w, 0)).rg;
    }"""
    faces = np.arange(6.0)[:, None, None]
    first, *mips = (
        np.float32(np.stack(np.broadcast_arrays(faces, np.full((8 >> n,) * 2, n)), -1))
        for n in range(3)
    )
    # A step along the direction moves nothing, and a face is 8 texels for 2 units at distance 1.
    points = [(1, 0, 0, 0.5), (0, 0, -4, 4), (-2, 0, 0, 2**0.5), (0, 0, 1, 9)]
    corners = [(1, 1, 1, 0), (-1, -1, -1, 0), (-1, 1, 1, 0), (1, -1, 0, 0)]
    data = run(source, Image(first, mips=mips), data=points + corners)
    assert_allclose(data[:, 0], [0, 5, 1, 4, 2, 3, 7 / 3, 1.5], atol=1e-5)
    assert_allclose(data[:, 1], [1, 2, 1.5, 2, 0, 0, 0, 0], atol=1e-5)


def test_texels_of_64_bits_and_images_without_a_format():
    source = """
    layout(binding = 1, r64ui) uniform u64image2D wide;
    layout(binding = 2) uniform imageCube faces;
    void main() {
      imageAtomicMax(wide, ivec2(ID & 1, 0), uint64_t(ID) << 40);
      imageStore(wide, ivec2(ID, 1), imageLoad(wide, ivec2(ID, 1)) + 1);
      data[ID] = imageLoad(faces, ivec3(1, 0, ID)) + imageSize(faces).x;
    }"""
    wide, faces = (
        np.full((2, 8), 2**33, np.uint64),
        np.arange(24, dtype=np.float16).reshape(6, 2, 2),
    )
    assert run(source, wide, faces)[:, 0].tolist() == [3, 7, 11, 15, 19, 23, 2, 2]
    assert wide.tolist() == [[6 << 40, 7 << 40] + [2**33] * 6, [2**33 + 1] * 8]


@pytest.mark.parametrize(
    "statement",
    [
        "data[ID] = texture(images[nonuniformEXT(ID / 3)], vec2(0));",
        "data[ID].x = buffers[nonuniformEXT(ID - 5)].numbers.length();",
    ],
)
def test_an_index_past_an_array_is_an_error_at_its_op(statement):
    source = f"""
    layout(binding = 1) uniform sampler2D images[];
    layout(binding = 2) buffer Numbers {{ float numbers[]; }} buffers[4];
    void main() {{ {statement} }}"""
    module = spvdialect.parse(str(spvdialect.deserialize(oracles.glslang(HEAD + source))))
    bound = [np.zeros((8, 4), "f4"), [np.ones((1, 1), "f4")] * 2, [np.ones(3, "f4")] * 4]
    with pytest.raises(
        spvdialect.Error, match=r"binding [12]\n.*(Load \"UniformConstant|AccessChain %buffers)"
    ):
        spvdialect.run(module, bound)


HIDDEN_HANDLES = """
!image = !spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!both = !spirv.sampled_image<!image>
!pair = !spirv.struct<(!image, !spirv.sampler)>
!texel = vector<4xf32>
!data = !spirv.ptr<!spirv.struct<(!spirv.rtarray<!texel, stride=16> [0]), Block>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Sampled1D], []> {
  spirv.GlobalVariable @id built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
  spirv.GlobalVariable @data bind(0, 0) : !data
  spirv.GlobalVariable @a bind(0, 1) : !spirv.ptr<!image, UniformConstant>
  spirv.GlobalVariable @b bind(0, 2) : !spirv.ptr<!image, UniformConstant>
  spirv.GlobalVariable @s bind(0, 3) : !spirv.ptr<!spirv.sampler, UniformConstant>
  spirv.GlobalVariable @t bind(0, 4) : !spirv.ptr<!spirv.sampler, UniformConstant>
  spirv.GlobalVariable @kept : !spirv.ptr<!pair, Private>
  spirv.func @sample(%pair: !pair) -> vector<4xf32> "None" {
    %image = spirv.CompositeExtract %pair[0 : i32] : !pair
    %sampler = spirv.CompositeExtract %pair[1 : i32] : !pair
    %both = "spirv.SampledImage"(%image, %sampler) : (!image, !spirv.sampler) -> !both
    %at = spirv.Constant 1.125 : f32
    %texel = spirv.ImageSampleExplicitLod %both, %at ["Lod"], %at : !both, f32, f32 -> vector<4xf32>
    spirv.ReturnValue %texel : vector<4xf32>
  }
  spirv.func @main() "None" {
    %id = spirv.mlir.addressof @id : !spirv.ptr<i32, Input>
    %n = spirv.Load "Input" %id : i32
    %zero = spirv.Constant 0 : i32
    %to_a = spirv.mlir.addressof @a : !spirv.ptr<!image, UniformConstant>
    %to_b = spirv.mlir.addressof @b : !spirv.ptr<!image, UniformConstant>
    %to_s = spirv.mlir.addressof @s : !spirv.ptr<!spirv.sampler, UniformConstant>
    %to_t = spirv.mlir.addressof @t : !spirv.ptr<!spirv.sampler, UniformConstant>
    %kept = spirv.mlir.addressof @kept : !spirv.ptr<!pair, Private>
    %a = spirv.Load "UniformConstant" %to_a : !image
    %s = spirv.Load "UniformConstant" %to_s : !spirv.sampler
    %first = spirv.CompositeConstruct %a, %s : (!image, !spirv.sampler) -> !pair
    spirv.Store "Private" %kept, %first : !pair
    %is_first = spirv.IEqual %n, %zero : i32
    spirv.mlir.selection {
      spirv.BranchConditional %is_first, ^merge, ^other
    ^other:
      %b = spirv.Load "UniformConstant" %to_b : !image
      %t = spirv.Load "UniformConstant" %to_t : !spirv.sampler
      %second = spirv.CompositeConstruct %b, %t : (!image, !spirv.sampler) -> !pair
      spirv.Store "Private" %kept, %second : !pair
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    %pair = spirv.Load "Private" %kept : !pair
    %texel = spirv.FunctionCall @sample(%pair) : (!pair) -> vector<4xf32>
    %data = spirv.mlir.addressof @data : !data
    %to = spirv.AccessChain %data[%zero, %n] : !data, i32, i32 -> !spirv.ptr<!texel, StorageBuffer>
    spirv.Store "StorageBuffer" %to, %texel : vector<4xf32>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 2, 1, 1
}"""


def test_handles_that_are_chosen_while_the_shader_runs():
    data, a, b = np.zeros((2, 4), np.float32), np.float32([np.inf, 1]), np.float16([[4, 8], [0, 2]])
    samplers = [
        Sampler("nearest", "repeat"),
        Sampler("linear", "clamp_to_border", border="opaque_white"),
    ]
    spvdialect.run(spvdialect.parse(HIDDEN_HANDLES), [data, a, b, *samplers])
    assert data.tolist() == [[np.inf, 0, 0, 1], [0.75, 1.25, 0, 1]]


def test_a_buffer_may_share_the_slot_of_an_array():
    source = """
    layout(binding = 1) buffer Each { float x; } each[2][2];
    layout(binding = 1) buffer First { float first; };
    void main() { data[ID] = vec4(first, each[ID & 1][1].x, 0, 0); }"""
    data = run(source, [np.float32([n]) for n in (5, 6, 7, 8)])
    assert data[:2, :2].tolist() == [[5, 6], [5, 8]]


def test_only_a_new_format_or_sampler_is_compiled(monkeypatch):
    compiled, compile = [], cpu_device.compile_kernel
    monkeypatch.setattr(cpu_device, "compile_kernel", lambda *a: compiled.append(a) or compile(*a))
    source = """layout(binding = 1) uniform sampler1D image;
    void main() { data[ID] = texture(image, 1.0) * textureSize(image, 0); }"""
    program = spvdialect.load(oracles.glslang(HEAD + source, "comp", "-gVS"))

    def last_texel(width):
        data, image = np.zeros((8, 4), np.float32), np.ones(width, ["f2", "f4"][width % 2])
        program([data, image])
        return data[0, 0]

    with ThreadPoolExecutor(4) as threads:
        assert_array_equal([*threads.map(last_texel, range(1, 41))], range(1, 41))
    assert len(compiled) == 2
    monkeypatch.setattr(variants, "_KEPT_VARIANTS", 2)
    program([np.zeros((8, 4), np.float32), np.ones(1, np.uint8)])
    assert (last_texel(2), last_texel(3)) == (2, 3) and len(compiled) > 3


def test_an_op_that_it_lacks_is_named():
    source = """layout(binding = 1) uniform sampler2DShadow depths;
    void main() { data[ID].x = textureLod(depths, vec3(0), 0.0); }"""
    with pytest.raises(spvdialect.Error, match=r"(?i)dref|compar"):
        run(source, np.ones((1, 1), np.float32))
