"""What `spirv-update-vce` and `compile` declare is enough for spirv-val, and no more."""

import pytest

import spvdialect
from spvdialect.analysis.calls import ShaderCalls
from spvdialect.analysis.requirements import needs_of
from spvdialect.dialects import spirv
from spvdialect.passes import PassManager
from spvdialect.types.spirv_target import TargetEnvAttr, VerCapExtAttr
from support import oracles, shaders

NEVER_USED = (spirv.Capability.AtomicStorageOps, spirv.Capability.FragmentFullyCoveredEXT)


def deduced(binary):
    """The module with what the pass finds, when offered all that the binary had and more."""
    module = spvdialect.deserialize(binary)
    had = module.vce_triple
    offered = VerCapExtAttr(had.version, (*NEVER_USED, *had.capabilities), had.extensions)
    module.attributes["spirv.target_env"] = TargetEnvAttr(offered, spirv.ResourceLimitsAttr())
    del module.attributes["vce_triple"]
    PassManager("spirv-update-vce").run(module)
    return module, had


def assert_deduction_is_valid(binary, is_vulkan):
    module, had = deduced(binary)
    assert set(NEVER_USED).isdisjoint(module.vce_triple.capabilities)
    oracles.validate(spvdialect.serialize(module))
    if is_vulkan:
        # Here the validator does not see all that the compiler knew to be needed.
        declared = set(module.vce_triple.capabilities)
        assert [each.name for each in had.capabilities if each not in declared] == []


@pytest.mark.parametrize("name", shaders.names())
def test_a_shader_is_valid_with_what_is_deduced(name):
    assert_deduction_is_valid(shaders.build(name), not name.endswith(".spvasm"))


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("transform.vert", "--target-env vulkan1.3 -gVS"),
        ("discard.frag", "--target-env vulkan1.3"),
        ("discard.frag", "--target-env vulkan1.0 -gVS"),
        ("sampling.frag", "--target-env vulkan1.2 -g"),
        ("streams.geom", "--target-env spirv1.4 -V -g"),
        ("patches.tesc", "--target-env vulkan1.0"),
        ("widths.comp", "--target-env vulkan1.3"),
        ("atomics.comp", "--target-env vulkan1.2 -gVS"),
        ("subgroups.comp", "--target-env vulkan1.3"),
        ("rays.rchit", "--target-env vulkan1.3 -gVS"),
    ],
)
def test_other_versions_and_debug_information(name, flags):
    source = (shaders.FOLDER / name).read_text(encoding="utf-8")
    assert_deduction_is_valid(oracles.glslang(source, name.split(".")[1], *flags.split()), True)


@pytest.mark.parametrize(
    ("extensions", "declarations", "statements"),
    [
        (
            "",
            "layout(binding = 1, rgba8) uniform image2DMSArray a;"
            "layout(binding = 2) writeonly uniform imageCubeArray b;"
            "layout(binding = 3, r32ui) uniform uimage1D c;",
            "imageStore(b, ivec3(n), imageLoad(a, ivec3(n), n)); imageAtomicAdd(c, n, 1u);",
        ),
        (
            "EXT_nonuniform_qualifier",
            "layout(binding = 1) uniform samplerBuffer a[];"
            "layout(binding = 2) uniform U { float f; } b[];",
            "x = texelFetch(a[nonuniformEXT(n)], 0).x + b[nonuniformEXT(n)].f;",
        ),
        (
            "EXT_shader_16bit_storage EXT_shader_8bit_storage",
            "layout(binding = 1) uniform U { float16_t a; };"
            "layout(push_constant) uniform P { int8_t b; };",
            "x = float(a) + int(b);",
        ),
        (
            "KHR_memory_scope_semantics",
            "#pragma use_vulkan_memory_model\n"
            "layout(binding = 1) devicecoherent buffer C { int a; };",
            "n = a;",
        ),
        (
            "AMD_gpu_shader_half_float AMD_gpu_shader_int16",
            "",
            "int16_t e; x = float(frexp(float16_t(x), e));",
        ),
        ("EXT_integer_dot_product", "", "n = dotEXT(ivec2(n), ivec2(n)) + dotPacked4x8EXT(n, n);"),
    ],
)
def test_needs_that_depend_on_operands(extensions, declarations, statements):
    lines = [f"#extension GL_{name} : require" for name in extensions.split()]
    lines += [declarations, "layout(binding = 0) buffer B { int n; float x; };"]
    source = "\n".join(["#version 460", *lines, f"void main() {{ {statements} }}"])
    assert_deduction_is_valid(oracles.glslang(source), True)


