"""What `SpirvBuilder` adds to a module is valid for Vulkan with no further step."""

import numpy as np
import pytest

import spvdialect
from spvdialect.dialects import spirv
from spvdialect.errors import MisuseError
from spvdialect.ir import Block, f16, f32, f64, i1, i8, i32, i64, si32, vector
from spvdialect.rewrite import SpirvBuilder
from spvdialect.types.spirv import ArrayType, CooperativeMatrixType
from support import oracles

BuiltIn = spirv.BuiltIn
SOURCES = {
    "vert": "layout(binding = 2) uniform Pose { vec4 at; } pose; int DrawIndex;"
    "void step() { DrawIndex = gl_VertexIndex; } void main() { step(); gl_Position = pose.at; }",
    "frag": "layout(location = 0) out vec4 ink;"
    "void step() { gl_SampleMask[0] = gl_SampleMaskIn[0]; } void main() { step(); ink = vec4(1); }",
    "geom": "layout(triangles) in; layout(points, max_vertices = 1) out;"
    "void step() { gl_PrimitiveID = 1; }"
    "void main() { step(); gl_Position = gl_in[1].gl_Position; }",
    "comp": "layout(binding = 0) buffer Sums { uint sums[]; };"
    "void step() { sums[gl_GlobalInvocationID.x] = 1; } void main() { step(); }",
}


def shader(stage, vulkan="1.0"):
    source = f"#version 450\n{SOURCES[stage]}"
    return spvdialect.deserialize(oracles.glslang(source, stage, "--target-env", f"vulkan{vulkan}"))


def builder_in(module, name):
    function = next(op for op in module.walk(spirv.FuncOp) if op.sym_name.startswith(name))
    return SpirvBuilder.before_op(function.body.blocks[-1].terminator)


def assert_valid(module, vulkan):
    oracles.validate(spvdialect.serialize(module), f"vulkan{vulkan}")


@pytest.mark.parametrize("function", ["main", "step"])
@pytest.mark.parametrize("vulkan", ["1.0", "1.2"])
@pytest.mark.parametrize(
    ("stage", "built_ins"),
    [
        ("vert", {"VertexIndex": i32, "DrawIndex": i32, "Position": vector(4, f32)}),
        ("frag", {"SampleId": i32, "Layer": si32, "SampleMask": ArrayType(i32, 1)}),
        ("geom", {"PrimitiveId": i32, "Position": ArrayType(vector(4, f32), 3)}),
        ("comp", {"GlobalInvocationId": vector(3, si32), "SubgroupSize": i32}),
    ],
)
def test_buffers_and_built_ins_in_a_shader(stage, built_ins, vulkan, function):
    module = shader(stage, vulkan)
    before, b = module.vce_triple, builder_in(module, function)
    for binding, (name, type) in enumerate(built_ins.items()):
        value = b.built_in(BuiltIn.named(name), type)
        assert value.type is type
        if not isinstance(type, ArrayType):
            b.store(b.buffer(f"log{binding}", type, binding, set=1), 0, value)
    bytes_ = b.buffer("bytes", i8, 7)
    b.store(bytes_, 1, b.load(bytes_, 0))
    pair = b.constant([1, 2], vector(2, f64))
    b(spirv.SelectOp(b.constant(True, i1), pair, pair))
    assert_valid(module, vulkan)
    assert module.vce_triple.version == before.version
    assert set(before.capabilities) < set(module.vce_triple.capabilities)


def test_a_call_brings_the_variables_of_a_new_helper():
    module = shader("frag", "1.2")
    b = builder_in(module, "step")
    with b.function("note"):
        b.store(b.buffer("log", i32, 0), 0, b.built_in(BuiltIn.ViewIndex, i32))
    builder_in(module, "step").call("note")
    assert_valid(module, "1.2")


@pytest.mark.parametrize(("version", "vulkan"), [((1, 0), "1.0"), ((1, 3), "1.1"), ((1, 6), "1.3")])
def test_a_new_module_declares_what_it_uses(version, vulkan):
    b = SpirvBuilder()
    with b.module(version) as module:
        halves, longs = b.buffer("halves", f16, 0), b.buffer("longs", i64, 1)
        with b.function("count"):
            one, scope = b.constant(1, i64), spirv.Scope.Device
            b(spirv.AtomicIAddOp(b.element(longs, 0), one, scope, spirv.MemorySemantics(0)))
        with b.kernel("copy"):
            b.store(halves, b.global_id(), b.load(halves, 0))
        with b.kernel("tally"):
            b.call("count")
    assert_valid(module, vulkan)
    assert spirv.Capability.Float16 not in module.vce_triple.capabilities
    interfaces = [set(op.interface) for op in module.walk(spirv.EntryPointOp)]
    buffers = [{"halves"}, {"longs"}] if version >= (1, 4) else [set(), set()]
    assert interfaces == [{"GlobalInvocationId", *buffers[0]}, buffers[1]]


