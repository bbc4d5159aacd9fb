"""Asks a physical device what it offers to compute shaders, by the names that Vulkan uses."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from spvdialect.runner.vulkan.support import DESCRIPTORS, EXTENSIONS

Version = tuple[int, int]

_CORE_STRUCTS = {
    (1, 3): ("Vulkan11Features", "Vulkan12Features", "Vulkan13Features"),
    (1, 2): ("Vulkan11Features", "Vulkan12Features"),
    (1, 1): ("16BitStorageFeatures", "VariablePointersFeatures", "ShaderDrawParametersFeatures"),
}

_EXTENSIONS: dict[str, tuple[Version | None, str | None]] = {
    "VK_KHR_8bit_storage": ((1, 2), "8BitStorageFeatures"),
    "VK_KHR_shader_atomic_int64": ((1, 2), "ShaderAtomicInt64Features"),
    "VK_KHR_shader_float16_int8": ((1, 2), "ShaderFloat16Int8Features"),
    "VK_KHR_shader_float_controls": ((1, 2), None),
    "VK_KHR_shader_subgroup_extended_types": ((1, 2), "ShaderSubgroupExtendedTypesFeatures"),
    "VK_KHR_spirv_1_4": ((1, 2), None),
    "VK_KHR_uniform_buffer_standard_layout": ((1, 2), "UniformBufferStandardLayoutFeatures"),
    "VK_KHR_vulkan_memory_model": ((1, 2), "VulkanMemoryModelFeatures"),
    "VK_EXT_scalar_block_layout": ((1, 2), "ScalarBlockLayoutFeaturesEXT"),
    "VK_KHR_maintenance4": ((1, 3), "Maintenance4Features"),
    "VK_KHR_shader_integer_dot_product": ((1, 3), "ShaderIntegerDotProductFeatures"),
    "VK_KHR_shader_non_semantic_info": ((1, 3), None),
    "VK_KHR_zero_initialize_workgroup_memory": ((1, 3), "ZeroInitializeWorkgroupMemoryFeatures"),
    "VK_EXT_image_robustness": ((1, 3), "ImageRobustnessFeatures"),
    "VK_EXT_robustness2": (None, "Robustness2FeaturesEXT"),
    "VK_EXT_shader_image_atomic_int64": (None, "ShaderImageAtomicInt64FeaturesEXT"),
    "VK_KHR_portability_subset": (None, None),
    "VK_KHR_cooperative_matrix": (None, "CooperativeMatrixFeaturesKHR"),
    "VK_KHR_shader_clock": (None, "ShaderClockFeaturesKHR"),
    "VK_KHR_shader_subgroup_uniform_control_flow":
        (None, "ShaderSubgroupUniformControlFlowFeaturesKHR"),
    "VK_KHR_workgroup_memory_explicit_layout": (None, "WorkgroupMemoryExplicitLayoutFeaturesKHR"),
    "VK_EXT_shader_atomic_float": (None, "ShaderAtomicFloatFeaturesEXT"),
    "VK_EXT_shader_atomic_float2": (None, "ShaderAtomicFloat2FeaturesEXT"),
    "VK_ARM_shader_core_builtins": (None, "ShaderCoreBuiltinsFeaturesARM"),
    "VK_INTEL_shader_integer_functions2": (None, "ShaderIntegerFunctions2FeaturesINTEL"),
    "VK_NV_compute_shader_derivatives": (None, "ComputeShaderDerivativesFeaturesNV"),
    "VK_NV_cooperative_matrix": (None, "CooperativeMatrixFeaturesNV"),
    "VK_NV_shader_sm_builtins": (None, "ShaderSMBuiltinsFeaturesNV"),
}  # fmt: skip
"""The version that made each core, and the struct of its features."""

_LATER_EXTENSIONS = {
    "VK_KHR_shader_bfloat16":
        (1000141000, "shaderBFloat16Type shaderBFloat16DotProduct shaderBFloat16CooperativeMatrix"),
    "VK_KHR_shader_expect_assume": (1000544000, "shaderExpectAssume"),
    "VK_KHR_shader_float_controls2": (1000528000, "shaderFloatControls2"),
    "VK_KHR_shader_fma": (1000579000, "shaderFmaFloat16 shaderFmaFloat32 shaderFmaFloat64"),
    "VK_KHR_shader_maximal_reconvergence": (1000434000, "shaderMaximalReconvergence"),
    "VK_KHR_shader_quad_control": (1000235000, "shaderQuadControl"),
    "VK_KHR_shader_relaxed_extended_instruction": (1000558000, "shaderRelaxedExtendedInstruction"),
    "VK_KHR_shader_subgroup_rotate":
        (1000416000, "shaderSubgroupRotate shaderSubgroupRotateClustered"),
    "VK_KHR_shader_untyped_pointers": (1000387000, "shaderUntypedPointers"),
    "VK_EXT_shader_float8": (1000567000, "shaderFloat8 shaderFloat8CooperativeMatrix"),
    "VK_EXT_shader_replicated_composites": (1000564000, "shaderReplicatedComposites"),
}  # fmt: skip
"""Newer than the `vulkan` package: the `sType` and the members of each one's struct."""