def module_text(members, body, stage="GLCompute", target=None, listed="", model="GLSL450"):
    environment = f"#spirv.target_env<#spirv.vce<{target}>, #spirv.resource_limits<>>"
    attributes = f"attributes {{spirv.target_env = {environment}}}" if target else ""
    modes = {"GLCompute": '"LocalSize", 1, 1, 1', "Fragment": '"OriginUpperLeft"'}
    mode = f"spirv.ExecutionMode @main {modes[stage]}" if stage in modes else ""
    return f"""
    spirv.module Logical {model} {attributes} {{
      {members}
      spirv.func @main() "None" {{
        {body}
        spirv.Return
      }}
      spirv.EntryPoint "{stage}" @main {listed}
      {mode}
    }}"""


def updated(*parts, **more):
    root = spvdialect.parse(module_text(*parts, **more))
    PassManager("spirv-update-vce").run(root)
    return next(root.walk(spirv.ModuleOp))


VIEWPORT = (
    'spirv.GlobalVariable @port built_in("ViewportIndex") : !spirv.ptr<i32, Output>',
    """%port = spirv.mlir.addressof @port : !spirv.ptr<i32, Output>
       %one = spirv.Constant 1 : i32
       spirv.Store "Output" %port, %one : i32""",
    "Vertex",
)
SHARED = (
    "spirv.GlobalVariable @tile : !spirv.ptr<f32, Workgroup>",
    """%tile = spirv.mlir.addressof @tile : !spirv.ptr<f32, Workgroup>
       %x = spirv.Load "Workgroup" %tile : f32""",
)
WHOLE_SELECT = """
    %no = spirv.Constant false
    %a = spirv.Constant dense<0.5> : vector<3xf32>
    %b = spirv.Select %no, %a, %a : i1, vector<3xf32>"""
OLD_BUFFER = (
    "spirv.GlobalVariable @old bind(0, 0) : "
    "!spirv.ptr<!spirv.struct<(f32 [0]), BufferBlock>, Uniform>"
)
DEVICE_BARRIER = "spirv.MemoryBarrier <Device>, <AcquireRelease|UniformMemory>"


@pytest.mark.parametrize(
    ("target", "vulkan"),
    [
        ("v1.0, [ShaderViewportIndexLayerEXT], [SPV_EXT_shader_viewport_index_layer]", "1.0"),
        ("v1.6, [MultiViewport, ShaderViewportIndex], []", "1.2"),
    ],
)
def test_a_built_in_needs_what_its_stage_does(target, vulkan):
    module = updated(*VIEWPORT, target=target)
    oracles.validate(spvdialect.serialize(module), f"vulkan{vulkan}")


def test_an_interface_fits_the_version():
    binary = spvdialect.compile(spvdialect.parse(module_text(*SHARED, listed=", @tile")))
    oracles.validate(binary, "vulkan1.1")
    later = updated(SHARED[0], SHARED[1] + WHOLE_SELECT, target="v1.6, [Shader], []")
    assert later.vce_triple.version == (1, 4)
    assert next(later.walk(spirv.EntryPointOp)).interface == ("tile",)
    oracles.validate(spvdialect.serialize(later), "vulkan1.2")


