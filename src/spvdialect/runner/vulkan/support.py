"""What a Vulkan device must offer for each part of SPIR-V that a compute shader can use.

The facts are from the appendix "Vulkan Environment for SPIR-V". Where a value has several names,
any one of them will do. What is not here, `run` does not switch on.
"""

from __future__ import annotations


def _table(rows: dict[str, str]) -> dict[str, tuple[str, ...]]:
    return {key: tuple(ways.split("|")) for keys, ways in rows.items() for key in keys.split()}


VERSIONS = {
    **dict.fromkeys([(1, 0), (1, 1), (1, 2), (1, 3)], ("Vulkan 1.1",)),
    (1, 4): ("VK_KHR_spirv_1_4",),
    (1, 5): ("Vulkan 1.2",),
    (1, 6): ("Vulkan 1.3",),
}

FLOAT_MODES = (
    *("DenormPreserve", "DenormFlushToZero", "SignedZeroInfNanPreserve"),
    *("RoundingModeRTE", "RoundingModeRTZ"),
)

DESCRIPTORS = (
    *("UniformBuffer", "StorageBuffer", "SampledImage", "StorageImage"),
    *("UniformTexelBuffer", "StorageTexelBuffer"),
)
_MEMORIES = ("Buffer", "Shared", "Image")

CAPABILITIES = _table({
    "Matrix Shader InputAttachment Sampled1D Image1D SampledBuffer ImageBuffer": "Vulkan 1.0",
    "ImageQuery DerivativeControl StorageImageExtendedFormats DeviceGroup": "Vulkan 1.1",
    "ShaderNonUniform": "Vulkan 1.2",
    "Int8": "shaderInt8",
    "Int16": "shaderInt16",
    "Int64": "shaderInt64",
    "Float16": "shaderFloat16",
    "Float64": "shaderFloat64",
    "BFloat16TypeKHR": "shaderBFloat16Type",
    "BFloat16DotProductKHR": "shaderBFloat16DotProduct",
    "BFloat16CooperativeMatrixKHR": "shaderBFloat16CooperativeMatrix",
    "Float8EXT": "shaderFloat8",
    "Float8CooperativeMatrixEXT": "shaderFloat8CooperativeMatrix",
    "StorageBuffer8BitAccess": "storageBuffer8BitAccess",
    "StorageBuffer16BitAccess": "storageBuffer16BitAccess",
    "UniformAndStorageBuffer8BitAccess": "uniformAndStorageBuffer8BitAccess",
    "UniformAndStorageBuffer16BitAccess": "uniformAndStorageBuffer16BitAccess",
    "StoragePushConstant8": "storagePushConstant8",
    "StoragePushConstant16": "storagePushConstant16",
    "StorageInputOutput16": "storageInputOutput16",
    "WorkgroupMemoryExplicitLayoutKHR": "workgroupMemoryExplicitLayout",
    "WorkgroupMemoryExplicitLayout8BitAccessKHR": "workgroupMemoryExplicitLayout8BitAccess",
    "WorkgroupMemoryExplicitLayout16BitAccessKHR": "workgroupMemoryExplicitLayout16BitAccess",
    "VariablePointers": "variablePointers",
    "VariablePointersStorageBuffer": "variablePointersStorageBuffer",
    "UntypedPointersKHR": "shaderUntypedPointers",
    "PhysicalStorageBufferAddresses": "bufferDeviceAddress",
    "VulkanMemoryModel": "vulkanMemoryModel",
    "VulkanMemoryModelDeviceScope": "vulkanMemoryModelDeviceScope",
    "Int64Atomics": "shaderBufferInt64Atomics|shaderSharedInt64Atomics|shaderImageInt64Atomics",
    "Int64ImageEXT": "shaderImageInt64Atomics",
    **{
        f"AtomicFloat{width}{kind}EXT":
            "|".join(f"shader{memory}Float{width}Atomic{kind}" for memory in _MEMORIES)
        for width in (16, 32, 64) for kind in ("Add", "MinMax")
    },
    **{
        mode: f"shader{mode}Float16|shader{mode}Float32|shader{mode}Float64"
        for mode in FLOAT_MODES
    },
    "FMAKHR": "VK_KHR_shader_fma",
    "FloatControls2": "shaderFloatControls2",
    "GroupNonUniform": "VK_SUBGROUP_FEATURE_BASIC_BIT",
    "GroupNonUniformVote": "VK_SUBGROUP_FEATURE_VOTE_BIT",
    "GroupNonUniformArithmetic": "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT",
    "GroupNonUniformBallot": "VK_SUBGROUP_FEATURE_BALLOT_BIT",
    "GroupNonUniformShuffle": "VK_SUBGROUP_FEATURE_SHUFFLE_BIT",
    "GroupNonUniformShuffleRelative": "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT",
    "GroupNonUniformClustered": "VK_SUBGROUP_FEATURE_CLUSTERED_BIT",
    "GroupNonUniformQuad": "VK_SUBGROUP_FEATURE_QUAD_BIT",
    "GroupNonUniformPartitionedEXT": "VK_SUBGROUP_FEATURE_PARTITIONED_BIT_NV",
    "GroupNonUniformRotateKHR": "shaderSubgroupRotate",
    "QuadControlKHR": "shaderQuadControl",
    "SubgroupBallotKHR": "VK_EXT_shader_subgroup_ballot",
    "SubgroupVoteKHR": "VK_EXT_shader_subgroup_vote",
    "Groups": "VK_AMD_shader_ballot",
    "DotProduct DotProductInputAll DotProductInput4x8Bit DotProductInput4x8BitPacked":
        "shaderIntegerDotProduct",
    "CooperativeMatrixKHR": "VK_KHR_cooperative_matrix",
    "CooperativeMatrixNV": "VK_NV_cooperative_matrix",
    "ComputeDerivativeGroupQuadsKHR": "computeDerivativeGroupQuads",
    "ComputeDerivativeGroupLinearKHR": "computeDerivativeGroupLinear",
    "ShaderClockKHR": "VK_KHR_shader_clock",
    "ExpectAssumeKHR": "shaderExpectAssume",
    "ReplicatedCompositesEXT": "shaderReplicatedComposites",
    "IntegerFunctions2INTEL": "shaderIntegerFunctions2",
    "ShaderSMBuiltinsNV": "shaderSMBuiltins",
    "CoreBuiltinsARM": "shaderCoreBuiltins",
    **{
        f"{kind}Array{how}Indexing": f"shader{kind}Array{how}Indexing"
        for kind in DESCRIPTORS for how in ("Dynamic", "NonUniform")
    },
    "ImageGatherExtended": "shaderImageGatherExtended",
    "MinLod": "shaderResourceMinLod",
    "SparseResidency": "shaderResourceResidency",
    "ImageCubeArray SampledCubeArray": "imageCubeArray",
    "StorageImageMultisample ImageMSArray": "shaderStorageImageMultisample",
    "StorageImageReadWithoutFormat": "shaderStorageImageReadWithoutFormat",
    "StorageImageWriteWithoutFormat": "shaderStorageImageWriteWithoutFormat",
    "RuntimeDescriptorArray": "runtimeDescriptorArray",
    # A module may declare other stages' inputs that its entry point does not use.
    "ClipDistance": "shaderClipDistance",
    "CullDistance": "shaderCullDistance",
    "Geometry": "geometryShader",
    "Tessellation": "tessellationShader",
    "DrawParameters": "shaderDrawParameters",
})  # fmt: skip