def whole_select(b):
    pair = b(spirv.UndefOp(ArrayType(f32, 2)))
    b(spirv.SelectOp(b.constant(True, i1), pair, pair))


def test_a_later_version_lists_the_variables_that_were_there():
    module = shader("vert")
    whole_select(builder_in(module, "step"))
    assert module.vce_triple.version == (1, 4)
    assert_valid(module, "1.2")


def matrix(b):
    use = spirv.CooperativeMatrixUse.MatrixA
    b(spirv.UndefOp(CooperativeMatrixType((8, 8), f32, spirv.Scope.Subgroup, use)))


def test_the_capabilities_of_a_new_module_get_what_they_need():
    b = SpirvBuilder()
    with b.module((1, 0), [spirv.Capability.VulkanMemoryModel]) as module, b.kernel("main"):
        matrix(b)
    assert_valid(module, "1.1")


def test_numpy_numbers_are_numbers():
    def built(whole, real, array):
        b = SpirvBuilder()
        with b.module(array([1, 3])) as module, b.kernel("main", array([4, 1, 1])):
            data = b.buffer("data", vector(2, f32), whole(1), whole(2))
            with b.switch(b.global_id(whole(1))) as switch, switch.case(whole(200)):
                b.store(data, whole(3), b.constant(array([0.5, 2]), vector(2, f32)))
                b.store(data, whole(4), b.constant(real(1.5), vector(2, f32)))
        return spvdialect.serialize(module)

    assert built(np.uint8, np.float32, np.array) == built(int, float, tuple)


@pytest.mark.parametrize(
    ("stage", "misuse", "message"),
    [
        ("vert", lambda b: b.buffer("pose", i32, 0), "already has a symbol 'pose'"),
        ("vert", lambda b: b.buffer("log", i32, 2), "binding 2 of set 0 is taken by 'pose'"),
        ("vert", lambda b: b.buffer("log", i32, -1), "a binding must lie between"),
        ("vert", lambda b: b.buffer("log", i32, 1.5), "a binding must be an integer"),
        ("vert", lambda b: b.built_in(BuiltIn.VertexIndex, f32), "has VertexIndex as a 'si32'"),
        ("vert", lambda b: b.built_in("VertexIndex", i32), "must be of class BuiltIn"),
        ("vert", lambda b: b.store(b.buffer("log", i32, 0), 0, 5), "must be of class Value"),
        ("vert", lambda b: b.load(b.buffer("log", i32, 0), b.constant(0, f32)), "not 'f32'"),
        ("vert", lambda b: b.return_(b.constant(1)), r"'main' returns \(\), not \(i32\)"),
        ("vert", lambda b: b.constant("1"), "'1' is no value of 'i32'"),
        ("frag", lambda b: b.global_id(), "GlobalInvocationId is no input of the Fragment stage"),
        ("frag", lambda b: b.built_in(BuiltIn.FragCoord, f32), "is a 'vector<4xf32>', not a 'f32'"),
        ("comp", lambda b: b.global_id(3), "a dimension must lie between 0 and 2"),
        ("comp", whole_select, r"requires SPIR-V 1\.3 or earlier"),
        ("comp", matrix, "`memory_model` to be `Vulkan`"),
    ],
)
def test_misuse_is_named_and_leaves_the_shader_valid(stage, misuse, message):
    module = shader(stage)
    with pytest.raises(MisuseError, match=message):
        misuse(builder_in(module, "main"))
    assert_valid(module, "1.0")


def test_building_does_not_search_the_module_again_and_again(monkeypatch):
    def ops_listed(kernels):
        b, listed, ops = SpirvBuilder(), [], Block.ops.fget
        with monkeypatch.context() as patch, b.module((1, 5)):
            patch.setattr(
                Block, "ops", property(lambda block: listed.extend(ops(block)) or ops(block))
            )
            for n in range(kernels):
                with b.function(f"helper{n}"):
                    b.store(b.buffer(f"data{n}", i32, n), b.global_id(), b.constant(n))
                with b.kernel(f"main{n}"):
                    b.call(f"helper{n}")
        return len(listed)

    assert ops_listed(120) < 4.5 * ops_listed(30)