_WANTED = {*_EXTENSIONS, *_LATER_EXTENSIONS, *(way for ways in EXTENSIONS.values() for way in ways)}

_UNWANTED = (
    *("protectedMemory", "bufferDeviceAddressCaptureReplay", "bufferDeviceAddressMultiDevice"),
    *(f"descriptorBinding{kind}UpdateAfterBind" for kind in DESCRIPTORS),
)
"""They are of no use here, and have a cost or may not go with robust access."""

_SUBGROUP_OPERATIONS = (
    *("BASIC_BIT", "VOTE_BIT", "ARITHMETIC_BIT", "BALLOT_BIT", "SHUFFLE_BIT"),
    *("SHUFFLE_RELATIVE_BIT", "CLUSTERED_BIT", "QUAD_BIT", "PARTITIONED_BIT_NV"),
)


class Features:
    """`request` and `extensions`, handed to `vkCreateDevice`, switch on all that `names` has.

    That always includes robustBufferAccess, which keeps an index out of bounds inside its buffer.
    """

    def __init__(self, vk: Any, physical: Any, version: Version) -> None:
        self._vk, self._physical = vk, physical
        offered = {e.extensionName for e in vk.vkEnumerateDeviceExtensionProperties(physical, None)}
        core = {name for name, (since, _) in _EXTENSIONS.items() if since and since <= version}
        self.extensions = sorted(_WANTED & offered - core)
        self.names = {*self.extensions, *core}
        self.names |= {f"Vulkan 1.{minor}" for minor in range(min(version, (1, 3))[1] + 1)}
        self._ask_features(version)
        self._ask_properties()

    def _ask_features(self, version: Version) -> None:
        vk = self._vk
        names = [*next(names for since, names in _CORE_STRUCTS.items() if version >= since)]
        names += filter(None, (_EXTENSIONS[e][1] for e in self.extensions if e in _EXTENSIONS))
        structs = [getattr(vk, f"VkPhysicalDevice{name}")() for name in names]
        later = [_LATER_EXTENSIONS[e] for e in self.extensions if e in _LATER_EXTENSIONS]
        self._later = [_LaterStruct(vk.ffi, kind, members.split()) for kind, members in later]
        self._structs, self.request = structs, vk.VkPhysicalDeviceFeatures2()
        links = [vk.ffi.addressof(each) for each in (self.request, *structs)]
        links += [each.header for each in self._later]
        for link, following in pairwise(links):
            link.pNext = vk.ffi.cast("void *", following)
        vk.vkGetPhysicalDeviceFeatures2(self._physical, self.request)
        for struct in (self.request.features, *structs):
            for name in filter(partial(hasattr, struct), _UNWANTED):
                setattr(struct, name, vk.VK_FALSE)
            self.names.update(self._true_members(struct))
        for each in self._later:
            self.names.update(each.true_members())

    def _ask_properties(self) -> None:
        vk = self._vk
        floats = vk.VkPhysicalDeviceFloatControlsProperties()
        has_controls = "VK_KHR_shader_float_controls" in self.names
        subgroups = vk.VkPhysicalDeviceSubgroupProperties(pNext=floats if has_controls else None)
        memory = vk.VkPhysicalDeviceMaintenance3Properties(pNext=subgroups)
        buffers = vk.VkPhysicalDeviceMaintenance4Properties(pNext=memory)
        chain = buffers if "VK_KHR_maintenance4" in self.names else memory
        vk.vkGetPhysicalDeviceProperties2(
            self._physical, vk.VkPhysicalDeviceProperties2(pNext=chain)
        )
        sizes = memory.maxMemoryAllocationSize, buffers.maxBufferSize
        self.largest_allocation: int = min(filter(None, sizes))
        self.names.update(name for name in self._true_members(floats) if name.startswith("shader"))
        for name in ("denormBehaviorIndependence", "roundingModeIndependence"):
            for level in ("ALL", "32_BIT_ONLY"):
                value = getattr(vk, f"VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_{level}")
                if has_controls and getattr(floats, name) == value:
                    self.names.add(f"{name} {level}")
        if subgroups.supportedStages & vk.VK_SHADER_STAGE_COMPUTE_BIT:
            bits = (f"VK_SUBGROUP_FEATURE_{name}" for name in _SUBGROUP_OPERATIONS)
            self.names.update(b for b in bits if subgroups.supportedOperations & getattr(vk, b))

    def _true_members(self, struct: Any) -> Iterator[str]:
        names = (name for name, _ in self._vk.ffi.typeof(struct).fields)
        return (name for name in names if name not in ("sType", "pNext") and getattr(struct, name))


class _LaterStruct:
    """Every struct of features is a header and a row of 32-bit booleans."""

    def __init__(self, ffi: Any, kind: int, members: list[str]) -> None:
        self._members = members
        self._memory = ffi.new("VkBaseOutStructure[]", 1 + len(members))
        self.header = self._memory + 0
        self.header.sType = kind
        self._values = ffi.cast("VkBool32 *", self._memory + 1)

    def true_members(self) -> Iterator[str]:
        return (name for number, name in enumerate(self._members) if self._values[number])
