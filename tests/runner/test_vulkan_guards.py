"""What stands between a module and a Vulkan driver, which trusts it."""

from dataclasses import replace

import numpy as np
import pytest

import spvdialect
from spvdialect.dialects import spirv
from spvdialect.reflection.source import spirv_module
from spvdialect.runner.shader import reflect
from spvdialect.runner.vulkan import kernel
from spvdialect.runner.vulkan.driver import open_device
from spvdialect.runner.vulkan.shader import Variant, shader_for
from support import kernels, oracles

INTS = "layout(binding = 0) buffer A { int a[]; };"
PRESERVE = "shaderSignedZeroInfNanPreserveFloat"


def glsl(declarations, body, *extensions, target="vulkan1.1"):
    header = "".join(f"#extension GL_{name} : require\n" for name in extensions)
    source = f"#version 460\n{header}{INTS} {declarations} void main() {{ {body} }}"
    return oracles.glslang(source, "comp", "--target-env", target)


@pytest.fixture(scope="module")
def real_device():
    oracles.require_vulkan()
    with open_device() as device:
        yield device


@pytest.fixture
def prepare(real_device):
    """What a device would get that has Vulkan 1.1 and the features that are named."""

    def prepare(shader, *features, name="main", is_kernel=False):
        shader = replace(reflect(spirv_module(shader), name), is_kernel=is_kernel)
        offers = frozenset(["Vulkan 1.0", "Vulkan 1.1", *features])
        return shader_for(replace(real_device, features=offers), shader, Variant())

    return prepare


BASIC, VOTE = "VK_SUBGROUP_FEATURE_BASIC_BIT", "VK_SUBGROUP_FEATURE_VOTE_BIT"
WIDE = "EXT_shader_explicit_arithmetic_types"
NEEDS = {
    "VK_SUBGROUP_FEATURE_CLUSTERED_BIT": (
        ("", "a[0] = subgroupClusteredMax(a[0], 4);", "KHR_shader_subgroup_clustered"),
        [BASIC],
    ),
    "shaderFloat64": (("", "a[0] = int(sqrt(double(a[0])));"), []),
    "shaderSubgroupExtendedTypes": (
        ("", "a[0] = int(subgroupAllEqual(int64_t(a[0])));", WIDE, "KHR_shader_subgroup_vote",
         "EXT_shader_subgroup_extended_types_int64"),
        [BASIC, VOTE, "shaderInt64"],
    ),
    "shaderSharedFloat32AtomicAdd": (
        ("shared float s;", "atomicAdd(s, 1);", "EXT_shader_atomic_float"),
        ["VK_EXT_shader_atomic_float", "shaderBufferFloat32AtomicAdd"],
    ),
    "shaderDeviceClock": (
        ("", "a[0] = int(clockRealtime2x32EXT().x);", "EXT_shader_realtime_clock"),
        ["VK_KHR_shader_clock", "shaderSubgroupClock"],
    ),
    "shaderZeroInitializeWorkgroupMemory": (
        ("shared int s = {};", "a[0] = s;", "EXT_null_initializer"),
        [],
    ),
}  # fmt: skip


@pytest.mark.parametrize("feature", NEEDS)
def test_a_missing_feature_is_named_whatever_the_module_declares(prepare, feature):
    source, others = NEEDS[feature]
    module = spvdialect.deserialize(glsl(*source))
    for triple in (module.vce_triple, module.vce_triple.replace(capabilities=(), extensions=())):
        module.vce_triple = triple
        with pytest.raises(spvdialect.Error, match=f"needs {feature}.*, which .* lacks"):
            prepare(module, *others)
        oracles.validate(spvdialect.serialize(prepare(module, feature, *others)), "vulkan1.1")


def test_an_extension_is_switched_on_for_the_shader_that_needs_it(real_device):
    if (feature := "shaderSharedFloat32AtomicAdd") not in real_device.features:
        pytest.skip(f"{real_device.name} lacks {feature}")
    body = "s = 2; atomicAdd(s, 3); a[0] = int(s);"
    module = spvdialect.deserialize(glsl("shared float s;", body, "EXT_shader_atomic_float"))
    module.vce_triple, a = None, np.zeros(1, np.int32)
    spvdialect.run(module, [a], device="vulkan")
    assert a[0] == 5


def test_a_version_that_the_device_cannot_read(prepare):
    with pytest.raises(spvdialect.Error, match=r"needs Vulkan 1\.2 for SPIR-V 1\.5"):
        prepare(glsl("", "a[0] = 1;", target="vulkan1.2"))


def by_hand(functions, modes="", capabilities=""):
    return spvdialect.parse(f"""
    spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader{capabilities}], []> {{
      {functions}
      spirv.EntryPoint "GLCompute" @main
      spirv.ExecutionMode @main "LocalSize", 1, 1, 1
      {modes}
    }}""")