def test_compile_chooses_between_vectors_as_vulkan_1_1_can():
    binary = spvdialect.compile(spvdialect.parse(module_text("", WHOLE_SELECT)))
    oracles.validate(binary, "vulkan1.1")


def test_a_scope_and_an_extension_have_needs_of_their_own():
    capabilities = "Shader, VulkanMemoryModel, VulkanMemoryModelDeviceScope"
    target = f"v1.4, [{capabilities}], [SPV_KHR_vulkan_memory_model]"
    module = updated("", DEVICE_BARRIER, target=target, model="Vulkan")
    assert module.vce_triple.version == (1, 3)
    oracles.validate(spvdialect.serialize(module), "vulkan1.1")


@pytest.mark.parametrize(
    ("parts", "more", "message"),
    [
        (VIEWPORT, {"target": "v1.3, [Shader], []"}, "capability MultiViewport or"),
        (("", WHOLE_SELECT), {"target": "v1.3, [Shader], []"}, r"Select' op requires SPIR-V 1\.4"),
        ((OLD_BUFFER, WHOLE_SELECT), {"target": "v1.6, [Shader], []"}, r"1\.3 or earlier"),
        (
            ("", DEVICE_BARRIER),
            {"target": "v1.5, [Shader, VulkanMemoryModel], []", "model": "Vulkan"},
            "MemoryBarrier' op requires the capability VulkanMemoryModelDeviceScope",
        ),
    ],
)
def test_what_a_target_lacks_is_named(parts, more, message):
    with pytest.raises(spvdialect.Error, match=message):
        updated(*parts, **more)


def test_a_need_comes_with_its_first_op():
    body = "%a = spirv.Constant 1.0 : f64\n%b = spirv.FNegate %a : f64"
    module = next(spvdialect.parse(module_text("", body)).walk(spirv.ModuleOp))
    users = {need.capabilities: op.name for need, op in needs_of(module).items()}
    assert users[spirv.Capability.Float64,] == "spirv.Constant"


def graph_of(calls, uses):
    variables = [
        f"spirv.GlobalVariable @{name} : !spirv.ptr<f32, Private>" for name in uses.values()
    ]
    functions = []
    for name, callees in calls.items():
        lines = [f"spirv.FunctionCall @{callee}() : () -> ()" for callee in callees]
        if name in uses:
            lines.append(f"%p = spirv.mlir.addressof @{uses[name]} : !spirv.ptr<f32, Private>")
        functions.append(f'spirv.func @{name}() "None" {{ {" ".join(lines)} spirv.Return }}')
    text = f"spirv.module Logical GLSL450 {{ {' '.join(variables + functions)} }}"
    return ShaderCalls(next(spvdialect.parse(text).walk(spirv.ModuleOp)))


def test_a_cycle_is_found_and_shares_its_variables():
    graph = graph_of({"a": "bd", "b": "c", "c": "e", "e": "b", "d": ""}, {"b": "x", "d": "y"})
    assert graph.cycle() == graph.cycle("a") == ["b", "c", "e", "b"]
    assert graph.cycle("d") == []
    used = {name: [each.sym_name for each in graph.variables(name)] for name in "acd"}
    assert used == {"a": ["x", "y"], "c": ["x"], "d": ["y"]}


def test_entry_points_share_the_reading_of_a_long_chain(monkeypatch):
    chain = {f"f{n}": [f"f{n + 1}"] for n in range(1500)} | {"f1500": []}
    graph = graph_of({f"e{n}": ["f0"] for n in range(300)} | chain, {"f1500": "x"})
    walks, walk = [], spirv.FuncOp.walk
    monkeypatch.setattr(spirv.FuncOp, "walk", lambda op: walks.append(op) or walk(op))
    assert all(len(graph.variables(f"e{n}")) == 1 for n in range(300))
    assert graph.cycle() == []
    assert len(walks) == 1801