EXTENSIONS = _table({
    "SPV_KHR_16bit_storage SPV_KHR_storage_buffer_storage_class SPV_KHR_variable_pointers":
        "Vulkan 1.1",
    "SPV_KHR_device_group SPV_KHR_multiview SPV_KHR_shader_draw_parameters": "Vulkan 1.1",
    "SPV_EXT_descriptor_indexing SPV_KHR_physical_storage_buffer": "Vulkan 1.2",
    "SPV_EXT_shader_image_int64": "VK_EXT_shader_image_atomic_int64",
    "SPV_KHR_8bit_storage": "VK_KHR_8bit_storage",
    "SPV_KHR_bfloat16": "VK_KHR_shader_bfloat16",
    "SPV_KHR_cooperative_matrix": "VK_KHR_cooperative_matrix",
    "SPV_KHR_expect_assume": "VK_KHR_shader_expect_assume",
    "SPV_KHR_float_controls": "VK_KHR_shader_float_controls",
    "SPV_KHR_float_controls2": "VK_KHR_shader_float_controls2",
    "SPV_KHR_fma": "VK_KHR_shader_fma",
    "SPV_KHR_integer_dot_product": "VK_KHR_shader_integer_dot_product",
    "SPV_KHR_maximal_reconvergence": "VK_KHR_shader_maximal_reconvergence",
    "SPV_KHR_non_semantic_info": "VK_KHR_shader_non_semantic_info",
    "SPV_KHR_quad_control": "VK_KHR_shader_quad_control",
    "SPV_KHR_relaxed_extended_instruction": "VK_KHR_shader_relaxed_extended_instruction",
    "SPV_KHR_shader_ballot": "VK_EXT_shader_subgroup_ballot",
    "SPV_KHR_shader_clock": "VK_KHR_shader_clock",
    "SPV_KHR_subgroup_rotate": "VK_KHR_shader_subgroup_rotate",
    "SPV_KHR_subgroup_uniform_control_flow": "VK_KHR_shader_subgroup_uniform_control_flow",
    "SPV_KHR_subgroup_vote": "VK_EXT_shader_subgroup_vote",
    "SPV_KHR_untyped_pointers": "VK_KHR_shader_untyped_pointers",
    "SPV_KHR_vulkan_memory_model": "VK_KHR_vulkan_memory_model",
    "SPV_KHR_workgroup_memory_explicit_layout": "VK_KHR_workgroup_memory_explicit_layout",
    "SPV_EXT_float8": "VK_EXT_shader_float8",
    "SPV_EXT_replicated_composites": "VK_EXT_shader_replicated_composites",
    "SPV_EXT_shader_atomic_float_add": "VK_EXT_shader_atomic_float",
    "SPV_EXT_shader_atomic_float16_add SPV_EXT_shader_atomic_float_min_max":
        "VK_EXT_shader_atomic_float2",
    "SPV_AMD_gcn_shader": "VK_AMD_gcn_shader",
    "SPV_AMD_shader_ballot": "VK_AMD_shader_ballot",
    "SPV_AMD_shader_trinary_minmax": "VK_AMD_shader_trinary_minmax",
    "SPV_ARM_core_builtins": "VK_ARM_shader_core_builtins",
    "SPV_GOOGLE_decorate_string": "VK_GOOGLE_decorate_string",
    "SPV_GOOGLE_hlsl_functionality1": "VK_GOOGLE_hlsl_functionality1",
    "SPV_GOOGLE_user_type": "VK_GOOGLE_user_type",
    "SPV_INTEL_shader_integer_functions2": "VK_INTEL_shader_integer_functions2",
    "SPV_NV_compute_shader_derivatives": "VK_NV_compute_shader_derivatives",
    "SPV_NV_cooperative_matrix": "VK_NV_cooperative_matrix",
    "SPV_NV_shader_sm_builtins": "VK_NV_shader_sm_builtins",
    "SPV_NV_shader_subgroup_partitioned": "VK_NV_shader_subgroup_partitioned",
})  # fmt: skip