def function(name, *callees):
    calls = "".join(f"spirv.FunctionCall @{callee}() : () -> ()\n" for callee in callees)
    return f'spirv.func @{name}() "None" {{ {calls} spirv.Return }}\n'


def test_float_controls_are_checked_at_each_width(prepare):
    modes = """spirv.ExecutionMode @main "RoundingModeRTZ", 32
        spirv.ExecutionMode @main "RoundingModeRTE", 64"""
    module, offers = by_hand(function("main"), modes), ["VK_KHR_shader_float_controls"]
    offers += ["shaderRoundingModeRTEFloat64", "shaderRoundingModeRTZFloat16"]
    for lacking in ("shaderRoundingModeRTZFloat32", "roundingModeIndependence ALL"):
        with pytest.raises(spvdialect.Error, match=f"needs {lacking}"):
            prepare(module, *offers)
        offers.append(lacking)
    assert spirv.Capability.RoundingModeRTZ in prepare(module, *offers).vce_triple.capabilities


def test_what_vulkan_never_offers_is_refused_only_where_it_is_needed(prepare):
    idle = prepare(by_hand(function("main"), capabilities=", Linkage"))
    assert spirv.Capability.Linkage not in idle.vce_triple.capabilities
    imported = """spirv.func @f() "None" attributes {linkage_attributes =
        #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>}\n"""
    with pytest.raises(spvdialect.Error, match="capability Linkage, which `run` cannot ask"):
        prepare(by_hand(imported + function("main", "f"), capabilities=", Linkage"))


SQUARE = """gpu.func @{0}(%m: memref<1x{0}>) kernel {{
    %i = gpu.thread_id x  %x = memref.load %m[%i] : memref<1x{0}>
    %y = arith.mulf %x, %x : {0}  memref.store %y, %m[%i] : memref<1x{0}>  gpu.return }}"""


def test_a_kernel_needs_nothing_of_its_neighbours_and_keeps_special_floats(prepare):
    module = spvdialect.parse(kernels.module(SQUARE.format("f32") + SQUARE.format("f64")))
    offers = ("VK_KHR_shader_float_controls", f"{PRESERVE}32", f"{PRESERVE}16")
    for features, count in (((), 0), (offers, 1)):
        shader = prepare(module, *features, name="f32", is_kernel=True)
        oracles.validate(spvdialect.serialize(shader), "vulkan1.1")
        assert str(shader).count('"SignedZeroInfNanPreserve"') == count


def test_run_asks_the_device_to_keep_special_floats(real_device, monkeypatch):
    binaries, pipeline = [], kernel.Pipeline

    def spy(queue, binary, *parts):
        binaries.append(binary)
        return pipeline(queue, binary, *parts)

    monkeypatch.setattr(kernel, "Pipeline", spy)
    x = np.array([-np.inf], np.float32)
    spvdialect.run(spvdialect.parse(kernels.module(SQUARE.format("f32"))), [x], device="vulkan")
    is_asked = "SignedZeroInfNanPreserve 32" in oracles.disassemble(binaries[0])
    assert (x[0], is_asked) == (np.inf, f"{PRESERVE}32" in real_device.features)


def test_recursion_is_refused(real_device):
    module = by_hand(function("main", "f") + function("f", "g") + function("g", "f"))
    with pytest.raises(spvdialect.Error, match=r"is recursive \(@(.) -> @. -> @\1\)"):
        spvdialect.run(module, device="vulkan")
    idle = by_hand(function("main") + function("f", "f"))
    spvdialect.run(idle, device="vulkan")


@pytest.mark.parametrize(
    ("declarations", "local"),
    [
        ("shared ivec2 m[3][5];", ""),
        ("layout(constant_id = 0) const int N = 1; ivec2 m[N + 2][5];", ""),
        ("", "ivec2 m[3][5];"),
    ],
    ids=["workgroup", "private", "function"],
)
def test_an_index_out_of_bounds_means_the_last_element(real_device, declarations, local):
    body = "m[1][0].x = 5; m[a[0]][a[1]][a[0]] = 9; a[0] = m[2][4].y; a[1] = m[a[2]][0].x;"
    a = np.array([1 << 27, -(1 << 26), 1], np.int32)
    spvdialect.run(glsl(declarations, local + body), [a], device="vulkan")
    assert a.tolist() == [9, 5, 1]


@pytest.mark.parametrize("type", ["i8", "i16"])
@pytest.mark.parametrize("length", [0, 3, 4])
def test_the_length_of_a_buffer_of_narrow_numbers(device, type, length):
    text = kernels.kernel(
        f"%m: memref<?x{type}>, %out: memref<1xindex>",
        f"""%n = memref.dim %m, %c0 : memref<?x{type}>
        memref.store %n, %out[%c0] : memref<1xindex>""",
    )
    out = np.array([-1], np.int32)
    narrow = np.zeros(length, f"int{type[1:]}")
    spvdialect.run(spvdialect.parse(text), [narrow, out], device=device)
    assert out[0] == length
